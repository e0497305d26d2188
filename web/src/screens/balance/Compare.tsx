import { X } from "lucide-preact";
import type { Subjects } from "../../protocol/generated/balance";
import type { ComparisonView, DifferenceView } from "../../protocol/generated/lab";
import { type Choice, choice, expansions } from "../../state/choice";
import { baseName } from "../../state/files";
import { href } from "../../state/route";
import { Badge, Button, Notice, Panel, Prose, words } from "../../ui";
import { Asking, gamesWanted, HowMany, Line, Notes, playersOf } from "./Asking";
import { Interval } from "./Chart";
import { spanOf } from "./figures";
import { perGame, runs } from "./runs";
import type { QuestionViews } from "./showing";
import { GROUPS, type Tunable, tunablesOf } from "./tunables";

const run = runs.compare;

/** An expansion or a switch is turned the other way. Any other variant, or a card's number, has a value. */
interface Tried {
  expansion?: string;
  variant?: string;
  value?: string;
}

interface Trial {
  name: string;
  choice: Choice;
  number?: [string, string];
  variant?: Tunable;
}

const tried = perGame<Tried[]>("tried", []);

function trialOf({ expansion, variant: name, value }: Tried, subjects: Subjects): Trial | undefined {
  const options = choice.value;
  const changed = (change: Partial<Choice>) => ({ ...options, ...change });
  const without = (names: string[]) =>
    Object.fromEntries(Object.entries(options.variants).filter(([each]) => !names.includes(each)));
  const entry = expansions.value.find((each) => each.name === expansion);
  if (entry && !choice.value.expansions.includes(entry.name)) {
    return { name: `Add ${entry.title}`, choice: changed({ expansions: [...options.expansions, entry.name] }) };
  }
  if (entry) {
    const its = subjects.variants
      .filter((each) => baseName(each.file) === baseName(entry.file))
      .map((each) => each.name);
    const others = options.expansions.filter((each) => each !== entry.name);
    return { name: `Leave out ${entry.title}`, choice: changed({ expansions: others, variants: without(its) }) };
  }
  const variant = tunablesOf(subjects).find((each) => each.name === name);
  if (!variant) return undefined;
  const setting = variant.type === "switch" ? (variant.value ? "off" : "on") : (value ?? "");
  const title = variant.type === "switch" ? `Switch ${setting} ${variant.label}` : `Set ${variant.label} to ${setting}`;
  if (variant.card) return { name: title, choice: options, number: [variant.name, setting], variant };
  return { name: title, choice: changed({ variants: { ...options.variants, [variant.name]: setting } }), variant };
}

const choicesOf = (variant: Tunable): string[] =>
  variant.bounds || !variant.allowed || Array.isArray(variant.value) ? [] : variant.allowed.split(", ");

/** Something other than it is now. */
function anotherValue(variant: Tunable): string {
  const other = choicesOf(variant).find((each) => each !== variant.text);
  if (other !== undefined || typeof variant.value !== "number") return other ?? variant.text;
  const [now, [least, most]] = [variant.value, variant.bounds ?? [-Infinity, Infinity]];
  return String(+(now < most ? Math.min(now + 1, most) : Math.max(now - 1, least)).toFixed(4));
}

export const compare: QuestionViews<"compare"> = {
  Ask({ subjects }) {
    const players = playersOf(subjects);
    const rows = tried.value.flatMap((each) => {
      const trial = trialOf(each, subjects);
      return trial ? [{ each, trial }] : [];
    });
    const trials = rows.map(({ trial: { name, choice, number } }) => ({ name, choice, number }));
    const others = trials.map((each) => each.choice);
    const ask = () => void run.start({ choice: choice.value, trials, games: gamesWanted.value, players }, others);
    return (
      <Asking {...{ run, subjects, players }} action="Compare" onAsk={trials.length ? ask : undefined}>
        <Line label="What if you…">
          {rows.map((row, at) => (
            <TrialRow key={at} {...row} />
          ))}
          <AddChange subjects={subjects} another={rows.length > 0} />
        </Line>
        <HowMany label="Games for each?" />
      </Asking>
    );
  },
  View: ({ figures, busy }) => (
    <>
      {figures.trials.map((trial) => (
        <Differences key={trial.name} trial={trial} all={figures} busy={busy} />
      ))}
      {!busy && figures.trials.some((trial) => trial.is_shared) && (
        <Notice>
          A change that every seat shares leaves the wins level, however strong it is. To weigh a card or a trait, ask{" "}
          <a href={href("balance", { ask: "worth" })}>what it is worth</a>.
        </Notice>
      )}
      <Notes notes={figures.notes} />
    </>
  ),
  summary: ({ trials }) =>
    trials.flatMap(({ name, rows }) =>
      rows.map((row) => [`${name}: ${words(row.name)}`, `${row.change} (${row.interval})`] as const),
    ),
};

function AddChange({ subjects, another }: { subjects: Subjects; another: boolean }) {
  const tunables = tunablesOf(subjects);
  const settings = (group: Tunable["group"]) =>
    tunables
      .filter((each) => each.group === group)
      .map((each) => ({ variant: each.name, value: each.type === "switch" ? undefined : anotherValue(each) }));
  const groups: [string, Tried[]][] = [
    ["Expansions", expansions.value.map((each) => ({ expansion: each.name }))],
    ...GROUPS.map((group): [string, Tried[]] => [group, settings(group)]),
  ];
  if (groups.every(([, changes]) => !changes.length)) {
    return (
      <p class="balance-aside">
        This game has no variant or expansion to try. <a href={href("rules")}>Add one in its rules</a>.
      </p>
    );
  }
  const labels = new Map(tunables.map((each) => [each.name, each.label]));
  const isTried = (change: Tried) =>
    !change.value && tried.value.some((each) => JSON.stringify(each) === JSON.stringify(change));
  return (
    <select
      class="balance-find"
      aria-label="Add a change"
      onChange={({ currentTarget: select }) => {
        tried.value = [...tried.value, JSON.parse(select.value) as Tried];
        select.value = "";
      }}
    >
      <option value="">{another ? "Try another change beside it" : "Pick a change to try"}</option>
      {groups.map(
        ([label, changes]) =>
          changes.length > 0 && (
            <optgroup key={label} label={label}>
              {changes.map((change, at) => (
                <option key={at} value={JSON.stringify(change)} disabled={isTried(change)}>
                  {change.value === undefined
                    ? trialOf(change, subjects)?.name
                    : `Change ${labels.get(change.variant!)}`}
                </option>
              ))}
            </optgroup>
          ),
      )}
    </select>
  );
}

function TrialRow({ each, trial: { name, variant } }: { each: Tried; trial: Trial }) {
  const set = ({ currentTarget: { value } }: { currentTarget: { value: string } }) =>
    (tried.value = tried.value.map((other) => (other === each ? { ...each, value } : other)));
  const remove = () => (tried.value = tried.value.filter((other) => other !== each));
  const [min, max] = variant?.bounds ?? [];
  return (
    <div class="balance-trial">
      <div class="grow">
        {variant && variant.type !== "switch" ? (
          <label class="row">
            <b>Set {variant.label} to</b>
            {choicesOf(variant).length ? (
              <select value={each.value} onChange={set}>
                {choicesOf(variant).map((option) => (
                  <option key={option}>{option}</option>
                ))}
              </select>
            ) : variant.type === "number" ? (
              <input type="number" step="any" {...{ min, max }} value={each.value} onInput={set} />
            ) : (
              <input value={each.value} onInput={set} />
            )}
            <span class="muted">instead of {variant.text}</span>
          </label>
        ) : (
          <b>{name}</b>
        )}
        {variant?.description && (
          <p class="muted small">
            <Prose text={variant.description} />
          </p>
        )}
      </div>
      <Button compact kind="quiet" icon={X} label={`Don't try: ${name}`} onClick={remove} />
    </div>
  );
}

const isReal = (row: DifferenceView) => row.reading === "higher" || row.reading === "lower";

function Differences({
  trial,
  all,
  busy,
}: {
  trial: ComparisonView["trials"][number];
  all: ComparisonView;
  busy: boolean;
}) {
  /** Wins share one scale, and each measure has its own. No change is in the middle. */
  function spanFor(row: DifferenceView) {
    const alike = all.trials.flatMap(({ rows }) =>
      rows.filter((each) => (row.is_wins ? each.is_wins : each.name === row.name)),
    );
    const { low, high } = spanOf(alike.flatMap((each) => each.figure ?? []));
    return { low: Math.min(low, -high), high: Math.max(high, -low) };
  }
  return (
    <Panel title={trial.name}>
      {!busy && (
        <p>
          <Prose text={trial.verdict} />
        </p>
      )}
      <ul class="balance-rows">
        {trial.rows.map((row) => (
          <li key={row.name} class="balance-figure judged">
            <div>
              <b>{words(row.name)}</b>
              <small class="figures">
                from {row.before} to {row.after}
              </small>
            </div>
            {row.figure && (
              <>
                <Interval
                  at={row.figure.difference}
                  range={row.figure}
                  span={spanFor(row)}
                  tone={isReal(row) ? "info" : "plain"}
                />
                <div class="figures">
                  <b>{row.change}</b>
                  <small>{row.interval}</small>
                </div>
                <div class="balance-verdict">
                  <Badge tone={isReal(row) ? "info" : "plain"}>
                    {row.reading === "noise" ? "could be luck" : row.reading}
                  </Badge>
                </div>
              </>
            )}
          </li>
        ))}
      </ul>
    </Panel>
  );
}
