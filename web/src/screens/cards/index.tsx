import { FilePlus2, Layers, Printer } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { useQuery } from "../../protocol/hooks";
import { choice, game } from "../../state/choice";
import { ownFiles } from "../../state/files";
import { go, route } from "../../state/route";
import { stored } from "../../state/stored";
import { Button, Empty, Loading, Page, Problems } from "../../ui";
import "./cards.css";
import { Editor } from "./Editor";
import { NewList } from "./NewList";
import { PrintDialog } from "./PrintDialog";
import type { ListName } from "../../protocol/generated/cards";
import { draftNames, keyOf, sheetFor } from "./sheet";

const lastOpened = stored<string>("card-list", "");
/** Kept, so that the open list stays while the server is away. */
const known = stored<ListName[]>("card-lists", []);

const titleOf = ({ file, sheet }: ListName) => (sheet ? `${file} · ${sheet}` : file);

export default function Cards() {
  const named = useQuery("cards.lists", {});
  const [starting, setStarting] = useState<{ file?: string }>();
  useEffect(() => void (named.data && (known.value = [...named.data, ...draftNames()])), [named.data]);
  const lists = [...new Map(known.value.toReversed().map((each) => [keyOf(each), each])).values()].reverse();
  const loose = ownFiles("cards").filter((each) => !lists.some((list) => list.file === each.file));
  const { file, sheet } = route.value.query;
  const inUse = [choice.value.game, ...choice.value.expansions];
  const name = file
    ? lists.find((each) => each.file === file && (!sheet || each.sheet === sheet))
    : (lists.find((each) => keyOf(each) === lastOpened.value) ??
      lists.find((each) => inUse.includes(each.rules)) ??
      lists[0]);
  useEffect(() => void (name && (lastOpened.value = keyOf(name))), [name]);

  const dialog = starting ? (
    <NewList
      file={starting.file}
      onClose={() => setStarting(undefined)}
      onStarted={(added) => ((known.value = [...known.value, added]), setStarting(undefined))}
    />
  ) : (
    route.value.query.print && <PrintDialog onClose={() => go("cards", {}, { replace: true })} />
  );
  const options = [...lists, ...loose.map((each) => ({ rules: "", file: each.file, sheet: null }))];
  const picker = (
    <select
      class="cards-picker"
      aria-label="Card list"
      value={options.findIndex((each) => (name ? each === name : each.file === file))}
      onChange={(event) => {
        const { file, sheet } = options[Number(event.currentTarget.value)]!;
        go("cards", { file, sheet });
      }}
    >
      {options.map((each, at) => (
        <option key={keyOf(each)} value={at}>
          {titleOf(each) + (each.rules ? "" : " (not in use)")}
        </option>
      ))}
    </select>
  );

  if (name) {
    return (
      <>
        <Editor key={keyOf(name)} sheet={sheetFor(name)}>
          <div class="cards-lists">
            {picker}
            <Button kind="quiet" icon={FilePlus2} label="Start another list" onClick={() => setStarting({})} />
          </div>
        </Editor>
        {dialog}
      </>
    );
  }
  if (!named.data && !named.problems) return <Loading />;
  const unused = loose.find((each) => each.file === (file ?? each.file))?.file;
  const start = (
    <Button kind={unused ? "plain" : "primary"} icon={FilePlus2} onClick={() => setStarting({})}>
      Start a card list
    </Button>
  );
  return (
    <Page title="Cards" actions={options.length > (unused ? 1 : 0) && picker}>
      <Problems problems={named.problems} />
      {unused ? (
        <Empty
          icon={Layers}
          title={`No rules use ${unused} yet`}
          actions={[
            <Button key="use" kind="primary" onClick={() => setStarting({ file: unused })}>
              Use this list
            </Button>,
            start,
          ]}
        >
          Say what type of card it holds and where they start, and it opens here.
        </Empty>
      ) : (
        <Empty
          icon={Layers}
          title={file ? `${file} is not a list in this folder` : "Make some cards of your own"}
          actions={
            <>
              {start}
              <Button icon={Printer} onClick={() => go("cards", { print: 1 })}>
                Print the cards of {game.value?.title}
              </Button>
            </>
          }
        >
          Type them or paste them from a spreadsheet, see each as it will be printed, and add them to{" "}
          {game.value?.title}.
        </Empty>
      )}
      {dialog}
    </Page>
  );
}
