/* global document, getComputedStyle, NodeFilter */
// Shrinks a card's text until it fits. The workshop imports this, and a page from `--out F.html` carries it.

const SMALLEST = (5 * 96) / 72; // 5 points, in pixels
const HALVINGS = 6;

/** A letter may reach a little past its line. */
const spills = (box, size) =>
  box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + Math.max(1, size / 6);

function shrink(box) {
  const full = parseFloat(getComputedStyle(box).fontSize);
  const fitsAt = (size) => {
    box.style.fontSize = `${size}px`;
    return !spills(box, size);
  };
  // A word is broken only if nothing else will do.
  for (const wrap of ["normal", "anywhere"]) {
    box.style.overflowWrap = wrap;
    if (fitsAt(full)) return true;
    let [fits, fails] = [Math.min(SMALLEST, full), full];
    if (!fitsAt(fits)) continue;
    for (let step = 0; step < HALVINGS; step++) {
      const size = (fits + fails) / 2;
      if (fitsAt(size)) fits = size;
      else fails = size;
    }
    return fitsAt(fits);
  }
  return false;
}

/** Whether all text lies on the card, for a template that marks nothing to shrink. */
function staysInside(card) {
  const edge = card.getBoundingClientRect();
  const [texts, range] = [document.createTreeWalker(card, NodeFilter.SHOW_TEXT), document.createRange()];
  while (texts.nextNode()) {
    range.selectNode(texts.currentNode);
    const { left, top, width, height } = range.getBoundingClientRect();
    const slack = 2 + Math.min(width, height, 24) / 3;
    const isOut = left < edge.left - slack || left + width > edge.right + slack || top + height > edge.bottom + slack;
    if (isOut && texts.currentNode.data.trim() && width) return false;
  }
  return true;
}

/** Shrinks each part that is marked `data-fit`. False if the text is still too long. */
export function fit(card) {
  return [...card.querySelectorAll("[data-fit]")].map(shrink).every(Boolean) && staysInside(card);
}

export function fitPage() {
  const tooLong = [...document.querySelectorAll(".page > .card")].filter((card) => !fit(card));
  const names = new Set(tooLong.map((card) => card.dataset.name));
  if (!names.size) return;
  const error = document.querySelector(".advice").appendChild(document.createElement("strong"));
  error.textContent = `The text doesn't fit on: ${[...names].join(", ")}. Shorten it.`;
}
