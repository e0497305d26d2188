import { Download, EyeOff, History, Lightbulb, Plus, Undo2 } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { callNow, connection } from "../../protocol/client";
import { useQuery, useTask } from "../../protocol/hooks";
import { problemsOf } from "../../protocol/transport";
import type { Problem } from "../../protocol/types";
import { spec } from "../../state/choice";
import { download, stem } from "../../state/files";
import { go, href } from "../../state/route";
import { remember, stored } from "../../state/stored";
import { Button, Loading, Page, Problems, toast, toastError, words } from "../../ui";
import { Arranging } from "./Arranging";
import { Choosing, optionLabel } from "./Choosing";
import { Scenes } from "./Scenes";
import { seatPaint, useBoard } from "./context";
import { holdGame } from "./current";
import { Ending } from "./Ending";
import { Frame } from "./Frame";
import { Log } from "./Log";
import type { Advice, Answer, Board, Choice, Seat, Zone } from "./protocol";
import { SeatName, Standing } from "./Standing";
import { Piles, Zones } from "./Zones";

const advising = stored("play.advice", false);

/** While a move's scenes are staged, the table stays as it was `before`, so as not to give away the end, unless that was another person's view. */
interface Showing {
  board: Board;
  before?: Board;
  scene: number;
}

export function Game({ file }: { file: string }) {
  const [showing, show] = useState<Showing>();
  const [refused, setRefused] = useState<Problem[]>();
  const [busy, setBusy] = useState(false);
  const working = useRef(false);
  const online = connection.value !== "lost";

  async function step(ask: () => Promise<Board>) {
    if (working.current) return;
    setBusy((working.current = true));
    try {
      const board = await ask().catch((error: unknown) => {
        if (problemsOf(error)[0]?.code !== "stale-question") throw error;
        toast("The game had moved on elsewhere. This is how it stands now.", "info");
        return callNow("play.resume", { file });
      });
      show((earlier) => ({ board, before: earlier?.board, scene: 0 }));
      setRefused(undefined);
      holdGame(board.outcome ? null : file);
    } catch (error) {
      setRefused(problemsOf(error));
    }
    setBusy((working.current = false));
  }

  const resume = () => void step(() => callNow("play.resume", { file }));
  useEffect(() => void (online && resume()), [online]);

  if (showing) {
    return (
      <Frame file={file} printed={showing.board.printed}>
        <Playing
          {...showing}
          file={file}
          busy={busy}
          refused={online ? refused : undefined}
          step={(ask) => void step(ask)}
          onScene={(scene) => show({ ...showing, scene })}
        />
      </Frame>
    );
  }
  if (!refused) return <Loading label="Setting out the game" />;
  return (
    <Page title={stem(file)} lead="This game can't be opened. Its file is as it was.">
      <Problems problems={refused} />
      <div class="row">
        <Button onClick={resume}>Try again</Button>
        <a class="button" href={href("play", { file, replay: 1 })}>
          Replay as far as it goes
        </a>
        <NewGame />
      </div>
    </Page>
  );
}

function NewGame() {
  return (
    <Button kind="primary" icon={Plus} onClick={() => go("play", { new: 1 })}>
      New game
    </Button>
  );
}

async function downloadSave(file: string) {
  const base64 = await callNow("files.download", { file });
  download(
    file,
    Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)),
  );
}

interface PlayingProps extends Showing {
  file: string;
  busy: boolean;
  refused?: Problem[];
  step: (ask: () => Promise<Board>) => void;
  onScene: (at: number) => void;
}

function Playing({ file, board, before, scene, busy, refused, step, onScene }: PlayingProps) {
  const root = useRef<HTMLDivElement>(null);
  const staged = board.scenes[scene];
  const question = staged ? null : board.question;
  const covered = staged ? undefined : board.table.seats.find((each) => each.name === board.covered_for);
  const choice = question?.kind === "arrangement" ? null : question;
  const advice = useAdvice(file, choice);
  const people = board.table.seats.filter((each) => each.person);
  const table =
    staged && before && people.length === 1 && (staged.sides || staged !== board.scenes.at(-1))
      ? before.table
      : board.table;
  const lines = staged ? board.lines.filter((each) => each.number < staged.line) : board.lines;

  function answer(answer: Answer) {
    remember("play.draft", undefined);
    if (question) step(() => callNow("play.answer", { file, question: question.id, answer }));
  }

  useLayoutEffect(() => {
    const panel = root.current?.querySelector(".play-ask");
    panel?.querySelector("h2")?.focus({ preventScroll: true });
    root.current?.closest("main")?.scrollTo(0, 0);
    if (staged || question?.kind === "arrangement") panel?.scrollIntoView({ block: "nearest" });
  }, [question?.id, !staged, covered?.name, !board.outcome]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.target instanceof HTMLInputElement)
      return;
    if (event.key === "p" && choice?.optional) answer(null);
    if (event.key === "a") advising.value = !advising.value;
  }

  /** A zone whose cards are all on offer is in view already. */
  const offered = new Set(question?.options.map((each) => JSON.stringify(each.card)));
  const arranged = question?.kind === "arrangement" ? question.proposal.zones.map((each) => each.id) : [];
  const apart = (zone: Zone) =>
    arranged.includes(zone.id) ||
    (!zone.slotted && !zone.text && zone.stacks.every(({ card }) => card?.seen && offered.has(JSON.stringify(card))));
  /** With no line to sum the game up, what lies between the seats is what a question is about. */
  const above = table.text ? [] : table.zones.filter((zone) => !zone.seat && !apart(zone));

  return (
    <div ref={root} class="play" aria-busy={busy || advice === "coming"} data-turn={board.turn} onKeyDown={onKeyDown}>
      <div class="play-tools">
        <h1>
          {board.title} <small>{board.expansions.map(words).join(", ")}</small>
        </h1>
        {people.length === 1 && (
          <Button
            compact
            icon={Undo2}
            label="Take back"
            disabled={!board.can_take_back}
            onClick={() => step(() => callNow("play.take_back", { file }))}
          />
        )}
        <Button compact icon={History} label="Replay" onClick={() => go("play", { file, replay: 1 })} />
        <Button
          compact
          icon={Download}
          label="Download the saved game"
          onClick={() => void downloadSave(file).catch(toastError)}
        />
        <Button compact icon={Plus} label="Another game" onClick={() => go("play", { new: 1 })} />
      </div>
      <Standing table={table} waitingFor={question?.seat} />
      <Log lines={lines} fresh={board.fresh} />
      <div class="play-stage">
        <Problems problems={refused} />
        {staged && <Scenes shown={board} at={scene} onMove={onScene} />}
        {!staged && <Piles zones={above} />}
        {covered && (
          <Cover seat={covered} onLift={() => step(() => callNow("play.uncover", { file, seat: covered.name }))} />
        )}
        {question && (
          <section key={question.id} class="play-ask" aria-label="Your move" data-kind={question.kind}>
            <div class="play-ask-head">
              <h2 tabIndex={-1}>
                {people.length > 1 && <SeatName seat={people.find((each) => each.name === question.seat)!} />}
                {question.prompt ||
                  `${question.kind === "arrangement" ? "Arrange" : "Choose"}: ${question.name.replaceAll("_", " ")}`}
              </h2>
              {choice && <AdviceButton choice={choice} advice={advice === "coming" ? undefined : advice} />}
            </div>
            {question.kind === "arrangement" ? (
              <Arranging
                file={file}
                turn={board.turn}
                question={question}
                keepsDraft={people.length === 1}
                onAnswer={answer}
              />
            ) : (
              <Choosing choice={question} advice={advice === "coming" ? undefined : advice} onAnswer={answer} />
            )}
          </section>
        )}
        {!staged && board.problems.length > 0 && (
          <section class="play-ask" aria-label="A mistake in the rules">
            <h2 tabIndex={-1}>The rules went wrong here</h2>
            <Problems problems={board.problems} />
            <p>
              The game so far is saved, with its own copy of the rules. Once you have mended them, it can carry on in a
              new save.
            </p>
            <CarryOver file={file} />
          </section>
        )}
        {!staged && board.outcome && (
          <Ending shown={board} outcome={board.outcome}>
            <NewGame />
            <Button icon={History} onClick={() => go("play", { file, replay: 1 })}>
              Watch it again
            </Button>
          </Ending>
        )}
        {!staged && <Zones table={table} apart={(zone) => apart(zone) || above.includes(zone)} />}
        <Problems problems={board.warnings} />
      </div>
    </div>
  );
}

function useAdvice(file: string, choice: Choice | null): Advice | "coming" | undefined {
  const wanted = advising.value ? choice?.id : undefined;
  const { data, busy } = useQuery("play.advice", wanted ? { file, question: wanted } : null);
  if (!wanted) return undefined;
  return busy || (data && data.question !== wanted) ? "coming" : data;
}

function AdviceButton({ choice, advice }: { choice: Choice; advice?: Advice }) {
  const { inquire } = useBoard();
  const top = advice?.scores?.[0];
  const best = choice.options.find((each) => each.position === top?.option);
  const title =
    best &&
    `The advice scores ${optionLabel(best)} highest, at ${top!.score}${advice!.answer === null ? ", and passes unless a score is above 0" : ""}`;
  return (
    <div class="play-advice">
      {title && (
        <button
          type="button"
          class="play-why"
          aria-label="Why this advice?"
          onClick={() => inquire({ title, subject: { advice: best.position } })}
        >
          why?
        </button>
      )}
      <Button
        compact
        icon={Lightbulb}
        aria-pressed={advising.value}
        aria-keyshortcuts="A"
        onClick={() => (advising.value = !advising.value)}
      >
        {choice.advised ? "Advice" : "Ask the expert"}
      </Button>
    </div>
  );
}

function CarryOver({ file }: { file: string }) {
  const { run, busy, problems } = useTask("play.carry_over");
  const carry = async () => {
    const carried = await run({ file, spec: spec.value });
    if (carried) go("play", carried);
  };
  return (
    <>
      <div class="row">
        <Button busy={busy} onClick={() => void carry()}>
          Carry on with the mended rules
        </Button>
      </div>
      <Problems problems={problems} />
    </>
  );
}

function Cover({ seat, onLift }: { seat: Seat; onLift: () => void }) {
  return (
    <section class="play-ask play-centred" aria-label="Cover" style={seatPaint(seat)}>
      <span class="play-emblem">
        <EyeOff size={34} />
      </span>
      <h2 tabIndex={-1}>Pass the screen to {seat.title}</h2>
      <p class="muted">What comes next is for nobody else's eyes.</p>
      <Button kind="primary" class="play-large" onClick={onLift}>
        I am {seat.title}
      </Button>
    </section>
  );
}
