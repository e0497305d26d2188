import { Star } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Segments, words } from "../../ui";
import { Picture, Piece } from "./cards";
import { painted, type Size, useBoard, widthOf } from "./context";
import type { Card, Rows, Stack, Table, Zone } from "./protocol";
import { SeatName } from "./Standing";

const MOST_RIVAL_STACKS = 30;
const MOST_STACKS = 24;

const cardCount = (zone: Zone) => zone.stacks.reduce((sum, each) => sum + (each.card ? each.count : 0), 0);
const isFaceDown = (zone: Zone) => !zone.slotted && zone.stacks.every((each) => !each.card?.seen);

/** All the cards on the table. `apart` picks out zones that are drawn elsewhere. */
export function Zones({ table, apart }: { table: Table; apart?: (zone: Zone) => boolean }) {
  const [picked, pick] = useState<string>();
  const zonesOf = (seat: string | null) => table.zones.filter((each) => each.seat === seat && !apart?.(each));
  const own = table.seats.find((each) => each.name === table.seat) ?? table.seats[0]!;
  const rivals = table.seats.filter((each) => each !== own);
  const crowded =
    rivals.length > 1 &&
    rivals.flatMap((each) => zonesOf(each.name)).flatMap((each) => each.stacks).length > MOST_RIVAL_STACKS;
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
                  <SeatName seat={seat} table={table} />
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

export function Piles({ zones }: { zones: Zone[] }) {
  const rows = zones.filter((each) => each.slotted);
  const piles = zones.filter((each) => !each.slotted && (cardCount(each) || each.text));
  return (
    <>
      {rows.some(cardCount) && (
        <div class="play-field">
          {rows.map((zone) => (
            <Row key={zone.id} zone={zone} size="small" asks />
          ))}
        </div>
      )}
      {piles.length > 0 && (
        <div class="play-piles">
          {[...piles.filter((each) => !isFaceDown(each)), ...piles.filter(isFaceDown)].map((zone) => (
            <Pile key={zone.id} zone={zone} />
          ))}
        </div>
      )}
    </>
  );
}

/** A zone's name and caption. With `asks`, the caption answers "why?". */
export function Heading({ zone, asks, rows }: { zone: Zone; asks?: boolean; rows?: Rows }) {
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
          onClick={() => inquire({ title, subject: { zone: zone.id }, rows })}
        >
          {caption}
        </button>
      ) : (
        zone.text && <span class="play-total">{caption}</span>
      )}
    </div>
  );
}

function Lying({ zone, stack, size, asks }: { zone: Zone; stack: Stack & { card: Card }; size: Size; asks?: boolean }) {
  const { inquire } = useBoard();
  const { card, count, slot } = stack;
  if (!card.seen) return <Piece card={card} size={size} count={count} />;
  return (
    <button
      type="button"
      class="play-card"
      onClick={() => inquire({ title: card.name, card, subject: asks ? { zone: zone.id, slot } : undefined })}
    >
      <Piece card={card} size={size} count={count} />
    </button>
  );
}

export function Link({ card }: { card: Card | null }) {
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
  zone: Zone;
  size: Size;
  dim?: boolean;
  children: ComponentChildren;
}) {
  const style = { ...painted(zone.colour), "--card": `${widthOf(size)}px` };
  return (
    <div
      class={["play-row", zone.colour && "coloured", dim && "dim"].filter(Boolean).join(" ")}
      role="group"
      aria-label={words(zone.name)}
      style={style}
    >
      {children}
    </div>
  );
}

/** A row of slots. Empty ones at its end take no room. */
export function Row({ zone, size, asks, dim }: { zone: Zone; size: Size; asks?: boolean; dim?: boolean }) {
  const used = zone.stacks.filter((_, at) => zone.stacks.slice(at).some((each) => each.card));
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

function Pile({ zone }: { zone: Zone }) {
  const [all, setAll] = useState(false);
  const first = zone.stacks[0]?.card;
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
        {zone.stacks
          .slice(0, all ? undefined : MOST_STACKS)
          .map(
            ({ card, slot, count }) =>
              card && <Lying key={slot} zone={zone} stack={{ card, slot, count }} size="small" asks />,
          )}
        {!all && zone.stacks.length > MOST_STACKS && (
          <button type="button" class="button compact" onClick={() => setAll(true)}>
            {zone.stacks.length - MOST_STACKS} more
          </button>
        )}
      </div>
    </div>
  );
}
