import { ChevronLeft, ChevronRight, Pause, Play } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { callNow } from "../../protocol/client";
import { useQuery } from "../../protocol/hooks";
import { stem } from "../../state/files";
import { href } from "../../state/route";
import { Button, Loading, Page, Problems } from "../../ui";
import { Contest } from "./Scenes";
import { CardTable } from "./CardTable";
import { classes } from "./context";
import { useOnShow } from "./current";
import type { Witness } from "./dealer";
import { Ending } from "./Ending";
import { Frame } from "./Frame";
import { Log } from "./Log";
import { PinnedNotes } from "./SavedNotes";
import { LookFor } from "./LookFor";
import { Standing } from "./Standing";
import { Zones } from "./Zones";

const STEP_MS = 1200;

/** A saved game step by step, as an onlooker saw it, `from` so many entries of its log. */
export function Replay({ file, from }: { file: string; from: number }) {
  const [turn, setTurn] = useState(from);
  const [running, setRunning] = useState(false);
  const { data, problems, busy } = useQuery("play.replay", { file, turn });
  const shown = data && { ...data, ...data.board };
  useOnShow(data?.board);
  const atEnd = !shown || shown.turn >= shown.turns || shown.problems.length > 0;
  useEffect(() => {
    if (!running || atEnd) return setRunning(false);
    const timer = setTimeout(
      () => setTurn(shown.turn + 1),
      shown.scenes.some((each) => each.is_moment) ? 3 * STEP_MS : STEP_MS,
    );
    return () => clearTimeout(timer);
  }, [running, data]);

  if (problems) {
    return (
      <Page title={stem(file)} lead="This game can't be opened. Its file is as it was.">
        <Problems problems={problems} />
      </Page>
    );
  }
  if (!shown) return <Loading label="Setting out the game" />;
  const witness: Witness = {
    key: file,
    hasCode: true,
    faces: (cards) => callNow("play.faces", { file, cards, replay: true }),
    why: ({ topic }) => callNow("play.why_then", { file, turn: shown.turn, topic }),
  };
  const contest = shown.scenes.findLast((each) => each.sides.length);
  return (
    <Frame witness={witness} board={shown} you={null}>
      <div class={classes("play", shown.is_card_table && "tabled")} aria-busy={busy} data-turn={shown.turn}>
        <div class="play-tools">
          <h1>
            {shown.title} <small>Replay</small>
          </h1>
          <a class="button compact" href={href("play", { file })}>
            To the game
          </a>
        </div>
        {!shown.is_card_table && <Standing table={shown.view} />}
        <Log lines={shown.lines} />
        <div class="play-stage">
          <section class="play-ask" aria-label="Replay">
            <div class="play-slider">
              <Button
                icon={ChevronLeft}
                label="Step back"
                disabled={shown.previous === null}
                onClick={() => setTurn(shown.previous!)}
              />
              <Button
                icon={running ? Pause : Play}
                label={running ? "Pause" : "Run"}
                disabled={atEnd}
                onClick={() => setRunning(!running)}
              />
              <Button
                kind="primary"
                icon={ChevronRight}
                label="Step on"
                disabled={atEnd}
                onClick={() => setTurn(shown.turn + 1)}
              />
              <input
                key={shown.turns}
                type="range"
                aria-label="Move"
                max={shown.turns}
                value={busy ? turn : shown.turn}
                onChange={(event) => setTurn(event.currentTarget.valueAsNumber)}
              />
              <span class="small muted figures">
                {shown.turn} of {shown.turns}
              </span>
            </div>
            <PinnedNotes file={file} after={shown.previous} turn={shown.turn} onGo={setTurn} />
            <LookFor isThere={turn === from} onReturn={() => setTurn(from)} />
            <Problems problems={shown.problems} />
            {contest && <Contest scene={contest} line={shown.lines.find((each) => each.number === contest.line)!} />}
          </section>
          {shown.result && <Ending shown={shown} outcome={shown.result} />}
          {shown.is_card_table ? (
            <CardTable key="table" table={shown.view} winners={shown.result?.winners} />
          ) : (
            <Zones
              table={shown.view}
              apart={(zone) => !!contest?.zones.some((each) => each.full_name === zone.full_name)}
            />
          )}
        </div>
      </div>
    </Frame>
  );
}
