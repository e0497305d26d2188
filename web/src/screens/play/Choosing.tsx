import { Check, Lightbulb, ZoomIn } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button, words } from "../../ui";
import { Picture, Piece } from "./cards";
import { narrow, spaced, useBoard, widthOf } from "./context";
import type { Choice, Option, Suggestion } from "../../protocol/generated/match";
import { type Answer, controlFor } from "./table";

const AMOUNTS_AT_HAND = [0, 1, 2, 3, 4, 5, 10, 15, 20];
const MOST_OPTIONS = 60;

interface Props {
  choice: Choice;
  advice?: Suggestion;
  onAnswer: (answer: Answer) => void;
}

export function Choosing(props: Props) {
  const { choice, advice, onAnswer } = props;
  const { inquire } = useBoard();
  const Control = { one: One, amount: Amount, several: Several, parts: Parts }[controlFor(choice)];
  return (
    <div class="play-choosing">
      {choice.subjects.map((card, at) => (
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

function Advised() {
  return (
    <span class="play-advised">
      <Lightbulb size={12} />
      <span>Advised</span>
    </span>
  );
}

/** Options that look the same, together. */
function stacked(options: Option[]): Option[][] {
  const stacks = new Map<string, Option[]>();
  for (const option of options) {
    const key = option.card?.seen ? JSON.stringify(option.card) : String(option.position);
    stacks.set(key, [...(stacks.get(key) ?? []), option]);
  }
  return [...stacks.values()];
}

interface OfferProps {
  option: Option;
  advised: boolean;
  count?: number;
  taken?: number;
  onPick: () => void;
}

function Offer({ option, advised, count, taken, onPick }: OfferProps) {
  const { inquire, faces } = useBoard();
  const size = faces.printed ? "large" : "roomy";
  const { card, note } = option;
  const shared = {
    "aria-pressed": taken === undefined ? undefined : taken > 0,
    "data-advised": advised || undefined,
    onClick: onPick,
  };
  if (!card) {
    return (
      <button type="button" class="play-option button" {...shared}>
        <span>
          {!!taken && <Check size={15} />} {option.label}
        </span>
        {note && <small>{note}</small>}
        {advised && <Advised />}
      </button>
    );
  }
  return (
    <div class="play-offer" style={{ width: `${widthOf(size)}px` }}>
      <button type="button" class="play-option play-card" aria-label={card.seen ? undefined : option.label} {...shared}>
        <Piece card={card} size={size} count={count} bare />
        {advised && <Advised />}
        {!!taken && (
          <span class="play-taken">
            <Check size={15} />
            {count! > 1 && taken}
          </span>
        )}
      </button>
      {!card.seen && <small>{option.label}</small>}
      {card.seen &&
        (card.note || card.text.trim() || card.traits.length > 0 || Object.keys(card.fields).length > 3) && (
          <button type="button" class="play-about" onClick={() => inquire({ title: card.name, card })}>
            <span class="unseen">Look at {card.name}: </span>
            {spaced(card.note || card.text)} <ZoomIn size={12} />
          </button>
        )}
    </div>
  );
}

/** A long list can be searched. What is advised or taken stays in view. */
function Offers({ offers }: { offers: OfferProps[] }) {
  const [wanted, setWanted] = useState("");
  const found = offers.filter((each) => each.option.label.toLowerCase().includes(wanted.toLowerCase()));
  return (
    <>
      {offers.length > MOST_OPTIONS && (
        <input
          type="search"
          aria-label="Find an option"
          placeholder={`Find among ${offers.length}`}
          value={wanted}
          onInput={(event) => setWanted(event.currentTarget.value)}
        />
      )}
      <div class="play-options">
        {found.map(
          (each, at) =>
            (at < MOST_OPTIONS || each.advised || !!each.taken) && <Offer key={each.option.position} {...each} />,
        )}
      </div>
    </>
  );
}

function One({ choice, advice, onAnswer }: Props) {
  const offers = stacked(choice.options).map((stack) => {
    const option = stack.find((each) => each.position === advice?.answer) ?? stack[0]!;
    return {
      option,
      count: stack.length,
      advised: option.position === advice?.answer,
      onPick: () => onAnswer(option.position),
    };
  });
  return <Offers offers={offers} />;
}

function Amount({ choice: { options }, advice, onAnswer }: Props) {
  const [at, setAt] = useState(0);
  const many = options.length > (narrow.value ? 12 : 20);
  const atHand = options.filter(
    (each, at) => !many || AMOUNTS_AT_HAND.includes(at) || each.position === advice?.answer,
  );
  return (
    <>
      <div class="play-options play-amounts">
        {atHand.map((option) => (
          <Offer
            key={option.position}
            option={option}
            advised={option.position === advice?.answer}
            onPick={() => onAnswer(option.position)}
          />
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

function Several({ choice, advice, onAnswer }: Props) {
  const [own, setOwn] = useState<number[]>();
  const advised = advice?.answer as number[] | undefined;
  const taken = own ?? advised ?? [];
  const [fewest, most] = choice.taking!;
  const offers = stacked(choice.options).map((stack) => {
    const positions = stack.map((each) => each.position);
    const next = taken.length < most ? positions.find((each) => !taken.includes(each)) : undefined;
    const count = positions.filter((each) => taken.includes(each)).length;
    // With no room left, a new pick takes the place of the oldest.
    const changed =
      next !== undefined
        ? [...taken, next]
        : count
          ? taken.filter((each) => !positions.includes(each))
          : [...taken.slice(1), positions[0]!];
    return {
      option: stack[0]!,
      count: stack.length,
      taken: count,
      advised: !!own && positions.some((each) => advised?.includes(each)),
      onPick: () => setOwn(changed),
    };
  });
  return (
    <>
      <div class="row">
        <Button
          kind="primary"
          class="play-large"
          icon={Check}
          data-advised={(advised && !own) || undefined}
          disabled={taken.length < fewest || taken.length > most}
          onClick={() => onAnswer(taken)}
        >
          Confirm
        </Button>
        <span class="muted" role="status">
          {taken.length} picked. Pick {fewest === most ? most : `${fewest} to ${most}`}.
        </span>
      </div>
      <Offers offers={offers} />
    </>
  );
}

/** Part by part: each pick narrows what the next may be, and the last one answers. */
function Parts({ choice, advice, onAnswer }: Props) {
  const [picks, setPicks] = useState<number[]>([]);
  const best = choice.options.find((each) => each.position === advice?.answer);
  const follows = (option: Option, picked: number[]) => picked.every((pick, at) => option.parts[at]!.position === pick);
  return (
    <>
      {choice.parts.slice(0, picks.length + 1).map((name, at) => {
        const earlier = picks.slice(0, at);
        const open = choice.options.filter((each) => follows(each, earlier));
        const offers = [...new Map(open.map((each) => [each.parts[at]!.position, each])).entries()].map(
          ([position, whole]) => ({
            option: whole.parts[at]!,
            taken: at + 1 < choice.parts.length ? Number(picks[at] === position) : undefined,
            advised: at === picks.length && !!best && follows(best, [...earlier, position]),
            onPick: () => (at + 1 < choice.parts.length ? setPicks([...earlier, position]) : onAnswer(whole.position)),
          }),
        );
        return (
          <div key={at} class="play-part" role="group" aria-label={words(name)}>
            <h3>{words(name)}</h3>
            <Offers offers={offers} />
          </div>
        );
      })}
    </>
  );
}
