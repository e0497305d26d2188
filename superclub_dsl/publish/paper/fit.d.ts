export function fit(card: Element): boolean;
