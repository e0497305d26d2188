// What the editor's keys and buttons do.
import { EditorView } from "@codemirror/view";
import { signal } from "@preact/signals";
import { callNow } from "../../protocol/client";
import type { ChangeableName } from "../../protocol/generated/ide";
import { go, screenFor } from "../../state/route";
import { toast } from "../../ui";
import { at } from "./assistance";
import { replaceText } from "./undoing";

/** The name that the person is being asked about. */
export const renaming = signal<{ name: string; offset: number }>();

export function reveal(view: EditorView, lineNumber: number, column = 1): void {
  const line = view.state.doc.line(Math.max(1, Math.min(lineNumber, view.state.doc.lines)));
  const anchor =
    line.from +
    Array.from(line.text)
      .slice(0, column - 1)
      .join("").length;
  view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  view.focus();
}

export async function goToDefinition(view: EditorView, file: string): Promise<void> {
  const place = await callNow("rules.definition", at(file, view.state));
  go(screenFor(place.file), { ...place });
}

export async function startRenaming(view: EditorView, file: string): Promise<void> {
  const asked = at(file, view.state);
  renaming.value = { name: await callNow("rules.renameable", asked), offset: asked.offset };
}

export async function tidy(view: EditorView, file: string): Promise<void> {
  const { doc, selection } = view.state;
  const text = await callNow("rules.tidy", { file, text: doc.toString() });
  if (view.state.doc !== doc) return;
  if (text === doc.toString()) return toast("it is tidy already");
  replaceText(view, text, true);
  reveal(view, doc.lineAt(selection.main.head).number);
}

/** Adds a rule at the end, with its description selected to be typed over. */
export function addRule(view: EditorView, { name, clause }: ChangeableName): void {
  const text = view.state.doc.toString();
  let title = `my_${name}`;
  for (let number = 2; text.includes(title); number++) title = `my_${name}_${number}`;
  const [head, description] = [`${text.endsWith("\n") ? "" : "\n"}\nrule ${title} "`, "Say what it does."];
  const anchor = text.length + head.length;
  view.dispatch({
    changes: { from: text.length, insert: `${head}${description}" {\n  ${clause}\n}\n` },
    selection: { anchor, head: anchor + description.length },
    effects: EditorView.scrollIntoView(anchor, { y: "center" }),
  });
  view.focus();
}
