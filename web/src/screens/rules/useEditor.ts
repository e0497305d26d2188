import type { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { effect, untracked } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { changes } from "../../changes/changes";
import type { FileReport } from "../../protocol/generated/ide";
import { callNow } from "../../protocol/client";
import { problemsOf } from "../../protocol/transport";
import { colour, showMarks } from "./assistance";
import type { RulesFile } from "./documents";
import { editorState } from "./editor";
import { follow } from "./following";
import { noteChange, replaceText } from "./undoing";

const CHECK_AFTER_MS = 70;

/** A report, and the text that it is about. */
export type Checked = FileReport & { text: string };

/** So that the cursor and Undo outlast a visit to another file or screen. */
const left = new WeakMap<RulesFile, EditorState>();

export function useEditor(open: RulesFile) {
  const holder = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<EditorView>();
  const [checked, setChecked] = useState<Checked>();

  useLayoutEffect(() => {
    const state = left.get(open) ?? editorState(open);
    const scrollTo = EditorView.scrollIntoView(state.selection.main.head, { y: "center" });
    const made = new EditorView({ state, parent: holder.current!, scrollTo });
    setView(made);
    const stops = [
      effect(() => {
        const text = open.text.value;
        if (text !== undefined) untracked(() => replaceText(made, text, false));
      }),
      effect(() => {
        for (const each of changes.value) if (each.touches(open.file)) untracked(() => noteChange(made, each));
      }),
      follow(open, 0, (text) => colour(made, open.file, text)),
      follow(open, CHECK_AFTER_MS, async (text) => {
        const report = await callNow("rules.check", { file: open.file, text }).catch((error: unknown): FileReport => ({
          problems: problemsOf(error),
          marks: [],
          examples: [],
        }));
        if (text !== open.text.peek() || report.problems[0]?.code === "lost") return;
        showMarks(made, report.marks);
        setChecked({ ...report, text });
      }),
    ];
    return () => {
      for (const stop of stops) stop();
      left.set(open, made.state);
      made.destroy();
    };
  }, [open]);

  return { holder, view, checked };
}
