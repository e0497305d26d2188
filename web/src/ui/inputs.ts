import type { Input } from "../protocol/generated/cards";

export type { Input };

/** For finding only: the rules decide what a spelling means. */
export const fold = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
