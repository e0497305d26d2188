import { signal } from "@preact/signals";
import { CircleCheck, CircleX, Info, type LucideIcon, Square, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { problemsOf } from "../protocol/transport";
import { Button } from "./controls";
import { capitalised, Prose } from "./words";

export type Tone = "plain" | "info" | "good" | "warning" | "error";

export const TONE_ICONS = { plain: Info, info: Info, good: CircleCheck, warning: TriangleAlert, error: CircleX };

export function Badge({
  tone = "plain",
  title,
  children,
}: {
  tone?: Tone;
  title?: string;
  children: ComponentChildren;
}) {
  return (
    <span class={`badge ${tone}`} title={title}>
      {children}
    </span>
  );
}

export function Assumed() {
  return (
    <Badge tone="warning" title="No published source gives this rule, so it is a best guess">
      assumed
    </Badge>
  );
}

export function Notice(props: {
  tone?: Tone;
  icon?: LucideIcon;
  banner?: boolean;
  actions?: ComponentChildren;
  children: ComponentChildren;
}) {
  const tone = props.tone ?? "info";
  const Icon = props.icon ?? TONE_ICONS[tone];
  return (
    <div class={`notice ${tone}${props.banner ? " banner" : ""}`} role={tone === "error" ? "alert" : "status"}>
      <Icon size={18} />
      <div class="grow">{props.children}</div>
      {props.actions}
    </div>
  );
}

export function Loading({ label = "Loading" }: { label?: string }) {
  return (
    <div class="loading" role="status">
      <span class="spinner" />
      {label}…
    </div>
  );
}

export function ProgressBar(props: {
  label: string;
  progress?: { done: number; total: number | null; left?: string };
  onStop?: () => void;
}) {
  const { done = 0, total, left } = props.progress ?? {};
  return (
    <div class="progress">
      <span>{props.label}</span>
      {total ? <progress aria-label={props.label} value={done} max={total} /> : <progress aria-label={props.label} />}
      {done > 0 && (
        <span class="muted figures">
          {done.toLocaleString("en")}
          {total ? ` of ${total.toLocaleString("en")}` : ""}
          {left && `, ${left}`}
        </span>
      )}
      {props.onStop && (
        <Button compact icon={Square} onClick={props.onStop}>
          Stop
        </Button>
      )}
    </div>
  );
}

const toasts = signal<{ text: string; tone: Tone }[]>([]);

/** A passing word, for what has no place of its own on the screen. */
export function toast(text: string, tone: Tone = "good"): void {
  const added = { text, tone };
  toasts.value = [...toasts.peek().filter((each) => each.text !== text), added].slice(-3);
  setTimeout(() => (toasts.value = toasts.peek().filter((each) => each !== added)), tone === "good" ? 3500 : 9000);
}

export function toastError(error: unknown): void {
  const [first] = problemsOf(error);
  if (first) toast([first.message, first.help].filter(Boolean).join(": "), "error");
}

export function Toasts() {
  return (
    <div class="toasts">
      {toasts.value.map(({ text, tone }) => (
        <Notice key={text} tone={tone}>
          <Prose text={capitalised(text)} />
        </Notice>
      ))}
    </div>
  );
}
