import { Star } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Segments, words } from "../../ui";
import { Picture, Piece } from "./cards";
import { painted, type Size, useBoard, widthOf } from "./context";
import type { CardView, View, ZoneView } from "../../protocol/generated/match";
import { type Rows, seatsOf, type Stack, stacksOf } from "./table";
import { SeatName } from "./Standing";

const MOST_RIVAL_STACKS = 30;
const MOST_STACKS = 24;

const cardCount = (zone: ZoneView) => zone.cards.filter(Boolean).length;
const isFaceDown = (zone: ZoneView) => !zone.slots && zone.cards.every((card) => !card?.seen);

/** All the cards on the table. `apart` picks out zones that are drawn elsewhere. */
export function Zones({ table, apart }: { table: View; apart?: (zone: ZoneView) => boolean }) {
  const [picked, pick] = useState<string>();
  const zonesOf = (seat: string | null) =>
    Object.values(table.zones).filter((each) => each.seat === seat && !apart?.(each));
  const own = seatsOf(table).find((each) => each.name === table.seat) ?? seatsOf(table)[0]!;
  const rivals = seatsOf(table).filter((each) => each !== own);
  const crowded =
    rivals.length > 1 && rivals.flatMap((each) => zonesOf(each.name)).flatMap(stacksOf).length > MOST_RIVAL_STACKS;
  const rival = rivals.find((each) => each.name === picked) ?? rivals[0];
  return (
    <div class="play-zones">
      <Piles zones={zonesOf(null)} />
      <div class="play-areas">
        {[own, ...(crowded ? [rival!] : rivals)].map((seat) => {
          const tabs = crowded && seat !== own;
          if (!tabs && !zonesOf(seat.name).some((each) => cardCount(each) || each.text)) return null;
          return (
            <section key={tabs || seat.name} class="play-area" aria-label={`${seat.title}'s cards`}>
              {tabs ? (
                <Segments
                  label="Whose cards"
                  value={seat.name}
                  options={rivals.map((each) => [each.name, each.title])}
                  onChange={pick}
                />
              ) : (
                <h2>
                  <SeatName seat={seat} />
                </h2>
              )}
              <Piles zones={zonesOf(seat.name)} />
            </section>
          );
        })}
      </div>
    </div>
  );
}

export function Piles({ zones }: { zones: ZoneView[] }) {
  const rows = zones.filter((each) => each.slots);
  const piles = zones.filter((each) => !each.slots && (cardCount(each) || each.text));
  return (
    <>
      {rows.some(cardCount) && (
        <div class="play-field">
          {rows.map((zone) => (
            <Row key={zone.full_name} zone={zone} size="small" asks />
          ))}
        </div>
      )}
      {piles.length > 0 && (
        <div class="play-piles">
          {[...piles.filter((each) => !isFaceDown(each)), ...piles.filter(isFaceDown)].map((zone) => (
            <Pile key={zone.full_name} zone={zone} />
          ))}
        </div>
      )}
    </>
  );
}

/** A zone's name and caption. With `asks`, the caption answers "why?". */
export function Heading({ zone, asks, rows }: { zone: ZoneView; asks?: boolean; rows?: Rows }) {
  const { inquire } = useBoard();
  const title = `${words(zone.name)}: ${zone.text}`;
  const caption = zone.text.split(/(-?\d+(?:\.\d+)?)/).map((part, at) => (at % 2 ? <b key={at}>{part}</b> : part));
  return (
    <div class="play-zone-head">
      <span title={zone.description}>{words(zone.name)}</span>
      {zone.text && asks ? (
        <button
          type="button"
          class="play-total"
          aria-label={`${title}. Why?`}
          onClick={() => inquire({ title, topic: { zone: zone.full_name }, rows })}
        >
          {caption}
        </button>
      ) : (
        zone.text && <span class="play-total">{caption}</span>
      )}
    </div>
  );
}

function Lying({
  zone,
  stack,
  size,
  asks,
}: {
  zone: ZoneView;
  stack: Stack & { card: CardView };
  size: Size;
  asks?: boolean;
}) {
  const { inquire } = useBoard();
  const { card, count, slot } = stack;
  if (!card.seen) return <Piece card={card} size={size} count={count} />;
  return (
    <button
      type="button"
      class="play-card"
      onClick={() => inquire({ title: card.name, card, topic: asks ? { zone: zone.full_name, slot } : undefined })}
    >
      <Piece card={card} size={size} count={count} />
    </button>
  );
}

export function Link({ card }: { card: CardView | null }) {
  if (!card?.seen || !card.link) return null;
  return (
    <span class="play-link" role="img" aria-label="linked to the next">
      {card.link === "*" ? <Star size={13} fill="currentColor" /> : card.link}
    </span>
  );
}

export function Ground({
  zone,
  size,
  dim,
  children,
}: {
  zone: ZoneView;
  size: Size;
  dim?: boolean;
  children: ComponentChildren;
}) {
  const style = { ...painted(zone.paint), "--card": `${widthOf(size)}px` };
  return (
    <div
      class={["play-row", zone.paint && "coloured", dim && "dim"].filter(Boolean).join(" ")}
      role="group"
      aria-label={words(zone.name)}
      style={style}
    >
      {children}
    </div>
  );
}

/** A row of slots. Empty ones at its end take no room. */
export function Row({ zone, size, asks, dim }: { zone: ZoneView; size: Size; asks?: boolean; dim?: boolean }) {
  const used = stacksOf(zone).slice(0, zone.cards.findLastIndex(Boolean) + 1);
  return (
    <Ground zone={zone} size={size} dim={dim}>
      <Heading zone={zone} asks={asks} />
      <div class="play-slots">
        {used.map(({ card, slot, count }) => (
          <div key={slot} class="play-slot">
            {card ? (
              <Lying zone={zone} stack={{ card, slot, count }} size={size} asks={asks} />
            ) : (
              <span class="play-gap" />
            )}
            <Link card={card} />
          </div>
        ))}
      </div>
    </Ground>
  );
}

function Pile({ zone }: { zone: ZoneView }) {
  const [all, setAll] = useState(false);
  const stacks = stacksOf(zone);
  const first = zone.cards[0];
  if (isFaceDown(zone)) {
    return (
      <div class="play-deck" role="group" aria-label={words(zone.name)}>
        {first && <Picture card={first} size="tiny" />}
        <div>
          <Heading zone={zone} asks />
          {first && `×${cardCount(zone)}`}
        </div>
      </div>
    );
  }
  return (
    <div class="play-pile" role="group" aria-label={words(zone.name)}>
      <Heading zone={zone} asks />
      <div class="play-spread">
        {stacks
          .slice(0, all ? undefined : MOST_STACKS)
          .map(
            ({ card, slot, count }) =>
              card && <Lying key={slot} zone={zone} stack={{ card, slot, count }} size="small" asks />,
          )}
        {!all && stacks.length > MOST_STACKS && (
          <button type="button" class="button compact" onClick={() => setAll(true)}>
            {stacks.length - MOST_STACKS} more
          </button>
        )}
      </div>
    </div>
  );
}
