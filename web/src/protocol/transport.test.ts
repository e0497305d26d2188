import { expect, test, vi } from "vitest";
import { Exchange, refusal } from "./transport";

function connected() {
  const sent: unknown[] = [];
  const exchange = new Exchange((message) => sent.push(JSON.parse(message)));
  return { sent, exchange, reply: (message: object) => exchange.receive(JSON.stringify(message)) };
}

test("answers find their calls in any order", async () => {
  const { exchange, reply } = connected();
  const onProgress = vi.fn();
  const [first, second] = [exchange.call("a", {}, { onProgress }), exchange.call("b", {})];
  reply({ id: 2, problems: [{ code: "usage", message: "no" }] });
  reply({ id: 1, progress: { done: 1 } });
  reply({ id: 1, result: 7 });
  await expect(second).rejects.toMatchObject({ code: "usage" });
  expect(await first).toBe(7);
  expect(onProgress).toHaveBeenCalledExactlyOnceWith({ done: 1 });
});

test("only a call that is still waiting is stopped", () => {
  const { sent, exchange, reply } = connected();
  const stopping = new AbortController();
  for (const method of ["a", "b"]) void exchange.call(method, {}, { signal: stopping.signal });
  reply({ id: 1, result: null });
  stopping.abort();
  expect(sent.slice(2)).toEqual([{ stop: 2 }]);
});

test("a lost connection refuses every waiting call", async () => {
  const { exchange } = connected();
  const waiting = exchange.call("a", {});
  exchange.failAll(refusal("lost", "gone"));
  await expect(waiting).rejects.toMatchObject({ code: "lost" });
});
