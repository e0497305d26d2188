import { Redo2, Undo2, X } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { Button, Notice, Prose } from "../ui";
import { isChanging, offered, onUndoKey, setUndone } from "./changes";
import "./changes.css";

/** Says what was done, and offers to take it back. */
export function LastChange({ banner }: { banner?: boolean }) {
  const change = offered.value;
  const undone = change?.isUndone.value;
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    addEventListener("keydown", onUndoKey);
    return () => removeEventListener("keydown", onUndoKey);
  }, []);
  // What had the focus may have gone with its file.
  useEffect(() => void (document.activeElement === document.body && holder.current?.focus()), [change, undone]);
  if (!change) return null;
  const actions = (
    <div class="row">
      <Button
        compact
        icon={undone ? Redo2 : Undo2}
        busy={isChanging.value}
        onClick={() => void setUndone(change, !undone)}
      >
        {undone ? "Redo" : "Undo"}
      </Button>
      <Button compact kind="quiet" icon={X} label="Dismiss" onClick={() => (offered.value = undefined)} />
    </div>
  );
  return (
    <div class="changes-last" role="group" aria-label="The last change" tabIndex={-1} ref={holder}>
      <Notice tone={undone ? "info" : "good"} banner={banner} actions={actions}>
        <Prose text={undone ? `Undone: ${change.news}` : change.news} />
      </Notice>
    </div>
  );
}
