import { Check } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Choice, Suggestion } from "../../protocol/generated/match";
import { Button, words } from "../../ui";
import { Picture } from "./cards";
import { narrow, useBoard } from "./context";
import { Advised, Offer } from "./Offer";
import { alike, type Picking, type Step } from "./picking";
import { type Answer, controlFor } from "./table";

const AMOUNTS_AT_HAND = [0, 1, 2, 3, 4, 5, 10, 15, 20];
const MOST_OPTIONS = 60;

interface Props {
  choice: Choice;
  picking: Picking;
  advice?: Suggestion;
  /** The table already shows the cards that the prompt names. */
  isOnTable: boolean;
  onAnswer: (answer: Answer) => void;
}

export function Choosing(props: Props) {
  const { choice, advice, isOnTable, onAnswer } = props;
  const { inquire } = useBoard();
  const Control = { one: One, amount: Amount, several: Several, parts: Parts }[controlFor(choice)];
  return (
    <div class="play-choosing">
      {!isOnTable &&
        choice.subjects.map((card, at) => (
          <button key={at} type="button" class="play-card" onClick={() => inquire({ title: card.name, card })}>
            <Picture card={card} size="huge" />
          </button>
        ))}
      <div class="play-controls">
        {choice.optional && (
          <Button
            class="play-pass play-large"
            aria-keyshortcuts="P"
            data-advised={advice?.answer === null || undefined}
            onClick={() => onAnswer(null)}
          >
            Pass
            {advice?.answer === null && <Advised />}
          </Button>
        )}
        <Control {...props} />
      </div>
    </div>
  );
}

/** The options that aren't picked where they lie. A long list can be searched, and what is advised or taken stays in view. */
function Offers({ step, picking }: { step: Step; picking: Picking }) {
  const [wanted, setWanted] = useState("");
  const offers = alike(step.options.filter((each) => !picking.inPlace(each))).map(step.offer);
  const isOnTable = step === picking.steps.at(-1) && step.options.some(picking.inPlace);
  const isPointedTo = isOnTable && (picking.isNew || offers.length > 0 || picking.steps.length > 1);
  const found = offers.filter((each) => each.option.label.toLowerCase().includes(wanted.toLowerCase()));
  const picked = step.options.find(
    (each) => picking.inPlace(each) && step !== picking.steps.at(-1) && step.offer([each]).taken,
  );
  return (
    <>
      {picked && <Offer {...step.offer([picked])} option={{ ...picked, card: null, note: "" }} />}
      {offers.length > MOST_OPTIONS && (
        <input
          type="search"
          aria-label="Find an option"
          placeholder={`Find among ${offers.length}`}
          value={wanted}
          onInput={(event) => setWanted(event.currentTarget.value)}
        />
      )}
      {offers.length > 0 && (
        <div class="play-options">
          {found.map(
            (each, at) =>
              (at < MOST_OPTIONS || each.advised || !!each.taken) && <Offer key={each.option.position} {...each} />,
          )}
        </div>
      )}
      {isPointedTo && <p class="play-pointer">{offers.length ? "Or pick" : "Pick"} a card that glows.</p>}
    </>
  );
}

function One({ picking }: Props) {
  return <Offers step={picking.steps[0]!} picking={picking} />;
}

function Amount({ choice: { options }, picking, advice, onAnswer }: Props) {
  const [at, setAt] = useState(0);
  const many = options.length > (narrow.value ? 12 : 20);
  const atHand = options.filter(
    (each, at) => !many || AMOUNTS_AT_HAND.includes(at) || each.position === advice?.answer,
  );
  return (
    <>
      <div class="play-options play-amounts">
        {atHand.map((option) => (
          <Offer key={option.position} {...picking.steps[0]!.offer([option])} />
        ))}
      </div>
      {many && (
        <div class="play-slider">
          <input
            type="range"
            aria-label="Any other amount"
            aria-valuetext={options[at]!.label}
            max={options.length - 1}
            value={at}
            onInput={(event) => setAt(event.currentTarget.valueAsNumber)}
          />
          <Button onClick={() => onAnswer(options[at]!.position)}>Choose {options[at]!.label}</Button>
        </div>
      )}
    </>
  );
}

function Several({ choice, picking, advice, onAnswer }: Props) {
  const { taken, steps, isOwn } = picking;
  const [fewest, most] = choice.taking!;
  return (
    <>
      <div class="row">
        <Button
          kind="primary"
          class="play-large"
          icon={Check}
          data-advised={(advice && !isOwn) || undefined}
          disabled={taken.length < fewest || taken.length > most}
          onClick={() => onAnswer(taken)}
        >
          Confirm
        </Button>
        <span class="muted" role="status">
          {taken.length} picked. Pick {fewest === most ? most : `${fewest} to ${most}`}.
        </span>
      </div>
      <Offers step={steps[0]!} picking={picking} />
    </>
  );
}

function Parts({ picking }: Props) {
  return (
    <>
      {picking.steps.map((step, at) => (
        <div key={at} class="play-part" role="group" aria-label={words(step.name)}>
          <h3>{words(step.name)}</h3>
          <Offers step={step} picking={picking} />
        </div>
      ))}
    </>
  );
}
