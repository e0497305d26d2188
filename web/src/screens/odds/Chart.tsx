import { X } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button, counted, Segments } from "../../ui";
import type { Charts, NumberFigures } from "../../protocol/generated/scenarios";
import { percent, seatColour, winnerName } from "./figures";

type Chances = NonNullable<Charts["result"]>;

const MOST_ROWS = 24;

interface Props {
  title: string;
  chances: Chances;
  odds: Charts;
  figures?: NumberFigures | null;
  /** The same question, before the last change. */
  before?: Chances;
  winners?: boolean;
  onRemove?: () => void;
}

export function Chart({ title, chances, odds, figures, before, winners, onRemove }: Props) {
  const [mode, setMode] = useState<"is" | "least" | "most">("is");
  const [all, setAll] = useState(false);
  const numeric = chances.length > 1 && figures;
  const sum = (some: Chances) => some.reduce((total, [, chance]) => total + chance, 0);
  const running = numeric && mode !== "is";
  const rows: Chances = running
    ? chances.map(([outcome], at) => [outcome, sum(mode === "least" ? chances.slice(at) : chances.slice(0, at + 1))])
    : chances;
  const likeliest = new Set(
    chances
      .toSorted((a, b) => b[1] - a[1])
      .slice(0, all ? undefined : MOST_ROWS)
      .map(([outcome]) => outcome),
  );
  const longest = winners ? 1 : rows.reduce((most, [, chance]) => Math.max(most, chance), 0);
  const earlier = before && !running && odds.samples === null ? new Map(before) : undefined;

  function shift(outcome: string, chance: number) {
    const points = earlier ? (chance - (earlier.get(outcome) ?? 0)) * 100 : 0;
    return Math.abs(points) >= 0.05 && `${points > 0 ? "+" : "−"}${Math.abs(points).toFixed(1)}`;
  }

  return (
    <div class={winners ? "odds-chart winners" : "odds-chart"}>
      <div class="row">
        <h3 class="grow">{title}</h3>
        {numeric && (
          <span class="small muted">
            average {+numeric.mean.toFixed(2)}, spread {+numeric.spread.toFixed(2)}
          </span>
        )}
        {onRemove && <Button compact kind="quiet" icon={X} label={`Stop showing ${title}`} onClick={onRemove} />}
      </div>
      {numeric && chances.length > 2 && (
        <Segments
          label="Chance of"
          value={mode}
          options={[
            ["is", "Exactly"],
            ["least", "At least"],
            ["most", "At most"],
          ]}
          onChange={setMode}
        />
      )}
      <table aria-label={title}>
        <tbody>
          {rows
            .filter(([outcome]) => likeliest.has(outcome))
            .map(([outcome, chance]) => (
              <tr key={outcome}>
                <th scope="row">
                  <span>{winners ? winnerName(outcome) : outcome}</span>
                </th>
                <td class="odds-bar" aria-hidden="true">
                  <span
                    style={{
                      width: `${(chance / longest) * 100}%`,
                      background: winners ? seatColour(outcome) : undefined,
                    }}
                  />
                </td>
                <td class="odds-figure">{percent(chance, odds)}</td>
                <td class="odds-shift" title="Points, since the last change">
                  {shift(outcome, chance)}
                </td>
              </tr>
            ))}
        </tbody>
      </table>
      {likeliest.size < chances.length && (
        <Button compact kind="quiet" onClick={() => setAll(true)}>
          Show {counted(chances.length - likeliest.size, "less likely outcome")}
        </Button>
      )}
    </div>
  );
}
