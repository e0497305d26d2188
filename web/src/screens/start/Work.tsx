import {
  Dices,
  Download,
  FileCode2,
  FileWarning,
  Folder,
  Image,
  Pencil,
  Layers,
  type LucideIcon,
  Percent,
  SlidersHorizontal,
} from "lucide-preact";
import { useState } from "preact/hooks";
import { FileDialog, type Managed, ownFolders } from "../../changes/FileDialog";
import { LastChange } from "../../changes/LastChange";
import { call } from "../../protocol/client";
import type { FileEntry, FileKind } from "../../protocol/generated/rulesets";
import { download, files } from "../../state/files";
import { href, screenFor } from "../../state/route";
import { useSaveLabels } from "../../state/saves";
import { Button, toastError } from "../../ui";

const FIRST_SHOWN = 9;

const KINDS: Record<FileKind, [LucideIcon, string]> = {
  game: [FileCode2, "Game"],
  expansion: [FileCode2, "Expansion"],
  module: [FileCode2, "Rules"],
  rules: [FileWarning, "Rules to mend"],
  cards: [Layers, "Card list"],
  table: [Percent, "Table"],
  house: [SlidersHorizontal, "House file"],
  save: [Dices, "Saved game"],
  picture: [Image, "Picture"],
};

function ago(seconds: number): string {
  const minutes = (Date.now() / 1000 - seconds) / 60;
  const [count, unit] =
    minutes < 60
      ? ([minutes, "minute"] as const)
      : minutes < 1440
        ? ([minutes / 60, "hour"] as const)
        : ([minutes / 1440, "day"] as const);
  return minutes < 1
    ? "just now"
    : new Intl.RelativeTimeFormat("en", { numeric: "auto" }).format(-Math.floor(count), unit);
}

async function hand({ file }: FileEntry) {
  const base64 = await call("files.download", { file });
  download(
    file,
    Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)),
  );
}

/** The folder's files and saved games, the latest first. */
export function Work() {
  const [all, setAll] = useState(false);
  const own = files.value
    .filter((each) => !each.bundled)
    .sort((one, other) => +(one.kind === "picture") - +(other.kind === "picture") || other.modified - one.modified);
  const [managed, setManaged] = useState<Managed>();
  const folders = ownFolders();
  const labels = useSaveLabels(own.slice(0, all ? undefined : FIRST_SHOWN));
  const keys = (what: Managed) => (event: KeyboardEvent) =>
    (event.key === "F2" || event.key === "Delete") && setManaged({ ...what, deleting: event.key === "Delete" });
  const dialog = managed && <FileDialog {...managed} onClose={() => setManaged(undefined)} />;
  if (!own.length)
    return (
      <>
        <LastChange />
        {dialog}
      </>
    );
  return (
    <section class="stack" aria-label="Your work">
      <div class="panel-head">
        <h2>Carry on with your work</h2>
        <span class="small muted start-drop-hint">Drop files anywhere to add them</span>
      </div>
      <LastChange />
      {folders.length > 0 && (
        <div class="row start-folders" role="group" aria-label="Folders">
          {folders.map((path) => (
            <Button
              key={path}
              compact
              icon={Folder}
              title="Rename, move or delete this folder"
              onClick={() => setManaged({ path, isFolder: true })}
              onKeyDown={keys({ path, isFolder: true })}
            >
              {path}
            </Button>
          ))}
        </div>
      )}
      <ul class="tiles start-files">
        {own.slice(0, all ? undefined : FIRST_SHOWN).map((entry) => {
          const [Icon, kind] = KINDS[entry.kind];
          return (
            <li key={entry.file} onKeyDown={keys({ path: entry.file })}>
              <a
                href={href(screenFor(entry.file), entry.kind === "picture" ? {} : { file: entry.file })}
                title={entry.file}
              >
                <Icon size={20} />
                <span class="grow">
                  <b>{labels.get(entry.file)?.name ?? entry.title}</b>{" "}
                  <span class="small muted">
                    {labels.get(entry.file)?.standing ?? kind} · {ago(entry.modified)} · {entry.file}
                  </span>
                </span>
              </a>
              <Button
                kind="quiet"
                icon={Download}
                label={`Download ${entry.file}`}
                onClick={() => void hand(entry).catch(toastError)}
              />
              <Button
                kind="quiet"
                icon={Pencil}
                label={`Rename, move or delete ${entry.file}`}
                onClick={() => setManaged({ path: entry.file })}
              />
            </li>
          );
        })}
      </ul>
      {own.length > FIRST_SHOWN && !all && (
        <div class="row">
          <Button compact onClick={() => setAll(true)}>
            Show all {own.length}
          </Button>
        </div>
      )}
      {dialog}
    </section>
  );
}
