/** Runs the dispatcher under Pyodide, one call at a time, on its own copy of the folder. */
import { loadPyodide, type PyodideAPI } from "pyodide";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import {
  type Bytes,
  type Change,
  type FromWorker,
  type Runtime,
  type Scaling,
  type ToWorker,
  unbundle,
  type Written,
} from "./messages";

interface Files {
  mkdirTree(path: string): void;
  writeFile(path: string, content: Bytes, options: { canOwn: boolean; mode: number }): void;
  readFile(path: string): Bytes;
  readdir(path: string): string[];
  stat(path: string): { mode: number; ino: number; size: number; mtime: Date };
  isDir(mode: number): boolean;
  utime(path: string, accessed: number, modified: number): void;
  unlink(path: string): void;
}

const NOWHERE = "https://pyodide.invalid/";
const HEARTBEAT_MS = 2000;

const post = (message: FromWorker) => postMessage(message);
const fail = (error: unknown) => post({ broken: String(error).trim().split("\n").pop() ?? "" });

async function startPyodide(runtime: Runtime): Promise<PyodideAPI> {
  // Pyodide fetches these two. The page's policy lets nothing else be fetched.
  globalThis.fetch = (address) => {
    const isModule = (address as URL).toString().endsWith(".wasm");
    const headers = { "Content-Type": "application/wasm" };
    return Promise.resolve(isModule ? new Response(runtime.wasm, { headers }) : new Response(runtime.stdlib));
  };
  // Pyodide would only warn, and wait for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...given) => {
    const instance = instantiate(...given);
    instance.catch(fail);
    return instance;
  };
  const lockFileContents = JSON.stringify({ info, packages: {} });
  return loadPyodide({ indexURL: NOWHERE, createPyodideModule, lockFileContents });
}

function put(disk: Files, path: string, content: Bytes, modified = 0): void {
  disk.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  disk.writeFile(path, content, { canOwn: true, mode: 0o600 }); // a cache that others could write to is not trusted
  disk.utime(path, modified, modified);
}

/** Keeps this worker's folder and the page's alike. */
class Mirror {
  private stamps = new Map<string, string>();
  private readonly modified = new Map<string, number>();

  constructor(
    private readonly disk: Files,
    private readonly root: string,
    private readonly wanted: RegExp,
  ) {
    disk.mkdirTree(root);
  }

  apply(changes: Change[]): void {
    for (const { name, content, modified } of changes) {
      const path = `${this.root}/${name}`;
      this.modified.set(name, modified);
      if (this.stamps.delete(name)) this.disk.unlink(path);
      if (!content) continue;
      put(this.disk, path, content, modified);
      this.stamps.set(name, this.stamp(name));
    }
  }

  /** What Python has done to it since the last look. */
  changes(): Written[] {
    const before = this.stamps;
    this.stamps = new Map(this.names("").map((name) => [name, this.stamp(name)]));
    return [...new Set([...before.keys(), ...this.stamps.keys()])]
      .filter((name) => before.get(name) !== this.stamps.get(name))
      .map((name) => {
        const content = this.stamps.has(name) ? this.disk.readFile(`${this.root}/${name}`) : null;
        const [after, modified] = [this.modified.get(name), Date.now()];
        this.modified.set(name, modified);
        return { name, content, modified, after };
      });
  }

  private stamp(name: string): string {
    const { ino, size, mtime } = this.disk.stat(`${this.root}/${name}`);
    return [ino, size, mtime.getTime()].join();
  }

  private names(folder: string): string[] {
    return this.disk
      .readdir(`${this.root}/${folder}`)
      .filter((name) => this.wanted.test(name))
      .map((name) => folder + name)
      .flatMap((name) =>
        this.disk.isDir(this.disk.stat(`${this.root}/${name}`).mode) ? this.names(`${name}/`) : name,
      );
  }
}

let stopped = false;
let lastBeat = 0;
let onScaled: (content: Bytes) => void;
const air = new MessageChannel();

/** What frontends/browser.py calls. */
const forPython = {
  report: (progress: string) => post({ progress }),
  /** Lets waiting messages in. A timer would be slowed in a hidden tab. */
  breathe: () =>
    new Promise((resolve) => {
      air.port1.onmessage = () => resolve(0);
      air.port2.postMessage(null);
    }),
  scale: (...scale: Scaling) =>
    new Promise<Bytes>((resolve) => {
      onScaled = resolve;
      post({ scale });
    }),
  stopped() {
    if (Date.now() - lastBeat > HEARTBEAT_MS) {
      lastBeat = Date.now();
      post({ alive: true });
    }
    return stopped;
  },
};

async function start(runtime: Runtime, folder: string) {
  const pyodide = await startPyodide(runtime);
  const disk = pyodide.FS as unknown as Files;
  for (const [name, content] of [runtime.python, runtime.prepared, runtime.bots].flatMap(unbundle))
    put(disk, `/app/${name}`, content);
  const [files, bots] = [new Mirror(disk, folder, /^[^.]/), new Mirror(disk, "/app/cache", /^bot-/)];
  // The folder stays off the path, so that nothing in it can be imported.
  const answerer = pyodide.runPython(`
    import sys
    sys.path[0], sys.dont_write_bytecode = "/app", True
    from superclub_dsl.frontends.browser import answerer
    answerer`) as (folder: string, worker: object) => (request: string) => Promise<string>;
  const answer = answerer(folder, forPython);
  post({ ready: true });
  return { files, bots, answer };
}

let started: ReturnType<typeof start>;

async function hear(message: ToWorker): Promise<void> {
  if ("scaled" in message) return onScaled(message.scaled);
  if ("start" in message) started = start(message.start, message.folder);
  else if (!("changes" in message)) stopped = "stop" in message;
  const { files, bots, answer } = await started;
  if ("changes" in message) {
    files.apply(message.changes);
    bots.apply(message.learnt);
  } else if ("request" in message) {
    post({ answer: await answer(message.request), changes: files.changes(), learnt: bots.changes() });
  }
}

onmessage = (event: MessageEvent<ToWorker>) => void hear(event.data).catch(fail);
// A fatal error, such as a full stack, surfaces outside any call.
addEventListener("unhandledrejection", (event) => fail(event.reason));
