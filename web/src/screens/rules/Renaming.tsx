import { useState } from "preact/hooks";
import { useTask } from "../../protocol/hooks";
import { baseName, refreshFiles } from "../../state/files";
import { Button, Dialog, Field, toast } from "../../ui";
import type { RulesFile } from "./documents";

export function Renaming({
  open,
  name,
  offset,
  onClose,
}: {
  open: RulesFile;
  name: string;
  offset: number;
  onClose: () => void;
}) {
  const [typed, setTyped] = useState(name);
  const [picked] = useState(open.text.peek());
  const task = useTask("rules.rename");

  async function rename() {
    await open.save();
    // The offset means something only in the text where it was picked.
    const { text, version } = open.base.peek();
    const done = await task.run({ file: open.file, version: (text === picked && version) || "", offset, name: typed });
    if (!done) return;
    await open.sync();
    void refreshFiles();
    onClose();
    if (done.files.length) toast(`renamed in ${new Intl.ListFormat("en-GB").format(done.files.map(baseName))}`);
  }

  return (
    <Dialog title={`Rename ${name}`} onClose={onClose}>
      <form class="stack" onSubmit={(event) => (event.preventDefault(), void rename())}>
        <Field
          label="New name"
          hint="it changes in your rules, card lists and tables"
          error={task.problems?.[0]?.message}
        >
          <input
            autofocus
            autocapitalize="off"
            spellcheck={false}
            value={typed}
            onFocus={(event) => event.currentTarget.select()}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </Field>
        <div class="actions">
          <Button kind="primary" type="submit" busy={task.busy}>
            Rename
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
