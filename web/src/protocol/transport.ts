import type { ReadonlySignal } from "@preact/signals";
import type { Problem, Progress } from "./types";

export type Connection = "connecting" | "open" | "lost";

export interface CallOptions<Partial = unknown> {
  onProgress?: (progress: Progress<Partial>) => void;
  /** Aborting asks the work to stop. The call then gives what it has. */
  signal?: AbortSignal;
}

/** How the page reaches the Python. */
export interface Transport {
  readonly connection: ReadonlySignal<Connection>;
  /** Rejects only with a `Refused`. Calls made while connecting wait. */
  call(method: string, params: object, options?: CallOptions): Promise<unknown>;
}

/** What the dispatcher sends. */
export type Reply = { id: number } & ({ progress: Progress } | { result: unknown } | { problems: Problem[] });

export class Refused extends Error {
  constructor(readonly problems: Problem[]) {
    super(problems[0]?.message);
  }

  get code(): string | undefined {
    return this.problems[0]?.code;
  }
}

export function refusal(code: string, message: string, help: string | null = null): Refused {
  const nowhere = { file: null, line: null, column: null, excerpt: null, length: null };
  return new Refused([{ severity: "error", code, message, help, notes: [], ...nowhere }]);
}

export function problemsOf(error: unknown): Problem[] {
  return (error instanceof Refused ? error : refusal("internal", `the page itself went wrong (${String(error)})`))
    .problems;
}

interface Waiting extends CallOptions {
  resolve: (result: unknown) => void;
  reject: (error: Refused) => void;
}

/** Matches replies to calls, over anything that carries text. */
export class Exchange {
  private readonly waiting = new Map<number, Waiting>();
  private lastId = 0;

  constructor(private readonly send: (message: string) => void) {}

  call(method: string, params: object, options: CallOptions = {}): Promise<unknown> {
    const id = ++this.lastId;
    const stop = () => {
      if (this.waiting.has(id)) this.send(JSON.stringify({ stop: id }));
    };
    return new Promise((resolve, reject) => {
      this.waiting.set(id, { ...options, resolve, reject });
      this.send(JSON.stringify({ id, method, params }));
      if (options.signal?.aborted) stop();
      options.signal?.addEventListener("abort", stop);
    });
  }

  receive(message: string): void {
    const reply = JSON.parse(message) as Reply;
    const call = this.waiting.get(reply.id);
    if ("progress" in reply) return call?.onProgress?.(reply.progress);
    this.waiting.delete(reply.id);
    if ("problems" in reply) call?.reject(new Refused(reply.problems));
    else call?.resolve(reply.result);
  }

  failAll(error: Refused): void {
    for (const call of this.waiting.values()) call.reject(error);
    this.waiting.clear();
  }
}
