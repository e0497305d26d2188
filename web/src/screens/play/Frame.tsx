import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Reason } from "../../protocol/generated/engine";
import { useQuery } from "../../protocol/hooks";
import { baseName } from "../../state/files";
import { Dialog, Loading, Problems, words } from "../../ui";
import { Picture } from "./cards";
import { BoardContext, type Inquiry, spaced } from "./context";
import { Faces } from "./faces";
import type { Board, CardView, View } from "../../protocol/generated/match";
import { factLines } from "./table";

/** Gives all that is drawn on a board its cards' faces, and a place to ask why. A replay is at some `turn`. */
export function Frame({
  file,
  board: { printed, view },
  turn,
  children,
}: {
  file: string;
  board: Board;
  turn?: number;
  children: ComponentChildren;
}) {
  const replay = turn !== undefined;
  const [inquiry, inquire] = useState<Inquiry | null>(null);
  const board = useMemo(() => ({ faces: new Faces(file, replay, printed), inquire }), [file, replay]);
  return (
    <BoardContext.Provider value={board}>
      {children}
      {inquiry && <Answer {...inquiry} file={file} view={view} turn={turn} onClose={() => inquire(null)} />}
    </BoardContext.Provider>
  );
}

function Answer({
  title,
  card,
  topic,
  rows,
  file,
  view,
  turn,
  onClose,
}: Inquiry & { file: string; view: View; turn?: number; onClose: () => void }) {
  const asked = { file, seat: view.seat, question: view.question?.id };
  const now = useQuery("play.why", topic && turn === undefined ? { ...asked, topic, rows } : null);
  const then = useQuery("play.why_then", topic && turn !== undefined ? { file, turn, topic } : null);
  const { data, problems, busy } = turn === undefined ? now : then;
  return (
    <Dialog title={title} wide={!card} onClose={onClose}>
      {card && <Details card={card} />}
      <Problems problems={problems} />
      {busy && !card && <Loading />}
      {data?.length ? (
        <Notes notes={data} open />
      ) : (
        data && !card && <p class="muted">There is no working to show for this.</p>
      )}
    </Dialog>
  );
}

function Details({ card }: { card: CardView }) {
  return (
    <div class="play-details">
      <Picture card={card} size="whole" />
      {card.seen && (
        <div class="stack grow">
          {card.text.trim() && <b>{card.text}</b>}
          <p>{spaced(card.note) || factLines(card.fields).join(", ")}</p>
          {card.traits.map((trait, at) => (
            <p key={at}>
              <b>{words(trait)}.</b> {card.trait_descriptions[at]}
            </p>
          ))}
        </div>
      )}
    </div>
  );
}

function Notes({ notes, open }: { notes: Reason[]; open?: boolean }) {
  return (
    <ul class="play-notes">
      {notes.map((note, at) => (
        <Step key={at} note={note} open={!!open || note.kind === "formula"} />
      ))}
    </ul>
  );
}

function Step({ note, open }: { note: Reason; open: boolean }) {
  const [opened, setOpened] = useState(open);
  const text = (
    <>
      {note.text}{" "}
      {note.file && (
        <small>
          {baseName(note.file)}:{note.line}
        </small>
      )}
    </>
  );
  return (
    <li class={`play-note-${note.kind}`}>
      {note.children.length ? (
        <details open={opened} onToggle={(event) => setOpened(event.currentTarget.open)}>
          <summary>{text}</summary>
          {opened && <Notes notes={note.children} />}
        </details>
      ) : (
        <p>{text}</p>
      )}
    </li>
  );
}
