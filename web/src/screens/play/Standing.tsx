import { Bot, Trophy, User } from "lucide-preact";
import { classes, seatPaint, useBoard } from "./context";
import { Figures } from "./Figures";
import type { SeatView, View } from "../../protocol/generated/match";
import { botTitle, factLines, isPerson, seatLine, seatsOf } from "./table";

export function Crest({ seat }: { seat: SeatView }) {
  const Icon = isPerson(seat) ? User : Bot;
  return (
    <span class="play-crest" style={seatPaint(seat)} title={isPerson(seat) ? "A person" : botTitle(seat.player)}>
      <Icon size={15} />
    </span>
  );
}

export function SeatName({ seat }: { seat: SeatView }) {
  const { you } = useBoard();
  return (
    <span class="play-seat-name">
      <Crest seat={seat} />
      {seat.title}
      {seat.name === you && <small>you</small>}
    </span>
  );
}

/** A seat's name and figures. One that changes is drawn anew, and so flashes. */
export function Plaque({ seat, isAsked, hasWon }: { seat: SeatView; isAsked?: boolean; hasWon?: boolean }) {
  const { inquire } = useBoard();
  const line = seatLine(seat);
  return (
    <button
      type="button"
      class={classes("play-seat", isAsked && "asked")}
      style={seatPaint(seat)}
      onClick={() => inquire({ title: line ? `${seat.title}: ${line}` : seat.title, topic: { seat: seat.name } })}
    >
      <span>
        <SeatName seat={seat} /> {hasWon && <Trophy size={17} role="img" aria-hidden={false} aria-label="has won" />}
      </span>
      <span class="play-seat-text">
        {line.split(/[,;] (?:and )?/).map((part, at) => (
          <span key={`${at} ${part}`}>
            <Figures text={part} />{" "}
          </span>
        ))}
      </span>
    </button>
  );
}

export function TableLine({ table }: { table: View }) {
  const { inquire } = useBoard();
  const text = table.text || factLines(table.state).join(" · ");
  if (!text) return null;
  return (
    <button type="button" class="play-state" onClick={() => inquire({ title: text, topic: {} })}>
      <Figures text={text} />
    </button>
  );
}

/** How the game stands: the seats, with a track between them or as a scoreboard. */
export function Standing({ table, waitingFor }: { table: View; waitingFor?: string[] }) {
  const listed = (seat: SeatView) => table.scoreboard.slice(1).some((row) => row[0] === seat.title);
  return (
    <section class={table.track ? "play-standing tracked" : "play-standing"} aria-label="How it stands">
      {table.scoreboard.length > 1 && <Scoreboard table={table} />}
      {seatsOf(table)
        .filter((seat) => !listed(seat))
        .map((seat) => (
          <Plaque key={seat.name} seat={seat} isAsked={waitingFor?.includes(seat.name)} />
        ))}
      <div class="play-middle">
        {table.track && <Track steps={table.track} seats={seatsOf(table)} />}
        <TableLine table={table} />
      </div>
    </section>
  );
}

function Track({ steps: [left, right], seats }: { steps: [number, number]; seats: SeatView[] }) {
  const length = left + right;
  const label = `Track: ${left} from ${seats[0]!.title}, ${right} from ${seats[1]!.title}`;
  return (
    <div class="play-track" role="img" aria-label={label} style={{ "--spaces": length + 1, "--at": left }}>
      {Array.from({ length: length + 1 }, (_, at) => {
        const end = at === 0 ? seats[0] : at === length ? seats[1] : undefined;
        return <i key={at} class={end ? "end" : at * 2 === length ? "centre" : ""} style={end && seatPaint(end)} />;
      })}
      <b />
    </div>
  );
}

function Scoreboard({ table }: { table: View }) {
  const { inquire } = useBoard();
  const [headings = [], ...rows] = table.scoreboard;
  return (
    <div class="play-scoreboard" tabIndex={0} role="group" aria-label="Scoreboard">
      <table>
        <thead>
          <tr>
            {headings.map((heading, at) => (
              <th key={at} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([title, ...cells], at) => {
            const seat = seatsOf(table).find((each) => each.title === title);
            return (
              <tr key={at} class={seat && seat.name === table.seat ? "own" : ""}>
                <th scope="row">
                  {seat ? (
                    <button
                      type="button"
                      onClick={() => inquire({ title: `${seat.title}: ${seatLine(seat)}`, topic: { seat: seat.name } })}
                    >
                      <SeatName seat={seat} />
                    </button>
                  ) : (
                    title
                  )}
                </th>
                {headings.slice(1).map((_, column) => (
                  <td key={column}>{cells[column]}</td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
