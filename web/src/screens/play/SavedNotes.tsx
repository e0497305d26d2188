/** Notes and names in a save file, and the way back to the designer. */
import { Download, Pin } from "lucide-preact";
import { useState } from "preact/hooks";
import { callNow } from "../../protocol/client";
import type { Board } from "../../protocol/generated/match";
import { useQuery } from "../../protocol/hooks";
import { download, stem } from "../../state/files";
import { recall, remember } from "../../state/stored";
import { Button, Dialog, toast, toastError } from "../../ui";
import { NameField, NoteDialog } from "./Notes";
import { isPerson, seatsOf } from "./table";

interface Props {
  file: string;
  board: Board;
  onClose: () => void;
}

/** A note may tell of its writer's cards, so each seat sees only its own. */
export function Noting({ file, board, heard, onClose }: Props & { heard: number }) {
  const { seat } = board.view;
  const { data = [] } = useQuery("play.notes", { file });
  return (
    <NoteDialog
      about={board.lines.find((each) => each.number === heard - 1)?.text}
      earlier={data.filter((each) => each.seat === seat).map((each) => each.text)}
      draft={`${seat} ${file}`}
      onPin={(text) => callNow("play.pin", { file, seat, text, heard })}
      onClose={onClose}
    />
  );
}

/** For a replay that is at `turn`. */
export function PinnedNotes(props: { file: string; after: number | null; turn: number; onGo: (turn: number) => void }) {
  const { data = [] } = useQuery("play.notes", { file: props.file });
  if (!data.length) return null;
  const isNow = (turn: number) => turn <= props.turn && Math.max(1, turn) > (props.after ?? 0);
  return (
    <ul class="people-notes" aria-label="Notes">
      {data
        .toSorted((one, other) => one.turn - other.turn)
        .map((note, at) => (
          <li key={at} aria-current={isNow(note.turn) || undefined}>
            <button type="button" onClick={() => props.onGo(Math.max(1, note.turn))}>
              <Pin size={13} />{" "}
              <b>
                <bdi>{note.by || (note.seat ? `Seat ${note.seat}` : "An onlooker")}</bdi>:
              </b>{" "}
              <bdi>{note.text}</bdi>
            </button>
          </li>
        ))}
    </ul>
  );
}

export async function downloadSave(file: string, name = file): Promise<void> {
  const base64 = await callNow("files.download", { file });
  download(
    name,
    Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)),
  );
}

/** From a shared file, which has no way to reach its sender. */
export function SendBack({ file, board, onClose }: Props) {
  const people = seatsOf(board.view).filter(isPerson);
  const [names, setNames] = useState(people.map((_, at) => (at ? "" : (recall<string>("play.name") ?? ""))));

  async function send(event: Event) {
    event.preventDefault();
    const given = people.flatMap((seat, at) => (names[at]!.trim() ? [[seat.name, names[at]!] as const] : []));
    remember("play.name", names[0]);
    await callNow("play.sign", { file, names: Object.fromEntries(given) });
    // Several friends' files may land in one folder.
    const from = given.flatMap(([, name]) => name.match(/[\p{L}\p{M}\p{N}]+/u) ?? []).slice(0, 2);
    const name = `${[stem(file), ...from].join("-")}.jsonl`;
    await downloadSave(file, name);
    toast(`Downloaded ${name}. Now send it to the designer.`);
    onClose();
  }

  return (
    <Dialog title="Send this game back" onClose={onClose}>
      <form class="stack" onSubmit={(event) => void send(event).catch(toastError)}>
        <p>
          You get one file, with the rules, every move and your notes. Send it to whoever sent you this page, by mail or
          chat. Nothing is sent by itself.
        </p>
        {people.map((seat, at) => (
          <NameField
            key={seat.name}
            label={people.length > 1 ? `Who played ${seat.title}?` : undefined}
            hint={at ? undefined : "You can leave it empty."}
            name={names[at]!}
            onChange={(name) => setNames(names.with(at, name))}
          />
        ))}
        <Button kind="primary" type="submit" icon={Download}>
          Download the game
        </Button>
      </form>
    </Dialog>
  );
}
