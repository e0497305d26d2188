/** Where the receiver's work is, and how it comes out as ordinary files. */
import { zipSync } from "fflate";
import { Download, HardDrive } from "lucide-preact";
import { useState } from "preact/hooks";
import { saveEverything } from "../protocol/client";
import type { Refused } from "../protocol/transport";
import { download } from "../state/files";
import { storageFailed } from "../state/stored";
import { Badge, Button, counted, Dialog, Notice, Problems } from "../ui";
import type { Bytes } from "./messages";
import { about } from "./parts";
import { current, sent, type Trouble, trouble } from "./storage";

const TROUBLES: Record<Trouble, string> = {
  blocked:
    "This browser's storage is blocked, so your work lasts only while this page is open. Download it before you leave.",
  full: "This browser's storage is full, so your latest work lasts only while this page is open. Download it before you leave.",
  newer:
    "A newer shared file has changed how this browser keeps work. Your earlier work is untouched, but can't be opened here, and new work lasts only while this page is open.",
  damaged: "Some of the work that this browser kept is damaged, and can't be opened. The rest is here.",
};

const present = (): [string, Bytes][] =>
  [...current.value.values()]
    .flatMap(({ name, content }): [string, Bytes][] => (content ? [[name, content]] : []))
    .sort(([one], [other]) => one.localeCompare(other));

function downloadAll(name: string, files: [string, Bytes][]): void {
  const [first] = files;
  if (first && files.length === 1) download(...first);
  else download(`${name}.zip`, zipSync(Object.fromEntries(files)));
}

function MyWork({ compact }: { compact?: boolean }) {
  const save = () => saveEverything().then(() => downloadAll(`${about.name}-my-work`, present()));
  return (
    <Button icon={Download} compact={compact} disabled={!present().length} onClick={() => void save()}>
      Download my work
    </Button>
  );
}

function standing(name: string, content: Bytes): string | undefined {
  const first = sent.get(name);
  if (!first) return "yours";
  return first.length === content.length && first.every((byte, at) => byte === content[at]) ? undefined : "changed";
}

export function Files() {
  const files = present();
  return (
    <div class="stack">
      <p class="muted">
        Your edits and games are kept in this browser, not in the file. Clearing the browser's data removes them, so
        download whatever you want to keep.
      </p>
      {files.length > 0 && (
        <ul class="shared-files" aria-label={counted(files.length, "file")}>
          {files.map(([name, content]) => {
            const mark = standing(name, content);
            return (
              <li key={name}>
                <span class="grow">{name}</span>
                {mark && <Badge tone="info">{mark}</Badge>}
                <Button
                  kind="quiet"
                  compact
                  icon={Download}
                  label={`Download ${name}`}
                  onClick={() => download(name, content)}
                />
              </li>
            );
          })}
        </ul>
      )}
      <div class="row">
        {sent.size > 0 && (
          <Button icon={Download} onClick={() => downloadAll(about.name, [...sent])}>
            Download the rules as sent
          </Button>
        )}
        <MyWork />
      </div>
    </div>
  );
}

export function Place() {
  const [open, setOpen] = useState(false);
  const label = trouble.value && trouble.value !== "damaged" ? "Not kept" : "Kept in this browser";
  return (
    <>
      <Button kind="quiet" compact class="shared-place" icon={HardDrive} label={label} onClick={() => setOpen(true)}>
        <span>{label}</span>
      </Button>
      {open && (
        <Dialog title="Your files" onClose={() => setOpen(false)}>
          <Files />
        </Dialog>
      )}
    </>
  );
}

export function Banners({ failure }: { failure?: Refused }) {
  const found = trouble.value ?? (storageFailed.value ? "settings" : undefined);
  return (
    <>
      {failure && (
        <div class="shared-failure" role="alert">
          <Problems problems={failure.problems} />
        </div>
      )}
      {found && (
        <Notice tone="warning" banner actions={<MyWork compact />}>
          {found === "settings"
            ? "This browser's storage is full or blocked, so whatever is not yet in a file won't survive a reload."
            : TROUBLES[found]}
        </Notice>
      )}
    </>
  );
}
