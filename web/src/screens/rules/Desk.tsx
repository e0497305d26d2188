import { CircleCheck, CircleX, TriangleAlert } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { LastChange } from "../../changes/LastChange";
import type { ChangeableName } from "../../protocol/generated/ide";
import { baseName, download } from "../../state/files";
import { go, href, route } from "../../state/route";
import { stored } from "../../state/stored";
import { Button, counted, Notice, Problems, Segments } from "../../ui";
import { Checks } from "./Checks";
import { addRule, renaming, reveal } from "./commands";
import { type RulesFile, stuck } from "./documents";
import { Manual } from "./Manual";
import { Names } from "./Names";
import { Renaming } from "./Renaming";
import { Toolbar } from "./Toolbar";
import { type Checked, useEditor } from "./useEditor";

const TABS = [
  ["checks", "Checks"],
  ["names", "Names"],
  ["manual", "Manual"],
] as const;
const tab = stored<(typeof TABS)[number][0]>("rules.tab", "checks");

/** The editor and the panel beside it. A phone shows one or the other. */
export function Desk({ open }: { open: RulesFile }) {
  const { holder, view, checked } = useEditor(open);
  const [aside, setAside] = useState(false);
  const toText = (then: () => void) => {
    setAside(false);
    requestAnimationFrame(then);
  };
  const show = (wanted: typeof tab.value | "text") => {
    setAside(wanted !== "text");
    if (wanted !== "text") tab.value = wanted;
  };
  const { line, column } = route.value.query;
  useEffect(() => {
    if (!view || !line) return;
    toText(() => reveal(view, Number(line) || 1, Number(column) || 1));
    go("rules", { file: open.file }, { replace: true }); // so that the same link works twice
  }, [view, line, column]);
  const onChange =
    view && !open.readOnly.value ? (name: ChangeableName) => toText(() => addRule(view, name)) : undefined;

  return (
    <div class={aside ? "rules-desk aside" : "rules-desk"}>
      <h1 class="unseen">Rules</h1>
      <div class="rules-top">
        <Toolbar open={open} view={view} />
        <Notices open={open} />
        <LastChange banner />
        <div class="rules-phone-tabs">
          <Segments
            label="Show"
            value={aside ? tab.value : "text"}
            options={[["text", "Text"], ...TABS]}
            onChange={show}
          />
        </div>
      </div>
      <div class="rules-page">
        <div class="rules-editor" ref={holder} />
        <Verdict checked={checked} stale={checked?.text !== open.text.value} onClick={() => show("checks")} />
      </div>
      <aside class="rules-side" aria-label="Beside the rules">
        <Segments label="Beside the rules" value={tab.value} options={TABS} onChange={show} />
        {tab.value === "checks" && <Checks file={open.file} checked={checked} />}
        {tab.value === "names" && <Names file={open.file} onChange={onChange} />}
        {tab.value === "manual" && <Manual />}
      </aside>
      {renaming.value && <Renaming open={open} {...renaming.value} onClose={() => (renaming.value = undefined)} />}
    </div>
  );
}

function Verdict({ checked, stale, onClick }: { checked?: Checked; stale: boolean; onClick: () => void }) {
  const errors = checked?.problems.filter((each) => each.severity === "error").length ?? 0;
  const warnings = (checked?.problems.length ?? 0) - errors;
  const passed = checked?.examples.filter(
    ({ passed }) => Object.keys(passed).length && Object.values(passed).every(Boolean),
  );
  const [tone, Icon] = errors
    ? (["error", CircleX] as const)
    : warnings
      ? (["warning", TriangleAlert] as const)
      : (["good", CircleCheck] as const);
  const parts = [
    errors ? counted(errors, "mistake") : "No mistakes",
    warnings && counted(warnings, "warning"),
    passed?.length && counted(passed.length, "example passes", "examples pass"),
  ];
  return (
    <button type="button" class={`rules-verdict ${checked ? tone : "plain"}`} aria-busy={stale} onClick={onClick}>
      {checked && <Icon size={16} />}
      <span role="status">{checked ? parts.filter(Boolean).join(" · ") : "Checking…"}</span>
      <span class="spinner" />
    </button>
  );
}

function Notices({ open }: { open: RulesFile }) {
  const theirs = open.theirs.value;
  const removed = theirs?.text === null;
  const keepCopy = (
    <Button compact onClick={() => download(open.file, open.text.value ?? "")}>
      Download my text
    </Button>
  );
  return (
    <>
      {theirs && (
        <Notice
          tone="warning"
          banner
          actions={
            <div class="row">
              <Button compact onClick={() => open.settle("mine")}>
                {removed ? "Write it again" : "Keep my text"}
              </Button>
              <Button compact onClick={() => (open.settle("theirs"), removed && go("start"))}>
                {removed ? "Let it go" : "Take theirs"}
              </Button>
              {keepCopy}
            </div>
          }
        >
          Another program {removed ? "removed this file." : "changed this file while you had unsaved text."}
          {!removed && (
            <details class="rules-theirs">
              <summary>See their version</summary>
              <pre tabIndex={0}>{theirs.text}</pre>
            </details>
          )}
        </Notice>
      )}
      {open.trouble.value && (
        <div class="rules-trouble row">
          <div class="grow">
            <Problems problems={open.trouble.value} />
          </div>
          {keepCopy}
        </div>
      )}
      {stuck.value
        .filter((each) => each !== open)
        .map(({ file }) => (
          <Notice key={file} tone="warning" banner>
            <a href={href("rules", { file })}>{baseName(file)}</a> has text that could not be saved.
          </Notice>
        ))}
    </>
  );
}
