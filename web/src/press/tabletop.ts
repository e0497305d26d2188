// A saved object for Tabletop Simulator, and the sheets that its cards are cut from.
import type { JobCard, PrintJob } from "../protocol/generated/publish";
import type { Size } from "../ui/faces";

const MOST = { across: 10, down: 7, pixels: 4096 };
const DECKS_IN_A_ROW = 8;

/** A sheet has one back, so a face with two backs is on two sheets. */
export interface TabletopSheet {
  back: number;
  faces: number[];
  across: number;
  down: number;
}

export function tabletopSheets(cards: JobCard[], card: Size): TabletopSheet[] {
  const widest = Math.min(MOST.across, Math.floor(MOST.pixels / card.width));
  const room = widest * Math.min(MOST.down, Math.floor(MOST.pixels / card.height));
  return [...new Set(cards.map((each) => each.back))].flatMap((back) => {
    const all = [...new Set(cards.filter((each) => each.back === back).map((each) => each.face))];
    return Array.from({ length: Math.ceil(all.length / room) }, (_, at) => {
      const faces = all.slice(at * room, (at + 1) * room);
      const across = Math.max(2, Math.min(widest, faces.length));
      return { back, faces, across, down: Math.max(2, Math.ceil(faces.length / across)) };
    });
  });
}

/** FNV-1a. The simulator keeps an image by its address, so a changed one needs a new name. */
export function hashOf(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const each of text) hash = BigInt.asUintN(64, (hash ^ BigInt(each.charCodeAt(0))) * 0x100000001b3n);
  return hash.toString(16).padStart(16, "0");
}

/** One deck for each zone that cards start in, face down. */
export function savedObject(job: PrintJob, sheets: TabletopSheet[], sheetFiles: string[], backFiles: string[]): object {
  const base = job.order.base_url ? job.order.base_url.replace(/\/?$/, "/") : "";
  const entries = sheets.map((sheet, at) => ({
    FaceURL: base + sheetFiles[at]!,
    BackURL: base + backFiles[sheet.back]!,
    NumWidth: sheet.across,
    NumHeight: sheet.down,
    BackIsHidden: true, // or else the sheet's last place would be the hidden face
    UniqueBack: false,
  }));
  const decks = [...new Set(job.cards.map((each) => each.deck))].map((deck, place) => {
    const Transform = {
      ...{ posX: (place % DECKS_IN_A_ROW) * 3.5, posY: 1, posZ: Math.floor(place / DECKS_IN_A_ROW) * -4 || 0 },
      ...{ rotX: 0, rotY: 180, rotZ: 180, scaleX: 1, scaleY: 1, scaleZ: 1 },
    };
    const common = { Transform, ColorDiffuse: { r: 0.7, g: 0.7, b: 0.7 }, HideWhenFaceDown: true };
    const cards = job.cards
      .filter((each) => each.deck === deck)
      .map(({ face, back }) => {
        const at = sheets.findIndex((each) => each.back === back && each.faces.includes(face));
        const CardID = 100 * (at + 1) + sheets[at]!.faces.indexOf(face);
        const CustomDeck = { [at + 1]: entries[at]! };
        return { Name: "Card", Nickname: job.faces[face]!.name, ...common, Hands: true, CardID, CustomDeck };
      });
    // A deck has two cards at least.
    if (cards.length === 1) return cards[0];
    return {
      Name: "DeckCustom",
      Nickname: deck.replaceAll("_", " "),
      ...common,
      DeckIDs: cards.map((each) => each.CardID),
      CustomDeck: Object.assign({}, ...cards.map((each) => each.CustomDeck)) as object,
      ContainedObjects: cards,
    };
  });
  return { SaveName: job.title, GameMode: "", Date: "", Table: "", Sky: "", Note: "", Rules: "", ObjectStates: decks };
}
