import { Trash2 } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import { useLatest } from "../../protocol/latest";
import { spec } from "../../state/choice";
import { stored } from "../../state/stored";
import { Button, counted, Dialog, Segments, words } from "../../ui";
import { CardFace } from "../../ui/CardFace";
import { cutFaces } from "../../ui/faces";
import { FieldInput } from "../../ui/FieldInput";
import { fold, type Input } from "../../ui/inputs";
import { cardAt, cardsOf, nameOf, nextSpot, sideName, type Spot, withCard } from "./layouts";
import type { Laid, Layout, Pieces } from "./protocol";

const MOST_LISTED = 60;
const way = stored<"box" | "made">("odds-way", "box");

interface Props {
  layout: Layout;
  pieces: Pieces;
  spot: Spot;
  onChange: (layout: Layout) => void;
  onClose: () => void;
}

const inputsOf = (pieces: Pieces, card: Laid): Input[] => pieces.types[card.type] ?? [];
const isWhole = (pieces: Pieces, card: Laid) =>
  inputsOf(pieces, card).every((each) => !each.required || card.fields[each.name]);
const titleOf = ({ side, zone, at }: Spot) => `${sideName(side)}: ${words(zone.name)}${zone.slots ? ` ${at + 1}` : ""}`;

/** What a card must have comes first, and then what most cards of its type do have. */
function CardForm({ pieces, card, onChange }: { pieces: Pieces; card: Laid; onChange: (card: Laid) => void }) {
  const printed = useLatest("odds.face", { spec: spec.value, card: { type: card.type, fields: card.fields } });
  const face = useMemo(() => cutFaces(printed.data?.html ?? "")[0], [printed.data]);
  const inputs = inputsOf(pieces, card);
  const kin = pieces.cards.filter((each) => each.card.type === card.type);
  const isUsual = (input: Input) =>
    (input.sort === "traits" && input.choices.length > 0) ||
    kin.filter((each) => each.card.fields[input.name]).length * 3 >= kin.length;
  const rest = inputs.filter((each) => !each.required);
  const [rare] = useState(() => rest.filter((each) => !isUsual(each) && !card.fields[each.name]));
  const field = (input: Input) => (
    <FieldInput
      key={input.name}
      spread={input.required || input.choices.length <= 4}
      input={input}
      usual={
        input.required && input.sort === "number"
          ? kin.flatMap((each) => each.card.fields[input.name] ?? [])
          : undefined
      }
      value={card.fields[input.name] ?? ""}
      onChange={(text) => {
        const fields = { ...card.fields, [input.name]: text };
        if (!text) delete fields[input.name];
        onChange({ ...card, fields, listed: false });
      }}
    />
  );
  const usual = rest
    .filter((each) => !rare.includes(each))
    .toSorted((a, b) => Number(a.sort === "text") - Number(b.sort === "text"));
  return (
    <div class="odds-form">
      <div class="stack grow">
        <div class="fields">{[...inputs.filter((each) => each.required), ...usual].map(field)}</div>
        {rare.length > 0 && (
          <details>
            <summary>More</summary>
            <div class="fields">{rare.map(field)}</div>
          </details>
        )}
      </div>
      <CardFace face={face} name={nameOf(card)} width={170} />
    </div>
  );
}

/** Fills one spot after another, until the zone is full or it is closed. */
export function AddCards({ layout, pieces, spot: first, onChange, onClose }: Props) {
  const [spot, setSpot] = useState(first);
  const [sought, setSought] = useState("");
  const [made, setMade] = useState<Laid>({ type: spot.zone.types[0] ?? "", fields: {}, listed: false });
  const fitting = pieces.cards.filter((each) => spot.zone.types.includes(each.card.type));
  const laid = layout.sides.flatMap(cardsOf).filter((each) => each.listed);
  const isLeft = ({ card, copies }: Pieces["cards"][number]) =>
    !card.listed || laid.filter((each) => each.fields.name === card.fields.name).length < copies;
  const terms = fold(sought).split(" ").filter(Boolean);
  const found = fitting.filter((each) => {
    const text = ` ${fold([each.card.fields.name, each.look.text, each.look.note, each.card.fields.traits].join(" "))}`;
    return isLeft(each) && terms.every((term) => text.includes(` ${term}`));
  });
  const picking = way.value === "box" && fitting.length > 0;
  const next = nextSpot(layout, spot);

  function add(card: Laid, goOn: boolean) {
    onChange(withCard(layout, spot, { ...card }));
    setSought("");
    setMade({
      ...made,
      fields: Object.fromEntries(
        inputsOf(pieces, made).flatMap((each) =>
          each.required && made.fields[each.name] ? [[each.name, made.fields[each.name]!]] : [],
        ),
      ),
    });
    if (goOn && next) setSpot(next);
    else onClose();
  }

  const actions = picking ? (
    <Button onClick={onClose}>Done</Button>
  ) : (
    <>
      {next && (
        <Button disabled={!isWhole(pieces, made)} onClick={() => add(made, true)}>
          Add, and another
        </Button>
      )}
      <Button kind="primary" disabled={!isWhole(pieces, made)} onClick={() => add(made, false)}>
        Add
      </Button>
    </>
  );
  const here = (layout.sides[spot.side]?.zones[spot.zone.name] ?? []).filter((each) => !!each);
  return (
    <div class="odds-dialog">
      <Dialog title={titleOf(spot)} onClose={onClose} actions={actions}>
        {fitting.length > 0 && (
          <Segments
            label="Which card"
            value={way.value}
            options={[
              ["box", "Pick a card"],
              ["made", "Describe one"],
            ]}
            onChange={(value) => (way.value = value)}
          />
        )}
        <p class="small muted" role="status" hidden={!here.length}>
          Here so far: {here.map(nameOf).join(", ")}
        </p>
        {picking ? (
          <>
            <input
              type="search"
              autofocus={!matchMedia("(pointer: coarse)").matches}
              aria-label="Find a card"
              placeholder="Find by name, or by what it says"
              value={sought}
              onInput={(event) => setSought(event.currentTarget.value)}
              onKeyDown={(event) =>
                event.key === "Enter" && found[0] && (event.preventDefault(), add(found[0].card, true))
              }
            />
            <div class="odds-box">
              {found.slice(0, MOST_LISTED).map((each) => (
                <button key={pieces.cards.indexOf(each)} type="button" onClick={() => add(each.card, true)}>
                  <span class="odds-colour" style={{ backgroundColor: each.look.colour }} />
                  <span class="grow">
                    <b>{nameOf(each.card)}</b> <span class="small muted">{each.look.note.replaceAll("_", " ")}</span>
                  </span>
                  <b>{each.look.text}</b>
                </button>
              ))}
              {found.length > MOST_LISTED && (
                <p class="small muted">And {counted(found.length - MOST_LISTED, "other")}. Type to find them.</p>
              )}
              {!found.length && <p class="muted">No card that is left fits that. You can describe one instead.</p>}
            </div>
          </>
        ) : (
          <>
            {spot.zone.types.length > 1 && (
              <Segments
                label="Type"
                value={made.type}
                options={spot.zone.types.map((each) => [each, each] as const)}
                onChange={(type) => setMade({ type, fields: {}, listed: false })}
              />
            )}
            <CardForm key={made.type} pieces={pieces} card={made} onChange={setMade} />
          </>
        )}
      </Dialog>
    </div>
  );
}

export function EditCard({ layout, pieces, spot, onChange, onClose }: Props) {
  const [card, setCard] = useState(cardAt(layout, spot)!);
  const end = (left: Laid | null) => (onChange(withCard(layout, spot, left)), onClose());
  const actions = (
    <>
      <Button kind="danger" icon={Trash2} onClick={() => end(null)}>
        Remove
      </Button>
      <Button kind="primary" disabled={!isWhole(pieces, card)} onClick={() => end(card)}>
        Done
      </Button>
    </>
  );
  return (
    <div class="odds-dialog">
      <Dialog title={titleOf(spot)} onClose={onClose} actions={actions}>
        <CardForm pieces={pieces} card={card} onChange={setCard} />
      </Dialog>
    </div>
  );
}
