import { Plus, X } from "lucide-preact";
import { Button, Prose, words } from "../../ui";
import { Control } from "../../ui/FieldInput";
import type { Input } from "../../ui/inputs";
import { callOf, cardsOf, named, nameOf, parsedCall, sideName } from "./situations";
import type { Situation, Pieces } from "../../protocol/generated/scenarios";

interface Props {
  situation: Situation;
  pieces: Pieces;
  onChange: (situation: Situation, run?: unknown) => void;
}

const WRITTEN = "#";

/** What is played from the situation: phases with their arguments, or lines of the language. */
export function Question(props: Props) {
  const { situation, pieces, onChange } = props;
  const add = () =>
    onChange({ ...situation, run: [...situation.run, pieces.phases[0] ? callOf(pieces.phases[0]) : ""] });
  return (
    <div class="odds-question">
      {situation.run.map((_, at) => (
        <Step key={at} {...props} at={at} />
      ))}
      <Button kind="quiet" compact icon={Plus} label="Then play more" onClick={add}>
        <span class="odds-then">Then</span>
      </Button>
    </div>
  );
}

function Step({ situation, pieces, onChange, at }: Props & { at: number }) {
  const step = situation.run[at]!;
  const call = parsedCall(step, pieces);
  const set = (text: string, on = situation) => onChange({ ...on, run: on.run.with(at, text) });
  const groups = [
    ["Left to chance or choice", pieces.phases.filter((each) => each.uncertain)],
    ["Certain", pieces.phases.filter((each) => !each.uncertain)],
  ] as const;

  function argument(input: Input, which: number) {
    const { phase, given } = call!;
    // An argument can't be left out before one that is given.
    const filled = (text: string) =>
      given.map((each, other) =>
        other === which ? text : each || (other < which ? phase.parameters[other]!.default || "none" : ""),
      );
    const give = (text: string, on = situation) =>
      set(callOf(phase, filled(text || (given.slice(which + 1).some(Boolean) ? "none" : ""))), on);
    const label = words(input.name);
    if (input.sort === "choice") return <Control input={input} label={label} value={given[which]!} onChange={give} />;
    if (input.sort !== "card") {
      return (
        <input
          aria-label={label}
          size={4}
          defaultValue={given[which]}
          key={given[which]}
          placeholder={input.default}
          onChange={(event) => give(event.currentTarget.value)}
        />
      );
    }
    const cards = situation.sides.flatMap((side, number) => cardsOf(side).map((card) => ({ card, side: number })));
    const choose = (position: number) => {
      const [next, id] = named(situation, cards[position]!.card);
      give(id, next);
    };
    return (
      <select
        aria-label={label}
        value={cards.findIndex((each) => each.card.id === given[which])}
        onChange={(event) => choose(Number(event.currentTarget.value))}
      >
        <option value={-1} disabled>
          {cards.length ? "Choose a card…" : "Lay out a card first"}
        </option>
        {cards.map(({ card, side }, position) => (
          <option key={position} value={position}>
            {nameOf(card)} ({sideName(side)})
          </option>
        ))}
      </select>
    );
  }

  return (
    <div class="odds-step" role="group" aria-label={`Step ${at + 1}`}>
      <label>
        <span>{at ? "Then" : "Play"}</span>
        <select
          class="odds-phase"
          aria-label={at ? "Then" : "Play"}
          value={call?.phase.name ?? WRITTEN}
          onChange={({ currentTarget: { value } }) =>
            set(value === WRITTEN ? "" : callOf(pieces.phases.find((each) => each.name === value)!))
          }
        >
          {groups.map(
            ([label, phases]) =>
              phases.length > 0 && (
                <optgroup key={label} label={label}>
                  {phases.map((each) => (
                    <option key={each.name} value={each.name}>
                      {each.is_whole_game ? "The whole game" : words(each.name)}
                    </option>
                  ))}
                </optgroup>
              ),
          )}
          <option value={WRITTEN}>A line of rules</option>
        </select>
      </label>
      {call ? (
        call.phase.parameters.map((input, which) => (
          <label key={input.name}>
            <span>{words(input.name)}</span>
            {argument(input, which)}
          </label>
        ))
      ) : (
        <input
          class="odds-line"
          aria-label="A line of rules"
          placeholder="let thrown = roll 2d6"
          autocapitalize="off"
          spellcheck={false}
          key={step}
          defaultValue={step}
          onChange={(event) => set(event.currentTarget.value)}
        />
      )}
      {situation.run.length > 1 && (
        <Button
          kind="quiet"
          icon={X}
          label={`Remove step ${at + 1}`}
          onClick={() => onChange({ ...situation, run: situation.run.toSpliced(at, 1) })}
        />
      )}
      {situation.run.length === 1 && call?.phase.description && (
        <p class="small muted">
          <Prose text={call.phase.description} />
        </p>
      )}
    </div>
  );
}
