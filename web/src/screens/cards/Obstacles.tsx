import { download } from "../../state/files";
import { Button, capitalised, Notice, Prose } from "../../ui";
import { writeCells } from "./clipboard";
import type { Sheet } from "./sheet";

/** Why the edits are not in the file, and the ways on. */
export function Obstacles({ sheet }: { sheet: Sheet }) {
  const obstacle = sheet.obstacle.value;
  const { file } = sheet.name;
  if (!obstacle) return null;
  const button = (text: string, onClick: () => void) => (
    <Button key={text} compact onClick={onClick}>
      {text}
    </Button>
  );
  if ("theirs" in obstacle) {
    const actions = [
      button("Keep mine", () => sheet.writeOver(obstacle.theirs)),
      button("Take theirs", () => sheet.take(obstacle.theirs)),
    ];
    return (
      <Notice tone="warning" banner actions={actions}>
        <b>Another program changed {file}</b> while you were editing it. If you take theirs, Undo brings yours back.
      </Notice>
    );
  }
  if ("losses" in obstacle) {
    const actions = [
      button("Save anyway", () => sheet.accept(obstacle.losses)),
      button("Drop my edits", () => sheet.dropEdits()),
    ];
    return (
      <Notice tone="warning" banner actions={actions}>
        <b>Not saved yet, as {file} would lose something.</b> <Prose text={obstacle.losses.join(" ")} />
      </Notice>
    );
  }
  const { code, message, help } = obstacle.problems[0]!;
  if (code === "missing-file" && !sheet.isOpen.value && !sheet.name.sheet) {
    return (
      <Notice tone="warning" banner actions={[button("Start this list", () => void sheet.create())]}>
        <b>Your rules name {file}, which isn't there yet.</b> <Prose text={capitalised(help ?? "")} />
      </Notice>
    );
  }
  const { headings, rows } = sheet.grid.value;
  const actions = [
    button("Try again", () => void sheet.sync()),
    rows.length > 0 &&
      button("Download a copy", () => download(file.replace(/\.\w+$/, " copy.tsv"), writeCells([headings, ...rows]))),
    sheet.unsaved.value && button("Drop my edits", () => sheet.dropEdits()),
  ];
  return (
    <Notice tone="error" banner actions={actions}>
      <b>{sheet.unsaved.value ? "Not saved yet." : `${file} can't be read.`}</b>{" "}
      <Prose text={capitalised([message, help].filter(Boolean).join(": "))} />
    </Notice>
  );
}
