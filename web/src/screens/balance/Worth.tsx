import { Scale, Tag, Undo2 } from "lucide-preact";
import type { Subjects } from "../../protocol/generated/balance";
import type { Appraisal, ItemWorth, WorthView } from "../../protocol/generated/lab";
import { choice } from "../../state/choice";
import { href } from "../../state/route";
import { Badge, Button, counted, Empty, Panel, words } from "../../ui";
import { Answer, Asking, Notes, playersOf } from "./Asking";
import { Interval } from "./Chart";
import { amount, exact, margin, points, spanOf, type Range } from "./figures";
import { Picker, wantedOf } from "./Picker";
import { PriceChart } from "./PriceChart";
import { Losses, reprice, repriced, type Repricing, saving, undo } from "./prices";
import { runs } from "./runs";
import { VerdictBadge, VERDICTS } from "./Verdict";

const run = runs.worth;

export function Worth({ subjects }: { subjects: Subjects }) {
  if (!subjects.all.length) return <NoCards />;
  const [players, wanted] = [playersOf(subjects), wantedOf(subjects)];
  const count = wanted ? wanted.cards.length + wanted.traits.length : 0;
  const ask =
    wanted &&
    (() => {
      repriced.value = [];
      void run.start({ choice: choice.value, wanted, players });
    });
  return (
    <>
      <Asking {...{ run, subjects, players }} action={count > 1 ? `Price these ${count}` : "Price it"} onAsk={ask}>
        <Picker subjects={subjects} />
      </Asking>
      <Answer run={run}>{run.outcome?.figures && <Priced figures={run.outcome.figures} subjects={subjects} />}</Answer>
      <Losses />
    </>
  );
}

function NoCards() {
  const make = (
    <a class="button primary" href={href("cards")}>
      Make some
    </a>
  );
  return (
    <Panel>
      <Empty icon={Scale} title="There are no cards to price yet" actions={make}>
        A card is priced by giving it to one seat and counting the extra wins.
      </Empty>
    </Panel>
  );
}

const changeOf = (item: ItemWorth) => repriced.value.find((each) => item.kind === "card" && each.card === item.name);

function Priced({ figures, subjects }: { figures: WorthView; subjects: Subjects }) {
  // Rows keep their places while the figures are still moving.
  const items = run.busy ? figures.items : [...figures.items].sort((a, b) => b.effect - a.effect);
  const span = spanOf(items);
  const cards = items.flatMap((item) => {
    const change = changeOf(item);
    if (change) return [{ ...item, price: +change.value, verdict: "fair" as const }];
    return item.price == null ? [] : [{ ...item, price: item.price }];
  });

  function suggestion(item: ItemWorth): Repricing | undefined {
    const field = Object.hasOwn(subjects.price_fields, item.name) && subjects.price_fields[item.name];
    if (run.busy || run.isStale || item.suggested === null || !field || changeOf(item)) return undefined;
    return { card: item.name, field, value: String(item.suggested) };
  }

  const suggestions = items.flatMap((item) => suggestion(item) ?? []);
  const applyAll = suggestions.length > 1 && (
    <Button compact icon={Tag} disabled={saving.value} onClick={() => void reprice(suggestions)}>
      Apply {counted(suggestions.length, "price")}
    </Button>
  );
  return (
    <>
      {cards.length > 0 && (
        <Panel title="Effect against price">
          <PriceChart cards={cards} yardstick={figures.yardstick} />
          {figures.yardstick.length > 0 && (
            <p class="muted small">
              The line is the game's plain cards. A card above it (▲) does more than its price pays for, and one below
              it (▼) less.
            </p>
          )}
        </Panel>
      )}
      {(["card", "trait"] as const).map((kind) => {
        const these = items.filter((item) => item.kind === kind);
        return (
          these.length > 0 && (
            <Panel key={kind} title={kind === "card" ? "Cards" : "Traits"} actions={kind === "card" && applyAll}>
              <ul class="balance-rows">
                {these.map((item, at) => (
                  <Row key={at} {...{ item, span }} figures={figures} suggestion={suggestion(item)} />
                ))}
              </ul>
            </Panel>
          )
        );
      })}
      {!run.busy && <Notes notes={figures.notes} />}
    </>
  );
}

function fairText({ fair_low, fair_high }: Appraisal): string {
  if (fair_low == null) return "";
  if (fair_high == null) return `fair at ${amount(fair_low)} or more`;
  return `fair at ${[...new Set([amount(fair_low), amount(fair_high)])].join(" to ")}`;
}

function Row({
  item,
  span,
  figures,
  suggestion,
}: {
  item: ItemWorth;
  span: Range;
  figures: WorthView;
  suggestion?: Repricing;
}) {
  const change = changeOf(item);
  return (
    <li class="balance-item">
      <div>
        <b>{item.name}</b>
        {item.plays_like != null && (
          <small>
            plays like {amount(item.plays_like)} {figures.unit}
          </small>
        )}
        {item.over_usual && <small>{points(item.over_usual.effect)} over the usual card</small>}
        {item.second && (
          <small>
            {figures.second_price_name || "second price"} {exact(item.second.price ?? 0)}:{" "}
            {[item.second.verdict, fairText(item.second)].filter(Boolean).join(", ")}
          </small>
        )}
      </div>
      <Interval at={item.effect} range={item} span={span} tone={change ? "good" : VERDICTS[item.verdict].tone} />
      <div class="figures">
        <b>{points(item.effect)}</b>
        <small>{margin(item)} points</small>
      </div>
      <div class="figures">
        {item.price != null && (
          <span>
            costs {change && <s>{exact(item.price)}</s>} <b>{change?.value ?? exact(item.price)}</b>
          </span>
        )}
        <small>{fairText(item)}</small>
      </div>
      <div class="balance-verdict">
        {change ? <Badge tone="good">repriced</Badge> : <VerdictBadge verdict={item.verdict} />}
      </div>
      <div class="balance-action">
        {suggestion && (
          <Button compact icon={Tag} disabled={saving.value} onClick={() => void reprice([suggestion])}>
            Set {words(suggestion.field).toLowerCase()} to {suggestion.value}
          </Button>
        )}
        {change && !run.isStale && (
          <Button compact kind="quiet" icon={Undo2} disabled={saving.value} onClick={() => void undo(change)}>
            Undo
          </Button>
        )}
      </div>
    </li>
  );
}
