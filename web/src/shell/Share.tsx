import { Download, Share2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { useTask } from "../protocol/hooks";
import type { Method, Problem } from "../protocol/types";
import { choice, game } from "../state/choice";
import { download } from "../state/files";
import { Button, Dialog, Loading, Notice, Problems } from "../ui";

declare module "../protocol/types" {
  interface Methods {
    "sharing.page": Method<
      { names: string[] },
      { out: string; bytes: number; html: string; files: { name: string }[]; problems: Problem[] }
    >;
  }
}

export function Share() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button kind="quiet" compact class="share" icon={Share2} label="Share" onClick={() => setOpen(true)}>
        <span>Share</span>
      </Button>
      {open && <Packing onClose={() => setOpen(false)} />}
    </>
  );
}

function Packing({ onClose }: { onClose: () => void }) {
  const { data, problems, run } = useTask("sharing.page");
  const { expansions, variants } = choice.value;
  // An expansion for a bundled game brings that game with it, and should be what the file opens on.
  const names = expansions.length && game.value?.bundled ? expansions : [choice.value.game, ...expansions];
  useEffect(() => void run({ names }), []);
  const save = data && (
    <Button kind="primary" icon={Download} onClick={() => download(data.out, data.html)}>
      Download {data.out}
    </Button>
  );
  return (
    <Dialog title="Send it to a friend" actions={save} onClose={onClose}>
      <div class="stack">
        <Problems problems={problems ?? data?.problems} />
        {!data && !problems && <Loading />}
        {data && (
          <>
            <p>
              One file of {Math.round(data.bytes / 1e6)} MB. It opens in a browser, with nothing to install and no
              network. It holds:
            </p>
            <ul>
              {data.files.map(({ name }) => (
                <li key={name}>{name}</li>
              ))}
              <li>the workshop, with the bundled games and expansions</li>
            </ul>
            {Object.keys(variants).length > 0 && (
              <Notice tone="warning">
                The variants that you have set are not in it. Your friend can set them under House rules.
              </Notice>
            )}
          </>
        )}
      </div>
    </Dialog>
  );
}
