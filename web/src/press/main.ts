// The page that `superclub-dsl cards` opens in a browser with no window. frontends/web/press.py answers it.
import "../styles/tokens.css";
import type { PrintJob } from "../protocol/generated/publish";
import { problemsOf, Refused } from "../protocol/transport";
import type { Problem } from "../protocol/types";
import { print, proofsOf } from "./press";

async function ask(path: string, body?: BodyInit): Promise<Response> {
  const response = await fetch(path, body === undefined ? {} : { method: "POST", body });
  if (!response.ok) throw new Refused((await response.json()) as Problem[]);
  return response;
}

async function run(): Promise<void> {
  const job = (await (await ask("job")).json()) as PrintJob;
  const file = await print(await proofsOf(job), {
    picture: async (...asked) => (await ask("picture", JSON.stringify(asked))).text(),
    held: async (keys) => (await ask("held", JSON.stringify(keys))).json() as Promise<string[]>,
    kept: async (key) => (await ask(`drawn/${key}`)).blob(),
    keep: (key, image) => ask(`drawn/${key}`, image),
    progress: (...counts) => void ask("progress", JSON.stringify(counts)),
  });
  await (file instanceof Blob ? ask("made", file) : ask("zip", JSON.stringify(file)));
}

void run()
  .catch((error) => ask("refused", JSON.stringify(problemsOf(error))))
  .finally(() => close()); // in case the command was killed
