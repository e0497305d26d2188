import { useRef, useState } from "preact/hooks";
import type { Board, Scene } from "../../protocol/generated/match";

/** The scenes that a board is going through. Meanwhile its table stays as it was `before`, so as not to give away the end. */
export interface Staging {
  board: Board;
  before?: Board;
  scenes: Scene[];
  at: number;
}

/** Scenes that come while others are being staged wait their turn. */
export function restaged(staging: Staging, board: Board): Staging {
  const isSameView = board.view.seat === staging.board.view.seat;
  const isHeard = (scene: Scene) => board.lines.some((each) => each.number === scene.line);
  if (!isSameView || staging.at >= staging.scenes.length || !staging.scenes.every(isHeard))
    return { board, before: staging.board, scenes: board.scenes, at: 0 };
  const later = board.scenes.filter((each) => each.line > staging.scenes.at(-1)!.line);
  return { ...staging, board, scenes: [...staging.scenes, ...later] };
}

export function useStaging(board: Board): [Staging, (at: number) => void] {
  const staging = useRef<Staging>({ board, scenes: board.scenes, at: 0 });
  const [, redraw] = useState({});
  if (staging.current.board !== board) staging.current = restaged(staging.current, board);
  return [staging.current, (at) => redraw((staging.current = { ...staging.current, at }))];
}
