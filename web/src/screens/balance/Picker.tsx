/** Which cards and traits to price, and how closely. */
import { Check, Plus } from "lucide-preact";
import { useId, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Subjects } from "../../protocol/generated/balance";
import type { ItemName, Wanted } from "../../protocol/generated/lab";
import { go, href, route } from "../../state/route";
import { Button, counted, Segments, toast } from "../../ui";
import { Line } from "./Asking";
import { perGame } from "./runs";

const MOST_CHIPS = 16;
const MARGINS = [
  [5, "Rough ±5"],
  [2, "Good ±2"],
  [1, "Fine ±1"],
] as const;

// Kept as changes to "all of mine", so that a new card is priced with the rest.
const picks = perGame("picks", { added: [] as string[], dropped: [] as string[] });
export const closeness = perGame<number>("margin", 2);

/** The widest margin on offer that is clearly closer than this one. */
export const closerThan = (margin: number): number | undefined => MARGINS.find(([each]) => each < 0.75 * margin)?.[0];

export const labelOf = ({ kind, name }: ItemName): string => (kind === "trait" ? `${name} (trait)` : name);

function offered({ own, all }: Subjects): ItemName[] {
  const mine = new Set(own.map(labelOf));
  return [...own, ...all.filter((each) => picks.value.added.includes(labelOf(each)) && !mine.has(labelOf(each)))];
}

export function wantedOf(subjects: Subjects): Required<Wanted> | undefined {
  const dropped = new Set(picks.value.dropped);
  const chosen = offered(subjects).filter((each) => !dropped.has(labelOf(each)));
  const names = (kind: ItemName["kind"]) => chosen.filter((each) => each.kind === kind).map((each) => each.name);
  return chosen.length ? { cards: names("card"), traits: names("trait"), margin: closeness.value } : undefined;
}

export function Picker({ subjects }: { subjects: Subjects }) {
  const [showsAll, setShowsAll] = useState(false);
  const list = useId();
  const { added, dropped } = picks.value;
  const labels = offered(subjects).map(labelOf);
  const known = useMemo(() => subjects.all.map(labelOf), [subjects]);
  const options = useMemo(() => known.map((label) => <option key={label} value={label} />), [known]);
  const shown = labels.filter((label, at) => showsAll || at < MOST_CHIPS || added.includes(label));
  const drop = (these: string[]) => (picks.value = { added, dropped: these });

  // A card's own "Price it" leads here, and picks it alone.
  const { card, ...query } = route.value.query;
  useLayoutEffect(() => {
    if (!card) return;
    if (known.includes(card))
      picks.value = { added: [...new Set([...added, card])], dropped: labels.filter((each) => each !== card) };
    else toast(`${card} is not among the cards that can be priced.`, "warning");
    go("balance", query, { replace: true });
  }, [card]);

  function add(input: HTMLInputElement) {
    const label = known.find((each) => each.toLowerCase() === input.value.trim().toLowerCase());
    input.setCustomValidity(
      label || !input.value.trim() ? "" : "No card or trait has this name. Pick one from the list.",
    );
    if (!label) return void input.reportValidity();
    picks.value = { added: [...new Set([...added, label])], dropped: dropped.filter((each) => each !== label) };
    input.value = "";
  }

  return (
    <>
      <Line label="Which cards?">
        {labels.length ? (
          <div class="row">
            {shown.map((label) => {
              const on = !dropped.includes(label);
              const toggle = () => drop(on ? [...dropped, label] : dropped.filter((each) => each !== label));
              return (
                <Button
                  key={label}
                  compact
                  class="balance-chip"
                  icon={on ? Check : Plus}
                  aria-pressed={on}
                  onClick={toggle}
                >
                  {label}
                </Button>
              );
            })}
            {shown.length < labels.length && (
              <Button compact kind="quiet" onClick={() => setShowsAll(true)}>
                Show {counted(labels.length - shown.length, "other")}
              </Button>
            )}
            {labels.length > 3 && (
              <Button compact kind="quiet" onClick={() => drop(wantedOf(subjects) ? labels : [])}>
                {wantedOf(subjects) ? "Pick none" : "Pick all"}
              </Button>
            )}
          </div>
        ) : (
          <p class="balance-aside">
            You have no cards in this game yet. <a href={href("cards")}>Make some</a>,{" "}
            <a href={href("house")}>switch on an expansion</a>, or look up one of the game's own.
          </p>
        )}
        {labels.length < known.length && (
          <input
            class="balance-find"
            list={list}
            aria-label="Add a card or trait from the game"
            placeholder="Add a card or trait from the game"
            onChange={(event) => add(event.currentTarget)}
          />
        )}
        <datalist id={list}>{options}</datalist>
      </Line>
      <HowClosely />
    </>
  );
}

export function HowClosely() {
  return (
    <Line label="How closely?">
      <div class="row">
        <Segments<number>
          label="Margin"
          value={closeness.value}
          options={MARGINS}
          onChange={(to) => (closeness.value = to)}
        />
        <span class="muted small">Points of the chance of winning. Twice as close takes four times as long.</span>
      </div>
    </Line>
  );
}
