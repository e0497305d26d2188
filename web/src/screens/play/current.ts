import { useLayoutEffect } from "preact/hooks";
import type { Board } from "../../protocol/generated/match";
import { onShow } from "../../shell/onShow";
import { choice } from "../../state/choice";
import { files, revision } from "../../state/files";
import { stored } from "../../state/stored";

const inHand = stored<{ file: string; rules: string } | null>("play.game", null);

const rulesNow = () => JSON.stringify([choice.value, revision.value]);

export function holdGame(file: string | null): void {
  inHand.value = file ? { file, rules: rulesNow() } : null;
}

/** Has the top bar name this board's game. */
export function useOnShow(board?: Board): void {
  useLayoutEffect(() => {
    onShow.value = board && { title: board.title, expansions: board.expansions };
    return () => (onShow.value = undefined);
  }, [board?.title, board?.expansions.join()]);
}

/** The game that was being played, unless the rules have changed since: a save keeps its own copy of them. */
export function gameInHand(): string | undefined {
  const held = inHand.value;
  return held?.rules === rulesNow() && files.value.some((each) => each.file === held.file) ? held.file : undefined;
}
