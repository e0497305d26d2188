import { Minus, Plus, X } from "lucide-preact";
import { useId } from "preact/hooks";
import { Button } from "./controls";
import { Assumed } from "./feedback";
import "./FieldInput.css";
import { fold, type Input, itemsOf, traitIn, withRatings, written } from "./inputs";
import { capitalised, Prose, words } from "./words";

interface Props {
  input: Input;
  value: string;
  onChange: (value: string) => void;
  label?: string;
  /** Shows a few choices as buttons, each one tap away. */
  spread?: boolean;
  /** Numbers that it often is. A few are shown as buttons. */
  usual?: string[];
  error?: string;
  warning?: string;
}

const MOST_SPREAD = 9;

/** One field of a card, a seat or the game, with the control that suits it. */
export function FieldInput(props: Props) {
  const { input, error, warning, spread } = props;
  const usual = [...new Set(props.usual)].sort((a, b) => Number(a) - Number(b));
  const hasUsual = usual.length > 1 && usual.length <= MOST_SPREAD;
  const label = props.label ?? words(input.name);
  const id = useId();
  const asButtons = spread && input.sort === "choice" && input.choices.length <= MOST_SPREAD;
  const wide = asButtons || hasUsual || ["traits", "text", "picture"].includes(input.sort);
  return (
    <div class={wide ? "field field-wide" : "field"} title={input.description || undefined}>
      <span class="field-label" aria-hidden="true">
        {label}
      </span>
      {input.sort === "traits" ? (
        <Traits {...props} />
      ) : asButtons ? (
        <Buttons {...props} label={label} />
      ) : hasUsual ? (
        <div class="row field-buttons field-usual">
          {usual.map((each) => (
            <Button
              key={each}
              compact
              aria-label={`${label} ${each}`}
              aria-pressed={each === props.value}
              onClick={() => props.onChange(each)}
            >
              {each}
            </Button>
          ))}
          <input
            aria-label={label}
            inputMode="decimal"
            placeholder="…"
            value={props.value}
            onInput={(event) => props.onChange(event.currentTarget.value)}
          />
        </div>
      ) : (
        <Control {...props} label={label} describedBy={error && id} />
      )}
      {(error ?? warning) && (
        <span class={error ? "field-hint wrong" : "field-hint"} id={id}>
          <Prose text={capitalised(error ?? warning ?? "")} />
        </span>
      )}
    </div>
  );
}

export function Control({
  input,
  value,
  onChange,
  label,
  describedBy,
}: Props & { label: string; describedBy?: string }) {
  const aria = { "aria-label": label, "aria-invalid": !!describedBy, "aria-describedby": describedBy };
  if (input.sort === "choice") {
    const chosen = input.choices.find((each) => fold(each.value) === fold(value))?.value;
    return (
      <select {...aria} value={chosen ?? value} onChange={(event) => onChange(event.currentTarget.value)}>
        {(!value || !input.required) && <option value="">{input.default ? `(${words(input.default)})` : "–"}</option>}
        {value && !chosen && <option value={value}>{value}</option>}
        {input.choices.map((each) => (
          <option key={each.value} value={each.value}>
            {words(each.value)}
          </option>
        ))}
      </select>
    );
  }
  const box = (
    <input
      {...aria}
      value={value}
      placeholder={input.default}
      inputMode={input.sort === "number" ? "decimal" : undefined}
      autocomplete="off"
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  );
  if (input.sort !== "number") return box;
  const number = Number(value || input.default);
  const step = (by: number) => ({
    disabled: isNaN(number),
    onClick: () => onChange(String(+(number + by).toFixed(4))),
  });
  return (
    <span class="field-stepper">
      <Button icon={Minus} label={`Lower ${label}`} {...step(-1)} />
      {box}
      <Button icon={Plus} label={`Raise ${label}`} {...step(1)} />
    </span>
  );
}

function Buttons({ input, value, onChange, label }: Props) {
  return (
    <div class="row field-buttons" role="group" aria-label={label}>
      {input.choices.map((each) => {
        const on = fold(each.value) === fold(value || input.default);
        return (
          <Button
            key={each.value}
            compact
            aria-pressed={on}
            onClick={() => onChange(on && !input.required ? "" : each.value)}
          >
            {words(each.value)}
          </Button>
        );
      })}
    </div>
  );
}

function Traits({ input, value, onChange }: Props) {
  const items = itemsOf(value);
  const change = (next: string[]) => onChange(next.join(", "));
  return (
    <>
      {items.map((item, at) => {
        const { trait, ratings } = traitIn(item, input.choices);
        const name = trait && ratings ? words(trait.value) : item;
        return (
          <div key={at} class="field-trait">
            <div class="row">
              <b class="grow">{name}</b>
              {trait?.assumed && <Assumed />}
              <Button
                compact
                kind="quiet"
                icon={X}
                label={`Remove ${name}`}
                onClick={() => change(items.toSpliced(at, 1))}
              />
            </div>
            {trait?.description && (
              <p class="small muted">
                <Prose text={trait.description} />
              </p>
            )}
            {trait && !!ratings?.length && (
              <div class="fields">
                {trait.ratings.map((rating, which) => (
                  <FieldInput
                    key={rating.name}
                    input={{ ...rating, required: true }}
                    value={ratings[which]!}
                    onChange={(text) =>
                      change(items.with(at, withRatings(trait.value, ratings.with(which, text.replace(",", ".")))))
                    }
                  />
                ))}
              </div>
            )}
          </div>
        );
      })}
      <select
        aria-label="Add a trait"
        value=""
        disabled={!input.choices.length}
        onChange={({ currentTarget }) => {
          change([...items, written(input.choices[currentTarget.selectedIndex - 1]!)]);
          currentTarget.value = "";
        }}
      >
        <option value="">{input.choices.length ? "Add a trait…" : "The rules have no traits for it"}</option>
        {input.choices.map((each) => (
          <option key={each.value} value={each.value} title={each.description}>
            {words(each.value)}
          </option>
        ))}
      </select>
    </>
  );
}
