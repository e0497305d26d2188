import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Reason } from "../../protocol/generated/engine";
import { problemsOf } from "../../protocol/transport";
import type { Problem } from "../../protocol/types";
import { baseName } from "../../state/files";
import { Dialog, Loading, Problems, words } from "../../ui";
import { Picture } from "./cards";
import { BoardContext, type Inquiry, spaced } from "./context";
import type { Witness } from "./dealer";
import { Faces } from "./faces";
import type { Board, CardView, View } from "../../protocol/generated/match";
import { factLines } from "./table";

interface Props {
  witness: Witness;
  board: Board;
  you: string | null;
  children: ComponentChildren;
}

/** Gives all that is drawn on a board its cards' faces, and a place to ask why. */
export function Frame({ witness, board: { printed, view }, you, children }: Props) {
  const [inquiry, inquire] = useState<Inquiry | null>(null);
  const faces = useMemo(() => new Faces(witness, printed), [witness.key]);
  const surroundings = useMemo(() => ({ faces, inquire, you }), [faces, you]);
  return (
    <BoardContext.Provider value={surroundings}>
      {children}
      {inquiry && <Answer {...inquiry} witness={witness} view={view} onClose={() => inquire(null)} />}
    </BoardContext.Provider>
  );
}

function Answer({
  title,
  card,
  topic,
  rows,
  witness,
  view,
  onClose,
}: Inquiry & { witness: Witness; view: View; onClose: () => void }) {
  const [{ data, problems }, setFound] = useState<{ data?: Reason[]; problems?: Problem[] }>({});
  useEffect(() => {
    if (!topic) return;
    witness.why({ seat: view.seat, question: view.question?.id, topic, rows }).then(
      (data) => setFound({ data }),
      (error) => setFound({ problems: problemsOf(error) }),
    );
  }, []);
  const busy = topic && !data && !problems;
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
