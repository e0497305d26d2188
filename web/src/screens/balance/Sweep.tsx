import { areaY, dot, lineY, ruleX, ruleY } from "@observablehq/plot";
import { Check, SlidersHorizontal } from "lucide-preact";
import type { Subjects, TunableVariant } from "../../protocol/generated/balance";
import type { Series, SweepView } from "../../protocol/generated/lab";
import { choice, choose } from "../../state/choice";
import { href } from "../../state/route";
import { Badge, Button, counted, Empty, Field, Notice, Panel, Prose, Segments, words } from "../../ui";
import { Answer, Asking, gamesWanted, HowMany, Line, playersOf } from "./Asking";
import { Chart, SERIES } from "./Chart";
import { exact, margin, percent, points } from "./figures";
import { Picker, wantedOf } from "./Picker";
import { perGame, runs } from "./runs";
import { VerdictBadge } from "./Verdict";

const run = runs.sweep;
const MOST_VALUES = 100;
const SHAPES = ["circle", "square", "triangle", "diamond", "star"] as const;
const SIGNS = "●■▲◆★";
const AIMS = [
  ["prices", "Cards earn their price"],
  ["seats", "Seats win equally"],
] as const;

type Steps = Record<"from" | "to" | "step", string>;

const asked = perGame<{ variant?: string; steps?: Steps; aim?: "seats" | "prices" }>("sweep", {});

/** A handful of values round the present one. */
function usualSteps({ value, bounds }: TunableVariant): Steps {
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

function check(steps: Steps, { bounds }: TunableVariant): { count: number; error?: string } {
  const [from, to, step] = [parseFloat(steps.from), parseFloat(steps.to), parseFloat(steps.step)];
  const count = Math.floor((to - from) / step + 1e-9) + 1;
  const wrong = (error: string) => ({ count: 0, error });
  if (!Object.values(steps).every((each) => /^-?(\d+(\.\d{1,4})?|\.\d{1,4})$/.test(each))) {
    return wrong("Fill in three numbers, with at most four decimals.");
  }
  if (step <= 0 || to < from) return wrong("Go upward, in steps above 0.");
  if (bounds && (from < bounds[0] || to > bounds[1]))
    return wrong(`The rules allow only ${bounds.map(exact).join(" to ")}.`);
  return count > MOST_VALUES ? wrong(`That is over ${MOST_VALUES} values. Take longer steps.`) : { count };
}

export function Sweep({ subjects }: { subjects: Subjects }) {
  const numbers = subjects.variants.filter((each) => each.type === "number").sort((a, b) => +b.own - +a.own);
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
  const canPrice = subjects.all.length > 0;
  const aim = canPrice ? (asked.value.aim ?? (variant.own && subjects.own.length ? "prices" : "seats")) : "seats";
  const players = playersOf(subjects);
  const wanted = wantedOf(subjects);
  const values = `${variant.name}=${steps.from}..${steps.to}:${steps.step}`;
  const ask = () =>
    void run.start({
      choice: choice.value,
      values,
      players,
      ...(aim === "prices" ? { wanted } : { games: gamesWanted.value }),
    });
  const isReady = !error && (aim === "seats" || wanted);
  const number = (label: string, key: keyof Steps) => (
    <Field label={label}>
      <input
        type="number"
        step="any"
        value={steps[key]}
        onInput={(event) =>
          (asked.value = {
            ...asked.value,
            variant: variant.name,
            steps: { ...steps, [key]: event.currentTarget.value },
          })
        }
      />
    </Field>
  );
  return (
    <>
      <Asking
        {...{ run, subjects, players }}
        action={error ? "Try them" : `Try ${counted(count, "value")}`}
        onAsk={isReady ? ask : undefined}
      >
        <Line label="Which number?">
          <div class="balance-fields">
            <Field label="Setting">
              <select
                value={variant.name}
                onChange={(event) => (asked.value = { aim: asked.value.aim, variant: event.currentTarget.value })}
              >
                {numbers.map((each) => (
                  <option key={each.name} value={each.name}>
                    {words(each.name)}, now {each.text}
                  </option>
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
        {canPrice && (
          <Line label="What is fair?">
            <Segments
              label="Aim"
              value={aim}
              options={AIMS}
              onChange={(to) => (asked.value = { ...asked.value, aim: to })}
            />
          </Line>
        )}
        {aim === "prices" ? <Picker subjects={subjects} /> : <HowMany label="Games for each?" />}
      </Asking>
      <Answer run={run}>{run.outcome?.figures && <Swept figures={run.outcome.figures} subjects={subjects} />}</Answer>
    </>
  );
}

function Swept({ figures, subjects }: { figures: SweepView; subjects: Subjects }) {
  const { variant, nearest, series, is_worth } = figures;
  const isInUse = subjects.variants.find((each) => each.name === variant)?.value === nearest;
  const use = () =>
    void run.acting(() => choose({ variants: { ...choice.peek().variants, [variant]: String(nearest) } }));
  const action =
    nearest !== null &&
    (isInUse ? (
      <Badge tone="good">in use</Badge>
    ) : (
      <Button compact icon={Check} onClick={use}>
        Play with {exact(nearest)}
      </Button>
    ));
  const title = is_worth ? "Points added to the chance of winning" : "Share of the wins";
  return (
    <>
      {!run.busy && (
        <Notice tone={nearest === null ? "plain" : "good"} actions={action}>
          {figures.sentence.replace(`${variant}=`, `${words(variant)} at `)}
        </Notice>
      )}
      <Panel title={title}>
        <Lines
          label={title}
          {...{ series, figures }}
          format={(share) => (is_worth ? exact(100 * share) : `${exact(100 * share)}%`)}
        />
        <div class="balance-scroll" tabIndex={0} role="group" aria-label="The figures for each value">
          <table class="balance-table figures">
            <thead>
              <tr>
                <th scope="col">{words(variant)}</th>
                {series.map(({ name }, at) => (
                  <th key={name} scope="col">
                    <span aria-hidden="true" style={{ color: SERIES[at % SERIES.length] }}>
                      {SIGNS[at % SIGNS.length]}
                    </span>{" "}
                    {name}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {series[0]?.points.map(({ value }, row) => (
                <tr key={value} class={value === nearest && !run.busy ? "nearest" : undefined}>
                  <th scope="row">{exact(value)}</th>
                  {series.map(({ name, points: all }) => {
                    const [point, verdict] = [
                      all.find((each) => each.value === value),
                      is_worth && figures.verdicts[row]?.[name],
                    ];
                    return (
                      <td key={name}>
                        {point && (is_worth ? points : percent)(point.share)} <small>{point && margin(point)}</small>{" "}
                        {verdict && <VerdictBadge verdict={verdict} />}
                      </td>
                    );
                  })}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </Panel>
      <div class="balance-charts">
        {figures.measures.map((measure) => (
          <Panel key={measure.name} title={words(measure.name)}>
            <Lines
              label={`The mean at each value: ${measure.points.map(({ value, share }) => `${exact(share)} at ${exact(value)}`).join(", ")}`}
              series={[measure]}
              figures={figures}
              format={exact}
              height={170}
            />
          </Panel>
        ))}
      </div>
    </>
  );
}

function Lines(props: {
  label: string;
  series: Series[];
  figures: SweepView;
  format: (share: number) => string;
  height?: number;
}) {
  const { series, figures, height } = props;
  const values = series[0]?.points.map((point) => point.value) ?? [];
  const draw = (width: number) => ({
    height: height ?? Math.max(240, Math.min(width * 0.35, 340)),
    marginLeft: 48,
    marginBottom: 40,
    x: {
      label: words(figures.variant),
      ticks: values.length > width / 50 ? width / 80 : values,
      tickFormat: exact,
      inset: 12,
    },
    y: { label: null, grid: true, nice: true, ticks: height ? 4 : 6, tickFormat: props.format },
    marks: [
      figures.is_worth ? ruleY([0], { stroke: "var(--line-strong)" }) : null,
      figures.nearest === null || run.busy ? null : ruleX([figures.nearest], { strokeDasharray: "4 4" }),
      series.map(({ points: all }, at) => {
        const colour = height ? "var(--accent)" : SERIES[at % SERIES.length];
        return [
          areaY(all, { x: "value", y1: "low", y2: "high", fill: colour, fillOpacity: 0.12 }),
          lineY(all, { x: "value", y: "share", stroke: colour, strokeWidth: 2 }),
          dot(all, { x: "value", y: "share", fill: colour, r: 4, symbol: SHAPES[at % SHAPES.length] }),
        ];
      }),
    ],
  });
  return <Chart label={props.label} of={[figures, run.busy]} draw={draw} />;
}
