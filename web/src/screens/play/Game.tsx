import { Download, EyeOff, History, Lightbulb, Plus, Undo2 } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { callNow, connection } from "../../protocol/client";
import type { Board, Choice, SeatView, Suggestion, ZoneView } from "../../protocol/generated/match";
import { useTask } from "../../protocol/hooks";
import { problemsOf } from "../../protocol/transport";
import type { Problem } from "../../protocol/types";
import { choice as chosenRules } from "../../state/choice";
import { download, stem } from "../../state/files";
import { go, href } from "../../state/route";
import { stored } from "../../state/stored";
import { Button, Loading, Notice, Page, Problems, ProgressBar, toast, toastError, words } from "../../ui";
import { Arranging } from "./Arranging";
import { Choosing } from "./Choosing";
import { Scenes } from "./Scenes";
import { seatPaint, useBoard } from "./context";
import { holdGame } from "./current";
import { Ending } from "./Ending";
import { Frame } from "./Frame";
import { Log } from "./Log";
import { onceTrained, send, training, unsent, useOneClick } from "./moves";
import { SeatName, Standing } from "./Standing";
import { type Answer, controlFor, isPerson, onBoard, seatsOf } from "./table";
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
      const board = await onceTrained(file, ask).catch((error: unknown) => {
        if (problemsOf(error)[0]?.code !== "stale-question") throw error;
        toast("The game had moved on already. This is how it stands now.", "info");
        return callNow("play.board", { file });
      });
      show((earlier) => ({ board, before: earlier?.board, scene: 0 }));
      setRefused(undefined);
      holdGame(board.result ? null : file);
    } catch (error) {
      setRefused(problemsOf(error));
    }
    setBusy((working.current = false));
  }

  /** A page that has just been opened may be anybody's, so it starts covered. */
  const resume = () =>
    void step(async () => {
      const move = unsent(file);
      const board = move && (await send(file, move));
      return (showing && board) ?? callNow("play.board", { file, seat: showing?.board.view.seat });
    });
  useEffect(() => void (online && resume()), [online]);
  useEffect(() => () => training.peek()?.stop(), []);

  if (showing) {
    return (
      <Frame file={file} board={showing.board}>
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
  if (training.value)
    return (
      <Page title={stem(file)} lead="This is done once for each set of rules.">
        <Training />
      </Page>
    );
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

function Training() {
  const { progress, stop } = training.value ?? {};
  return stop ? <ProgressBar label="The bots are learning this game" progress={progress} onStop={stop} /> : null;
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
  const { view, proposal } = board;
  const question = staged ? null : view.question;
  const covered = staged || view.question ? [] : view.waiting_for.map((each) => view.seats[each]!);
  const choice = question?.kind === "choice" ? onBoard(question, view) : null;
  const advice = useAdvice(file, choice);
  const people = seatsOf(view).filter(isPerson);
  const isHeldBack = staged && people.length === 1 && (staged.sides.length > 0 || staged !== board.scenes.at(-1));
  const table = isHeldBack && before ? before.view : view;
  const lines = staged ? board.lines.filter((each) => each.number < staged.line) : board.lines;
  const panel = staged ? "scenes" : (question?.id ?? `cover ${view.waiting_for.join()}`);
  const oneClick = useOneClick(panel);

  function answer(answer: Answer) {
    if (question) step(() => send(file, { seat: question.seat, question: question.id, answer }));
  }

  useLayoutEffect(() => {
    const shown = root.current?.querySelector(".play-ask");
    shown?.querySelector("h2")?.focus({ preventScroll: true });
    root.current?.closest("main")?.scrollTo(0, 0);
    if (staged || question?.kind === "arrangement") shown?.scrollIntoView({ block: "nearest" });
  }, [panel]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.target instanceof HTMLInputElement)
      return;
    if (event.key === "p" && choice?.optional) answer(null);
    if (event.key === "a") advising.value = !advising.value;
  }

  /** A zone whose cards are all on offer is in view already. */
  const onOffer = question?.kind === "arrangement" ? question.cards : choice?.options;
  const offered = new Set(onOffer?.map((each) => JSON.stringify(each.card)));
  const apart = (zone: ZoneView) =>
    (question?.kind === "arrangement" && question.zones.includes(zone.full_name)) ||
    (!zone.slots && !zone.text && zone.cards.every((card) => card?.seen && offered.has(JSON.stringify(card))));
  /** With no line to sum the game up, what lies between the seats is what a question is about. */
  const above = table.text ? [] : Object.values(table.zones).filter((zone) => !zone.seat && !apart(zone));

  return (
    <div
      ref={root}
      class="play"
      aria-busy={busy || advice === "coming"}
      onClickCapture={oneClick}
      onKeyDown={onKeyDown}
    >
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
            onClick={() =>
              step(() =>
                callNow("play.take_back", { file, seat: people[0]!.name, question: view.question?.id ?? null }),
              )
            }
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
      <Log lines={lines} />
      <div class="play-stage">
        <Problems problems={refused} />
        {training.value && (
          <Notice>
            <Training />
          </Notice>
        )}
        {!busy && unsent(file) && <Notice>Your move is kept here, and goes in when the server is back.</Notice>}
        {staged && <Scenes shown={board} at={scene} onMove={onScene} />}
        {!staged && <Piles zones={above} />}
        {covered.length > 0 && (
          <Cover seats={covered} onLift={(seat) => step(() => callNow("play.board", { file, seat }))} />
        )}
        {question && (
          <section
            key={question.id}
            class="play-ask"
            aria-label="Your move"
            data-kind={choice ? controlFor(choice) : question.kind}
          >
            <div class="play-ask-head">
              <h2 tabIndex={-1}>
                {people.length > 1 && <SeatName seat={view.seats[question.seat]!} />}
                {question.prompt ||
                  `${question.kind === "arrangement" ? "Arrange" : "Choose"}: ${question.name.replaceAll("_", " ")}`}
              </h2>
              {choice && <AdviceButton choice={choice} advice={advice === "coming" ? undefined : advice} />}
            </div>
            {question.kind === "arrangement" && proposal && (
              <Arranging file={file} question={question} proposal={proposal} legend={board.legend} onAnswer={answer} />
            )}
            {choice && <Choosing choice={choice} advice={advice === "coming" ? undefined : advice} onAnswer={answer} />}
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
        {!staged && board.result && (
          <Ending shown={board} outcome={board.result}>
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

function useAdvice(file: string, choice: Choice | null): Suggestion | "coming" | undefined {
  const [found, setFound] = useState<{ question: string; advice?: Suggestion }>();
  const wanted = advising.value ? choice : null;
  useEffect(() => {
    if (!wanted || connection.value === "lost") return;
    const asked = { file, seat: wanted.seat, question: wanted.id, expert: !wanted.advised };
    let isWanted = true;
    void onceTrained(file, () => callNow("play.advice", asked))
      .catch(() => undefined)
      .then((advice) => isWanted && setFound({ question: wanted.id, advice }));
    return () => void (isWanted = false);
  }, [wanted?.id, connection.value]);
  if (!wanted) return undefined;
  return found?.question === wanted.id ? found.advice : "coming";
}

function AdviceButton({ choice, advice }: { choice: Choice; advice?: Suggestion }) {
  const { inquire } = useBoard();
  const [top, score] = advice?.scores[0] ?? [];
  const best = choice.options.find((each) => each.position === top);
  const title =
    best &&
    `The advice scores ${best.label} highest, at ${score}${advice!.answer === null ? ", and passes unless a score is above 0" : ""}`;
  return (
    <div class="play-advice">
      {title && (
        <button
          type="button"
          class="play-why"
          aria-label="Why this advice?"
          onClick={() => inquire({ title, topic: { option: best.position, advice: true } })}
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
    const carried = await run({ file, choice: chosenRules.value });
    if (carried) go("play", { file: carried });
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

/** Those who act in secret at the same time may take the screen in any order. */
function Cover({ seats, onLift }: { seats: SeatView[]; onLift: (seat: string) => void }) {
  const next = seats[0]!;
  return (
    <section class="play-ask play-centred" aria-label="Cover" style={seatPaint(next)}>
      <span class="play-emblem">
        <EyeOff size={34} />
      </span>
      <h2 tabIndex={-1}>Pass the screen to {next.title}</h2>
      <p class="muted">What comes next is for nobody else's eyes.</p>
      <div class="row">
        {seats.map((seat) => (
          <Button
            key={seat.name}
            kind={seat === next ? "primary" : undefined}
            class="play-large"
            onClick={() => onLift(seat.name)}
          >
            I am {seat.title}
          </Button>
        ))}
      </div>
    </section>
  );
}
