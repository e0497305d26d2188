import { FolderOpen, Save } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { call } from "../../protocol/client";
import { problemsOf } from "../../protocol/transport";
import type { Problem } from "../../protocol/types";
import { chooseGame } from "../../state/choice";
import { files, ownFiles, refreshFiles } from "../../state/files";
import { go, route } from "../../state/route";
import { Button, Dialog, Field, Notice, Problems, toast } from "../../ui";
import { type Desk, deskFor, tableRules } from "./desk";
import type { OpenTable, Situation } from "../../protocol/generated/scenarios";

/** Its game becomes the chosen one. Its expansions and variants stay its own, and those that are chosen stay. */
function adopt(file: string, { situation, choice: { game, expansions, variants }, version }: OpenTable): void {
  chooseGame(game);
  const own = { expansions, variants: variants as Record<string, string> };
  deskFor(game).keep({ situation, own, from: file }, version);
}

/** Opens `?file=`, and follows the open file when another program changes it. */
export function TableWatch({ desk }: { desk: Desk }) {
  const [problems, setProblems] = useState<Problem[]>();
  const [theirs, setTheirs] = useState<OpenTable>();
  const wanted = route.value.query.file;
  const kept = desk.file;
  const stamp = files.value.find((each) => each.file === kept?.file)?.stamp;

  useEffect(() => {
    if (!wanted) return;
    setProblems(undefined);
    void call("odds.read", { file: wanted })
      .then((opened) => adopt(wanted, opened))
      .catch((error) => setProblems(problemsOf(error)))
      // A reload then keeps the changes, and doesn't open the file again.
      .finally(() => route.peek().screen === "odds" && go("odds", {}, { replace: true }));
  }, [wanted]);

  useEffect(() => {
    setTheirs(undefined);
    if (!kept || !stamp) return;
    const follow = (opened: OpenTable) => {
      if (desk.file !== kept || opened.version === kept.version) return;
      if (!desk.isAsKept) return setTheirs(opened);
      adopt(kept.file, opened);
      toast(`\`${kept.file}\` has changed, and was read again`, "info");
    };
    call("odds.read", { file: kept.file }).then(follow, () => undefined); // saving asks before it writes over a broken one
  }, [stamp, kept]);

  if (problems) {
    return (
      <div class="stack">
        <Notice
          tone="error"
          actions={
            <Button compact onClick={() => setProblems(undefined)}>
              Dismiss
            </Button>
          }
        >
          That table can't be opened.
        </Notice>
        <Problems problems={problems} />
      </div>
    );
  }
  if (!theirs || !kept) return null;
  const actions = (
    <>
      <Button compact onClick={() => (desk.kept.value = { ...kept, version: theirs.version, held: undefined })}>
        Keep mine
      </Button>
      <Button compact onClick={() => adopt(kept.file, theirs)}>
        Take theirs
      </Button>
    </>
  );
  return (
    <Notice tone="warning" actions={actions}>
      <b>Another program changed {kept.file}</b>, and you have changed it here too.
    </Notice>
  );
}

export function TableButtons({ desk, situation }: { desk: Desk; situation: Situation }) {
  const [open, setOpen] = useState<"open" | "keep">();
  const close = () => setOpen(undefined);
  const tables = ownFiles("table");
  const kept = desk.file;
  const isKept = desk.isAsKept && tables.some((each) => each.file === kept?.file);
  return (
    <>
      {tables.length > 0 && (
        <Button icon={FolderOpen} onClick={() => setOpen("open")}>
          Open
        </Button>
      )}
      <Button icon={Save} class="odds-keep" onClick={() => setOpen("keep")}>
        {kept ? `${kept.file}${isKept ? "" : " (changed)"}` : "Keep"}
      </Button>
      {open === "keep" && <Keep desk={desk} situation={situation} onClose={close} />}
      {open === "open" && (
        <Dialog title="Open a table" onClose={close}>
          <div class="odds-box">
            {tables.map(({ file }) => (
              <button key={file} type="button" onClick={() => (go("odds", { file }, { replace: true }), close())}>
                {file}
              </button>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}

function Keep({ desk, situation, onClose }: { desk: Desk; situation: Situation; onClose: () => void }) {
  const kept = desk.file;
  const [name, setName] = useState(kept?.file ?? "table.yaml");
  const [inTheWay, setInTheWay] = useState(false);
  const [problems, setProblems] = useState<Problem[]>();
  const [busy, setBusy] = useState(false);
  const file = /\.ya?ml$/i.test(name.trim()) ? name.trim() : `${name.trim()}.yaml`;

  async function submit(event: Event) {
    event.preventDefault();
    const version = file === kept?.file ? kept.version : null;
    const { game, ...own } = tableRules.value;
    setBusy(true);
    try {
      const saved = await call("odds.save", { file, choice: { game, ...own }, situation, version, replace: inTheWay });
      desk.keep({ situation, own, from: saved.file }, saved.version);
      await refreshFiles();
      toast(`Kept as \`${saved.file}\``);
      onClose();
    } catch (error) {
      const found = problemsOf(error);
      const isTaken = found[0]?.code === "would-overwrite" || found[0]?.code === "changed-outside";
      setInTheWay(isTaken);
      setProblems(isTaken ? undefined : found);
      setBusy(false);
    }
  }

  return (
    <Dialog title="Keep as a table file" onClose={onClose}>
      <form class="stack" onSubmit={(event) => void submit(event)}>
        <Field label="Name" hint="It holds the cards, the question, and your choice of house rules.">
          <input
            autofocus
            required
            value={name}
            onInput={(event) => (setName(event.currentTarget.value), setInTheWay(false))}
          />
        </Field>
        {inTheWay && (
          <Notice tone="warning">
            {file === kept?.file ? `Another program has changed ${file}.` : `There is a table called ${file} already.`}
          </Notice>
        )}
        <Problems problems={problems} />
        <div class="actions">
          <Button kind={inTheWay ? "danger" : "primary"} type="submit" busy={busy}>
            {inTheWay ? "Replace it" : "Keep"}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
