import { Eye, Pencil, Trash2, X } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { call, connection } from "../../protocol/client";
import { type Desk, queryOf, tableRules } from "./desk";
import { revision } from "../../state/files";
import { Button, Dialog, Segments, toast, toastError } from "../../ui";
import { AddCards, EditCard } from "./CardDialogs";
import {
  boxed,
  canMove,
  cardAt,
  moved,
  named,
  nameOf,
  sameSpot,
  seatName,
  sideName,
  type Spot,
  withCard,
  withSide,
} from "./situations";
import type { LaidCard, Situation, CardLook, Pieces, SideTotals, ZoneTotal } from "../../protocol/generated/scenarios";
import { arrangementNews } from "./figures";
import { SidePanel } from "./SidePanel";
import { Notes } from "./Why";
import type { Hands } from "./Zones";

/** The last totals, and whether they are this situation's. A card keeps its look while it is moved. */
function useTotals(situation: Situation) {
  const looks = useRef(new WeakMap<LaidCard, CardLook>()).current;
  const [found, setFound] = useState<{ key: string; totals?: SideTotals[] }>();
  const key = JSON.stringify([tableRules.value, situation.sides]) + revision.value;
  useEffect(() => {
    let wanted = true;
    const take = (totals?: SideTotals[]) => {
      if (!wanted) return;
      totals?.forEach(({ zones }, side) => {
        for (const [name, cards] of Object.entries(situation.sides[side]!.zones)) {
          cards.forEach((card, at) => card && zones[name]?.cards[at] && looks.set(card, zones[name].cards[at]));
        }
      });
      setFound({ key, totals });
    };
    // The odds are refused for the same reasons, and show them.
    call("odds.totals", { choice: tableRules.value, situation }).then(take, () => take());
    return () => void (wanted = false);
  }, [key, situation.sides, connection.value === "lost"]);
  return { totals: found?.totals, stale: found?.key !== key, looks };
}

/** The seats and their cards. A card is dragged, or tapped and then put down. */
export function Board({ desk, situation, pieces }: { desk: Desk; situation: Situation; pieces: Pieces }) {
  const { totals, stale, looks } = useTotals(situation);
  const [holding, setHolding] = useState<{ spot: Spot; card: LaidCard | null; dragged: boolean }>();
  const [open, setOpen] = useState<{ add: Spot } | { edit: Spot } | { title: string; total: ZoneTotal }>();
  const [arranging, setArranging] = useState<number>();
  const [shown, setShown] = useState(1);
  const card = holding && cardAt(situation, holding.spot);
  const held = card && card === holding.card ? holding.spot : undefined;
  const hold = (spot?: Spot, dragged = false) => setHolding(spot && { spot, card: cardAt(situation, spot), dragged });
  const close = () => setOpen(undefined);
  const edit = (spot: Spot) => (hold(), setOpen({ edit: spot }));

  const hands: Hands = {
    situation,
    held,
    change: desk.change,
    lookOf: (each) => looks.get(each) ?? boxed(pieces, each)?.look,
    hold: (spot) => hold(spot, true),
    remove: (spot) => desk.change(withCard(situation, spot, null)),
    explain: (title, total) => setOpen({ title, total }),
    tap(spot) {
      if (sameSpot(held, spot)) return edit(spot);
      if (held && canMove(situation, held, spot)) return (desk.change(moved(situation, held, spot)), hold());
      if (cardAt(situation, spot)) return hold(spot);
      hold();
      setOpen({ add: spot });
    },
  };

  async function arrange(seat: number) {
    setArranging(seat);
    const asked = desk.history.now.peek();
    try {
      const best = await call("odds.best", { choice: tableRules.value, query: queryOf(situation), seat });
      if (desk.history.now.peek() !== asked) return;
      if (best.side) desk.change(withSide(situation, seat, best.side));
      toast(arrangementNews(sideName(seat), best), best.side ? "good" : "info");
    } catch (error) {
      toastError(error);
    } finally {
      setArranging(undefined);
    }
  }

  function follow(each: LaidCard) {
    const [next, id] = named(situation, each);
    const inputs = pieces.types[each.type] ?? [];
    const field =
      inputs.find((input) => input.sort === "number" && input.required) ??
      inputs.find((input) => input.sort === "number");
    desk.change({ ...next, show: [...new Set([...next.show, `${id}.${field?.name ?? "zone"}`])] });
    hold();
  }

  const sides = [...situation.sides.keys()].slice(1);
  if (pieces.shared.zones.length + pieces.shared.fields.length) sides.push(0);
  const inView = sides.includes(shown) ? shown : 1;
  const dialog = { situation, pieces, onChange: desk.change, onClose: close };
  return (
    <div class="odds-board" data-stale={stale} onKeyDown={(event) => event.key === "Escape" && hold()}>
      <Segments
        label="Side in view"
        value={inView}
        options={sides.map((side) => [side, side && sides.length > 3 ? seatName(side) : sideName(side)] as const)}
        onChange={setShown}
      />
      {sides.map((side) => (
        <div key={side} class={`odds-place${side === inView ? " in-view" : ""}${side ? "" : " shared"}`}>
          <SidePanel
            hands={hands}
            pieces={pieces}
            side={side}
            totals={totals?.[side]}
            arranging={arranging === side}
            onArrange={() => void arrange(side)}
          />
        </div>
      ))}
      {held && card && !holding.dragged && (
        <div class="odds-held" role="group" aria-label="The card in your hand">
          <p class="grow" role="status">
            <b>{nameOf(card)}</b> <span class="small">Choose where it goes</span>
          </p>
          <Button compact icon={Pencil} onClick={() => edit(held)}>
            Edit
          </Button>
          <Button compact icon={Eye} label="Show its odds" onClick={() => follow(card)} />
          <Button compact icon={Trash2} label="Remove" onClick={() => hands.remove(held)} />
          <Button compact icon={X} label="Put it back" onClick={() => hold()} />
        </div>
      )}
      {open && "add" in open && <AddCards {...dialog} spot={open.add} />}
      {open && "edit" in open && <EditCard {...dialog} spot={open.edit} />}
      {open && "total" in open && (
        <Dialog title={open.title} onClose={close}>
          <Notes notes={open.total.why} open={3} />
        </Dialog>
      )}
    </div>
  );
}
