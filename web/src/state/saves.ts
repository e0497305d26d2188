import { useEffect } from "preact/hooks";
import type { SaveLabel } from "../protocol/generated/match";
import type { FileEntry } from "../protocol/generated/rulesets";
import { useTask } from "../protocol/hooks";
import { counted, words } from "../ui/words";
import { files, stem } from "./files";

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

/** By file, the rules and the standing of each save among these entries. */
export function useSaveLabels(entries: FileEntry[]): Map<string, SaveLabel & { name: string; standing: string }> {
  const saves = entries.filter((each) => each.kind === "save");
  const { run, data = [] } = useTask("play.saves");
  useEffect(() => {
    if (saves.length) void run({ files: saves.map((each) => each.file) });
  }, [saves.map((each) => each.file + each.stamp).join()]);
  return new Map(data.map((save) => [save.file, { ...save, name: name(save), standing: standing(save) }]));
}
