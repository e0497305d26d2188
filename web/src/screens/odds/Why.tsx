import { Dices } from "lucide-preact";
import { useState } from "preact/hooks";
import { useQuery } from "../../protocol/hooks";
import { tableRules } from "./desk";
import { baseName } from "../../state/files";
import { href } from "../../state/route";
import { Button, Dialog, Loading, Problems } from "../../ui";
import type { Reason } from "../../protocol/generated/engine";
import type { Query } from "../../protocol/generated/scenarios";

export const newSeed = (): number => 1 + Math.floor(Math.random() * 1e6);

/** The working, with each line's place in the rules. `open` levels are unfolded. */
export function Notes({ notes, open }: { notes: Reason[]; open: number }) {
  return (
    <ul class="odds-notes">
      {notes.map((note, at) => (
        <Line key={at} note={note} open={open} />
      ))}
    </ul>
  );
}

function Line({ note, open }: { note: Reason; open: number }) {
  const [unfolded, setUnfolded] = useState(open > 0);
  const { file, line } = note;
  return (
    <li class={`odds-note-${note.kind}`}>
      <div>
        {note.children.length ? (
          <button type="button" aria-expanded={unfolded} onClick={() => setUnfolded(!unfolded)}>
            {note.text}
          </button>
        ) : (
          <span>{note.text}</span>
        )}
        {file && line && note.kind !== "value" && note.kind !== "say" && (
          <a href={href("rules", { file, line })} title={`${baseName(file)}, line ${line}`}>
            rule
          </a>
        )}
      </div>
      {unfolded && note.children.length > 0 && <Notes notes={note.children} open={open - 1} />}
    </li>
  );
}

/** One way that it may go, step by step. */
export function Once({ query, onClose }: { query: Query; onClose: () => void }) {
  const [seed, setSeed] = useState(newSeed);
  const { data, problems, busy } = useQuery("odds.once", { choice: tableRules.value, query, seed });
  const again = (
    <Button kind="primary" icon={Dices} busy={busy} onClick={() => setSeed(newSeed())}>
      Play it again
    </Button>
  );
  return (
    <Dialog title="One way that it may go" wide onClose={onClose} actions={again}>
      <Problems problems={problems} />
      {data ? (
        <div class="stack odds-scroll" tabIndex={0}>
          <ol class="odds-story" aria-label="What happened">
            {data.messages.map((text, at) => (
              <li key={at}>{text}</li>
            ))}
          </ol>
          <h3>Step by step</h3>
          <Notes key={JSON.stringify(data.messages)} notes={data.explanation} open={1} />
        </div>
      ) : (
        busy && <Loading label="Playing" />
      )}
    </Dialog>
  );
}
