import { useRef, useState } from "preact/hooks";
import type { Board, Scene, View } from "../../protocol/generated/match";

/** A scene, with the whole table as it stood just after, where that is known. */
export interface Act extends Scene {
  view?: View;
}

/** The scenes that a board is going through. Meanwhile its table stays as it was `before`, so as not to give away the end. */
export interface Staging {
  board: Board;
  before?: Board;
  scenes: Act[];
  at: number;
}

/** A scene's table has only the zones that differ in the next, so they are filled in from the last. */
export function actsOf({ scenes, view }: Board): Act[] {
  const acts: Act[] = [];
  for (const scene of [...scenes].reverse()) {
    const later = acts[0]?.view ?? view;
    const then = scene.table && { ...later, ...scene.table, zones: { ...later.zones, ...scene.table.zones } };
    acts.unshift({ ...scene, view: then ?? acts[0]?.view });
  }
  return acts;
}

/** Scenes that come while others are being staged wait their turn. */
export function restaged(staging: Staging, board: Board): Staging {
  const isSameView = board.view.seat === staging.board.view.seat;
  const isHeard = (scene: Scene) => board.lines.some((each) => each.number === scene.line);
  if (!isSameView || staging.at >= staging.scenes.length || !staging.scenes.every(isHeard))
    return { board, before: staging.board, scenes: actsOf(board), at: 0 };
  const later = actsOf(board).filter((each) => each.line > staging.scenes.at(-1)!.line);
  return { ...staging, board, scenes: [...staging.scenes, ...later] };
}

export function useStaging(board: Board): [Staging, (at: number) => void] {
  const staging = useRef<Staging>(undefined);
  const [, redraw] = useState({});
  staging.current ??= { board, scenes: actsOf(board), at: 0 };
  if (staging.current.board !== board) staging.current = restaged(staging.current, board);
  return [staging.current, (at) => redraw((staging.current = { ...staging.current!, at }))];
}
