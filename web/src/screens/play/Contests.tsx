import { ChevronRight, Pause, Play, SkipForward } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { Button, words } from "../../ui";
import { Dice } from "./cards";
import { narrow, seatPaint } from "./context";
import { WhyLine } from "./Log";
import type { Contest, Line, Shown, Side } from "./protocol";
import { SeatName } from "./Standing";
import { Row } from "./Zones";

const CONTEST_MS = 3400;

/** One contest: both sides as they stood, their figures and dice, and the line that tells of it. */
export function Stage({ contest, lines }: { contest: Contest; lines: Line[] }) {
  const line = lines.find((each) => each.number === contest.line);
  const [, working = line?.text, verdict] = /^(.*): (.*)$/.exec(line?.text ?? "") ?? [];
  return (
    <div class="play-contest">
      {contest.sides.map((side) => (
        <Half key={side.seat.name} side={side} turn={contest.line} />
      ))}
      <p key={contest.line} class="play-verdict">
        {verdict && <strong>{words(verdict)}</strong>}
        <span>
          {working} {line && <WhyLine line={line} />}
        </span>
      </p>
    </div>
  );
}

function Half({ side, turn }: { side: Side; turn: number }) {
  const zones = side.zones.filter((each) => !narrow.value || each.id === side.zone);
  return (
    <div class="play-half" style={seatPaint(side.seat)}>
      <div class="play-throw" key={turn}>
        <SeatName seat={side.seat} />
        <b>{side.figure}</b>
        <Dice faces={side.dice} />
      </div>
      <div class="play-field">
        {zones.map((zone) => (
          <Row key={zone.id} zone={zone} size="small" dim={zone.id !== side.zone} />
        ))}
      </div>
    </div>
  );
}

/** The contests that a move led to, one after another. They move on by themselves. */
export function Contests({ shown, at, onMove }: { shown: Shown; at: number; onMove: (at: number) => void }) {
  const [paused, setPaused] = useState(false);
  const contest = shown.contests[at]!;
  useEffect(() => {
    if (paused) return;
    const timer = setInterval(() => document.querySelector("dialog[open]") ?? onMove(at + 1), CONTEST_MS);
    return () => clearInterval(timer);
  }, [at, paused]);
  return (
    <section class="play-ask" aria-label="Contest">
      <div class="play-ask-head">
        <h2 tabIndex={-1}>
          {contest.sides.map((side) => words(side.zones.find((each) => each.id === side.zone)?.name ?? side.seat.title)).join(" v ")}
        </h2>
        <div class="row">
          <Button icon={paused ? Play : Pause} label={paused ? "Go on" : "Pause"} onClick={() => setPaused(!paused)} />
          <Button icon={ChevronRight} onClick={() => onMove(at + 1)}>
            Next
          </Button>
          <Button icon={SkipForward} onClick={() => onMove(shown.contests.length)}>
            Skip
          </Button>
        </div>
      </div>
      <Stage contest={contest} lines={shown.lines} />
    </section>
  );
}
