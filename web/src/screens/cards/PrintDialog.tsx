import { Download, Printer } from "lucide-preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { unsaved } from "../../protocol/client";
import { useQuery } from "../../protocol/hooks";
import { download, stem } from "../../state/files";
import { Button, counted, Dialog, Loading, Problems, Segments } from "../../ui";
import { harmless } from "../../ui/faces";
import type { Sheet } from "./sheet";

const PAGE_WIDTH = 820;
// A downloaded page is beyond our own policy, so it carries one.
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:";

function sealed(html: string): string {
  const head = `<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
  return `<!doctype html>${head}${harmless(html).outerHTML}`;
}

/** The designer's own cards on pages to cut up. The game's are in the box already. */
export function PrintDialog({ sheet, game, onClose }: { sheet: Sheet; game: string; onClose: () => void }) {
  const [which, setWhich] = useState<"list" | "all">("list");
  const { data, problems, busy } = useQuery("cards.sheets", {
    name: sheet.name,
    unsaved: unsaved(),
    game,
    only_this_list: which === "list",
  });
  const page = useMemo(() => data && sealed(data.page), [data?.page]);
  const frame = useRef<HTMLIFrameElement>(null);
  const fit = ({ currentTarget }: { currentTarget: HTMLIFrameElement }) => {
    const styles = currentTarget.contentDocument!.createElement("style");
    styles.textContent = `@media screen { html { zoom: ${Math.min(1, currentTarget.clientWidth / PAGE_WIDTH)} } }`;
    currentTarget.contentDocument!.head.append(styles);
  };
  const actions = (
    <>
      <Button icon={Download} disabled={!page || busy} onClick={() => download(`${stem(sheet.name.file)}.html`, page!)}>
        Download
      </Button>
      <Button
        kind="primary"
        icon={Printer}
        disabled={!page || busy}
        onClick={() => frame.current?.contentWindow?.print()}
      >
        Print {data && counted(data.count, "card")}
      </Button>
    </>
  );
  return (
    <Dialog title="Print your cards" wide onClose={onClose} actions={actions}>
      <Segments
        label="Which cards"
        value={which}
        options={[
          ["list", "This list"],
          ["all", `All of ${stem(sheet.name.rules)}`],
        ]}
        onChange={setWhich}
      />
      <Problems problems={problems} />
      {page ? (
        <iframe
          ref={frame}
          class="cards-pages"
          title="The pages"
          sandbox="allow-same-origin allow-modals"
          srcdoc={page}
          onLoad={fit}
        />
      ) : (
        busy && <Loading label="Laying out the pages" />
      )}
    </Dialog>
  );
}
