import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentService } from "@codemirror/language";
import { lintGutter, nextDiagnostic } from "@codemirror/lint";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, hoverTooltip, keymap, lineNumbers } from "@codemirror/view";
import { toastError } from "../../ui";
import { colours, completions, meaning } from "./assistance";
import { goToDefinition, startRenaming, tidy } from "./commands";
import type { RulesFile } from "./documents";
import { inTurn, wholeChanges } from "./undoing";

const LANGUAGE = {
  commentTokens: { line: "#" },
  closeBrackets: { brackets: ["(", "[", "{", '"'] },
  indentOnInput: /^\s*\}$/,
};

const indenting = indentService.of((context, position) => {
  const { doc } = context.state;
  const end = context.simulatedBreak === position ? position : Math.max(0, doc.lineAt(position).from - 1);
  const above = doc.sliceString(doc.lineAt(end).from, end);
  const closes = /^\s*[})\]]/.test(context.textAfterPos(position));
  return Math.max(0, above.search(/\S|$/) + 2 * (Number(/[{([]\s*$/.test(above)) - Number(closes)));
});

/** Dictation and a phone's keyboard can type several lines at once. Left to Chromium, that joins lines elsewhere. */
function insertLines({ inputType, data }: InputEvent, view: EditorView): boolean {
  if (inputType !== "insertText" || !data?.includes("\n") || view.state.readOnly) return false;
  view.dispatch(view.state.replaceSelection(data), { scrollIntoView: true, userEvent: "input.paste" });
  return true;
}

export function editorState(open: RulesFile): EditorState {
  const { file } = open;
  const command = (work: (view: EditorView, file: string) => Promise<void>) => (view: EditorView) => {
    work(view, file).catch(toastError);
    return true;
  };
  return EditorState.create({
    doc: open.text.peek(),
    extensions: [
      EditorState.readOnly.of(open.readOnly.peek()),
      EditorState.languageData.of(() => [LANGUAGE]),
      EditorView.contentAttributes.of({ "aria-label": "Rules text", tabindex: "0" }),
      EditorView.lineWrapping,
      EditorView.scrollMargins.of(() => ({ top: 24, bottom: 72 })),
      lintGutter(),
      lineNumbers(),
      highlightActiveLineGutter(),
      highlightSelectionMatches(),
      history(),
      wholeChanges,
      bracketMatching(),
      closeBrackets(),
      indenting,
      indentOnInput(),
      search({ top: true }),
      colours,
      autocompletion({ override: [(context) => completions(file, context)], icons: false }),
      hoverTooltip((view, position) => meaning(file, view, position), { hideOnChange: true }),
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        { key: "F2", run: command(startRenaming) },
        { key: "F8", run: nextDiagnostic },
        { key: "F12", run: command(goToDefinition) },
        { key: "Shift-Alt-f", run: command(tidy) },
        { key: "Mod-s", run: command(() => open.save()) },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...searchKeymap,
        ...historyKeymap.map((each) => ({ ...each, run: each.run && inTurn(each.run) })),
      ]),
      EditorView.domEventHandlers({
        click: (event, view) => (event.ctrlKey || event.metaKey) && command(goToDefinition)(view),
        beforeinput: insertLines,
      }),
      EditorView.updateListener.of((update) => {
        const text = update.docChanged && update.state.doc.toString();
        if (text !== false && text !== open.text.peek()) open.edit(text);
      }),
    ],
  });
}
