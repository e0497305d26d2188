import { useEffect, useState } from "preact/hooks";
import type { SaveLabel } from "../../protocol/generated/match";
import { useTask } from "../../protocol/hooks";
import { files, ownFiles, stem } from "../../state/files";
import { href } from "../../state/route";
import { Button, counted, Panel, Problems, words } from "../../ui";

const FIRST_LISTED = 12;

const titleOf = (name: string) => files.value.find((each) => stem(each.file) === name)?.title ?? words(name);

function name({ file, game, expansions, variants }: SaveLabel): string {
  const added = [...expansions.map(titleOf), ...variants.map(words)];
  return game ? titleOf(game) + (added.length ? ` with ${added.join(", ")}` : "") : stem(file);
}

function standing({ game, seats, choices, winners }: SaveLabel): string {
  if (!game) return "Can't be read";
  const players = seats.map((each) => (each === "human" ? "person" : each));
  const won = winners?.map((seat) => `${seat} (${players[seat.charCodeAt(0) - 65]})`).join(" and ");
  return `${words(players.join(" v "))} · ${winners ? `${won || "Nobody"} won` : `${counted(choices, "choice")} in`}`;
}

/** The folder's saved games, the latest first. */
export function Saves() {
  const [all, setAll] = useState(false);
  const saves = ownFiles("save").sort((one, other) => other.modified - one.modified);
  const listed = saves.slice(0, all ? undefined : FIRST_LISTED);
  const { run, data, problems } = useTask("play.saves");
  useEffect(
    () => void run({ files: listed.map((each) => each.file) }),
    [listed.map((each) => each.file + each.stamp).join()],
  );
  if (!saves.length) return null;
  return (
    <Panel title="Saved games">
      <Problems problems={problems} />
      <ul class="play-saves">
        {data?.map((save) => (
          <li key={save.file}>
            <span class="grow">
              <a href={href("play", { file: save.file })} title={save.file}>
                {name(save)}
              </a>
              <span class="muted small">
                {standing(save)} ·{" "}
                {new Date(save.modified * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
              </span>
            </span>
            <a
              class="button compact"
              href={href("play", { file: save.file, replay: 1 })}
              aria-label={`Replay ${stem(save.file)}`}
            >
              Replay
            </a>
          </li>
        ))}
      </ul>
      {saves.length > listed.length && (
        <Button onClick={() => setAll(true)}>Show all {counted(saves.length, "game")}</Button>
      )}
    </Panel>
  );
}
