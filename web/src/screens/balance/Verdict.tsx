import type { Verdict } from "../../protocol/generated/lab";
import { Badge, type Tone } from "../../ui";

/** The signs are also the shapes in the chart. */
export const VERDICTS: Record<Verdict, { tone: Tone; sign: string; colour: string }> = {
  underpriced: { tone: "error", sign: "▲", colour: "var(--error)" },
  overpriced: { tone: "warning", sign: "▼", colour: "var(--warning)" },
  fair: { tone: "good", sign: "●", colour: "var(--good)" },
  helps: { tone: "info", sign: "+", colour: "var(--accent)" },
  harms: { tone: "warning", sign: "−", colour: "var(--warning)" },
  unclear: { tone: "plain", sign: "○", colour: "var(--muted)" },
};

export function VerdictBadge({ verdict }: { verdict: Verdict }) {
  return (
    <Badge tone={VERDICTS[verdict].tone}>
      <span aria-hidden="true">{VERDICTS[verdict].sign}</span>
      {verdict}
    </Badge>
  );
}
