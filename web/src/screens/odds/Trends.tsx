import { Plus } from "lucide-preact";
import { useQuery } from "../../protocol/hooks";
import { tableRules } from "./desk";
import { Badge, Button, counted, Loading } from "../../ui";
import { seatColour, winnerName } from "./figures";
import type { PartTrend, Query } from "../../protocol/generated/scenarios";

const MOST_OUTCOMES = 5;
const MOST_OFFERED = 10;

function Shares({ call, counts, is_winner, plays }: PartTrend & { plays: number }) {
  const times = counts.reduce((sum, [, count]) => sum + count, 0);
  const share = (count: number) =>
    count === times ? "every time" : `≈${Math.min(99, Math.max(1, Math.round((count / times) * 100)))}%`;
  const likeliest = new Set(counts.toSorted((a, b) => b[1] - a[1]).slice(0, MOST_OUTCOMES));
  return (
    <li>
      <span>
        <code>{call}</code> {times !== plays && <span class="muted">({counted(times, "time")} in all)</span>}
      </span>
      {is_winner && (
        <span class="odds-shares" aria-hidden="true">
          {counts.map(([outcome, count]) => (
            <span key={outcome} style={{ flexGrow: count, background: seatColour(outcome) }} />
          ))}
        </span>
      )}
      <span>
        {counts
          .filter((each) => likeliest.has(each))
          .map(([outcome, count]) => `${is_winner ? winnerName(outcome) : `${outcome}:`} ${share(count)}`)
          .join(" · ")}
        {counts.length > MOST_OUTCOMES && " · …"}
      </span>
    </li>
  );
}

/** Where the odds come from, and what else is worth asking. It is sampled, so it waits to be asked for. */
export function Trends({ query, onShow }: { query: Query; onShow: (formula: string) => void }) {
  const { situation } = query;
  const { data, busy } = useQuery("odds.trends", {
    choice: tableRules.value,
    query: { ...query, situation: { ...situation, show: [] } },
  });
  if (!data) return busy ? <Loading label="Playing it many times" /> : null;
  const offered = data.uncertain.filter((each) => !situation.show.includes(each)).slice(0, MOST_OFFERED);
  return (
    <div class="stack odds-charts" data-stale={busy}>
      {data.parts.length > 0 && (
        <>
          <div class="row">
            <h3 class="grow">Part by part</h3>
            <Badge tone="warning">Sampled</Badge>
          </div>
          <p class="small muted">
            From {counted(data.plays, "play")}, so good to about {Math.ceil(98 / Math.sqrt(data.plays))} points.
          </p>
          <ul class="odds-parts" aria-label="Part by part">
            {data.parts.map((part) => (
              <Shares key={part.call} {...part} plays={data.plays} />
            ))}
          </ul>
        </>
      )}
      {!data.parts.length && !data.uncertain.length && (
        <p class="small muted">It has no parts with results of their own, and nothing else on the table varied.</p>
      )}
      {offered.length > 0 && (
        <div class="row odds-piles" role="group" aria-label="These vary too">
          <h3>These vary too</h3>
          {offered.map((formula) => (
            <Button key={formula} compact icon={Plus} class="odds-pile" onClick={() => onShow(formula)}>
              {formula}
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}
