import { FileCode2, FileWarning } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { LastChange } from "../../changes/LastChange";
import { choice, game } from "../../state/choice";
import { baseName, ownFiles } from "../../state/files";
import { go, href, route } from "../../state/route";
import { stored } from "../../state/stored";
import { Empty, Loading, Problems } from "../../ui";
import { Desk } from "./Desk";
import { openFile } from "./documents";
import { RULES_KINDS } from "./Toolbar";
import "./rules.css";

const lastOpened = stored("rules.file", "");

function likeliest(): string | undefined {
  const own = ownFiles(...RULES_KINDS).toSorted((one, other) => other.modified - one.modified);
  const inPlay = own.find((each) => [choice.value.game, ...choice.value.expansions].includes(each.name));
  return (own.find((each) => each.file === lastOpened.peek()) ?? inPlay ?? own[0])?.file;
}

export default function Rules() {
  const asked = route.value.query.file;
  const file = asked ?? likeliest();
  useEffect(() => {
    if (!asked && file) go("rules", { file }, { replace: true });
    if (ownFiles(...RULES_KINDS).some((each) => each.file === file)) lastOpened.value = file!;
  }, [asked, file]);

  const begin = (
    <a class="button primary" href={href("start")}>
      Start an expansion
    </a>
  );
  if (!file) {
    const read = game.value && (
      <a class="button" href={href("rules", { file: game.value.file })}>
        Read the rules of {game.value.title}
      </a>
    );
    return (
      <>
        <LastChange banner />{" "}
        <Empty icon={FileCode2} title="No rules of your own yet" actions={[begin, read]}>
          An expansion starts with a trait, a few cards and an example that passes. Change it here, and it is checked as
          you type.
        </Empty>
      </>
    );
  }
  const open = openFile(file);
  if (open.text.value !== undefined) return <Desk key={file} open={open} />;
  if (!open.trouble.value) return <Loading />;
  return (
    <div class="page">
      <Empty icon={FileWarning} title={`${baseName(file)} can't be opened`} actions={begin} />
      <Problems problems={open.trouble.value} />
    </div>
  );
}
