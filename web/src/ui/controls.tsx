import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren, ComponentProps } from "preact";
import { capitalised, Prose } from "./words";

type ButtonProps = Omit<ComponentProps<"button">, "icon" | "label" | "class"> & {
  class?: string;
  kind?: "primary" | "plain" | "quiet" | "danger";
  icon?: LucideIcon;
  /** Names a button that shows only its icon. */
  label?: string;
  compact?: boolean;
  busy?: boolean;
};

export function Button({ kind = "plain", icon: Icon, label, compact, busy, children, ...rest }: ButtonProps) {
  const classes = ["button", kind, compact && "compact", !children && "icon-only", rest.class];
  return (
    <button type="button" aria-label={label} title={label} {...rest} class={classes.filter(Boolean).join(" ")}>
      {busy ? <span class="spinner" /> : Icon && <Icon size={compact ? 15 : 17} />}
      {children}
    </button>
  );
}

/** A label round one input or select. */
export function Field(props: { label: string; hint?: string; error?: string; children: ComponentChildren }) {
  return (
    <div class="field">
      <label>
        <span class="field-label">{props.label}</span>
        {props.children}
      </label>
      {(props.error ?? props.hint) && (
        <span class={props.error ? "field-hint wrong" : "field-hint"} role={props.error ? "alert" : undefined}>
          <Prose text={capitalised(props.error ?? props.hint ?? "")} />
        </span>
      )}
    </div>
  );
}

export function Switch(props: { label: string; on: boolean; onChange: (on: boolean) => void }) {
  return (
    <input
      type="checkbox"
      role="switch"
      class="switch"
      aria-label={props.label}
      checked={props.on}
      onChange={(event) => props.onChange(event.currentTarget.checked)}
    />
  );
}

/** One of a few, all in view. It serves as tabs too. */
export function Segments<T extends string | number>(props: {
  label: string;
  value: T;
  options: readonly (readonly [T, ComponentChildren])[];
  onChange: (value: T) => void;
}) {
  return (
    <div class="segments" role="group" aria-label={props.label}>
      {props.options.map(([value, text]) => (
        <button key={value} type="button" aria-pressed={value === props.value} onClick={() => props.onChange(value)}>
          {text}
        </button>
      ))}
    </div>
  );
}
