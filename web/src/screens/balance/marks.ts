/** How a playtest's findings stand against those of the rules before an edit. */
import type { Finding, PlaytestView } from "../../protocol/generated/lab";
import type { Kept } from "./kept";

type Judged = Pick<PlaytestView, "findings" | "checked" | "games" | "games_asked">;

/** One card can be called too strong in one run, and the one way to win in the next. */
const fault = ({ id }: Finding) => id.replace(/^dominant:/, "strong_card:");

const has = (found: Judged, finding: Finding) => found.findings.some((each) => fault(each) === fault(finding));

/** It looked for this, to the end, and it wasn't there. */
export function isClearOf(found: Judged, finding: Finding): boolean {
  const check = found.checked.find((each) => each.kind === finding.kind);
  if (!check || has(found, finding) || check.unjudged.includes(finding.id)) return false;
  return check.verdict === "sound" || (check.verdict === "found" && found.games >= found.games_asked);
}

export function markOf(finding: Finding, earlier?: Judged): "new" | "still there" | undefined {
  if (!earlier) return undefined;
  return has(earlier, finding) ? "still there" : isClearOf(earlier, finding) ? "new" : undefined;
}

/** The earlier findings that are gone: surely, or for want of a verdict. */
export function goneFrom(earlier: Judged, later: Judged): { mended: Finding[]; unsure: Finding[] } {
  const gone = earlier.findings.filter((each) => !has(later, each));
  return {
    mended: gone.filter((each) => isClearOf(later, each)),
    unsure: gone.filter((each) => !isClearOf(later, each)),
  };
}

/** The last playtest of other rules, with as many seats. One that ran to its end is better than one that didn't. */
export function baselineOf(answer: Kept<"playtest">, all: Kept<"playtest">[]): Kept<"playtest"> | undefined {
  const earlier = all.filter(
    ({ at, game, version, figures }) =>
      at < answer.at &&
      game === answer.game &&
      version?.id !== answer.version?.id &&
      figures?.seats.length === answer.figures?.seats.length,
  );
  return earlier.find(({ figures }) => figures!.games >= figures!.games_asked) ?? earlier[0];
}
