const WAYS: Record<string, number> = { ArrowRight: 1, ArrowLeft: -1 };

/** The left and right arrows go round the options, wherever on the board they lie. */
export function followArrow(event: KeyboardEvent): void {
  const way = WAYS[event.key];
  const options = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>(".play-option, .play-pass")];
  if (!way || !options.length) return;
  event.preventDefault();
  const at = options.indexOf(event.target as HTMLElement);
  options.at(at < 0 ? Math.min(way, 0) : (at + way) % options.length)!.focus();
}
