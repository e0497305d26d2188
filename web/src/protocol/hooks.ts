import { useEffect, useRef, useState } from "preact/hooks";
import { revision } from "../state/files";
import { call, connection } from "./client";
import { problemsOf } from "./transport";
import type { MethodName, Params, Problem, Progress, Result } from "./types";

export interface Answer<M extends MethodName> {
  /** The last result stays while the next is worked out. */
  data?: Result<M>;
  /** Why the last call was refused. There is then no `data`. */
  problems?: Problem[];
  progress?: Progress<Result<M>>;
  busy: boolean;
}

export interface Task<M extends MethodName> extends Answer<M> {
  /** Replaces a run that is under way. Gives nothing if it is refused or replaced. */
  run: (params: Params<M>) => Promise<Result<M> | undefined>;
  /** The run ends with what it has. */
  stop: () => void;
}

/** A call that a person starts. It is stopped when its component goes. */
export function useTask<M extends MethodName>(method: M): Task<M> {
  const [answer, setAnswer] = useState<Answer<M>>({ busy: false });
  const latest = useRef<AbortController | null>(null);
  const stop = () => latest.current?.abort();
  useEffect(() => stop, []);

  async function run(params: Params<M>) {
    stop();
    const mine = (latest.current = new AbortController());
    const update = (change: (before: Answer<M>) => Answer<M>) => latest.current === mine && setAnswer(change);
    update(({ data, problems }) => ({ data, problems, busy: true }));
    try {
      const onProgress = (progress: Progress<Result<M>>) => void update((before) => ({ ...before, progress }));
      const data = await call(method, params, { signal: mine.signal, onProgress });
      update(() => ({ data, busy: false }));
      return latest.current === mine ? data : undefined;
    } catch (error) {
      update(() => ({ problems: problemsOf(error), busy: false }));
      return undefined;
    }
  }

  return { ...answer, run, stop };
}

/** A call that follows its parameters, the files and the connection. With `null` it asks nothing. */
export function useQuery<M extends MethodName>(method: M, params: Params<M> | null): Answer<M> {
  const { run, stop, ...answer } = useTask(method);
  const online = connection.value !== "lost";
  useEffect(() => {
    if (params && online) void run(params);
    else stop();
  }, [method, JSON.stringify(params), revision.value, online]);
  return params ? { ...answer, busy: answer.busy || !(answer.data ?? answer.problems) } : { busy: false };
}
