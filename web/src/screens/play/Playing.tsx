import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Board, ZoneView } from "../../protocol/generated/match";
import { Problems, words } from "../../ui";
import { AdviceButton, advising, useAdvice } from "./Advice";
import { Arranging } from "./Arranging";
import { Choosing } from "./Choosing";
import { Cover, Waiting } from "./Cover";
import type { Dealer, Move } from "./dealer";
import { Ending } from "./Ending";
import { Frame } from "./Frame";
import { Log } from "./Log";
import { useOneClick } from "./oneClick";
import { Scenes } from "./Scenes";
import { useStaging } from "./staging";
import { SeatName, Standing } from "./Standing";
import { type Answer, controlFor, isPerson, onBoard, seatsOf } from "./table";
import { Piles, Zones } from "./Zones";
import "./play.css";

export interface PlayingProps {
  board: Board;
  dealer: Dealer;
  busy: boolean;
  onAnswer: (move: Move) => void;
  /** People share this screen, and that one takes it. Without this, the board says whom it waits for. */
  onLift?: (seat: string) => void;
  /** Buttons beside the title. They are told how many lines of news have been shown. */
  tools?: (heard: number) => ComponentChildren;
  notices?: ComponentChildren;
  /** What can be done once the game is over, and once its rules have gone wrong. */
  ending?: ComponentChildren;
  mending?: ComponentChildren;
}

/** A game in progress, drawn from each board that it is given. It knows nothing of files or connections. */
export function Playing(props: PlayingProps) {
  const { board, dealer, busy, onLift } = props;
  const root = useRef<HTMLDivElement>(null);
  const [{ scenes, at, before }, onScene] = useStaging(board);
  const staged = scenes[at];
  const { view, proposal } = board;
  const question = staged ? null : view.question;
  const awaited = staged || view.question ? [] : view.waiting_for.map((each) => view.seats[each]!);
  const choice = useMemo(() => (question?.kind === "choice" ? onBoard(question, view) : null), [question]);
  const advice = useAdvice(dealer, choice);
  const isShared = !!onLift && seatsOf(view).filter(isPerson).length > 1;
  const isHeldBack = staged && !isShared && (staged.sides.length > 0 || staged !== scenes.at(-1));
  const table = isHeldBack && before ? before.view : view;
  const lines = staged ? board.lines.filter((each) => each.number < staged.line) : board.lines;
  const panel = staged ? "scenes" : (question?.id ?? `cover ${onLift ? view.waiting_for.join() : !!board.result}`);
  const oneClick = useOneClick(panel);

  function answer(answer: Answer) {
    if (question) props.onAnswer({ seat: question.seat, question: question.id, answer });
  }

  useLayoutEffect(() => {
    const shown = root.current?.querySelector(".play-ask");
    shown?.querySelector("h2")?.focus({ preventScroll: true });
    root.current?.closest("main")?.scrollTo(0, 0);
    if (staged || question?.kind === "arrangement") shown?.scrollIntoView({ block: "nearest" });
  }, [panel]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if ((event.target as Element).closest("input, textarea, dialog")) return;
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
    <Frame witness={dealer} board={board} you={isShared ? null : view.seat}>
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
          {props.tools?.((staged?.line ?? board.lines.at(-1)?.number ?? -1) + 1)}
        </div>
        <Standing table={table} waitingFor={staged ? [] : view.waiting_for} />
        <Log lines={lines} />
        <div class="play-stage">
          {props.notices}
          {staged && <Scenes scenes={scenes} lines={board.lines} at={at} onMove={onScene} />}
          {!staged && <Piles zones={above} />}
          {awaited.length > 0 && (onLift ? <Cover seats={awaited} onLift={onLift} /> : <Waiting seats={awaited} />)}
          {question && (
            <section
              key={question.id}
              class="play-ask"
              aria-label="Your move"
              data-kind={choice ? controlFor(choice) : question.kind}
            >
              <div class="play-ask-head">
                <h2 tabIndex={-1}>
                  {isShared && <SeatName seat={view.seats[question.seat]!} />}
                  {question.prompt ||
                    `${question.kind === "arrangement" ? "Arrange" : "Choose"}: ${question.name.replaceAll("_", " ")}`}
                </h2>
                {choice && (choice.advised || dealer.hasExpert) && (
                  <AdviceButton choice={choice} advice={advice === "coming" ? undefined : advice} />
                )}
              </div>
              {question.kind === "arrangement" && proposal && (
                <Arranging
                  dealer={dealer}
                  question={question}
                  proposal={proposal}
                  legend={board.legend}
                  onAnswer={answer}
                />
              )}
              {choice && (
                <Choosing choice={choice} advice={advice === "coming" ? undefined : advice} onAnswer={answer} />
              )}
            </section>
          )}
          {!staged && board.problems.length > 0 && (
            <section class="play-ask" aria-label="A mistake in the rules">
              <h2 tabIndex={-1}>The rules went wrong here</h2>
              <Problems problems={board.problems} />
              {props.mending}
            </section>
          )}
          {!staged && board.result && (
            <Ending shown={board} outcome={board.result}>
              {props.ending}
            </Ending>
          )}
          {!staged && <Zones table={table} apart={(zone) => apart(zone) || above.includes(zone)} />}
          <Problems problems={board.warnings} />
        </div>
      </div>
    </Frame>
  );
}
