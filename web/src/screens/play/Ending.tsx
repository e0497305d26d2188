import { Flag, Trophy } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Board, MatchResult, SeatFigures } from "../../protocol/generated/match";
import { words } from "../../ui";
import { classes, useBoard } from "./context";
import { SeatName } from "./Standing";
import { factText, seatsOf, titlesOf } from "./table";

interface Props {
  shown: Board;
  outcome: MatchResult;
  children?: ComponentChildren;
}

/** Who won, and why. What only a designer wants is folded away. */
export function Ending({ shown, outcome, children }: Props) {
  const { you } = useBoard();
  const { view, conclusion, primer } = shown;
  const winners = outcome.winners.map((each) => view.seats[each]!);
  const isEveryone = winners.length > 1 && winners.length === seatsOf(view).length;
  const who = isEveryone ? "Everyone" : titlesOf(winners) || "Nobody";
  const hasLost = !winners.length || (!!you && !outcome.winners.includes(you));
  const measures = Object.entries({ ...outcome.measures, ...(outcome.seed === null ? {} : { seed: outcome.seed }) });
  return (
    <section class={classes("play-ask play-ending", hasLost && "lost")} aria-label="The game is over">
      <span class="play-emblem">{hasLost ? <Flag size={32} /> : <Trophy size={34} />}</span>
      <div class="stack">
        <h2 tabIndex={-1}>
          {who} {winners.length > 1 && !isEveryone ? "win" : "wins"}
          {you && winners.length > 0 && <small>{hasLost ? " You lost." : " You won!"}</small>}
        </h2>
        <p class="play-reason">{conclusion?.reason || primer.end}</p>
        {children && <div class="row">{children}</div>}
        {measures.length > 0 && (
          <details>
            <summary class="small muted">Figures for the designer</summary>
            <dl class="play-measures">
              {measures.map(([name, value]) => (
                <div key={name}>
                  <dt>{words(name)}</dt>
                  <dd>{value === null ? "none" : factText(value)}</dd>
                </div>
              ))}
            </dl>
          </details>
        )}
      </div>
      {!!conclusion?.figures.length && <Tally shown={shown} winners={outcome.winners} figures={conclusion.figures} />}
    </section>
  );
}

function Tally({ shown, winners, figures }: { shown: Board; winners: string[]; figures: SeatFigures[] }) {
  return (
    <table class="play-tally" aria-label="What decided it">
      <thead>
        <tr>
          <td />
          {figures.map(({ name }) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {seatsOf(shown.view).map((seat, at) => (
          <tr key={seat.name} class={classes(winners.includes(seat.name) && "won")}>
            <th scope="row">
              <SeatName seat={seat} />
            </th>
            {figures.map(({ name, amounts }) => (
              <td key={name}>{amounts[at]}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
