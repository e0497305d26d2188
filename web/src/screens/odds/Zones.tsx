import { CircleHelp, Link2, Plus, Shuffle } from "lucide-preact";
import { Button, counted, words } from "../../ui";
import { canMove, cardsIn, nameOf, sameSpot, seatName, sideName, type Spot } from "./situations";
import type { LaidCard, Situation, CardLook, ZoneTotal, ZonePiece } from "../../protocol/generated/scenarios";

/** What a person can do on the table. */
export interface Hands {
  situation: Situation;
  held?: Spot;
  lookOf: (card: LaidCard) => CardLook | undefined;
  hold: (spot?: Spot) => void;
  tap: (spot: Spot) => void;
  remove: (spot: Spot) => void;
  explain: (title: string, total: ZoneTotal) => void;
  change: (situation: Situation, run?: unknown) => void;
}

/** Too long for one slot, or with a word that would be broken there. */
const WORDY = /.{14}|\S{8}/;

function Tile({ card, look }: { card: LaidCard; look?: CardLook }) {
  const text = look?.text.trim();
  return (
    <>
      <span class="odds-colour" style={{ backgroundColor: look?.colour }} />
      {(card.fields.name || card.called || !text) && (
        <span class={text ? "odds-name" : "odds-name alone"}>{nameOf(card)}</span>
      )}{" "}
      {text && <b>{text.replaceAll("_", " ")}</b>}
    </>
  );
}

function Slot({ hands, spot, card }: { hands: Hands; spot: Spot; card: LaidCard | null }) {
  const { held, situation } = hands;
  const look = card ? hands.lookOf(card) : undefined;
  const isWordy = !spot.zone.slots && WORDY.test(look?.text ?? "");
  const isHeld = sameSpot(held, spot);
  const takes = !!held && !isHeld && canMove(situation, held, spot);
  const place = `${words(spot.zone.name)}${card || spot.zone.slots ? ` ${spot.at + 1}` : ""}`;
  return (
    <button
      type="button"
      class={`odds-slot ${card ? "full" : "free"}${takes ? " takes" : ""}${isWordy ? " wordy" : ""}`}
      aria-label={card ? undefined : `${place}: ${takes ? "move here" : "add a card"}`}
      aria-pressed={card ? isHeld : undefined}
      title={card ? [nameOf(card), look?.note].filter(Boolean).join(": ") : undefined}
      draggable={!!card}
      onClick={() => hands.tap(spot)}
      onKeyDown={(event) => card && (event.key === "Delete" || event.key === "Backspace") && hands.remove(spot)}
      onDragStart={(event) => (event.dataTransfer?.setData("text/plain", place), hands.hold(spot))}
      onDragEnd={() => hands.hold()}
      onDragOver={(event) => takes && event.preventDefault()}
      onDrop={(event) => takes && (event.preventDefault(), event.stopPropagation(), hands.tap(spot))}
    >
      {card && <span class="unseen">{place}: </span>}
      {card ? <Tile card={card} look={look} /> : <Plus size={16} />}
      {look?.link && (
        <span class="odds-link">
          <Link2 size={12} role="img" aria-hidden={false} aria-label="linked" />
        </span>
      )}
    </button>
  );
}

export function ZoneRow({
  hands,
  side,
  zone,
  total,
}: {
  hands: Hands;
  side: number;
  zone: ZonePiece;
  total?: ZoneTotal;
}) {
  const { situation } = hands;
  const cards = cardsIn(situation, side, zone);
  const title = words(zone.name);
  const shuffle = `shuffle ${side ? `${seatName(side)}.` : ""}${zone.name}`;
  const shuffled = situation.run.includes(shuffle);
  const toggle = () =>
    hands.change({
      ...situation,
      run: shuffled ? situation.run.filter((each) => each !== shuffle) : [shuffle, ...situation.run],
    });
  return (
    <div class="odds-zone" role="group" aria-label={`${sideName(side)}, ${title}`}>
      <div class="odds-zone-head">
        <h3 title={zone.description || undefined}>{title}</h3>
        {!!total?.others && (
          <span class="small muted">
            {cards.length ? "on top of " : ""}
            {counted(total.others, "listed card")}
          </span>
        )}
        {!zone.slots && !zone.main && cards.length + (total?.others ?? 0) > 1 && (
          <Button
            compact
            kind="quiet"
            icon={Shuffle}
            aria-pressed={shuffled}
            title="Otherwise the cards that you lay here are on top, in this order"
            onClick={toggle}
          >
            Shuffle first
          </Button>
        )}
        {total?.text &&
          (total.why.length ? (
            <button
              type="button"
              class="odds-total"
              title="Why?"
              onClick={() => hands.explain(`${sideName(side)}, ${title}: ${total.text}`, total)}
            >
              {total.text}
              <CircleHelp size={14} role="img" aria-hidden={false} aria-label="Why?" />
            </button>
          ) : (
            <span class="odds-total">{total.text}</span>
          ))}
      </div>
      <div class="odds-slots">
        {Array.from({ length: zone.slots ? Math.max(zone.slots, cards.length) : cards.length + 1 }, (_, at) => (
          <Slot key={at} hands={hands} spot={{ side, zone, at }} card={cards[at] ?? null} />
        ))}
      </div>
    </div>
  );
}

/** An empty pile takes no more room than its name. */
export function EmptyPile({ hands, side, zone }: { hands: Hands; side: number; zone: ZonePiece }) {
  const spot = { side, zone, at: 0 };
  const takes = !!hands.held && canMove(hands.situation, hands.held, spot);
  return (
    <Button
      compact
      icon={Plus}
      class={takes ? "odds-pile takes" : "odds-pile"}
      title={zone.description || undefined}
      onClick={() => hands.tap(spot)}
      onDragOver={(event) => takes && event.preventDefault()}
      onDrop={(event) => takes && (event.preventDefault(), event.stopPropagation(), hands.tap(spot))}
    >
      {words(zone.name)}
    </Button>
  );
}
