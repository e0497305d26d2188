// Follows typed words through the wordings that a card can say (Earley's method), to find what may come next.
// It is only for offering: the rules decide what a cell means.
import type { OfferedWay, SentenceOffers } from "../protocol/generated/checker";

/** A word or a gap, and where it stands in its text. */
export interface Part {
  at: number;
  end: number;
  word?: string;
  gap?: string;
  name?: string;
}

export interface Way extends OfferedWay {
  gap: string;
  parts: Part[];
  /** It is a sentence, and its full stop has been taken off. */
  stops: boolean;
}

/** A way that is followed as far as `dot`, from the word at `origin`. */
export interface Step {
  way: Way;
  dot: number;
  origin: number;
}

const PIECE =
  /\{(\w*)(?::(\w+))?\}|\([^()]*\)|(?<=\p{L})-(?=\p{L})|([\p{L}\p{M}]+(?:['’]\p{L}+)*|\d+(?:[.,]\d+)?|\n|[^\s,:"“”])/gu;
const SAME: Partial<Record<string, string>> = {
  ...Object.fromEntries(
    "one two three four five six seven eight nine ten".split(" ").map((it, at) => [it, `${at + 1}`]),
  ),
  ...{ a: "1", an: "1", are: "is", has: "have", "−": "-", "–": "-", ";": ".", "!": ".", "\n": "." },
};

function stem(word: string): string {
  const plain = word.toLowerCase().replace(/['’]/g, "");
  return Object.hasOwn(SAME, plain) ? SAME[plain]! : plain.replace(/(?<=..)(ies|e?s|[ey])$/, "");
}

export const partsOf = (text: string): Part[] =>
  [...text.matchAll(PIECE)].flatMap(({ 0: whole, 1: name, 2: gap, 3: word, index: at }) =>
    word || name !== undefined ? [{ at, end: at + whole.length, name, gap, word: word && stem(word) }] : [],
  );

const plainWay = (text: string, is_first = true): OfferedWay => ({ text, is_first, about: "", types: null });

export class Wordings {
  private readonly compiled = new Map<string, Way[]>();

  constructor(
    readonly offers: SentenceOffers,
    private readonly cardType = "",
    private readonly column: (heading: string) => string[] = () => [],
  ) {}

  ways(gap: string): Way[] {
    let ways = this.compiled.get(gap);
    if (!ways) {
      const type = this.cardType.toLowerCase();
      ways = this.written(gap)
        .filter((each) => !type || !each.types || each.types.some((it) => it.toLowerCase() === type))
        .map((each) => {
          const stops = !gap.startsWith("e") && !gap.startsWith("card") && each.text.endsWith(".");
          const text = stops ? each.text.slice(0, -1) : each.text;
          return { ...each, text, gap, stops, parts: partsOf(text) };
        });
      this.compiled.set(gap, ways);
    }
    return ways;
  }

  private written(gap: string): OfferedWay[] {
    if (gap === "signed") return [plainWay("+{n:number}"), plainWay("-{n:number}")];
    if (gap === "text") return [plainWay("{:word}"), plainWay("{:text} {:word}")];
    const heading = /^cards_(.+)_\d+$/.exec(gap)?.[1];
    const names = heading ? [...new Set(this.column(heading))].filter((each) => /^[^{}]+$/.test(each)) : [];
    return [...names.map((each) => plainWay(each)), ...(this.offers.gaps[gap]?.ways ?? [])];
  }
}

function takes(part: Part, typed: Part): boolean {
  if (typed.word === undefined) return part.gap === "number" || (!!part.name && part.name === typed.name);
  if (part.gap === "word") return typed.word !== ".";
  return part.gap === "number" ? /^\d/.test(typed.word) : part.word === typed.word;
}

export class Recognition {
  /** Before each typed part, and after the last. */
  readonly steps: Step[][] = [];
  /** There, by gap, the steps that wait for it. */
  readonly waiting: Map<string, Step[]>[] = [];
  /** Where in the text the last sentence starts. */
  start = 0;
  /** A new sentence may start at the end. */
  isFresh = true;

  constructor(
    private readonly wordings: Wordings,
    text: string,
  ) {
    const typed = partsOf(text);
    let moved: Step[] = [];
    for (let at = 0; at <= typed.length; at++) {
      const before = typed[at - 1];
      const settle = this.settler(at);
      moved.forEach(settle);
      const isAfterComma = text.slice(before?.end, typed[at]?.at).includes(",") && this.isWhole;
      this.isFresh = !before || before.word === "." || isAfterComma;
      if (this.isFresh) {
        this.start = typed[at]?.at ?? text.length;
        for (const way of wordings.ways("cell")) settle({ way, dot: 0, origin: at });
      }
      moved = this.last.flatMap((each) => {
        const part = each.way.parts[each.dot];
        return part && typed[at] && takes(part, typed[at]!) ? [{ ...each, dot: each.dot + 1 }] : [];
      });
    }
  }

  get last(): Step[] {
    return this.steps.at(-1)!;
  }

  /** The text ends with a whole sentence, but for its full stop. */
  get isWhole(): boolean {
    return this.last.some(({ way, dot }) => way.gap === "cell" && dot === way.parts.length);
  }

  private settler(at: number): (step: Step) => void {
    const [steps, waiting] = [(this.steps[at] = []) as Step[], (this.waiting[at] = new Map<string, Step[]>())];
    const seen = new Map<Way, Set<string>>();
    const empty = new Set<string>();
    const advance = (step: Step) => settle({ ...step, dot: step.dot + 1 });
    const settle = (step: Step): void => {
      const { way, dot, origin } = step;
      const known = seen.get(way) ?? seen.set(way, new Set()).get(way)!;
      if (known.size === known.add(`${dot} ${origin}`).size) return;
      steps.push(step);
      const gap = way.parts[dot]?.gap;
      if (dot === way.parts.length) {
        if (origin === at) empty.add(way.gap);
        [...(this.waiting[origin]!.get(way.gap) ?? [])].forEach(advance);
      } else if (gap) {
        const others = waiting.get(gap);
        waiting.set(gap, [...(others ?? []), step]);
        if (!others) for (const inner of this.wordings.ways(gap)) settle({ way: inner, dot: 0, origin: at });
        if (empty.has(gap)) advance(step);
      }
    };
    return settle;
  }
}
