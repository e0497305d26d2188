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

const LANGUAGE = {
  commentTokens: { line: "#" },
  closeBrackets: { brackets: ["(", "[", "{", '"'] },
  indentOnInput: /^\s*\}$/,
};

const indenting = indentService.of((context, position) => {
  const line = context.lineAt(position, 1);
  const above = line.from === position && context.simulatedBreak === position ? position : line.from - 1;
  if (above < 0) return 0;
  const opens = /[{([]\s*$/.test(context.lineAt(above, -1).text);
  const closes = /^\s*[})\]]/.test(context.textAfterPos(position));
  return Math.max(0, context.lineIndent(above, -1) + 2 * (Number(opens) - Number(closes)));
});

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
      lintGutter(),
      lineNumbers(),
      highlightActiveLineGutter(),
      highlightSelectionMatches(),
      history(),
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
        ...historyKeymap,
      ]),
      EditorView.domEventHandlers({
        click: (event, view) => (event.ctrlKey || event.metaKey) && command(goToDefinition)(view),
      }),
      EditorView.updateListener.of((update) => {
        const text = update.docChanged && update.state.doc.toString();
        if (text !== false && text !== open.text.peek()) open.edit(text);
      }),
    ],
  });
}
