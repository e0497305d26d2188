import { signal } from "@preact/signals";

/** The game on the board. A save has its own rules, which needn't be the chosen ones. */
export const onShow = signal<{ title: string; expansions: string[] }>();
