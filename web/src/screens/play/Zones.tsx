import { useState } from "preact/hooks";
import type { View, ZoneView } from "../../protocol/generated/match";
import { Segments } from "../../ui";
import { Lot, Row } from "./Lot";
import { cardCount, lieOf, stacksOf } from "./lots";
import { SeatName } from "./Standing";
import { seatsOf } from "./table";

const MOST_RIVAL_STACKS = 30;

/** All the cards of a game whose track or scoreboard comes first. `apart` picks out zones that are drawn elsewhere. */
export function Zones({ table, apart }: { table: View; apart?: (zone: ZoneView) => boolean }) {
  const [picked, pick] = useState<string>();
  const zonesOf = (seat: string | null) =>
    Object.values(table.zones).filter((each) => each.seat === seat && !apart?.(each));
  const own = seatsOf(table).find((each) => each.name === table.seat) ?? seatsOf(table)[0]!;
  const rivals = seatsOf(table).filter((each) => each !== own);
  const crowded =
    rivals.length > 1 &&
    rivals.flatMap((each) => zonesOf(each.name)).flatMap((each) => stacksOf(each)).length > MOST_RIVAL_STACKS;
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
          {piles
            .sort((one, other) => Number(lieOf(one) === "pile") - Number(lieOf(other) === "pile"))
            .map((zone) => (
              <Lot key={zone.full_name} zone={zone} size={lieOf(zone) === "pile" ? "little" : "small"} />
            ))}
        </div>
      )}
    </>
  );
}
