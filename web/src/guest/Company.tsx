import { Hourglass, Pencil, Unplug } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Chair } from "../protocol/generated/hosting";
import type { View } from "../protocol/generated/match";
import { NameField } from "../screens/play/Notes";
import { Crest } from "../screens/play/Standing";
import { Button, Dialog, toastError } from "../ui";
import { ask, chairs } from "./table";

/** The people at the table: who is waited for, and who has dropped off. */
export function Company({ view }: { view: View }) {
  const [isNaming, setNaming] = useState(false);
  const shown = chairs.value.filter((each) => each.player === "human");
  const own = shown.find((each) => each.seat === view.seat);
  return (
    <>
      <ul class="guest-company" aria-label="People">
        {shown.map((chair) => (
          <li key={chair.seat} class={chair.is_awaited ? "awaited" : undefined}>
            <Crest seat={view.seats[chair.seat]!} />
            {chair === own ? (
              <button type="button" title="Change your name" onClick={() => setNaming(true)}>
                <bdi>{chair.name || "Add your name"}</bdi> <Pencil size={12} />
              </button>
            ) : (
              <bdi>{chair.name || chair.title}</bdi>
            )}
            {chair.is_awaited && <Hourglass size={13} role="img" aria-hidden={false} aria-label="is waited for" />}
            {!chair.is_here && (
              <small>
                <Unplug size={13} /> away
              </small>
            )}
          </li>
        ))}
      </ul>
      {isNaming && own && <Naming chair={own} onClose={() => setNaming(false)} />}
    </>
  );
}

function Naming({ chair, onClose }: { chair: Chair; onClose: () => void }) {
  const [name, setName] = useState(chair.name);
  function submit(event: Event) {
    event.preventDefault();
    ask("guest.name", { name }).catch(toastError);
    onClose();
  }
  return (
    <Dialog title={`You are ${chair.title}`} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <NameField hint="The others see it, and it is saved with the game." name={name} onChange={setName} />
        <Button kind="primary" type="submit">
          Save
        </Button>
      </form>
    </Dialog>
  );
}
