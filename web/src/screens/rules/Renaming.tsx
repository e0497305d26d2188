import { useState } from "preact/hooks";
import { isChanging } from "../../changes/changes";
import { inFiles, useChange } from "../../changes/FileDialog";
import { call } from "../../protocol/client";
import { Button, Dialog, Field } from "../../ui";
import type { RulesFile } from "./documents";

export function Renaming(props: { open: RulesFile; name: string; offset: number; onClose: () => void }) {
  const { open, name, offset, onClose } = props;
  const [typed, setTyped] = useState(name);
  const [picked] = useState(open.text.peek());
  const { refusal, run } = useChange(onClose);

  async function ask() {
    await open.save();
    // The offset means something only in the text where it was picked.
    const { text, version } = open.base.peek();
    return call("changes.rename", { file: open.file, version: text === picked ? version : null, offset, name: typed });
  }
  function submit(event: Event) {
    event.preventDefault();
    void run(ask, ({ edited }) => `\`${name}\` is now \`${typed.trim()}\` in ${inFiles(edited)}.`);
  }

  return (
    <Dialog title={`Rename ${name}`} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <Field label="New name" hint="it changes in your rules, card lists and tables" error={refusal}>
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
          <Button kind="primary" type="submit" busy={isChanging.value}>
            Rename
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
