/** Offers back what was done in another version of this shared file. That work itself is never changed. */
import { computed } from "@preact/signals";
import { Download, History } from "lucide-preact";
import { addFiles } from "../shell/Dropping";
import { stored } from "../state/stored";
import { Button, counted, Notice } from "../ui";
import { carried } from "./carrying";
import { downloadAll, present } from "./downloads";
import { takeFrom } from "./shelves";
import { current, type OtherWork, otherWork, sealOtherWork } from "./storage";

/** The time of the latest work that has been offered and answered. */
const answered = stored("other-work", 0);

const toCarry = ({ files }: OtherWork) =>
  files.flatMap((edited) => {
    const found = carried(edited, current.value.get(edited.name)?.content);
    return found ? [{ name: edited.name, file: new Blob([found.content]), replace: found.replace }] : [];
  });

async function bring(work: OtherWork): Promise<void> {
  answered.value = Math.max(answered.peek(), work.modified);
  takeFrom(work.shelf);
  await sealOtherWork(work);
  await addFiles(toCarry(work));
}

const described = ({ name, files, modified }: OtherWork) =>
  `${counted(present(files).length, "file")} in “${name}”, on ${new Date(modified).toLocaleDateString()}`;

const offered = computed(() => otherWork.value.find((each) => each.modified > answered.value && toCarry(each).length));

export function Offer() {
  const work = offered.value;
  if (!work) return null;
  const actions = (
    <>
      <Button kind="primary" compact onClick={() => void bring(work)}>
        Bring it back
      </Button>
      <Button kind="quiet" compact onClick={() => (answered.value = work.modified)}>
        Not now
      </Button>
    </>
  );
  return (
    <Notice icon={History} banner actions={actions}>
      You worked on another version of this: {described(work)}.
    </Notice>
  );
}

export function OtherVersions() {
  const all = otherWork.value.filter((each) => present(each.files).length);
  if (!all.length) return null;
  return (
    <ul class="shared-files" aria-label="Your work on other versions">
      {all.map((work, at) => (
        <li key={at}>
          <span class="grow">{described(work)}</span>
          <Button compact icon={History} disabled={!toCarry(work).length} onClick={() => void bring(work)}>
            Bring back
          </Button>
          <Button
            kind="quiet"
            compact
            icon={Download}
            label={`Download the work in ${work.name}`}
            onClick={() => downloadAll(`${work.name}-my-work`, present(work.files))}
          />
        </li>
      ))}
    </ul>
  );
}
