import { Trophy } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { words } from "../../ui";
import type { Board, MatchResult } from "../../protocol/generated/match";
import { factText } from "./table";

export function Ending({
  shown,
  outcome,
  children,
}: {
  shown: Board;
  outcome: MatchResult;
  children?: ComponentChildren;
}) {
  const winners = outcome.winners.map((each) => shown.view.seats[each]!.title);
  const result = winners.length
    ? `${new Intl.ListFormat("en-GB").format(winners)} ${winners.length > 1 ? "win" : "wins"}`
    : "Nobody wins";
  return (
    <section class="play-ask play-centred" aria-label="The game is over">
      <span class="play-emblem">
        <Trophy size={34} />
      </span>
      <h2 tabIndex={-1}>{result}</h2>
      <p class="muted">{shown.lines.at(-1)?.text}</p>
      {children && <div class="row">{children}</div>}
      <dl class="play-measures">
        {Object.entries({ ...outcome.measures, ...(outcome.seed === null ? {} : { seed: outcome.seed }) }).map(
          ([name, value]) => (
            <div key={name}>
              <dt>{words(name)}</dt>
              <dd>{value === null ? "none" : factText(value)}</dd>
            </div>
          ),
        )}
      </dl>
    </section>
  );
}
