// What the editor's keys and buttons do.
import { EditorView } from "@codemirror/view";
import { signal } from "@preact/signals";
import { callNow } from "../../protocol/client";
import { go, screenFor } from "../../state/route";
import { toast } from "../../ui";
import { at } from "./assistance";
import type { Name } from "./protocol";

/** The name that the person is being asked about. */
export const renaming = signal<{ name: string; offset: number }>();

/** Changes only the part that differs, so that the cursor and the scrolling stay. */
export function replaceText(view: EditorView, text: string): void {
  const old = view.state.doc.toString();
  if (old === text) return;
  let [from, tail] = [0, 0];
  const shorter = Math.min(old.length, text.length);
  while (from < shorter && old[from] === text[from]) from++;
  while (tail < shorter - from && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  view.dispatch({ changes: { from, to: old.length - tail, insert: text.slice(from, text.length - tail) } });
}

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
  go(screenFor(place.file), place);
}

export async function startRenaming(view: EditorView, file: string): Promise<void> {
  const asked = at(file, view.state);
  renaming.value = { ...(await callNow("rules.renameable", asked)), offset: asked.offset };
}

export async function tidy(view: EditorView, file: string): Promise<void> {
  const { doc, selection } = view.state;
  const { text } = await callNow("rules.tidy", { file, text: doc.toString() });
  if (view.state.doc !== doc) return;
  if (text === doc.toString()) return toast("it is tidy already");
  replaceText(view, text);
  reveal(view, doc.lineAt(selection.main.head).number);
}

/** Adds a rule at the end, with its description selected to be typed over. */
export function addRule(view: EditorView, { name, clause }: Name): void {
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
