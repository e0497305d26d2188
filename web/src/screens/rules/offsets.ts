// Python counts code points, and the editor counts UTF-16 units.

export const toPoints = (text: string, position: number): number => Array.from(text.slice(0, position)).length;

/** Converts any number of offsets in that text. */
export function toUnits(text: string): (offset: number) => number {
  const wide = [...text.matchAll(/[\u{10000}-\u{10ffff}]/gu)].map((found, before) => found.index - before);
  return (offset) => Math.min(text.length, offset + wide.findLastIndex((at) => at < offset) + 1);
}
