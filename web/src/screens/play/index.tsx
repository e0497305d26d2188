import { useLayoutEffect, useRef } from "preact/hooks";
import { choice } from "../../state/choice";
import { go, route } from "../../state/route";
import { gameInHand } from "./current";
import { Game } from "./Game";
import { Invite } from "./Invite";
import { Replay } from "./Replay";
import { Setup } from "./Setup";

/** `?file=` resumes a game, with `invite` hosts it, and with `replay` steps through it, from `turn`.
 * `?new` seats a new one, and `?start` begins it at once. */
export default function Play() {
  const { query } = route.value;
  const file = query.file ?? ("new" in query || "start" in query ? undefined : gameInHand());
  useLayoutEffect(() => {
    if (file && !query.file) go("play", { file }, { replace: true });
  }, [file, query.file]);
  // Choosing another game in the top bar leaves this one.
  const chosen = choice.value.game;
  const chosenBefore = useRef(chosen);
  useLayoutEffect(() => {
    if (chosenBefore.current !== chosen && query.file) go("play");
    chosenBefore.current = chosen;
  }, [chosen]);
  if (!file) return <Setup atOnce={"start" in query} />;
  if ("invite" in query) return <Invite key={file} file={file} />;
  const from = Math.max(Math.floor(Number(query.turn)) || 1, 1);
  return "replay" in query ? (
    <Replay key={`${from} ${file}`} file={file} from={from} />
  ) : (
    <Game key={file} file={file} />
  );
}
