import { Check, CircleCheck, CircleDashed, CircleX, X } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Reason } from "../../protocol/generated/engine";
import type { ExampleOutcome } from "../../protocol/generated/ide";
import { useQuery } from "../../protocol/hooks";
import { baseName } from "../../state/files";
import { href, route } from "../../state/route";
import { Loading, Problems, Prose } from "../../ui";
import type { Checked } from "./useEditor";

const OPEN_LEVELS = 1;

export function Checks({ file, checked }: { file: string; checked?: Checked }) {
  if (!checked) return <Loading label="Checking" />;
  const { examples, text } = checked;
  // A failed expectation in this file is told under its example.
  const problems = checked.problems.filter((each) => each.code !== "example-failed" || each.file !== file);
  // Only one opens by itself, since each is run again for its arithmetic.
  const telling = Math.max(
    0,
    examples.findIndex((each) => Object.values(each.passed).includes(false)),
  );
  return (
    <div class="rules-scroll stack">
      <Problems problems={problems} />
      <h2>Examples</h2>
      {examples.length ? (
        <ul class="rules-list" aria-label="Examples">
          {examples.map((each, at) => (
            <ExampleRow key={at} file={file} text={text} example={each} first={at === telling} />
          ))}
        </ul>
      ) : (
        <p class="muted">
          An example is a test. Write <code>example "Its title" {"{ … }"}</code>, lay out some cards in it, and say what
          you <code>expect</code>. Its arithmetic shows here.
        </p>
      )}
    </div>
  );
}

function ExampleRow({
  file,
  text,
  example,
  first,
}: {
  file: string;
  text: string;
  example: ExampleOutcome;
  first: boolean;
}) {
  const outcomes = Object.values(example.passed);
  const failed = outcomes.includes(false);
  const [toggled, setToggled] = useState<boolean>();
  const open = outcomes.length > 0 && (toggled ?? first);
  const { data, problems } = useQuery(
    "rules.workings",
    open ? { file, text, title: example.title, offset: example.span[0] } : null,
  );
  const [tone, Icon, word] = failed
    ? (["error", CircleX, "fails"] as const)
    : outcomes.length
      ? (["good", CircleCheck, "passes"] as const)
      : (["plain", CircleDashed, "not run"] as const);
  return (
    <li class={`rules-example ${tone}`}>
      <button type="button" aria-expanded={open} disabled={!outcomes.length} onClick={() => setToggled(!open)}>
        <Icon size={18} />
        <span class="grow">{example.title}</span> <small>{word}</small>
      </button>
      {open && (
        <div class="stack">
          <Problems problems={problems} />
          {data?.map(({ game, expectations, problems }, at) => (
            <div key={at} class="stack">
              {data.length > 1 && <h3>{game}</h3>}
              {expectations.map((each, at) => (
                <div key={at} class={`rules-expectation ${each.held ? "good" : "error"}`}>
                  <a href={href("rules", { file, line: each.line })}>
                    {each.held ? (
                      <Check size={15} role="img" aria-hidden={false} aria-label="met" />
                    ) : (
                      <X size={15} role="img" aria-hidden={false} aria-label="not met" />
                    )}
                    {each.text}
                  </a>
                  {(!each.held || !each.workings.length) && each.found.length > 0 && (
                    <p class="small">
                      {!each.held && "But "}
                      <Prose text={`${each.found.join(" and ")}.`} />
                    </p>
                  )}
                  <Steps steps={each.workings} level={0} />
                </div>
              ))}
              {problems.length > 0 && <p class="small muted">It stopped there, at the mistake above.</p>}
            </div>
          ))}
        </div>
      )}
    </li>
  );
}

function Steps({ steps, level }: { steps: Reason[]; level: number }) {
  if (!steps.length) return null;
  return (
    <ul class="rules-steps">
      {steps.map((step, at) => (
        <StepRow key={at} step={step} level={level} />
      ))}
    </ul>
  );
}

function StepRow({ step: { kind, text, file, line, children }, level }: { step: Reason; level: number }) {
  const [open, setOpen] = useState(level < OPEN_LEVELS);
  const changes = kind === "modifier" || kind === "off";
  const words = <span class={changes ? "rules-change" : undefined}>{text}</span>;
  const place = changes && file && (
    <a href={href("rules", { file, line })}>
      {file === route.value.query.file ? "line" : `${baseName(file)}, line`} {line}
    </a>
  );
  return (
    <li>
      {children.length ? (
        <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
          {words}
        </button>
      ) : (
        words
      )}{" "}
      {place}
      {open && <Steps steps={children} level={level + 1} />}
    </li>
  );
}
