import {
  Anchor,
  Club,
  Crown,
  Diamond,
  Heart,
  type LucideIcon,
  Spade,
  Feather,
  Flame,
  Gem,
  Key,
  Leaf,
  Moon,
  Mountain,
  Shield,
  Star,
  Sun,
  Waves,
} from "lucide-preact";
import type { CardView } from "../../protocol/generated/match";
import { classes } from "./context";
import { indexOf } from "./lots";
import { factsOf } from "./table";

const EMBLEMS = [Anchor, Crown, Feather, Flame, Gem, Key, Leaf, Moon, Mountain, Shield, Star, Sun, Waves];
const SUITS = new Map<string, [LucideIcon, string]>([
  ["clubs", [Club, "#23262b"]],
  ["spades", [Spade, "#23262b"]],
  ["hearts", [Heart, "#c8372d"]],
  ["diamonds", [Diamond, "#c8372d"]],
]);
const HUES = ["#1f5f8b", "#8c2f39", "#2f6b3c", "#6b3f94", "#96520f", "#14696b", "#3a4356"];
const MOST_FIGURES = 3;
const NARROWEST_WORDED = 76;

const among = <T,>(items: T[], text: string): T =>
  items[[...text].reduce((hash, letter) => (hash * 31 + letter.codePointAt(0)!) % 65521, 7) % items.length]!;

/** With no hint, cards of one sort have one colour: the one that their sort names, if it names any. */
function lookOf(card: CardView): [LucideIcon, string] {
  const sorts = Object.values(card.fields).filter(
    (each): each is string => typeof each === "string" && /^\w+$/.test(each),
  );
  const named = sorts.find((each) => CSS.supports("color", each));
  const suit = sorts.map((each) => SUITS.get(each)).find(Boolean);
  const [emblem, fill] = suit ?? [among(EMBLEMS, card.name), named ?? among(HUES, sorts[0] ?? card.type)];
  return [emblem, card.paint?.fill ?? fill];
}

/** A face made for the table, where a printed one would be too small to read. */
export function TableFace({ card, width }: { card: CardView; width: number }) {
  const index = indexOf(card);
  const name = card.name || card.type;
  const hinted = card.text.trim() === index ? "" : card.text.trim();
  const facts = card.text ? [] : factsOf(card.fields).filter(([, value]) => !name.split(" ").includes(value));
  const figures = facts.filter(([, value]) => /^-?[\d.]+$/.test(value)).slice(0, MOST_FIGURES);
  const wording = width < NARROWEST_WORDED ? "" : card.trait_titles.join(" · ") || card.note;
  const isBare = !!index && !hinted && !figures.length && !wording;
  const longest = Math.max(...name.split(" ").map((word) => word.length));
  const [Emblem, fill] = lookOf(card);
  const [rank] = /(?<=^| )\d{1,2}(?= |$)/.exec(name) ?? [];
  const style = { "--fill": fill, "--letters": longest, width: `${width}px`, fontSize: `${width}px` };
  return (
    <span class={classes("play-face", isBare && "bare")} role="img" aria-label={name} style={style}>
      {isBare ? (
        <>
          <i>{index}</i>
          <b style={{ "--letters": [...index].length }}>{index}</b>
          <i>{index}</i>
        </>
      ) : (
        <>
          <b>{name}</b>
          <span class="play-face-body">{wording ? <small>{wording}</small> : rank ? <b>{rank}</b> : <Emblem />}</span>
          {(figures.length > 0 || (hinted && hinted !== wording)) && (
            <span class="play-face-foot">
              {hinted && <small>{hinted}</small>}
              {figures.map(([label, value]) => (
                <span key={label}>
                  <b>{value}</b>
                  <small>{label}</small>
                </span>
              ))}
            </span>
          )}
        </>
      )}
    </span>
  );
}
