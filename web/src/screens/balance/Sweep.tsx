import { SlidersHorizontal } from "lucide-preact";
import type { Subjects } from "../../protocol/generated/balance";
import { choice } from "../../state/choice";
import { href } from "../../state/route";
import { counted, Empty, Field, Panel, Prose, Segments, words } from "../../ui";
import { Asking, gamesWanted, HowMany, Line, playersOf, seatName } from "./Asking";
import { exact, margin, percent, points, rounded } from "./figures";
import { closeness, HowClosely, Picker, wantedOf } from "./Picker";
import { perGame, runs } from "./runs";
import type { QuestionViews } from "./showing";
import { Swept, sweptName } from "./Swept";
import { GROUPS, type Tunable, tunablesOf } from "./tunables";

const run = runs.sweep;
const MOST_VALUES = 100;
const NUMBER = /^-?(\d+(\.\d{1,4})?|\.\d{1,4})$/;
const AIMS = [
  ["prices", "Cards earn their price"],
  ["seats", "Seats win equally"],
  ["target", "A target"],
] as const;

type Steps = Record<"from" | "to" | "step", string>;

const asked = perGame<{
  variant?: string;
  steps?: Steps;
  aim?: (typeof AIMS)[number][0];
  measure?: string;
  wanted?: string;
}>("sweep", {});
const change = (part: typeof asked.value) => (asked.value = { ...asked.value, ...part });

export const sweep: QuestionViews<"sweep"> = {
  Ask,
  View: Swept,
  summary(figures) {
    const [name, written] = [sweptName(figures), figures.is_worth ? points : percent];
    const rows = (all: typeof figures.series, text: (point: (typeof all)[0]["points"][0]) => string) =>
      all.flatMap((each) =>
        each.points.map((point) => [`${words(each.name)}, at ${name} ${exact(point.value)}`, text(point)] as const),
      );
    return [
      [`Nearest ${name}`, figures.nearest === null ? "can't tell" : exact(figures.nearest)],
      ...rows(
        figures.measures.filter((each) => each.name === figures.target?.name),
        ({ share }) => rounded(share),
      ),
      ...rows(figures.series, (point) => `${written(point.share)} ${margin(point)}`),
    ];
  },
};

/** A handful of values round the present one. */
function usualSteps({ value, bounds }: Tunable): Steps {
  const now = typeof value === "number" ? value : 0;
  const [least, most] = bounds ?? [now < 0 ? -Infinity : 0, Infinity];
  const size = Math.abs(now) / 4;
  const step = most - least <= 1 ? 0.25 : now % 1 ? 0.5 : size <= 1 ? 1 : Number(size.toPrecision(1));
  const from = now - step * Math.min(2, Math.floor((now - least) / step));
  return {
    from: String(+from.toFixed(4)),
    to: String(+Math.min(most, from + 4 * step).toFixed(4)),
    step: String(step),
  };
}

function check(steps: Steps, { bounds }: Tunable): { count: number; error?: string } {
  const [from, to, step] = [parseFloat(steps.from), parseFloat(steps.to), parseFloat(steps.step)];
  const count = Math.floor((to - from) / step + 1e-9) + 1;
  const wrong = (error: string) => ({ count: 0, error });
  if (!Object.values(steps).every((each) => NUMBER.test(each))) {
    return wrong("Fill in three numbers, with at most four decimals.");
  }
  if (step <= 0 || to < from) return wrong("Go upward, in steps above 0.");
  if (bounds && (from < bounds[0] || to > bounds[1]))
    return wrong(`The rules allow only ${bounds.map(exact).join(" to ")}.`);
  return count > MOST_VALUES ? wrong(`That is over ${MOST_VALUES} values. Take longer steps.`) : { count };
}

/** A measure's mean, or a seat's share of the wins. */
function targetOf({ measures }: Subjects, seats: number) {
  const names = [...measures, ...Array.from({ length: seats }, (_, at) => seatName(at)), "none"];
  const name = names.find((each) => each === asked.value.measure) ?? names[0]!;
  const [wanted, isShare] = [asked.value.wanted ?? "", !measures.includes(name)];
  const isValid = NUMBER.test(wanted) && (!isShare || (+wanted >= 0 && +wanted <= 100));
  return { names, name, wanted, isShare, text: isValid ? `${name}=${wanted}${isShare ? "%" : ""}` : undefined };
}

function Target({ subjects, seats }: { subjects: Subjects; seats: number }) {
  const { names, name, wanted, isShare, text } = targetOf(subjects, seats);
  const wrong = isShare ? "a share is from 0 to 100" : "use at most four decimals";
  return (
    <>
      <div class="balance-fields">
        <Field label="What to aim at">
          <select value={name} onChange={(event) => change({ measure: event.currentTarget.value, wanted: "" })}>
            {names.map((each) => (
              <option key={each} value={each}>
                {subjects.measures.includes(each)
                  ? words(each)
                  : each === "none"
                    ? "Games that nobody wins"
                    : `Seat ${each}'s wins`}
              </option>
            ))}
          </select>
        </Field>
        <Field label={isShare ? "Should be, in %" : "Should average"} error={wanted && !text ? wrong : undefined}>
          <input
            type="number"
            step="any"
            value={wanted}
            onInput={(event) => change({ wanted: event.currentTarget.value })}
          />
        </Field>
      </div>
      {!subjects.measures.length && (
        <p class="field-hint">
          To aim at a game's length or score, name it in the rules, as in <code>measure length = turns</code>.
        </p>
      )}
    </>
  );
}

function Ask({ subjects }: { subjects: Subjects }) {
  const numbers = tunablesOf(subjects).filter((each) => each.type === "number");
  const variant = numbers.find((each) => each.name === asked.value.variant) ?? numbers[0];
  if (!variant) {
    return (
      <Panel>
        <Empty
          icon={SlidersHorizontal}
          title="There is no number to tune yet"
          actions={
            <a class="button primary" href={href("rules")}>
              Open the rules
            </a>
          }
        >
          Give a number a name, as in <code>variant bonus = 1 in 0..3</code>, and use that name in your rule.
        </Empty>
      </Panel>
    );
  }
  const steps = (variant.name === asked.value.variant && asked.value.steps) || usualSteps(variant);
  const { count, error } = check(steps, variant);
  const aims = AIMS.filter(([name]) => name !== "prices" || subjects.all.length > 0);
  const usual = variant.group !== GROUPS[2] && subjects.own.length ? "prices" : "seats";
  const aim = aims.find(([name]) => name === asked.value.aim)?.[0] ?? usual;
  const [players, picked] = [playersOf(subjects), wantedOf(subjects)];
  // A card's number is judged by that card alone.
  const wanted = variant.card ? { cards: [variant.card], traits: [], margin: closeness.value } : picked;
  const target = targetOf(subjects, players.seats.length).text;
  const values = `${variant.name}=${steps.from}..${steps.to}:${steps.step}`;
  const games = gamesWanted.value;
  const fair = aim === "prices" ? wanted && { wanted } : aim === "target" ? target && { games, target } : { games };
  const ask = fair && !error ? () => void run.start({ choice: choice.value, values, players, ...fair }) : undefined;
  const number = (label: string, key: keyof Steps) => (
    <Field label={label}>
      <input
        type="number"
        step="any"
        value={steps[key]}
        onInput={(event) => change({ variant: variant.name, steps: { ...steps, [key]: event.currentTarget.value } })}
      />
    </Field>
  );
  return (
    <Asking {...{ run, subjects, players }} action={error ? "Try them" : `Try ${counted(count, "value")}`} onAsk={ask}>
      <Line label="Which number?">
        <div class="balance-fields">
          <Field label="Setting or card">
            <select
              value={variant.name}
              onChange={(event) => change({ variant: event.currentTarget.value, steps: undefined })}
            >
              {GROUPS.filter((group) => numbers.some((each) => each.group === group)).map((group) => (
                <optgroup key={group} label={group}>
                  {numbers
                    .filter((each) => each.group === group)
                    .map((each) => (
                      <option key={each.name} value={each.name}>
                        {each.label}, now {each.text}
                      </option>
                    ))}
                </optgroup>
              ))}
            </select>
          </Field>
          <div class="balance-steps">
            {number("From", "from")}
            {number("To", "to")}
            {number("In steps of", "step")}
          </div>
        </div>
        <p class={error ? "field-hint wrong" : "field-hint"} role={error ? "alert" : undefined}>
          <Prose text={error ?? variant.description} />
        </p>
      </Line>
      <Line label="What is fair?">
        <Segments label="Aim" value={aim} options={aims} onChange={(to) => change({ aim: to })} />
        {aim === "target" && <Target subjects={subjects} seats={players.seats.length} />}
      </Line>
      {aim !== "prices" ? (
        <HowMany label="Games for each?" />
      ) : variant.card ? (
        <HowClosely />
      ) : (
        <Picker subjects={subjects} />
      )}
    </Asking>
  );
}
