import { Trash2 } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import { useLatest } from "../../protocol/latest";
import { tableRules } from "./desk";
import { stored } from "../../state/stored";
import { Button, counted, Dialog, Segments, words } from "../../ui";
import { CardFace } from "../../ui/CardFace";
import { cutFaces } from "../../ui/faces";
import { FieldInput } from "../../ui/FieldInput";
import { fold, type Input } from "../../ui/inputs";
import {
  cardAt,
  fieldsOf,
  isLeftInBox,
  withField,
  nameOf,
  nextSpot,
  sideName,
  type Spot,
  withCard,
} from "./situations";
import type { LaidCard, Situation, Pieces } from "../../protocol/generated/scenarios";

const MOST_LISTED = 60;
const way = stored<"box" | "made">("odds-way", "box");

interface Props {
  situation: Situation;
  pieces: Pieces;
  spot: Spot;
  onChange: (situation: Situation) => void;
  onClose: () => void;
}

const inputsOf = (pieces: Pieces, card: LaidCard): Input[] => pieces.types[card.type] ?? [];
const isWhole = (pieces: Pieces, card: LaidCard) =>
  inputsOf(pieces, card).every((each) => !each.required || fieldsOf(pieces, card)[each.name]);
const titleOf = ({ side, zone, at }: Spot) => `${sideName(side)}: ${words(zone.name)}${zone.slots ? ` ${at + 1}` : ""}`;

/** What a card must have comes first, and then what most cards of its type do have. */
function CardForm({ pieces, card, onChange }: { pieces: Pieces; card: LaidCard; onChange: (card: LaidCard) => void }) {
  const fields = fieldsOf(pieces, card);
  const printed = useLatest("odds.face", { choice: tableRules.value, card: { type: card.type, fields } });
  const face = useMemo(() => cutFaces(printed.data ?? "")[0], [printed.data]);
  const inputs = inputsOf(pieces, card);
  const kin = pieces.cards.filter((each) => each.card.type === card.type);
  const isUsual = (input: Input) =>
    !!input.sentences?.gaps.cell?.ways.length ||
    kin.filter((each) => each.card.fields[input.name]).length * 3 >= kin.length;
  const rest = inputs.filter((each) => !each.required);
  const [rare] = useState(() => rest.filter((each) => !isUsual(each) && !fields[each.name]));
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
      value={fields[input.name] ?? ""}
      onChange={(text) => onChange(withField(pieces, card, input.name, text))}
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
export function AddCards({ situation, pieces, spot: first, onChange, onClose }: Props) {
  const [spot, setSpot] = useState(first);
  const [sought, setSought] = useState("");
  const [made, setMade] = useState<LaidCard>({ type: spot.zone.types[0] ?? "", fields: {} });
  const fitting = pieces.cards.filter((each) => spot.zone.types.includes(each.card.type));
  const terms = fold(sought).split(" ").filter(Boolean);
  const found = fitting.filter((each) => {
    const text = ` ${fold([each.card.fields.name, each.look.text, each.look.note, each.card.fields.traits].join(" "))}`;
    return isLeftInBox(situation, each) && terms.every((term) => text.includes(` ${term}`));
  });
  const picking = way.value === "box" && fitting.length > 0;
  const next = nextSpot(situation, spot);

  function add(card: LaidCard, goOn: boolean) {
    onChange(withCard(situation, spot, { ...card }));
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
  const here = (situation.sides[spot.side]?.zones[spot.zone.name] ?? []).filter((each) => !!each);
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
                event.key === "Enter" &&
                found[0] &&
                (event.preventDefault(), add({ ...found[0].card, fields: {} }, true))
              }
            />
            <div class="odds-box">
              {found.slice(0, MOST_LISTED).map((each) => (
                <button
                  key={pieces.cards.indexOf(each)}
                  type="button"
                  onClick={() => add({ ...each.card, fields: {} }, true)}
                >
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
                onChange={(type) => setMade({ type, fields: {} })}
              />
            )}
            <CardForm key={made.type} pieces={pieces} card={made} onChange={setMade} />
          </>
        )}
      </Dialog>
    </div>
  );
}

export function EditCard({ situation, pieces, spot, onChange, onClose }: Props) {
  const [card, setCard] = useState(cardAt(situation, spot)!);
  const end = (left: LaidCard | null) => (onChange(withCard(situation, spot, left)), onClose());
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
