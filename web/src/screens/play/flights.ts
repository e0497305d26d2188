/** Cards glide from where they lay to where they lie. A view has no ids, so moves are inferred from what it shows. */
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { View, ZoneView } from "../../protocol/generated/match";

const FLIGHT_MS = 420;
const STAGGER_MS = 35;
const MOST_FLIGHTS = 16;

/** An unseen card has no name. */
export interface Flight {
  name: string;
  from: string;
  to: string;
}

type Zones = View["zones"];

/** The cards of each zone that the other table doesn't have there. */
function surplus(zones: Zones, other: Zones): { name: string; zone: ZoneView }[] {
  const namesIn = (zone?: ZoneView) => zone?.cards.flatMap((card) => (card ? [card.seen ? card.name : ""] : [])) ?? [];
  return Object.values(zones).flatMap((zone) => {
    const left = new Map<string, number>();
    for (const name of namesIn(other[zone.full_name])) left.set(name, (left.get(name) ?? 0) + 1);
    const isExtra = (name: string) => left.set(name, (left.get(name) ?? 0) - 1).get(name)! < 0;
    return namesIn(zone)
      .filter(isExtra)
      .map((name) => ({ name, zone }));
  });
}

export function flightsBetween(before: Zones, after: Zones): Flight[] {
  const gone = surplus(before, after);
  const come = surplus(after, before).sort((one, other) => Number(!one.name) - Number(!other.name));
  return come.slice(0, MOST_FLIGHTS).flatMap(({ name, zone }) => {
    const fit = (each: (typeof gone)[number]) =>
      each.zone.full_name === zone.full_name || (name && each.name && each.name !== name)
        ? 0
        : 1 + 2 * Number(each.name === name) + Number(each.zone.seat === zone.seat);
    const best = gone.reduce((most, each) => Math.max(most, fit(each)), 1);
    const at = gone.findIndex((each) => fit(each) === best);
    return at < 0 ? [] : [{ name, from: gone.splice(at, 1)[0]!.zone.full_name, to: zone.full_name }];
  });
}

/** Within the root, zones have `data-zone` and their cards `data-card`. */
export function useFlights(root: RefObject<HTMLElement | null>, table: View): void {
  const last = useRef<{ table: View; places: Map<string, DOMPoint> }>(undefined);
  useLayoutEffect(() => {
    const origin = root.current!.getBoundingClientRect();
    const places = new Map<string, DOMPoint>();
    const drawn = new Map<string, { card: HTMLElement; at: DOMPoint }[]>();
    for (const card of root.current!.querySelectorAll<HTMLElement>("[data-zone] [data-card]")) {
      const zone = card.closest<HTMLElement>("[data-zone]")!.dataset.zone!;
      const box = card.getBoundingClientRect();
      const at = new DOMPoint(box.x - origin.x, box.y - origin.y);
      const key = `${zone} ${card.dataset.card}`;
      places.set(zone, at).set(key, at);
      drawn.set(key, [...(drawn.get(key) ?? []), { card, at }]);
    }
    const before = last.current;
    last.current = { table, places };
    if (before?.table.seat !== table.seat || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    flightsBetween(before.table.zones, table.zones).forEach(({ name, from, to }, order) => {
      const start = before.places.get(`${from} ${name}`) ?? before.places.get(from);
      const landed = drawn.get(`${to} ${name}`)?.pop();
      if (!start || !landed) return;
      landed.card.animate(
        { transform: [`translate(${start.x - landed.at.x}px, ${start.y - landed.at.y}px)`, "none"], zIndex: [5, 5] },
        { duration: FLIGHT_MS, delay: order * STAGGER_MS, easing: "ease-out", fill: "backwards" },
      );
    });
  }, [table]);
}
