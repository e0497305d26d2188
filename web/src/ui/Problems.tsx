import { Cures, helpBeside } from "../changes/Cures";
import type { Problem } from "../protocol/types";
import { baseName } from "../state/files";
import { href, screenFor } from "../state/route";
import { TONE_ICONS } from "./feedback";
import { capitalised, counted, Prose } from "./words";

const MOST_SHOWN = 50;

/** Errors and warnings, each with a link to its place. */
export function Problems({ problems }: { problems?: readonly Problem[] }) {
  if (!problems?.length) return null;
  return (
    <ul class="problems" aria-label="Problems">
      {problems.slice(0, MOST_SHOWN).map((problem, at) => (
        <One key={at} problem={problem} />
      ))}
      {problems.length > MOST_SHOWN && <li class="muted">And {counted(problems.length - MOST_SHOWN, "other")}.</li>}
    </ul>
  );
}

function One({ problem }: { problem: Problem }) {
  const { severity, message, notes, file, line, column, excerpt, length } = problem;
  const help = helpBeside(problem);
  const Icon = TONE_ICONS[severity];
  const letters = Array.from(excerpt ?? ""); // columns count code points
  const start = (column ?? 1) - 1;
  const end = column ? start + (length ?? 1) : start;
  return (
    <li class={`problem ${severity}`}>
      <Icon size={18} role="img" aria-hidden={false} aria-label={severity} />
      <div class="stack">
        <p>
          <Prose text={capitalised(message)} />
        </p>
        {excerpt && (
          <pre>
            {letters.slice(0, start).join("").trimStart()}
            <mark>{letters.slice(start, end).join("")}</mark>
            {letters.slice(end).join("")}
          </pre>
        )}
        {help && (
          <p class="small">
            <Prose text={capitalised(help)} />
          </p>
        )}
        {!!notes?.length && <pre>{notes.join("\n")}</pre>}
        <Cures problem={problem} />
        {file && line && (
          <a href={href(screenFor(file), { file, line, column })}>
            {baseName(file)}, {/\.(csv|tsv|xlsx)$/i.test(file) ? "row" : "line"} {line}
          </a>
        )}
      </div>
    </li>
  );
}
