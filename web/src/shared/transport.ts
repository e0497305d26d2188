import { signal } from "@preact/signals";
import { type CallOptions, type Connection, refusal, type Refused, type Transport } from "../protocol/transport";
import { Engine, type Job, type Owner, stoppedEarly } from "./engine";
import { type News, RUNTIME, type Runtime, type Written } from "./messages";
import { laterPart } from "./parts";
import { asCharacters } from "./sealing";
import { current, keepBots, keptBots } from "./storage";
import { keep, startWorking } from "./working";

const LONG = Object.values(
  import.meta.glob<string[]>("../protocol/generated/*.ts", { eager: true, import: "LONG" }),
).flat();
const MOST_LONG_ENGINES = 3;
/** Another engine takes seconds to start, and much memory. */
const WAIT_FOR_ENGINE_MS = 2500;

/** Python in workers. One takes the quick calls, in order. Long calls go to others, which can be ended. */
export class PyodideTransport implements Transport, Owner {
  readonly connection = signal<Connection>("connecting");
  /** Why nothing can run here. */
  readonly failure = signal<Refused>();
  private readonly quick = { most: 1, engines: [] as Engine[], jobs: [] as Job[] };
  private readonly long = { most: MOST_LONG_ENGINES, engines: [] as Engine[], jobs: [] as Job[] };
  private newEngine?: () => Engine;
  private retry?: number;

  /** `first` makes the first call. Screens open once it is done. */
  async start(first: () => Promise<unknown>): Promise<void> {
    const recalled = startWorking((changes) => this.spread({ changes, learnt: [] }));
    try {
      const [script, ...parts] = await Promise.all(["worker", ...RUNTIME].map(laterPart));
      const runtime = Object.fromEntries(RUNTIME.map((name, at) => [name, parts[at]])) as Runtime;
      // From disk, only a `data:` address can start a module worker, and in WebKit that can import nothing.
      const address = `data:text/javascript;base64,${btoa(asCharacters(new Uint8Array(script!)))}`;
      await recalled;
      this.newEngine = () =>
        new Engine(address, runtime, { changes: [...current.peek().values()], learnt: keptBots() }, this);
    } catch {
      return this.giveUp(refusal("damaged", "this file is damaged, or was cut short", "ask for it to be sent again"));
    }
    try {
      await first();
      this.connection.value = "open";
    } catch (error) {
      const help = "open this file in a recent Chrome, Edge, Firefox or Safari. Nothing is lost";
      this.giveUp(refusal("too-old", `this browser can't run the game: ${(error as Error).message}`, help));
    }
  }

  call(method: string, params: object, options: CallOptions = {}): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const job = { method, params, ...options, resolve, reject };
      if (LONG.includes(method)) {
        this.long.jobs.push(job);
        options.signal?.addEventListener("abort", () => this.idle());
      } else this.quick.jobs.push(job);
      this.idle();
    });
  }

  async changed({ changes, learnt }: News<Written>, by: Engine): Promise<void> {
    if (learnt.length) keepBots(learnt);
    await keep(changes, (standing) => this.spread({ changes: standing, learnt }, by));
  }

  /** Hands out the waiting calls. */
  idle(): void {
    for (const job of this.long.jobs) if (job.signal?.aborted) job.reject(stoppedEarly());
    this.long.jobs = this.long.jobs.filter((job) => !job.signal?.aborted);
    clearTimeout(this.retry);
    for (const pool of [this.quick, this.long]) {
      const failure = this.failure.peek();
      if (failure) for (const job of pool.jobs.splice(0)) job.reject(failure);
      pool.engines = pool.engines.filter((each) => !each.ended);
      while (this.newEngine && pool.jobs.length) {
        let engine = pool.engines.find((each) => !each.job);
        if (!engine) {
          if (pool.engines.length >= pool.most || pool.engines.some((each) => !each.since)) break;
          const busyFor = performance.now() - Math.max(...pool.engines.map((each) => each.since!));
          if (busyFor < WAIT_FOR_ENGINE_MS) {
            this.retry = setTimeout(() => this.idle(), WAIT_FOR_ENGINE_MS - busyFor);
            break;
          }
          pool.engines.push((engine = this.newEngine()));
        }
        engine.run(pool.jobs.shift()!, pool === this.long);
      }
    }
  }

  private spread(news: News, by?: Engine): void {
    for (const engine of [...this.quick.engines, ...this.long.engines]) if (engine !== by) engine.tell(news);
  }

  private giveUp(error: Refused): void {
    this.failure.value = error;
    this.idle();
  }
}
