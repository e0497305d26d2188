import { CircleHelp, Dices, Plus, Square } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { connection } from "../../protocol/client";
import { useTask } from "../../protocol/hooks";
import { spec } from "../../state/choice";
import { revision } from "../../state/files";
import { stored } from "../../state/stored";
import { Badge, Button, counted, Field, Problems, Segments } from "../../ui";
import { Chart, percent, seatColour, winnerName } from "./Chart";
import { cardsOf, parsedCall } from "./layouts";
import type { Layout, Odds, Pieces } from "./protocol";
import { Trends } from "./Trends";
import { Once } from "./Why";

const bot = stored<"greedy" | "random">("odds-bot", "greedy");

function Accuracy({ odds }: { odds: Odds }) {
  return odds.exact ? (
    <Badge tone="good">Exact</Badge>
  ) : (
    <Badge tone="warning">Sampled, ±{(odds.margin * 100).toFixed(1)} points</Badge>
  );
}

/** The odds, which follow every change. Those of an earlier layout are never shown as current. */
export function Answer(props: {
  layout: Layout;
  pieces: Pieces;
  waiting: boolean;
  onChange: (layout: Layout) => void;
}) {
  const { layout, pieces, waiting, onChange } = props;
  const { data, problems, busy, run, stop } = useTask("odds.chances");
  const [playing, setPlaying] = useState(false);
  const [asksWhy, setAsksWhy] = useState(false);
  const [answered, setAnswered] = useState<{ key: string; question: string; odds?: Odds; before?: Odds }>();
  const panel = useRef<HTMLElement>(null);
  const asked = { ...layout, run: layout.run.filter((each) => each.trim()) };
  const params = { spec: spec.value, layout: asked, bot: bot.value };
  const key = JSON.stringify(params) + revision.value;
  const online = connection.value !== "lost";

  async function ask() {
    const question = asked.run.join();
    const odds = await run(params);
    if (odds)
      setAnswered((last) => ({
        key,
        question,
        odds,
        before: last?.question === question ? (last.key === key ? last.before : last.odds) : undefined,
      }));
  }
  useEffect(() => void (online && !waiting ? ask() : stop()), [key, online, waiting]);

  const odds = waiting ? undefined : data;
  const stale = !!odds && answered?.key !== key;
  const before = answered?.before?.exact && answered.odds === odds ? answered.before : undefined;
  const stopped = problems?.[0]?.code === "stopped";
  const hasChoices = layout.run.some((step) => parsedCall(step, pieces)?.phase.has_choices ?? true);
  const ids = layout.sides
    .flatMap(cardsOf)
    .flatMap(({ id, type }) => (id ? (pieces.types[type] ?? []).map((each) => `${id}.${each.name}`) : []));
  const show = (text: string) => onChange({ ...layout, show: [...new Set([...layout.show, text])] });
  const unshow = (text: string) => onChange({ ...layout, show: layout.show.filter((each) => each !== text) });

  function watch(event: SubmitEvent) {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const text = form.querySelector("input")!.value.trim();
    if (text) show(text);
    form.reset();
  }

  return (
    <>
      {!waiting && (
        <button
          type="button"
          class="odds-strip"
          data-stale={stale}
          onClick={() => panel.current?.scrollIntoView({ block: "start" })}
        >
          {odds?.has_result && odds.is_winner && odds.result.length <= 4 ? (
            odds.result.map(([outcome, chance]) => (
              <span key={outcome} style={{ borderColor: seatColour(outcome), flexGrow: chance }}>
                <b>{percent(chance, odds)}</b> {winnerName(outcome)}
              </span>
            ))
          ) : (
            <span>{problems && !stopped ? "Something needs mending" : "See the odds"}</span>
          )}
          {odds && !odds.exact && <Badge tone="warning">Sampled</Badge>}
          {busy && <i class="spinner" />}
        </button>
      )}
      <section ref={panel} class="panel odds-answer" aria-label="The odds" aria-busy={busy || (stale && online)}>
        <div class="panel-head">
          <h2>The odds</h2>
          <div class="row">
            {busy && !waiting ? (
              <>
                <span class="spinner" />
                <Button compact kind="quiet" icon={Square} label="Stop" onClick={stop} />
              </>
            ) : stale ? (
              <Badge tone="warning">Out of date</Badge>
            ) : (
              odds && <Accuracy odds={odds} />
            )}
          </div>
        </div>
        {waiting && (
          <p class="muted">They appear here as soon as there is a card on the table, and follow every change.</p>
        )}
        {!waiting &&
          (stopped ? (
            !busy && <Button onClick={() => void ask()}>Work them out</Button>
          ) : (
            <Problems problems={problems} />
          ))}
        {odds && (
          <div class="stack odds-charts" data-stale={stale} aria-live="polite">
            {odds.has_result && (
              <Chart
                title={odds.is_winner ? "Who wins" : "Result"}
                winners={odds.is_winner}
                chances={odds.result}
                before={before?.result}
                odds={odds}
              />
            )}
            {!odds.has_result && !odds.show.length && (
              <p class="muted">This has no winner or result of its own. Choose below what to show.</p>
            )}
            {odds.show.map(([text, chances]) => (
              <Chart
                key={text}
                title={text}
                chances={chances}
                before={before?.show.find(([each]) => each === text)?.[1]}
                odds={odds}
                onRemove={() => unshow(text)}
              />
            ))}
            {!odds.exact && (
              <p class="small muted">
                There are too many ways for it to go to count them all, so it was played {counted(odds.samples, "time")}
                .
              </p>
            )}
            {hasChoices && (
              <p class="small muted">
                Where seats have a choice, they{" "}
                {bot.value === "random" ? "choose at random" : "follow the game's advice"}.
              </p>
            )}
            <Problems problems={odds.diagnostics} />
          </div>
        )}
        {!odds &&
          layout.show.map((text) => (
            <Button key={text} compact onClick={() => unshow(text)}>
              Stop showing {text}
            </Button>
          ))}
        {odds && (
          <div class="row">
            {odds.has_result && (
              <Button class="grow" icon={CircleHelp} aria-pressed={asksWhy} onClick={() => setAsksWhy(!asksWhy)}>
                Why?
              </Button>
            )}
            <Button class="grow" icon={Dices} onClick={() => setPlaying(true)}>
              Play it once
            </Button>
          </div>
        )}
        {odds && !stale && (asksWhy || !odds.has_result) && <Trends layout={asked} bot={bot.value} onShow={show} />}
        <form class="odds-watch" onSubmit={watch}>
          <Field label="Also show, at the end">
            <input
              list="odds-watches"
              placeholder="A field, or any formula"
              autocapitalize="off"
              autocomplete="off"
              spellcheck={false}
            />
          </Field>
          <Button type="submit" icon={Plus} label="Show it" />
          <datalist id="odds-watches">
            {[...ids, ...pieces.watch].map((each) => (
              <option key={each} value={each} />
            ))}
          </datalist>
        </form>
        <details open={!!layout.dice?.length || bot.value === "random" || undefined}>
          <summary>Dice and choices</summary>
          <div class="stack">
            <Field label="Dice already rolled" hint="In order. The later ones are left to chance.">
              <input
                key={layout.dice?.join()}
                placeholder="Such as 4 3"
                defaultValue={layout.dice?.join(" ")}
                onChange={({ currentTarget: { value } }) =>
                  onChange({ ...layout, dice: value.match(/[^\s,;]+/g) ?? undefined })
                }
              />
            </Field>
            {(hasChoices || bot.value === "random") && (
              <Segments
                label="How seats choose"
                value={bot.value}
                options={[
                  ["greedy", "Choose on advice"],
                  ["random", "At random"],
                ]}
                onChange={(value) => (bot.value = value)}
              />
            )}
          </div>
        </details>
      </section>
      {playing && <Once layout={asked} bot={bot.value} onClose={() => setPlaying(false)} />}
    </>
  );
}
