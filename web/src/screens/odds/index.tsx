import { Eraser, Redo2, Shuffle, Undo2 } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { useQuery, useTask } from "../../protocol/hooks";
import { choice } from "../../state/choice";
import { Button, Loading, Notice, Page, Problems } from "../../ui";
import { AddedRules } from "./AddedRules";
import { Answer } from "./Answer";
import { Board } from "./Board";
import { type Desk, deskFor, tableRules } from "./desk";
import { cardsOf, emptySituation, parsedCall, withSeats } from "./situations";
import "./odds.css";
import type { Pieces } from "../../protocol/generated/scenarios";
import { Question } from "./Question";
import { TableButtons, TableWatch } from "./Tables";
import { newSeed } from "./Why";

export default function Odds() {
  const desk = deskFor(choice.value.game);
  useEffect(() => {
    addEventListener("keydown", desk.history.onKeyDown);
    return () => removeEventListener("keydown", desk.history.onKeyDown);
  }, [desk]);
  return (
    <div class="odds">
      <TableWatch desk={desk} />
      <Table key={choice.value.game} desk={desk} />
    </div>
  );
}

function Table({ desk }: { desk: Desk }) {
  const { history } = desk;
  const work = history.now.value;
  const asked = useQuery("odds.pieces", { choice: tableRules.value, seats: work && work.situation.sides.length - 1 });
  const deal = useTask("odds.deal");
  // The table stays in view while the server is away or the rules are being mended.
  const last = useRef<Pieces>(undefined);
  const pieces = (last.current = asked.data ?? last.current);
  const blank = useRef(pieces && emptySituation(pieces));
  if (!pieces)
    return (
      <Page title="Odds">
        {asked.problems ? <Problems problems={asked.problems} /> : <Loading label="Opening the box" />}
      </Page>
    );

  const situation = work?.situation ?? (blank.current ??= emptySituation(pieces));
  const seats = situation.sides.length - 1;
  const [fewest, most] = pieces.seat_range;
  const isBare = !situation.sides.some((side) => cardsOf(side).length);
  const phase = situation.run.map((step) => parsedCall(step, pieces)).find(Boolean)?.phase;
  // A whole game deals its own cards, and a game of dice has none.
  const needsCards = !!phase && !phase.is_whole_game && pieces.seat.zones.length > 0;
  const waiting = !work && needsCards;

  async function dealAgain() {
    const dealt = await deal.run({ choice: tableRules.value, seats, phase: phase!.name, seed: newSeed() });
    const earlier = situation.sides.flatMap(cardsOf).flatMap((each) => each.id ?? []);
    const show = situation.show.filter((text) => !earlier.some((id) => text.includes(id)));
    if (dealt) history.change({ situation: { ...dealt, show }, own: work?.own });
  }

  const dealing = {
    icon: Shuffle,
    busy: deal.busy,
    disabled: !phase || phase.is_whole_game,
    title: "Bots play a game until it comes to this",
    onClick: () => void dealAgain(),
  };
  const actions = (
    <>
      <Button kind="quiet" icon={Undo2} label="Undo" disabled={!history.canUndo.value} onClick={history.undo} />
      <Button kind="quiet" icon={Redo2} label="Redo" disabled={!history.canRedo.value} onClick={history.redo} />
      <Button
        kind="quiet"
        icon={Eraser}
        label="Clear the table"
        disabled={!work}
        onClick={() => history.change(null)}
      />
      {!isBare && <Button {...dealing}>Deal</Button>}
      <TableButtons desk={desk} situation={situation} />
    </>
  );
  return (
    <Page title="Odds" wide actions={actions}>
      <div class="odds-columns">
        <div class="stack">
          <div class="odds-asking">
            <Question situation={situation} pieces={pieces} onChange={desk.change} />
            {fewest < most && (
              <label>
                <span>Seats</span>
                <select
                  aria-label="Seats"
                  value={seats}
                  onChange={(event) => desk.change(withSeats(situation, Number(event.currentTarget.value)))}
                >
                  {Array.from({ length: most - fewest + 1 }, (_, more) => (
                    <option key={more}>{fewest + more}</option>
                  ))}
                </select>
              </label>
            )}
          </div>
          {phase?.is_whole_game && pieces.phases.length > 1 && (
            <Notice tone={isBare ? "plain" : "warning"}>
              This is the whole game, with its own set-up{isBare ? "" : " on top of your cards"}. To lay out a moment in
              it, play another phase.
            </Notice>
          )}
          {isBare && needsCards && (
            <Notice
              actions={
                <Button kind="primary" {...dealing}>
                  Deal me an example
                </Button>
              }
            >
              Lay out the cards as they lie on your table, or start from a game between bots.
            </Notice>
          )}
          <AddedRules desk={desk} />
          <Problems problems={deal.problems} />
          <Board desk={desk} situation={situation} pieces={pieces} />
        </div>
        <Answer situation={situation} pieces={pieces} waiting={waiting} onChange={desk.change} />
      </div>
    </Page>
  );
}
