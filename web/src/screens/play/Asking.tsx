import { Code2, Info } from "lucide-preact";
import type { Board, Choice, Decision, Suggestion } from "../../protocol/generated/match";
import { Button, words } from "../../ui";
import { AdviceButton } from "./Advice";
import { Arranging } from "./Arranging";
import { Choosing } from "./Choosing";
import { useBoard } from "./context";
import type { Dealer } from "./dealer";
import type { Picking } from "./picking";
import { SeatName } from "./Standing";
import { type Answer, controlFor } from "./table";

interface Props {
  board: Board;
  dealer: Dealer;
  question: Decision;
  picking: Picking | null;
  advice?: Suggestion;
  onAnswer: (answer: Answer) => void;
}

/** The open question. The first time that its kind comes, a line explains it. */
export function Asking({ board, dealer, question, picking, advice, onAnswer }: Props) {
  const { you, inquire } = useBoard();
  const { view, proposal } = board;
  const choice = question.kind === "choice" ? question : null;
  const title = question.prompt || (choice ? untitled(choice) : "Arrange your cards");
  const lying = new Set(Object.values(view.zones).flatMap((zone) => zone.cards.map((card) => card?.name)));
  return (
    <section class="play-ask" aria-label="Your move" data-kind={choice ? controlFor(choice) : question.kind}>
      <div class="play-ask-head">
        <h2 tabIndex={-1}>
          {!you && <SeatName seat={view.seats[question.seat]!} />}
          {title}
        </h2>
        <div class="play-advice">
          {choice && (choice.advised || dealer.hasExpert) && <AdviceButton choice={choice} advice={advice} />}
          {dealer.hasCode && (
            <Button
              compact
              kind="quiet"
              icon={Code2}
              label="Show the code that asks this"
              onClick={() => inquire({ title, topic: { question: true, code: true } })}
            />
          )}
        </div>
      </div>
      {question.is_new && (
        <p class="play-lesson">
          <Info size={16} /> {question.about}
        </p>
      )}
      {question.kind === "arrangement" && proposal && (
        <Arranging dealer={dealer} question={question} proposal={proposal} legend={board.legend} onAnswer={onAnswer} />
      )}
      {choice && picking && (
        <Choosing
          choice={choice}
          picking={picking}
          advice={advice}
          isOnTable={board.is_card_table && choice.subjects.every((card) => lying.has(card.name))}
          onAnswer={onAnswer}
        />
      )}
    </section>
  );
}

/** For a choice that the rules give no prompt. */
function untitled({ name, parts, options }: Choice): string {
  if (options.every((each) => each.sort === "truth")) return "Yes or no?";
  return `Choose: ${(parts.length ? parts : [name]).map((each) => words(each).toLowerCase()).join(", ")}`;
}
