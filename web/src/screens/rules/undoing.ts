/** The editor's Undo takes back typing, and changes to several files as a whole. It never takes back what
 * another program wrote. */
import { invertedEffects, isolateHistory } from "@codemirror/commands";
import { diff } from "@codemirror/merge";
import { EditorState, StateEffect, StateField, Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { type Change, isChanging, setUndone } from "../../changes/changes";

const step = StateEffect.define<{ change: Change; undone: boolean }>();

const noted = StateField.define<Change[]>({
  create: () => [],
  update: (before, { effects }) => [...before, ...effects.flatMap((each) => (each.is(step) ? each.value.change : []))],
});

export const wholeChanges = [
  noted,
  invertedEffects.of(({ effects }) =>
    effects.flatMap((each) => (each.is(step) ? step.of({ ...each.value, undone: !each.value.undone }) : [])),
  ),
  // The file is about to be read again, and typing now would clash with that.
  EditorState.changeFilter.of((edit) => !isChanging.peek() || edit.annotation(Transaction.addToHistory) === false),
  EditorView.updateListener.of(({ transactions }) => {
    for (const each of transactions.flatMap(({ effects }) => effects)) {
      if (each.is(step)) void setUndone(each.value.change, each.value.undone);
    }
  }),
];

export function noteChange(view: EditorView, change: Change): void {
  if (view.state.field(noted).includes(change) || change.isUndone.peek()) return;
  view.dispatch({ effects: step.of({ change, undone: false }), annotations: isolateHistory.of("full") });
}

/** Changes only what differs, so that the cursor, the scrolling and earlier steps to undo all stay. */
export function replaceText(view: EditorView, text: string, canBeUndone: boolean): void {
  const changes = diff(view.state.doc.toString(), text, { timeout: 200 }).map(({ fromA, toA, fromB, toB }) => ({
    from: fromA,
    to: toA,
    insert: text.slice(fromB, toB),
  }));
  if (changes.length) view.dispatch({ changes, annotations: Transaction.addToHistory.of(canBeUndone) });
}

/** Undo and redo wait for the change that is under way. */
export const inTurn = (command: (view: EditorView) => boolean) => (view: EditorView) =>
  isChanging.peek() || command(view);
