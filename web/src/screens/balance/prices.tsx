/** Writing a suggested price into the card list, and taking it back. */
import { signal } from "@preact/signals";
import { call } from "../../protocol/client";
import { choice } from "../../state/choice";
import { baseName } from "../../state/files";
import { stored } from "../../state/stored";
import { Button, Dialog, Prose, toast, toastError } from "../../ui";
import { runs } from "./runs";

export interface Repricing {
  card: string;
  field: string;
  value: string;
}

/** Since the last run, each with what its cell held before. */
export const repriced = stored<(Repricing & { before: string })[]>("balance.repriced", []);
export const saving = signal(false);
const doubt = signal<{ losses: string[]; file: string; answer: (goOn: boolean) => void }>();

async function write(change: Repricing, accept_losses = false): Promise<{ file: string; before: string } | undefined> {
  const { card, field, value } = change;
  const done = await call("cards.set_field", { choice: choice.peek(), card, field, value, accept_losses });
  if (done.saved) return done;
  const goOn = await new Promise<boolean>((answer) => (doubt.value = { ...done, answer }));
  doubt.value = undefined;
  return goOn ? write(change, true) : undefined;
}

async function whileSaving(work: () => Promise<void>): Promise<void> {
  saving.value = true;
  await runs.worth.acting(work).catch(toastError);
  saving.value = false;
}

export const reprice = (changes: Repricing[]) =>
  whileSaving(async () => {
    for (const change of changes) {
      const done = await write(change);
      if (!done) return;
      repriced.value = [...repriced.peek(), { ...change, before: done.before }];
      toast(`Saved in ${baseName(done.file)}.`);
    }
  });

export const undo = (change: Repricing & { before: string }) =>
  whileSaving(async () => {
    if (await write({ ...change, value: change.before }))
      repriced.value = repriced.peek().filter((each) => each !== change);
  });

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
