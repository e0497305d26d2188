import { computed, effect } from "@preact/signals";
import { connection } from "../../protocol/client";
import { files } from "../../state/files";
import type { RulesFile } from "./documents";

/** Runs `work` after each pause in typing, and when other files change: one run at a time, on the latest text. */
export function follow(open: RulesFile, pauseMs: number, work: (text: string) => Promise<void>): () => void {
  const others = computed(() =>
    files.value.flatMap((each) => (each.file === open.file || each.kind === "save" ? [] : [each.stamp])).join(),
  );
  let running = Promise.resolve();
  return effect(() => {
    const text = open.text.value;
    void others.value;
    if (text === undefined || connection.value !== "open") return;
    let wanted = true;
    const timer = setTimeout(() => {
      running = running.then(() => (wanted ? work(text) : undefined)).catch(() => undefined);
    }, pauseMs);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  });
}
