import { barX, rectY, ruleX, ruleY } from "@observablehq/plot";
import { useState } from "preact/hooks";
import type { HoldingView, Measured, Rate, SimulationView } from "../../protocol/generated/lab";
import { choice } from "../../state/choice";
import { href } from "../../state/route";
import { Badge, Button, counted, Panel, Prose, words } from "../../ui";
import { Asking, gamesWanted, HowMany, playersOf } from "./Asking";
import { Chart, Interval, SERIES } from "./Chart";
import { exact, margin, percent, rounded, spanOf, type Range } from "./figures";
import { runs } from "./runs";
import type { QuestionViews } from "./showing";

const run = runs.simulate;
const FEW_RULES = 6;

export const simulate: QuestionViews<"simulate"> = {
  Ask({ subjects }) {
    const players = playersOf(subjects);
    const ask = () => void run.start({ choice: choice.value, games: gamesWanted.value, players });
    return (
      <Asking {...{ run, subjects, players }} action="Play them" onAsk={ask}>
        <HowMany />
      </Asking>
    );
  },
  View: ({ figures, busy }) => (
    <>
      <Wins figures={figures} />
      <div class="balance-charts">
        {Object.entries(figures.measures).map(([name, measure]) => (
          <Spread key={name} name={name} measure={measure} />
        ))}
      </div>
      <Holdings title="Cards" things={figures.cards} figures={figures} />
      <Holdings title="Traits" things={figures.traits} figures={figures} />
      <Usage figures={figures} busy={busy} />
    </>
  ),
  summary: ({ win_rates, measures, cards }) => [
    ...Object.entries(win_rates).map(
      ([seat, won]) => [`${seat === "none" ? "Nobody" : `Seat ${seat}`} wins`, rateText(won)] as const,
    ),
    ...Object.entries(measures).map(
      ([name, { mean, low, high }]) =>
        [words(name), mean === null ? "–" : `${rounded(mean)} ±${rounded((high! - low!) / 2)}`] as const,
    ),
    ...cards.flatMap((each) => {
      const won = each.own && wonWith(each);
      return won ? [[`Wins with ${each.name}`, rateText(won)] as const] : [];
    }),
  ],
};

const rateText = (won: Rate) => `${percent(won.rate)} ${margin(won)}`;

function Wins({ figures }: { figures: SimulationView }) {
  const rows = Object.entries(figures.win_rates)
    .map(([seat, rate], at) => ({
      ...rate,
      name: seat === "none" ? "Nobody" : `Seat ${seat}`,
      colour: seat === "none" ? "var(--line-strong)" : SERIES[at % SERIES.length],
    }))
    .filter((row) => row.name !== "Nobody" || row.rate > 0);
  const draw = (width: number) => ({
    height: 34 * rows.length + 34,
    marginLeft: 58,
    marginTop: 0,
    x: { label: null, domain: [0, 1], tickFormat: "%", grid: true, ticks: width / 120 },
    y: { label: null, domain: rows.map((row) => row.name), tickSize: 0, padding: 0.25 },
    marks: [
      barX(rows, { x: "rate", y: "name", fill: "colour", fillOpacity: 0.75, rx: 3 }),
      ruleY(rows, { y: "name", x1: "low", x2: "high", strokeWidth: 2, marker: "tick" }),
    ],
  });
  return (
    <Panel title="Who wins">
      <dl class="balance-shares figures">
        {rows.map((row) => (
          <div key={row.name}>
            <dt>{row.name}</dt>
            <dd>
              <b>{percent(row.rate)}</b> <small>{margin(row)}</small>
            </dd>
          </div>
        ))}
      </dl>
      <Chart label="Each seat's share of the wins" of={[figures]} draw={draw} />
      {figures.shared_wins > 0 && (
        <p class="muted small">
          In {percent(figures.shared_wins / figures.games)} of games several seats won, and each is credited.
        </p>
      )}
    </Panel>
  );
}

function Spread({ name, measure }: { name: string; measure: Measured }) {
  const { mean, low, high, histogram } = measure;
  if (mean === null) return null;
  const values = histogram.map(([value]) => value);
  const gap = values.length > 1 ? Math.min(...values.slice(1).map((value, at) => value - values[at]!)) : 1;
  const games = histogram.reduce((sum, [, times]) => sum + times, 0);
  const bars = histogram.map(([value, times]) => ({
    from: value - 0.45 * gap,
    to: value + 0.45 * gap,
    share: times / games,
  }));
  const draw = () => ({
    height: 130,
    marginTop: 8,
    x: { label: null, ticks: values.length > 6 ? 5 : values, tickFormat: exact },
    y: { label: null, tickFormat: "%", grid: true, ticks: 3 },
    marks: [
      rectY(bars, { x1: "from", x2: "to", y: "share", fill: "var(--accent)", fillOpacity: 0.7 }),
      ruleX([mean], { strokeDasharray: "3 3" }),
    ],
  });
  return (
    <Panel title={words(name)}>
      <p class="figures">
        <b>{rounded(mean)}</b> on average <small>±{rounded((high! - low!) / 2)}</small>
      </p>
      <Chart label={`How often ${words(name)} has each value`} of={[measure]} draw={draw} />
      {measure.description && (
        <p class="muted small">
          <Prose text={measure.description} />
        </p>
      )}
    </Panel>
  );
}

function ShowAll({ count, hook: [all, setAll] }: { count: number; hook: [boolean, (all: boolean) => void] }) {
  return (
    <Button compact kind="quiet" onClick={() => setAll(!all)}>
      {all ? "Show fewer" : `Show all ${count}`}
    </Button>
  );
}

/** When drawn; or for a card that stays face down, when held. */
function wonWith({ when_drawn, win_rate, low, high }: HoldingView): Rate | null {
  return when_drawn ?? (win_rate === null ? null : { rate: win_rate, low: low!, high: high! });
}

function HoldingRow({
  each,
  span,
  usual,
  isMarked,
}: {
  each: HoldingView;
  span: Range;
  usual: number;
  isMarked: boolean;
}) {
  const [won, how] = [wonWith(each), each.when_drawn ? "drawn" : "held"];
  return (
    <li class="balance-figure">
      <div>
        <b>{each.name}</b> {isMarked && <Badge tone="info">yours</Badge>}
        <small>
          {how} {counted(each.when_drawn ? each.drawn : each.held, "time")}
          {each.pick_rate !== null && `, taken from ${percent(each.pick_rate)} of offers`}
          {each.when_played && `, won ${rateText(each.when_played)} when played`}
        </small>
      </div>
      {won && (
        <>
          <Interval at={won.rate} range={won} span={span} mark={usual} />
          <div class="figures">
            <b>{percent(won.rate)}</b>
            <small>
              when {how}, {margin(won)}
            </small>
          </div>
        </>
      )}
    </li>
  );
}

function Holdings({ title, things, figures }: { title: string; things: HoldingView[]; figures: SimulationView }) {
  const hook = useState(false);
  if (!things.length) return null;
  const shown = things.filter((each) => hook[0] || each.stands_out);
  const wins = Object.entries(figures.win_rates).reduce(
    (sum, [seat, { rate }]) => sum + (seat === "none" ? 0 : rate),
    0,
  );
  const usual = wins / figures.seats.length;
  const span = spanOf(
    shown.flatMap((each) => wonWith(each) ?? []),
    usual,
  );
  const more = things.some((each) => !each.stands_out) && <ShowAll count={things.length} hook={hook} />;
  return (
    <Panel title={`${title} that go with winning`} actions={more}>
      <p class="muted small">
        This is association, not cause: a seat that is ahead can afford more. To see what one does by itself, ask{" "}
        <a href={href("balance", { ask: "worth" })}>what it is worth</a>.
      </p>
      <ul class="balance-rows">
        {shown.map((each, at) => (
          <HoldingRow key={at} {...{ each, span, usual }} isMarked={each.own && things.some(({ own }) => !own)} />
        ))}
      </ul>
    </Panel>
  );
}

function Usage({ figures: { rules, never_taken, games }, busy }: { figures: SimulationView; busy: boolean }) {
  const hook = useState(false);
  const [applied, idle] = [rules.filter((rule) => rule.times), rules.filter((rule) => !rule.times)];
  const rarest = [...applied].reverse().slice(0, hook[0] ? undefined : FEW_RULES);
  return (
    <>
      {applied.length > 0 && (
        <Panel
          title="Rules that apply least"
          actions={applied.length > FEW_RULES && <ShowAll count={applied.length} hook={hook} />}
        >
          <ul class="balance-rows">
            {rarest.map((rule, at) => (
              <li key={at} class="balance-figure">
                <div>
                  <b>{words(rule.name)}</b>
                  <small>
                    <Prose text={rule.description} />
                  </small>
                </div>
                <span class="balance-bar" style={{ "--share": rule.games / games }} />
                <div class="figures">
                  <b>{percent(rule.games / games)}</b>
                  <small>of games</small>
                </div>
              </li>
            ))}
          </ul>
        </Panel>
      )}
      {!busy && idle.length + never_taken.length > 0 && (
        <Panel title="What never happened">
          <dl class="balance-never">
            {idle.length > 0 && (
              <div>
                <dt>Rules that never applied</dt>
                <dd>{idle.map((rule) => words(rule.name)).join(", ")}</dd>
              </div>
            )}
            {never_taken.map(([choice, options]) => (
              <div key={choice}>
                <dt>Options that no bot took for {choice}</dt>
                <dd>{options.map((option) => (option === "none" ? "passing" : option)).join(", ")}</dd>
              </div>
            ))}
          </dl>
        </Panel>
      )}
    </>
  );
}
