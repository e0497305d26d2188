import { RotateCcw } from "lucide-preact";
import { useState } from "preact/hooks";
import type { VariantControl } from "../../protocol/generated/rulesets";
import { problemsOf } from "../../protocol/transport";
import { choice } from "../../state/choice";
import { href } from "../../state/route";
import { Assumed, Button, capitalised, Prose, Switch, words } from "../../ui";
import { forget, set, trySetting } from "./settings";

export function VariantRow({ variant }: { variant: VariantControl }) {
  const { name, usual, bounds, control, choices, file, line } = variant;
  const label = words(name.replace(".", ": "));
  const changed = Object.hasOwn(choice.value.variants, name);
  const value = changed ? choice.value.variants[name]! : variant.text;
  const [typed, setTyped] = useState<string>();
  const [error, setError] = useState<string>();

  function reset() {
    forget(name);
    setTyped(undefined);
    setError(undefined);
  }
  const pick = (text: string) => (text === usual && changed ? reset() : set(name, text));
  async function commit(text: string) {
    if (!text.trim() || (text === usual && changed)) return reset();
    const refusal = await trySetting(name, text).catch((error: unknown) => problemsOf(error)[0]);
    setError(refusal?.message);
    if (!refusal) setTyped((latest) => (latest === text ? undefined : latest));
  }

  return (
    <li class={changed ? "house-variant changed" : "house-variant"}>
      <div class="grow">
        <a href={href("rules", { file, line })} title="See it in the rules">
          {label}
        </a>{" "}
        {variant.assumed && <Assumed />}
        <p class="small muted">
          <Prose text={variant.description} />
        </p>
        {error && (
          <p class="field-hint wrong" role="alert">
            <Prose text={capitalised(error)} />
          </p>
        )}
      </div>
      {(changed || error) && (
        <Button kind="quiet" compact icon={RotateCcw} label={`Set ${label} back to ${usual}`} onClick={reset} />
      )}
      <div class="house-control">
        {control === "switch" ? (
          <Switch label={label} on={value === "on"} onChange={(on) => pick(on ? "on" : "off")} />
        ) : choices.length ? (
          <select aria-label={label} value={value} onChange={(event) => pick(event.currentTarget.value)}>
            {choices.map((each) => (
              <option key={each} value={each}>
                {words(each)}
              </option>
            ))}
          </select>
        ) : (
          <input
            {...(control === "number"
              ? { type: "number" as const, step: "any", min: bounds?.[0], max: bounds?.[1] }
              : { type: "text" as const })}
            aria-label={label}
            aria-invalid={!!error}
            value={typed ?? value}
            onInput={(event) => setTyped(event.currentTarget.value)}
            onChange={(event) => void commit(event.currentTarget.value)}
          />
        )}
        {bounds && <small class="muted">{bounds.join(" to ")}</small>}
      </div>
    </li>
  );
}
