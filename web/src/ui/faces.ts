import createPurifier from "dompurify";

const PIXELS_PER_MM = 96 / 25.4;

/** One card, cut from a printed page. Its size is in CSS pixels. */
export interface Face {
  card: Element;
  shared: Element[];
  styles: CSSStyleSheet;
  width: number;
  height: number;
}

const purifier = createPurifier();
purifier.addHook("uponSanitizeAttribute", (_, attribute) => {
  if (/^(src|href|xlink:href)$/.test(attribute.attrName))
    attribute.keepAttr = /^(#|data:image\/)/.test(attribute.attrValue);
});

/** A template's page with nothing left that runs or leads away. The page's policy stops its styles fetching. */
export function harmless(html: string): HTMLElement {
  return purifier.sanitize(html, {
    WHOLE_DOCUMENT: true,
    RETURN_DOM: true,
    ADD_TAGS: ["use"],
    FORBID_TAGS: ["a", "area", "form", "input", "button", "select", "textarea", "dialog", "audio", "video"],
    FORBID_ATTR: ["srcset", "background", "poster", "tabindex", "popover"],
  }) as HTMLElement;
}

/** The faces on a page of printed cards, in order. None, if its template doesn't build on `sheet.html`. */
export function cutFaces(html: string): Face[] {
  const page = harmless(html);
  const body = page.querySelector("body");
  const styles = new CSSStyleSheet();
  styles.replaceSync([...page.querySelectorAll("style")].map((each) => each.textContent).join("\n"));
  const shared = [...page.querySelectorAll("body > svg")];
  const width = (Number(body?.dataset.cardWidth) || 63) * PIXELS_PER_MM;
  const height = (Number(body?.dataset.cardHeight) || 88) * PIXELS_PER_MM;
  return [...page.querySelectorAll(".page > .card")].map((card) => ({ card, shared, styles, width, height }));
}
