import { CircleHelp, Dices, Plus, Square } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { connection } from "../../protocol/client";
import { useTask } from "../../protocol/hooks";
import { bot, queryOf, tableRules } from "./desk";
import { revision } from "../../state/files";
import { Badge, Button, counted, Field, Problems, Segments } from "../../ui";
import { Chart } from "./Chart";
import { percent, seatColour, winnerName } from "./figures";
import { cardsOf, parsedCall } from "./situations";
import type { Charts, Pieces, Situation } from "../../protocol/generated/scenarios";
import { Trends } from "./Trends";
import { Once } from "./Why";

function Accuracy({ odds }: { odds: Charts }) {
  return odds.samples === null ? (
    <Badge tone="good">Exact</Badge>
  ) : (
    <Badge tone="warning">Sampled, ±{(odds.margin * 100).toFixed(1)} points</Badge>
  );
}

/** The odds, which follow every change. Those of an earlier situation are never shown as current. */
export function Answer(props: {
  situation: Situation;
  pieces: Pieces;
  waiting: boolean;
  onChange: (situation: Situation) => void;
}) {
  const { situation, pieces, waiting, onChange } = props;
  const { data, problems, busy, run, stop } = useTask("odds.chances");
  const [playing, setPlaying] = useState(false);
  const [asksWhy, setAsksWhy] = useState(false);
  const [answered, setAnswered] = useState<{ key: string; question: string; odds?: Charts; before?: Charts }>();
  const panel = useRef<HTMLElement>(null);
  const [anyway, setAnyway] = useState(false);
  const query = queryOf(situation);
  const params = { choice: tableRules.value, query, anyway };
  const key = JSON.stringify(params) + revision.value;
  const online = connection.value !== "lost";

  async function ask() {
    const question = situation.run.join();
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
  const before = answered?.before?.samples === null && answered.odds === odds ? answered.before : undefined;
  const stopped = problems?.[0]?.code === "stopped";
  const isImpossible = problems?.[0]?.code === "impossible-arrangement";
  const hasChoices = situation.run.some((step) => parsedCall(step, pieces)?.phase.has_choices ?? true);
  const ids = situation.sides
    .flatMap(cardsOf)
    .flatMap(({ id, type }) => (id ? (pieces.types[type] ?? []).map((each) => `${id}.${each.name}`) : []));
  const show = (text: string) => onChange({ ...situation, show: [...new Set([...situation.show, text])] });
  const unshow = (text: string) => onChange({ ...situation, show: situation.show.filter((each) => each !== text) });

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
          {odds?.result && odds.is_winner && odds.result.length <= 4 ? (
            odds.result.map(([outcome, chance]) => (
              <span key={outcome} style={{ borderColor: seatColour(outcome), flexGrow: chance }}>
                <b>{percent(chance, odds)}</b> {winnerName(outcome)}
              </span>
            ))
          ) : (
            <span>{problems && !stopped ? "Something needs mending" : "See the odds"}</span>
          )}
          {odds && odds.samples !== null && <Badge tone="warning">Sampled</Badge>}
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
        {!waiting && isImpossible && !busy && (
          <Button compact kind="quiet" onClick={() => setAnyway(true)}>
            Work out the odds anyway
          </Button>
        )}
        {odds && (
          <div class="stack odds-charts" data-stale={stale} aria-live="polite">
            {odds.result && (
              <Chart
                title={odds.is_winner ? "Who wins" : "Result"}
                winners={odds.is_winner}
                chances={odds.result}
                figures={odds.result_figures}
                before={before?.result ?? undefined}
                odds={odds}
              />
            )}
            {!odds.result && !odds.show.length && (
              <p class="muted">This has no winner or result of its own. Choose below what to show.</p>
            )}
            {odds.show.map(([text, chances]) => (
              <Chart
                key={text}
                title={text}
                chances={chances}
                figures={odds.figures[text]}
                before={before?.show.find(([each]) => each === text)?.[1]}
                odds={odds}
                onRemove={() => unshow(text)}
              />
            ))}
            {odds.samples !== null && (
              <p class="small muted">
                {odds.has_thinkers
                  ? "A bot thinks about its choices"
                  : "There are too many ways for it to go to count them all"}
                , so it was played {counted(odds.samples, "time")}.
              </p>
            )}
            {hasChoices && !odds.has_thinkers && (
              <p class="small muted">
                Where seats have a choice, they{" "}
                {bot.value === "random" ? "choose at random" : "follow the game's advice"}.
              </p>
            )}
            <Problems problems={odds.diagnostics} />
          </div>
        )}
        {!odds &&
          situation.show.map((text) => (
            <Button key={text} compact onClick={() => unshow(text)}>
              Stop showing {text}
            </Button>
          ))}
        {odds && (
          <div class="row">
            {odds.result && (
              <Button class="grow" icon={CircleHelp} aria-pressed={asksWhy} onClick={() => setAsksWhy(!asksWhy)}>
                Why?
              </Button>
            )}
            <Button class="grow" icon={Dices} onClick={() => setPlaying(true)}>
              Play it once
            </Button>
          </div>
        )}
        {odds && !stale && (asksWhy || !odds.result) && <Trends query={query} onShow={show} />}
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
        <details open={!!situation.dice?.length || bot.value === "random" || undefined}>
          <summary>Dice and choices</summary>
          <div class="stack">
            <Field label="Dice already rolled" hint="In order. The later ones are left to chance.">
              <input
                key={situation.dice?.join()}
                placeholder="Such as 4 3"
                defaultValue={situation.dice?.join(" ")}
                onChange={({ currentTarget: { value } }) =>
                  onChange({ ...situation, dice: value.match(/[^\s,;]+/g) ?? undefined })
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
      {playing && <Once query={query} onClose={() => setPlaying(false)} />}
    </>
  );
}
