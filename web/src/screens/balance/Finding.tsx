import { Eye, Pencil, WandSparkles } from "lucide-preact";
import { useState } from "preact/hooks";
import { call } from "../../protocol/client";
import type { Evidence, Finding } from "../../protocol/generated/lab";
import { baseName, files, refreshFiles } from "../../state/files";
import { go, href, screenFor } from "../../state/route";
import { Badge, Button, capitalised, counted, Prose, toastError } from "../../ui";
import { EditButton, standingEdits } from "./edits";
import { rounded, wholePercent } from "./figures";
import { KINDS } from "./kinds";
import type { Showing } from "./showing";

type Props = { showing: Showing<"playtest">; finding: Finding };

export function FindingCard({ showing, finding, mark }: Props & { mark?: string }) {
  const { kind, where, cure } = finding;
  const [Icon, title] = [KINDS[kind].icon, showing.figures.titles[kind]];
  const change = cure ? { key: cure.key, to: cure.value } : undefined;
  const isApplied = standingEdits(showing).some((each) => each.key === change?.key && each.to === change.to);
  return (
    <article
      class={`balance-finding ${kind === "dead_card" ? "warning" : "error"}`}
      aria-label={[title, ...finding.about].join(", ")}
    >
      <p class="balance-kind">
        <Icon size={18} />
        {title}
        {mark && <Badge tone={mark === "new" ? "error" : "warning"}>{mark}</Badge>}
      </p>
      <h3>
        <Prose text={finding.says} />
      </h3>
      <Proof evidence={finding.evidence} />
      <div class="row">
        <Watch {...{ showing, finding }} />
        <a class="button compact quiet" href={href(screenFor(where.file), { file: where.file, line: where.line })}>
          <Pencil size={15} />
          {baseName(where.file)}, {/\.(csv|tsv|xlsx)$/i.test(where.file) ? "row" : "line"} {where.line}
        </a>
      </div>
      {cure && (
        <div class="balance-cure good">
          <p>
            <b>A cure that was tried.</b> <Prose text={cure.says} />
          </p>
          <Proof evidence={cure.evidence} />
          <div class="row">
            <EditButton primary showing={showing} card={cure.card} change={change} icon={WandSparkles}>
              Apply the cure
            </EditButton>
            {isApplied && <b>Applied.</b>}
          </div>
        </div>
      )}
    </article>
  );
}

function Proof({ evidence: { figures, games } }: { evidence: Evidence }) {
  if (!figures.length) return null;
  return (
    <div class="balance-proof figures">
      {figures.map(({ label, value, low, high, is_share }) => {
        const written = is_share ? wholePercent : rounded;
        return (
          <p key={label}>
            <span>
              <Prose text={capitalised(label)} />
            </span>
            <span class={is_share ? "balance-bar" : undefined} style={{ "--share": value }} />
            <span>
              <b>{written(value)}</b>{" "}
              <small>
                {written(low)} to {written(high)}
              </small>
            </span>
          </p>
        );
      })}
      <small>From {counted(games, "fresh game")}.</small>
    </div>
  );
}

/** The game is saved when it is first asked for, under the rules as they were before any cure. */
function Watch({ showing, finding: { id, replay } }: Props) {
  const { run, answer, busy, holds } = showing;
  const [isOpening, setOpening] = useState(false);
  const saved = answer.watched[id];
  const isSaved = files.value.some((each) => each.file === saved?.file);
  async function watch() {
    const cells = standingEdits(showing).map(({ card, field, before }): [string, string, string] => [
      card,
      field,
      before,
    ]);
    const asked = { choice: answer.choice!, version: answer.version!.id, cells, replay };
    const moment = isSaved ? saved! : await call("balance.watch", asked);
    run.amend(answer.at, ({ watched }) => ({ watched: { ...watched, [id]: moment } }));
    await refreshFiles();
    go("play", { ...moment, replay: 1, look: replay.says });
  }
  if (!isSaved && !holds && !busy) return showing.now && <small>Playtest again to watch it.</small>;
  const open = () => {
    setOpening(true);
    void watch()
      .catch(toastError)
      .finally(() => setOpening(false));
  };
  return (
    <Button compact icon={Eye} busy={isOpening} onClick={isOpening ? undefined : open}>
      Watch it happen
    </Button>
  );
}
