import { Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { FileDialog } from "../../changes/FileDialog";
import { LastChange } from "../../changes/LastChange";
import { ownFiles, stem } from "../../state/files";
import { href } from "../../state/route";
import { useSaveLabels } from "../../state/saves";
import { Button, counted, Panel } from "../../ui";

const FIRST_LISTED = 12;

/** The folder's saved games, the latest first. */
export function Saves() {
  const [all, setAll] = useState(false);
  const saves = ownFiles("save").sort((one, other) => other.modified - one.modified);
  const listed = saves.slice(0, all ? undefined : FIRST_LISTED);
  const labels = useSaveLabels(listed);
  const [doomed, setDoomed] = useState<string>();
  const dialog = doomed && <FileDialog path={doomed} deleting onClose={() => setDoomed(undefined)} />;
  return (
    <Panel title="Saved games">
      <LastChange />
      {dialog}
      {!saves.length && <p class="muted">None yet.</p>}
      <ul class="play-saves">
        {listed.map((save) => (
          <li key={save.file}>
            <span class="grow">
              <a href={href("play", { file: save.file })} title={save.file}>
                {labels.get(save.file)?.name ?? stem(save.file)}
              </a>
              <span class="muted small">
                {labels.get(save.file)?.standing} ·{" "}
                {new Date(save.modified * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
              </span>
            </span>
            <a
              class="button compact"
              href={href("play", { file: save.file, replay: 1 })}
              aria-label={`Replay ${stem(save.file)}`}
            >
              Replay
            </a>
            <Button
              kind="quiet"
              compact
              icon={Trash2}
              label={`Delete ${stem(save.file)}`}
              onClick={() => setDoomed(save.file)}
            />
          </li>
        ))}
      </ul>
      {saves.length > listed.length && (
        <Button onClick={() => setAll(true)}>Show all {counted(saves.length, "game")}</Button>
      )}
    </Panel>
  );
}
