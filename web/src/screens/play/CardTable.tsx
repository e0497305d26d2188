import { useRef } from "preact/hooks";
import type { SeatView, View, ZoneView } from "../../protocol/generated/match";
import { classes, seatPaint, type Size, useBoard } from "./context";
import { useFlights } from "./flights";
import { Lot } from "./Lot";
import { cardCount, isHand, stacksOf } from "./lots";
import { Plaque, TableLine } from "./Standing";
import { seatsOf } from "./table";

const MOST_ROOMY = 7;

interface Props {
  table: View;
  waitingFor?: string[];
  winners?: string[];
  /** Picks out zones that are drawn elsewhere. */
  apart?: (zone: ZoneView) => boolean;
}

/** Your own place at the bottom, the others across the table in the order of play, and what is shared between. */
export function CardTable({ table, waitingFor, winners, apart }: Props) {
  const root = useRef<HTMLDivElement>(null);
  const { faces } = useBoard();
  useFlights(root, table);
  const seats = seatsOf(table);
  const own = Math.max(
    seats.findIndex((each) => each.name === table.seat),
    0,
  );
  const zonesOf = (seat: string | null) =>
    Object.values(table.zones).filter((each) => each.seat === seat && !apart?.(each));
  const shared = zonesOf(null);
  const isCrowded =
    shared.reduce((sum, each) => sum + (each.piled ? 1 : Math.max(stacksOf(each).length, 1)), 0) > MOST_ROOMY;

  const place = (seat: SeatView, sizeOf: (zone: ZoneView) => Size) => {
    const zones = zonesOf(seat.name);
    const hand = zones.find((each) => each.name === "hand") ?? zones.find((each) => isHand(each) && cardCount(each));
    return (
      <section key={seat.name} class="play-place" aria-label={`${seat.title}'s cards`} style={seatPaint(seat)}>
        <Plaque seat={seat} isAsked={waitingFor?.includes(seat.name)} hasWon={winners?.includes(seat.name)} />
        {zones.map((zone) => (
          <div key={zone.full_name} class={classes(zone === hand && "play-hand")}>
            <Lot
              zone={zone}
              size={zone === hand && seat === seats[own] ? (faces.printed ? "large" : "roomy") : sizeOf(zone)}
            />
          </div>
        ))}
      </section>
    );
  };
  return (
    <div ref={root} class="play-table">
      <div class="play-near">{place(seats[own]!, (zone) => (zone.slots ? "medium" : "small"))}</div>
      <div class="play-centre">
        <TableLine table={table} />
        {shared.map((zone) => (
          <Lot key={zone.full_name} zone={zone} size={isCrowded ? "medium" : "roomy"} />
        ))}
      </div>
      <div class="play-far">
        {[...seats.slice(own + 1), ...seats.slice(0, own)].map((seat) =>
          place(seat, (zone) =>
            zone.slots || seats.length === 2
              ? isHand(zone) || zone.piled || zone.visibility === "hidden"
                ? "little"
                : "small"
              : "little",
          ),
        )}
      </div>
    </div>
  );
}
