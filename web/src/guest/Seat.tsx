import { Link2Off, MonitorSmartphone, Unplug, Users } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { connection } from "../protocol/client";
import { NoteButton, NoteDialog } from "../screens/play/Notes";
import { Playing } from "../screens/play/Playing";
import { storageFailed } from "../state/stored";
import { Button, Empty, Loading, Notice, Toasts } from "../ui";
import { Company } from "./Company";
import { ask, barred, board, dealer, move, notes, play } from "./table";

export function Seat() {
  return (
    <div class="guest">
      {!barred.value && <Banners />}
      <main>{barred.value ? <Barred /> : <Table />}</main>
      <Toasts />
    </div>
  );
}

function Banners() {
  const kept = move.value && "Your move is kept here, and goes in by itself.";
  if (connection.value === "lost")
    return (
      <Notice tone="warning" icon={Unplug} banner>
        <b>The host can't be reached.</b> {kept ?? "This page carries on when it is back."}
      </Notice>
    );
  if (!storageFailed.value) return null;
  return (
    <Notice tone="warning" banner>
      This browser's storage is full or blocked, so a half-made move won't survive a reload.
    </Notice>
  );
}

function Barred() {
  if (barred.value === "link")
    return (
      <Empty icon={Link2Off} title="This link no longer works">
        The host has replaced it, or has given the seat to a bot. Ask for a new one.
      </Empty>
    );
  if (barred.value === "full")
    return (
      <Empty icon={Users} title="There is no room to watch">
        This page comes in when somebody leaves.
      </Empty>
    );
  const again = <Button onClick={() => location.reload()}>Play here</Button>;
  return <Empty icon={MonitorSmartphone} title="This seat is open in too many places" actions={again} />;
}

function Table() {
  const shown = board.value;
  const [heard, setHeard] = useState<number>();
  useEffect(() => {
    if (shown) document.title = (shown.view.question ? "Your move · " : "") + shown.title;
  }, [shown]);
  if (!shown) return <Loading label="Taking your seat" />;
  const last = (shown.lines.at(-1)?.number ?? -1) + 1;
  return (
    <>
      <Playing
        board={shown}
        dealer={dealer}
        busy={!!move.value}
        onAnswer={(made) => void (move.value || play(made))}
        tools={(now) => <NoteButton onClick={() => setHeard(now)} />}
        notices={<Company view={shown.view} />}
        ending={<Button onClick={() => setHeard(last)}>Tell the designer how it felt</Button>}
      />
      {heard !== undefined && (
        <NoteDialog
          about={shown.lines.find((each) => each.number === heard - 1)?.text}
          earlier={notes.value}
          draft="guest"
          asksName={!shown.view.seat}
          onPin={(text, by) => ask("guest.note", { text, heard, by })}
          onClose={() => setHeard(undefined)}
        />
      )}
    </>
  );
}
