import { useEffect, useRef, useState } from "preact/hooks";
import { callNow, connection } from "./client";
import type { Answer } from "./hooks";
import { problemsOf } from "./transport";
import type { MethodName, Params } from "./types";

/** For what follows typing: one call at a time, and then the newest. It saves nothing first. */
export function useLatest<M extends MethodName>(method: M, params: Params<M> | null, again?: unknown): Answer<M> {
  const [answer, setAnswer] = useState<Answer<M>>({ busy: false });
  const queue = useRef({ next: null as Params<M> | null, running: false }).current;
  const online = connection.value !== "lost";

  async function drain() {
    queue.running = true;
    while (queue.next) {
      const asked = queue.next;
      queue.next = null;
      const got = await callNow(method, asked).then(
        (data) => ({ data }),
        (error) => ({ problems: problemsOf(error) }),
      );
      setAnswer({ ...got, busy: !!queue.next });
    }
    queue.running = false;
  }

  useEffect(() => {
    queue.next = online ? params : null;
    if (queue.next) setAnswer((before) => ({ ...before, busy: true }));
    if (!queue.running) void drain();
    return () => void (queue.next = null);
  }, [JSON.stringify(params), again, online]);
  return params ? answer : { busy: false };
}
