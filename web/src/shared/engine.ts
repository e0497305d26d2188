import { type CallOptions, refusal, Refused, type Reply } from "../protocol/transport";
import type { Progress } from "../protocol/types";
import type { FromWorker, News, Runtime, ToWorker, Written } from "./messages";
import { FOLDER } from "./parts";
import { scale } from "./scaling";

const SILENCE_MS = 120_000;
const GRACE_MS = 5000;
/** Without this a busy worker hears nothing, since a page from disk can share no memory with it. */
const HEARS_WHILE_BUSY = "Suspending" in WebAssembly;

export interface Job extends CallOptions {
  method: string;
  params: object;
  resolve: (result: unknown) => void;
  reject: (error: Refused) => void;
}

export interface Owner {
  /** The call is answered once this has kept what it wrote. */
  changed(news: News<Written>, by: Engine): Promise<void>;
  idle(): void;
}

export const stoppedEarly = () => refusal("stopped", "it was stopped before it had found anything");

/** One worker, with one job at a time. Once it has ended it takes no more. */
export class Engine {
  job?: Job;
  ended = false;
  /** When it began its job. Starting up doesn't count, as another engine would be no quicker. */
  since?: number;
  private readonly worker: Worker;
  private progress?: Progress;
  private watchdog?: number;
  private grace?: number;

  constructor(
    address: string,
    runtime: Runtime,
    held: News,
    private readonly owner: Owner,
  ) {
    this.worker = new Worker(address, { type: "module" });
    this.worker.onmessage = (event: MessageEvent<FromWorker>) => void this.hear(event.data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      void this.hear({ broken: event.message || "its worker didn't start" });
    };
    this.tell({ start: runtime, folder: FOLDER, ...held });
  }

  tell(message: ToWorker): void {
    this.worker.postMessage(message);
  }

  run(job: Job, stoppable: boolean): void {
    [this.job, this.progress, this.since] = [job, undefined, this.since && performance.now()];
    this.tell({ request: JSON.stringify({ id: 0, method: job.method, params: job.params }) });
    this.expectWord();
    if (stoppable) job.signal?.addEventListener("abort", () => this.job === job && this.stop());
  }

  /** Work that can't hear, or doesn't heed, is ended. Its last report then stands as its result. */
  private stop(): void {
    this.tell({ stop: true });
    const wait = this.progress && !HEARS_WHILE_BUSY ? 0 : GRACE_MS;
    this.grace = setTimeout(() => this.end(stoppedEarly(), this.progress?.so_far), wait);
  }

  private expectWord(): void {
    clearTimeout(this.watchdog);
    const help = "look for a rule or a template that never ends. Your files are as they were";
    this.watchdog = setTimeout(
      () => this.end(refusal("limit", "this took too long, so it was ended", help)),
      SILENCE_MS,
    );
  }

  private async hear(message: FromWorker): Promise<void> {
    if (this.ended) return;
    if ("broken" in message) {
      const help =
        "the browser may be short of memory, or the rules nested too deeply for it. Your files are as they were";
      return this.end(refusal("engine", `the rules engine stopped (${message.broken})`, help));
    }
    this.expectWord();
    if ("ready" in message) {
      this.since = performance.now();
      this.owner.idle();
    } else if ("progress" in message) {
      this.progress = (JSON.parse(message.progress) as { progress: Progress }).progress;
      this.job?.onProgress?.(this.progress);
    } else if ("scale" in message) {
      this.tell({ scaled: await scale(message.scale) });
    } else if ("answer" in message) {
      const reply = JSON.parse(message.answer) as Reply;
      if (message.changes.length || message.learnt.length) await this.owner.changed(message, this);
      const job = this.release();
      if ("problems" in reply) job?.reject(new Refused(reply.problems));
      else if ("result" in reply) job?.resolve(reply.result);
      this.owner.idle();
    }
  }

  private release(): Job | undefined {
    const job = this.job;
    this.job = undefined;
    clearTimeout(this.watchdog);
    clearTimeout(this.grace);
    return job;
  }

  private end(error: Refused, result?: unknown): void {
    this.ended = true;
    this.worker.terminate();
    const job = this.release();
    if (result == null) job?.reject(error);
    else job?.resolve(result);
    this.owner.idle();
  }
}
