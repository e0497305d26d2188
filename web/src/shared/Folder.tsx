/** Opening a real folder, and what the page says while it works in one. */
import { FolderOpen } from "lucide-preact";
import { useState } from "preact/hooks";
import { Button, counted, Notice, toastError } from "../ui";
import { present } from "./downloads";
import { current } from "./storage";
import { canOpenFolders, closeFolder, lastFolder, openFolder, realFolder } from "./working";

const open = (bring: boolean) => void openFolder(bring).catch(toastError);

export function OpenFolder() {
  const [bring, setBring] = useState(true);
  const count = present(current.value.values()).length;
  if (!canOpenFolders) return <p class="small muted">In Chrome or Edge, this page can work in a folder of yours.</p>;
  return (
    <div class="row">
      <Button icon={FolderOpen} onClick={() => open(bring)}>
        Work in a folder
      </Button>
      {count > 0 && (
        <label class="row">
          <input type="checkbox" checked={bring} onChange={() => setBring(!bring)} />
          Copy my {counted(count, "file")} there, replacing none
        </label>
      )}
    </div>
  );
}

export function InFolder({ name }: { name: string }) {
  return (
    <div class="stack">
      <p class="muted">
        Your work is saved in the folder <b>{name}</b>, and what you change there with other programs shows here.
      </p>
      <div>
        <Button onClick={() => void closeFolder()}>Go back to the browser's files</Button>
      </div>
    </div>
  );
}

/** A browser forgets its leave to use a folder when the page closes. */
export function Reopen() {
  if (!lastFolder.value || realFolder.value) return null;
  const actions = (
    <>
      <Button compact kind="primary" onClick={() => open(false)}>
        Open the folder
      </Button>
      <Button compact kind="quiet" onClick={() => (lastFolder.value = "")}>
        Stay in the browser
      </Button>
    </>
  );
  return (
    <Notice banner icon={FolderOpen} actions={actions}>
      You were working in the folder <b>{lastFolder.value}</b>.
    </Notice>
  );
}
