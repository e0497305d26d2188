// What the editor asks Python as a person types and points.
import { type Completion, type CompletionContext, type CompletionResult, snippet } from "@codemirror/autocomplete";
import { type Action, setDiagnostics } from "@codemirror/lint";
import { type EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, type Tooltip } from "@codemirror/view";
import { type ComponentChildren, render } from "preact";
import { callNow } from "../../protocol/client";
import type { Mark, NameMeaning } from "../../protocol/generated/ide";
import { capitalised, Prose } from "../../ui";
import { toPoints, toUnits } from "./offsets";

export function at(file: string, state: EditorState, position = state.selection.main.head) {
  const text = state.doc.toString();
  return { file, text, offset: toPoints(text, position) };
}

function element(content: ComponentChildren): HTMLElement {
  const made = Object.assign(document.createElement("div"), { className: "rules-tip stack" });
  render(content, made);
  return made;
}

const recoloured = StateEffect.define<DecorationSet>();

/** Colours come from the real parser. They move with the text until the next ones arrive. */
export const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (before, change) => change.effects.find((each) => each.is(recoloured))?.value ?? before.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

export async function colour(view: EditorView, file: string, text: string): Promise<void> {
  const found = await callNow("rules.highlights", { file, text });
  if (view.state.doc.toString() !== text) return;
  const unit = toUnits(text);
  const ranges = found.flatMap(([[from, to], kind]) => {
    const mark = Decoration.mark({ class: `rules-${kind}`, inclusiveEnd: kind === "comment" });
    return unit(from) < unit(to) ? [mark.range(unit(from), unit(to))] : [];
  });
  view.dispatch({ effects: recoloured.of(Decoration.set(ranges)) });
}

function respellings(help: string): Action[] {
  const [, insert] = /^did you mean `([\p{L}\d_]+)`\?$/u.exec(help) ?? [];
  if (!insert) return [];
  return [{ name: `Use ${insert}`, apply: (view, from, to) => view.dispatch({ changes: { from, to, insert } }) }];
}

export function showMarks(view: EditorView, marks: Mark[]): void {
  const unit = toUnits(view.state.doc.toString());
  const diagnostics = marks.map(({ span, severity, code, message, help }) => ({
    from: unit(span[0]),
    to: unit(span[1]),
    severity,
    message,
    actions: ["unknown-name", "unknown-field"].includes(code) ? respellings(help ?? "") : [],
    renderMessage: () =>
      element(
        [message, help].map(
          (line) =>
            line && (
              <p key={line}>
                <Prose text={capitalised(line)} />
              </p>
            ),
        ),
      ),
  }));
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

export async function completions(file: string, context: CompletionContext): Promise<CompletionResult | null> {
  if (!context.explicit && !context.matchBefore(/[\p{L}_.]\d*/u)) return null;
  const asked = at(file, context.state, context.pos);
  const found = await callNow("rules.complete", asked).catch(() => null);
  if (!found?.items.length) return null;
  const options = found.items.map((item, rank): Completion => ({
    label: item.label,
    detail: item.kind === "keyword" ? undefined : item.kind,
    boost: item.label.startsWith("_") ? -99 : -50 * (rank / found.items.length),
    apply: item.snippet ? snippet(item.snippet) : undefined,
    info: item.signature
      ? () =>
          element([
            <pre key="">{item.signature}</pre>,
            item.description && (
              <p>
                <Prose text={item.description} />
              </p>
            ),
          ])
      : undefined,
  }));
  return { from: toUnits(asked.text)(found.span[0]), options, validFor: /^[\p{L}\d_]*$/u };
}

export async function meaning(file: string, view: EditorView, position: number): Promise<Tooltip | null> {
  const asked = at(file, view.state, position);
  const found = await callNow("rules.hover", asked).catch(() => null);
  if (!found) return null;
  const [pos, end] = found.span.map(toUnits(asked.text)) as [number, number];
  return {
    pos,
    end,
    create: () => ({ dom: element(found.meanings.map((each, key) => <Means key={key} {...each} />)) }),
  };
}

function Means({ signature, paragraphs, clauses }: NameMeaning) {
  const phrase = (parts: string[]) =>
    parts.map((part, key) => (key % 2 ? <code key={key}>{part}</code> : <Prose key={key} text={part} />));
  return (
    <>
      <pre>{signature}</pre>
      {paragraphs.map((each, key) => (
        <p key={key}>{phrase(each)}</p>
      ))}
      {clauses.length > 0 && (
        <ul>
          {clauses.map((each, key) => (
            <li key={key}>{phrase(each)}</li>
          ))}
        </ul>
      )}
    </>
  );
}
