export const counted = (count: number, noun: string, plural = `${noun}s`): string =>
  `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** `early_bird` as `Early bird`. */
export const words = (name: string): string => capitalised(name.replaceAll("_", " "));

/** A message or a description, with what is in backticks as code. */
export function Prose({ text }: { text: string }) {
  return <>{text.split(/`([^`]*)`/).map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))}</>;
}
