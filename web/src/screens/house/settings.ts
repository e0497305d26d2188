import { call } from "../../protocol/client";
import type { Problem } from "../../protocol/types";
import { choice, choose } from "../../state/choice";

export function forget(...names: string[]): void {
  const kept = Object.entries(choice.peek().variants).filter(([name]) => !names.includes(name));
  choose({ variants: Object.fromEntries(kept) });
}

export function set(name: string, text: string): void {
  choose({ variants: { ...choice.peek().variants, [name]: text } });
}

/** A typed value reaches the other screens only once the rules accept it. Otherwise this gives the reason. */
export async function trySetting(name: string, text: string): Promise<Problem | undefined> {
  const { game } = choice.peek();
  const tried = { ...choice.peek(), variants: { [name]: text } };
  const refusal = Object.values((await call("house.variants", { choice: tried })).refused)[0];
  if (!refusal && choice.peek().game === game) set(name, text);
  return refusal;
}
