import { FolderOpen, Save } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { call } from "../../protocol/client";
import { useTask } from "../../protocol/hooks";
import { problemsOf } from "../../protocol/transport";
import type { Problem, Spec } from "../../protocol/types";
import { choose, chooseGame, spec } from "../../state/choice";
import { files, ownFiles, refreshFiles } from "../../state/files";
import { go, route } from "../../state/route";
import { Button, Dialog, Field, Notice, Problems, toast } from "../../ui";
import { type Desk, deskFor } from "./desk";
import type { Layout } from "./protocol";

const contentOf = (layout: Layout, rules: Spec) => JSON.stringify([layout, rules]);

type Opened = { layout: Layout; spec: Spec; version: string };

/** The table's own game, expansions and variants become the chosen ones. */
function adopt(file: string, { layout, spec: { game, options }, version }: Opened): void {
  chooseGame(game);
  choose({ expansions: options.expansions, variants: Object.fromEntries(options.variants as [string, string][]) });
  deskFor(game).replace(layout, { file, version, content: contentOf(layout, spec.peek()) });
}

/** Opens `?file=`, and follows the open file when another program changes it. */
export function TableWatch({ desk }: { desk: Desk }) {
  const [problems, setProblems] = useState<Problem[]>();
  const [theirs, setTheirs] = useState<Opened>();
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
    const follow = (opened: Opened) => {
      if (desk.file !== kept || opened.version === kept.version) return;
      if (contentOf(desk.history.now.peek()!.layout, spec.peek()) !== kept.content) return setTheirs(opened);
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
      <Button compact onClick={() => (desk.kept.value = { ...kept, version: theirs.version, content: "" })}>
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

export function TableButtons({ desk, layout }: { desk: Desk; layout: Layout }) {
  const [open, setOpen] = useState<"open" | "keep">();
  const close = () => setOpen(undefined);
  const tables = ownFiles("table");
  const kept = desk.file;
  const isKept = kept?.content === contentOf(layout, spec.value) && tables.some((each) => each.file === kept.file);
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
      {open === "keep" && <Keep desk={desk} layout={layout} onClose={close} />}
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

function Keep({ desk, layout, onClose }: { desk: Desk; layout: Layout; onClose: () => void }) {
  const kept = desk.file;
  const [name, setName] = useState(kept?.file ?? "table.yaml");
  const [inTheWay, setInTheWay] = useState<string>();
  const save = useTask("odds.save");
  const file = /\.ya?ml$/i.test(name.trim()) ? name.trim() : `${name.trim()}.yaml`;

  async function submit(event: Event) {
    event.preventDefault();
    const version = inTheWay ?? (file === kept?.file ? kept.version : null);
    const rules = spec.value;
    const answer = await save.run({
      file,
      spec: rules,
      layout: { ...layout, run: layout.run.filter((each) => each.trim()) },
      version,
    });
    if (!answer) return;
    if (!answer.saved) return setInTheWay(answer.version);
    desk.replace(layout, { file: answer.file, version: answer.version, content: contentOf(layout, rules) });
    await refreshFiles();
    toast(`Kept as \`${answer.file}\``);
    onClose();
  }

  return (
    <Dialog title="Keep as a table file" onClose={onClose}>
      <form class="stack" onSubmit={(event) => void submit(event)}>
        <Field label="Name" hint="It holds the cards, the question, and your choice of house rules.">
          <input
            autofocus
            required
            value={name}
            onInput={(event) => (setName(event.currentTarget.value), setInTheWay(undefined))}
          />
        </Field>
        {inTheWay && (
          <Notice tone="warning">
            {file === kept?.file ? `Another program has changed ${file}.` : `There is a table called ${file} already.`}
          </Notice>
        )}
        <Problems problems={save.problems} />
        <div class="actions">
          <Button kind={inTheWay ? "danger" : "primary"} type="submit" busy={save.busy}>
            {inTheWay ? "Replace it" : "Keep"}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
