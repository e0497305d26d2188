const NUMBER = /((?<![\p{L}\d])[-+−]?\d+(?:\.\d+)?)/u;

/** A line whose numbers stand out. */
export function Figures({ text }: { text: string }) {
  return <>{text.split(NUMBER).map((part, at) => (at % 2 ? <b key={at}>{part}</b> : part))}</>;
}
