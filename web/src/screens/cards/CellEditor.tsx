import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Prose, words } from "../../ui";
import { type Choice, fold, type Input, written } from "../../ui/inputs";
import type { Cursor } from "./cursor";

const LIST_HEIGHT = 280;
const LIST_WIDTH = 300;

/** The box over the cell that is being typed in, with the choices that fit what is typed. */
export function CellEditor(props: {
  cursor: Cursor;
  text: string;
  label: string;
  input?: Input;
  typed: boolean;
  onDone: () => void;
}) {
  const { cursor, text, input, onDone } = props;
  const box = useRef<HTMLTextAreaElement>(null);
  const [typed, setTyped] = useState(props.typed);
  const [moved, setMoved] = useState<number>();
  const [style, setStyle] = useState({});
  useLayoutEffect(() => {
    const element = box.current!;
    element.focus();
    element.setSelectionRange(text.length, text.length);
    const { left, top, bottom } = element.getBoundingClientRect();
    const side =
      bottom + LIST_HEIGHT < innerHeight || top < LIST_HEIGHT
        ? { top: `${bottom + 4}px` }
        : { bottom: `${innerHeight - top + 4}px` };
    setStyle({ left: `${Math.max(4, Math.min(left, innerWidth - LIST_WIDTH - 4))}px`, ...side });
  }, []);

  // Of several traits, only the last is being typed.
  const last = input?.sort !== "traits" ? text : typed ? (/[^,;\n()]*$/.exec(text)?.[0] ?? "") : "";
  const before = input?.sort === "traits" ? text.slice(0, text.length - last.length).replace(/[,;\s]+$/, "") : "";
  const sought = typed ? fold(last) : "";
  const rank = (each: Choice) => (fold(each.value) === sought ? -1 : fold(each.value).indexOf(sought));
  const inBrackets = input?.sort === "traits" && /\([^)]*$/.test(text);
  const choices = (inBrackets ? [] : (input?.choices ?? []))
    .filter((each) => fold(each.value).includes(sought))
    .sort((a, b) => rank(a) - rank(b));
  const lit = moved ?? (sought ? 0 : -1);
  const pick = (choice: Choice) => cursor.type([before, written(choice)].filter(Boolean).join(", "));

  function onKeyDown(event: KeyboardEvent) {
    event.stopPropagation();
    const { key, shiftKey } = event;
    const step = key === "ArrowDown" ? 1 : key === "ArrowUp" ? -1 : 0;
    if (event.isComposing) return;
    if (key === "Enter" && event.altKey) {
      const element = box.current!;
      element.setRangeText("\n", element.selectionStart, element.selectionEnd, "end");
      cursor.type(element.value);
    } else if (step && choices.length)
      setMoved(lit < 0 && step < 0 ? choices.length - 1 : (lit + step + choices.length) % choices.length);
    else if (key === "Escape") cursor.cancelTyping();
    else if (key === "Enter" || key === "Tab" || step) {
      if (choices[lit]) pick(choices[lit]);
      const back = shiftKey ? -1 : 1;
      cursor.move(key === "Enter" ? back : step, key === "Tab" ? back : 0);
    } else return;
    event.preventDefault();
    if (!cursor.sheet.typing.value) onDone();
  }

  return (
    <>
      <textarea
        ref={box}
        class="cards-editor"
        rows={1}
        spellcheck={false}
        autocapitalize="off"
        enterkeyhint="done"
        inputMode={input?.sort === "number" ? "decimal" : undefined}
        aria-label={props.label}
        aria-autocomplete={choices.length ? "list" : undefined}
        aria-controls={choices.length ? "cards-choices" : undefined}
        aria-activedescendant={choices[lit] && `cards-choice-${lit}`}
        value={text}
        onInput={(event) => (setTyped(true), setMoved(undefined), cursor.type(event.currentTarget.value))}
        onKeyDown={onKeyDown}
        onBlur={() => (cursor.sheet.typing.value = false)}
      />
      {choices.length > 0 && (
        <ul
          id="cards-choices"
          class="cards-choices"
          role="listbox"
          aria-label="Choices"
          tabIndex={0}
          popover="manual"
          ref={(list) => list?.showPopover()}
          style={style}
          onMouseDown={(event) => (event.preventDefault(), event.stopPropagation())}
        >
          {choices.map((each, at) => (
            <li
              key={each.value}
              id={`cards-choice-${at}`}
              role="option"
              aria-selected={at === lit}
              ref={(item) => void (at === moved && item?.scrollIntoView({ block: "nearest" }))}
              onClick={(event) => (event.stopPropagation(), pick(each), cursor.move(0, 0), onDone())}
            >
              <b>{words(each.value)}</b>
              {each.description && (
                <span class="small muted">
                  <Prose text={each.description} />
                </span>
              )}
            </li>
          ))}
        </ul>
      )}
    </>
  );
}
