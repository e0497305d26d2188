/** Taking an answer's advice: writing a number into a card list, and taking it back. */
import { signal } from "@preact/signals";
import { type LucideIcon, Undo2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { callNow, saveEverything, savers } from "../../protocol/client";
import type { FieldChange } from "../../protocol/generated/cards";
import { choice } from "../../state/choice";
import { baseName, refreshFiles } from "../../state/files";
import { Button, Dialog, Prose, toast, toastError } from "../../ui";
import type { CellEdit, Question } from "./kept";
import type { Showing } from "./showing";

export type Advised = Pick<CellEdit, "key" | "to">;

export const saving = signal(false);
const doubt = signal<{ losses: string[]; file: string; answer: (goOn: boolean) => void }>();

let underWay: Promise<unknown> = Promise.resolve();
savers.add(async () => void (await underWay));

/** Every other call waits for the work, so it must use `callNow`. */
function whileSaving(work: () => Promise<unknown>): void {
  if (saving.peek()) return;
  saving.value = true;
  underWay = saveEverything()
    .then(work)
    .catch(toastError)
    .then(refreshFiles)
    .then(() => (saving.value = false));
}

async function written(write: (accept_losses: boolean) => Promise<FieldChange>): Promise<FieldChange | undefined> {
  const done = await write(false);
  if (done.saved) return done;
  const goOn = await new Promise<boolean>((answer) => (doubt.value = { ...done, answer }));
  doubt.value = undefined;
  return goOn ? write(true) : undefined;
}

async function noteFollowed<Q extends Question>({ run, answer }: Showing<Q>) {
  const version = await callNow("balance.version", { choice: choice.peek(), others: [] });
  run.amend(answer.at, ({ followed }) => ({ followed: [...followed, version.id] }));
  return version;
}

/** For a change that follows from the answer, and so doesn't outdate it. */
export const follow = <Q extends Question>(showing: Showing<Q>, change: () => void): void =>
  whileSaving(() => (change(), noteFollowed(showing)));

export const apply = <Q extends Question>(showing: Showing<Q>, changes: Advised[]): void =>
  whileSaving(async () => {
    for (const change of changes) {
      const asked = { choice: choice.peek(), key: change.key, value: change.to };
      const done = await written((accept_losses) => callNow("cards.set_number", { ...asked, accept_losses }));
      if (!done) return;
      const { card, field, before } = done;
      const edit = { ...change, card, field, before, digest: (await noteFollowed(showing)).parts[card]! };
      // Pressed twice, the first press knows what to put back.
      showing.run.amend(showing.answer.at, ({ edits }) =>
        edits.some((each) => each.digest === edit.digest) ? {} : { edits: [...edits, edit] },
      );
      toast(`Saved in ${baseName(done.file)}.`);
    }
  });

const undo = <Q extends Question>(showing: Showing<Q>, { card, field, before }: CellEdit): void =>
  whileSaving(async () => {
    const asked = { choice: choice.peek(), card, field, value: before };
    const done = await written((accept_losses) => callNow("cards.set_field", { ...asked, accept_losses }));
    if (done && showing.holds) await noteFollowed(showing);
  });

/** Those whose cards are still as the edits left them. */
export const standingEdits = <Q extends Question>({ answer, now }: Showing<Q>): CellEdit[] =>
  answer.game === choice.value.game ? answer.edits.filter((each) => now?.parts[each.card] === each.digest) : [];

/** One button, which makes the change and then undoes it, so that it keeps the focus. */
export function EditButton<Q extends Question>(props: {
  showing: Showing<Q>;
  card: string;
  change?: Advised;
  icon: LucideIcon;
  primary?: boolean;
  children: ComponentChildren;
}) {
  const { showing, change } = props;
  const made = standingEdits(showing).find((each) => each.card === props.card);
  const isThis = made && made.key === change?.key && made.to === change.to;
  if (!change || (made ? !isThis : !showing.holds)) return null;
  return (
    <Button
      compact
      kind={made || !props.primary ? "plain" : "primary"}
      icon={made ? Undo2 : props.icon}
      aria-disabled={saving.value}
      onClick={() => (made ? undo(showing, made) : apply(showing, [change]))}
    >
      {made ? "Undo" : props.children}
    </Button>
  );
}

export function Losses() {
  if (!doubt.value) return null;
  const { losses, file, answer } = doubt.value;
  return (
    <Dialog
      title={`Saving ${baseName(file)} would lose something`}
      onClose={() => answer(false)}
      actions={
        <>
          <Button onClick={() => answer(false)}>Leave it as it is</Button>
          <Button kind="danger" onClick={() => answer(true)}>
            Save anyway
          </Button>
        </>
      }
    >
      <ul>
        {losses.map((loss) => (
          <li key={loss}>
            <Prose text={loss} />
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
