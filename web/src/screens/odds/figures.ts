import type { BestSide, Charts } from "../../protocol/generated/scenarios";

/** Nothing that may fail is shown as certain, nor anything that may happen as impossible. */
export function percent(chance: number, { samples }: Pick<Charts, "samples">): string {
  const exact = samples === null;
  if (exact && (chance === 0 || chance > 1 - 1e-12)) return `${Math.round(chance * 100)}%`;
  // All of n samples bound the chance of anything else at about 3 / n.
  if (!exact && chance > 1 - 1e-12) return `>${(Math.floor(1000 - 3000 / samples) / 10).toFixed(1)}%`;
  if (chance < 0.001 || chance > 0.999) return chance < 0.5 ? "<0.1%" : ">99.9%";
  return `${exact ? "" : "≈"}${(chance * 100).toFixed(exact ? 1 : chance < 0.01 || chance > 0.99 ? 1 : 0)}%`;
}

export function winnerName(outcome: string): string {
  return outcome === "none"
    ? "Nobody wins"
    : outcome.startsWith("[")
      ? `${outcome.slice(1, -1)} win`
      : `${outcome} wins`;
}

export const seatColour = (outcome: string): string =>
  /^[A-Z]$/.test(outcome) ? `var(--series-${((outcome.charCodeAt(0) - 65) % 6) + 1})` : "var(--line-strong)";

export function arrangementNews(seat: string, { side, before, after }: BestSide): string {
  if (before === null || after === null) return `${seat} is ${side ? "" : "already "}lined up as the game advises`;
  const [was, now] = [before, after].map((chance) => `${(chance * 100).toFixed(1)}%`);
  if (side) return `${seat} is lined up afresh: its chance goes from ${was} to ${now}`;
  return `${seat} stays as it is, at ${was}. The game's advice would give it ${now}`;
}
