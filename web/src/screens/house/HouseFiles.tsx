import { useEffect, useState } from "preact/hooks";
import { useTask } from "../../protocol/hooks";
import { choice, choose, game } from "../../state/choice";
import { ownFiles, refreshFiles } from "../../state/files";
import { go, route } from "../../state/route";
import { Button, Dialog, Field, Problems, toast } from "../../ui";

/** The folder's house files. One that is pressed, or named in the address, becomes the choice of rules. */
export function HouseFiles() {
  const task = useTask("house.read");
  const asked = route.value.query.file;
  async function use(file: string) {
    const about = choice.peek().game;
    const read = await task.run({ game: about, file });
    if (!read || about !== choice.peek().game) return;
    choose({ expansions: read.expansions, variants: read.variants as Record<string, string> });
    toast(`now playing by \`${file}\``);
  }
  useEffect(() => {
    if (!asked) return;
    void use(asked);
    go("house", {}, { replace: true }); // or a reload would undo later changes
  }, [asked]);

  const houses = ownFiles("house");
  if (!houses.length && !task.problems) return null;
  return (
    <section class="stack" aria-label="House files">
      <div class="row">
        <b>Your house files</b>
        {houses.map(({ file, title }) => (
          <Button key={file} compact title={`Play by ${file}`} onClick={() => void use(file)}>
            {title}
          </Button>
        ))}
      </div>
      {task.problems && <p>That file can't be used with {game.value?.title}, so nothing has changed.</p>}
      <Problems problems={task.problems} />
    </section>
  );
}

export function Keeping({ onClose }: { onClose: () => void }) {
  const [name, setName] = useState("Our rules");
  const task = useTask("house.keep");
  const file = `${
    name
      .trim()
      .toLowerCase()
      .replace(/\.ya?ml$/, "")
      .replace(/[^\p{L}\p{N}-]+/gu, "_") || "house"
  }.yaml`;
  const replace = ownFiles("house").some((each) => each.file === file);
  async function keep() {
    if (!(await task.run({ choice: choice.value, file, replace }))) return;
    onClose();
    toast(`kept as \`${file}\``);
    void refreshFiles();
  }
  return (
    <Dialog title="Keep as a house file" onClose={onClose}>
      <form class="stack" onSubmit={(event) => (event.preventDefault(), void keep())}>
        <p class="muted">It holds these expansions and variants, to pick again or to send to your group.</p>
        <Field
          label="Name"
          hint={replace ? `\`${file}\` is there already, and will be replaced` : `it is written as \`${file}\``}
        >
          <input
            autofocus
            maxLength={50}
            value={name}
            onFocus={(event) => event.currentTarget.select()}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </Field>
        <Problems problems={task.problems} />
        <div class="actions">
          <Button kind={replace ? "danger" : "primary"} type="submit" busy={task.busy}>
            {replace ? "Replace it" : "Keep"}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
