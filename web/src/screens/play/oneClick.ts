import { useRef } from "preact/hooks";

const DOUBLE_TAP_MS = 300;
const DOUBLE_TAP_PIXELS = 24;

/** A capturing handler, which drops the rest of a double click once its first half has changed what is `showing`. */
export function useOneClick(showing: string): (event: MouseEvent) => void {
  const first = useRef({ showing: "", at: -Infinity, x: 0, y: 0 });
  return (event) => {
    const { at, x, y } = first.current;
    // Phones don't all count their taps.
    const tappedAgain =
      (event as PointerEvent).pointerType === "touch" &&
      event.timeStamp - at < DOUBLE_TAP_MS &&
      Math.hypot(event.clientX - x, event.clientY - y) < DOUBLE_TAP_PIXELS;
    if (event.detail < 2 && !tappedAgain) {
      first.current = { showing, at: event.timeStamp, x: event.clientX, y: event.clientY };
    } else if (first.current.showing !== showing) {
      event.stopPropagation();
      event.preventDefault();
    }
  };
}
