import { Trophy } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { words } from "../../ui";
import { factText } from "./context";
import type { Outcome, Shown } from "./protocol";

export function Ending({ shown, outcome, children }: { shown: Shown; outcome: Outcome; children?: ComponentChildren }) {
  const winners = shown.table.seats.filter((each) => outcome.winners.includes(each.name)).map((each) => each.title);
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
        {Object.entries({ ...outcome.measures, seed: outcome.seed }).map(([name, value]) => (
          <div key={name}>
            <dt>{words(name)}</dt>
            <dd>{value === null ? "none" : factText(value)}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
