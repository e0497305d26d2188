import { Trash2 } from "lucide-preact";
import { useState } from "preact/hooks";
import { call } from "../protocol/client";
import type { MadeChange } from "../protocol/generated/changes";
import { useQuery } from "../protocol/hooks";
import { problemsOf } from "../protocol/transport";
import { choice } from "../state/choice";
import { files } from "../state/files";
import { href, screenFor } from "../state/route";
import { Button, counted, Dialog, Field, Loading, Notice, Problems, Prose } from "../ui";
import { isChanging, make } from "./changes";
import { foldersOf, joinPath, splitPath } from "./following";

const MOST_LISTED = 12;

export interface Managed {
  path: string;
  isFolder?: boolean;
  deleting?: boolean;
}

export const ownFolders = (): string[] => foldersOf(files.value.flatMap((each) => (each.bundled ? [] : [each.file])));

/** Makes the change and closes, or gives the reason why not. */
export function useChange(onClose: () => void) {
  const [refusal, setRefusal] = useState<string>();
  async function run(ask: () => Promise<MadeChange>, news: (made: MadeChange) => string) {
    if (isChanging.peek()) return;
    setRefusal(undefined);
    await make(ask(), news).then(onClose, (error: unknown) => {
      const [first] = problemsOf(error);
      setRefusal([first?.message, first?.help].filter(Boolean).join(": "));
    });
  }
  return { refusal, run };
}

export const inFiles = (edited: string[]): string =>
  edited.length > 4
    ? counted(edited.length, "file")
    : new Intl.ListFormat("en-GB").format(edited.map((each) => `\`${each}\``));

/** Renames, moves or deletes a file or a folder. */
export function FileDialog({ path, isFolder, deleting, onClose }: Managed & { onClose: () => void }) {
  const now = splitPath(path, isFolder);
  const [name, setName] = useState(now.name);
  const [folder, setFolder] = useState(now.folder);
  const [isDeleting, setDeleting] = useState(deleting);
  const { refusal, run } = useChange(onClose);
  if (isDeleting) return <Deleting path={path} isFolder={isFolder} onClose={onClose} />;

  const to = joinPath(folder, name, now.suffix);
  const then = splitPath(to, isFolder);
  const verb = then.folder === now.folder ? "Rename" : then.name === now.name ? "Move" : "Rename and move";
  const news = ({ edited }: MadeChange) => {
    const others = edited.filter((each) => each !== to);
    return `\`${path}\` is now \`${to}\`.${others.length ? ` References followed in ${inFiles(others)}.` : ""}`;
  };
  function submit(event: Event) {
    event.preventDefault();
    void run(() => call("changes.move", { name: path, to, choice: choice.value }), news);
  }
  return (
    <Dialog title={isFolder ? `The folder ${path}` : path} onClose={onClose}>
      <form class="stack changes-form" onSubmit={submit}>
        <Field label="Name" hint="Rules, tables and house files that name it will follow.">
          <span class="row">
            <input
              class="grow"
              aria-label="Name"
              autofocus
              required
              autocapitalize="off"
              spellcheck={false}
              value={name}
              onFocus={(event) => event.currentTarget.select()}
              onInput={(event) => setName(event.currentTarget.value)}
            />
            {now.suffix && <span class="muted">{now.suffix}</span>}
          </span>
        </Field>
        <Field label="In the folder" hint="Choose one, or type a new one. Leave it empty for the top.">
          <input
            list="changes-folders"
            autocapitalize="off"
            autocomplete="off"
            spellcheck={false}
            value={folder}
            onInput={(event) => setFolder(event.currentTarget.value)}
          />
        </Field>
        <datalist id="changes-folders">
          {ownFolders().map((each) => !`${each}/`.startsWith(`${path}/`) && <option key={each} value={each} />)}
        </datalist>
        <Refusal text={refusal} />
        <div class="actions">
          <Button kind="quiet" class="changes-delete" icon={Trash2} onClick={() => setDeleting(true)}>
            Delete…
          </Button>
          <Button kind="primary" type="submit" busy={isChanging.value} disabled={to === path || !name.trim()}>
            {verb}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

function Refusal({ text }: { text?: string }) {
  return text ? (
    <Notice tone="error">
      <Prose text={text[0]!.toUpperCase() + text.slice(1)} />
    </Notice>
  ) : null;
}

function Deleting({ path, isFolder, onClose }: Managed & { onClose: () => void }) {
  const { data, problems } = useQuery("changes.deletion", isChanging.value ? null : { name: path });
  const { refusal, run } = useChange(onClose);
  const actions = (
    <>
      <Button autofocus onClick={onClose}>
        Keep it
      </Button>
      <Button
        kind="danger"
        icon={Trash2}
        busy={isChanging.value}
        disabled={!data}
        onClick={() =>
          void run(
            () => call("changes.delete", { name: path }),
            () => `\`${path}\` is deleted.`,
          )
        }
      >
        Delete
      </Button>
    </>
  );
  return (
    <Dialog title={`Delete ${path}?`} onClose={onClose} actions={actions}>
      <div class="stack changes-form">
        <Problems problems={problems} />
        {!data && !problems && <Loading label={isChanging.value ? "Deleting" : "Looking for what uses it"} />}
        {data && isFolder && (
          <p>
            It holds{" "}
            {data.files
              .slice(0, MOST_LISTED)
              .map((each) => each.slice(path.length + 1))
              .join(", ")}
            {data.files.length > MOST_LISTED && ` and ${counted(data.files.length - MOST_LISTED, "other file")}`}.
          </p>
        )}
        {data && !data.referrers.length && <p>No other file names it.</p>}
        {!!data?.referrers.length && (
          <Notice tone="warning">
            These lines name it, and will be mistakes until you mend them:
            <ul aria-label="What refers to it">
              {data.referrers.map(({ file, line }) => (
                <li key={`${file}:${line}`}>
                  <a href={href(screenFor(file), { file, line })} onClick={onClose}>
                    {file}, line {line}
                  </a>
                </li>
              ))}
            </ul>
          </Notice>
        )}
        {data && <p class="small muted">You can undo this until you reload or close the workshop.</p>}
        <Refusal text={refusal} />
      </div>
    </Dialog>
  );
}
