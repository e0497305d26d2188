import { ChevronRight, Pause, Play, SkipForward } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { Button, capitalised, words } from "../../ui";
import { Dice } from "./cards";
import { narrow } from "./context";
import { WhyLine } from "./Log";
import type { NewsLine, Scene } from "../../protocol/generated/match";
import { SeatName } from "./Standing";
import { Row } from "./Lot";

const CONTEST_MS = 3600;
const MOMENT_MS = 2200;
const MOVE_MS = 700;
const LETTER_MS = 14;
const MOST_TOLD = 3;
const RECAPPED = 4;

/** What follows a line's last colon is set large. */
function split({ text }: NewsLine): [working: string, verdict: string] {
  const [, working = text, verdict = ""] = /^(.*): (.*)$/.exec(text) ?? [];
  return [working, capitalised(verdict)];
}

/** Both sides as they stood, their figures and dice, and the line that tells of it. */
export function Contest({ scene, line }: { scene: Scene; line: NewsLine }) {
  const [working, verdict] = split(line);
  return (
    <div class="play-contest">
      <p key={line.number} class="play-verdict">
        <strong>{verdict}</strong>
        <span>
          {working} <WhyLine line={line} />
        </span>
      </p>
      {scene.sides.map((side) => (
        <div key={side.seat.name} class="play-half">
          <div class="play-throw" key={line.number}>
            <SeatName seat={side.seat} />
            <b>{side.figure}</b>
            <Dice faces={side.dice} />
          </div>
          <div class="play-field">
            {scene.zones
              .filter((zone) => zone.seat === side.seat.name && zone.shown)
              .map(
                (zone) =>
                  (!narrow.value || zone.full_name === side.zone) && (
                    <Row key={zone.full_name} zone={zone} size="small" dim={zone.full_name !== side.zone} />
                  ),
              )}
          </div>
        </div>
      ))}
    </div>
  );
}

function Moment({ line, earlier }: { line: NewsLine; earlier: NewsLine[] }) {
  return (
    <>
      <div key={line.number} class="play-moment">
        {line.dice.length > 0 && (
          <div class="play-throw">
            <Dice faces={line.dice} />
          </div>
        )}
        <strong>{line.text}</strong>
      </div>
      <ul class="play-recap">
        {earlier.map((each) => (
          <li key={each.number}>
            <span>{split(each)[0]}</span> <b>{split(each)[1]}</b>
          </li>
        ))}
      </ul>
    </>
  );
}

/** What a move led to, scene by scene. They move on by themselves, unless a dialog is open. */
export function Scenes({
  scenes,
  lines,
  at,
  onMove,
}: {
  scenes: Scene[];
  lines: NewsLine[];
  at: number;
  onMove: (at: number) => void;
}) {
  const [paused, setPaused] = useState(false);
  const lineOf = (scene: Scene) => lines.find((each) => each.number === scene.line)!;
  const scene = scenes[at]!;
  const since = scenes[at - 1]?.line ?? (lines.find((each) => each.fresh)?.number ?? scene.line) - 1;
  const told = lines
    .filter((each) => each.number > since && each.number <= scene.line)
    .slice(-MOST_TOLD)
    .map((each) => each.text)
    .join(" ");
  const isContest = scene.sides.length > 0;
  useEffect(() => {
    if (paused) return;
    const timer = setInterval(
      () => document.querySelector("dialog[open]") ?? onMove(at + 1),
      isContest ? CONTEST_MS : scene.is_moment ? MOMENT_MS : Math.min(MOVE_MS + LETTER_MS * told.length, MOMENT_MS),
    );
    return () => clearInterval(timer);
  }, [at, paused]);
  const names = scene.sides.map((side) => words(scene.zones.find((each) => each.full_name === side.zone)!.name));
  return (
    <section
      class="play-ask"
      aria-label="What happens"
      data-kind={isContest ? "contest" : scene.is_moment ? "moment" : "move"}
    >
      <div class="play-ask-head">
        <h2 tabIndex={-1}>
          {isContest
            ? [...new Set(names)].join(" v ")
            : !scene.is_moment
              ? told
              : lineOf(scene).dice.length
                ? "The dice"
                : "The outcome"}
        </h2>
        <div class="row">
          <Button icon={paused ? Play : Pause} label={paused ? "Go on" : "Pause"} onClick={() => setPaused(!paused)} />
          <Button icon={ChevronRight} onClick={() => onMove(at + 1)}>
            Next
          </Button>
          <Button icon={SkipForward} onClick={() => onMove(scenes.length)}>
            Skip
          </Button>
        </div>
      </div>
      {isContest ? (
        <Contest scene={scene} line={lineOf(scene)} />
      ) : (
        scene.is_moment && (
          <Moment
            line={lineOf(scene)}
            earlier={scenes
              .slice(0, at)
              .filter((each) => each.is_moment)
              .slice(-RECAPPED)
              .map(lineOf)}
          />
        )
      )}
    </section>
  );
}
