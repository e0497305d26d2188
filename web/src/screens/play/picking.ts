/** A choice as it is being made. Its cards may be picked where they lie, and the rest in the question's panel. */
import { createContext } from "preact";
import { useState } from "preact/hooks";
import type { Choice, Option, Suggestion, View } from "../../protocol/generated/match";
import type { Answer } from "./table";

const MOST_IN_PLACE = 60;

/** One or more options that look the same. */
export interface Offered {
  option: Option;
  count: number;
  advised: boolean;
  /** How many of them are picked, where a pick is not yet the answer. */
  taken?: number;
  onPick: () => void;
}

/** A whole choice, or one of its parts. */
export interface Step {
  name: string;
  options: Option[];
  offer: (alike: Option[]) => Offered;
}

export interface Picking {
  /** Those that have been reached. */
  steps: Step[];
  /** The positions picked so far; or, until then, those advised. */
  taken: number[];
  isOwn: boolean;
  isNew: boolean;
  inPlace: (option: Option) => boolean;
  /** What pressing these cards of a zone would pick. */
  at: (zone: string, slots: number[]) => Offered | undefined;
}

export const PickingContext = createContext<Picking | null>(null);

/** Options that look the same, together. */
export function alike(options: Option[]): Option[][] {
  const stacks = new Map<string, Option[]>();
  for (const option of options) {
    const key = option.card?.seen ? JSON.stringify([option.card, option.spot?.[0]]) : String(option.position);
    stacks.set(key, [...(stacks.get(key) ?? []), option]);
  }
  return [...stacks.values()];
}

interface Making {
  choice: Choice;
  advice?: Suggestion;
  own?: number[];
  setOwn: (own: number[]) => void;
  onAnswer: (answer: Answer) => void;
}

function one({ choice, advice, onAnswer }: Making): Step {
  const offer = (stack: Option[]) => {
    const option = stack.find((each) => each.position === advice?.answer) ?? stack[0]!;
    const advised = option.position === advice?.answer;
    return { option, count: stack.length, advised, onPick: () => onAnswer(option.position) };
  };
  return { name: choice.name, options: choice.options, offer };
}

function several({ choice, advice, own, setOwn }: Making, taken: number[]): Step {
  const offer = (stack: Option[]) => {
    const positions = stack.map((each) => each.position);
    const next = taken.length < choice.taking![1] ? positions.find((each) => !taken.includes(each)) : undefined;
    const count = positions.filter((each) => taken.includes(each)).length;
    // With no room left, a new pick takes the place of the oldest.
    const changed =
      next !== undefined
        ? [...taken, next]
        : count
          ? taken.filter((each) => !positions.includes(each))
          : [...taken.slice(1), positions[0]!];
    const advised = !!own && positions.some((each) => (advice?.answer as number[] | undefined)?.includes(each));
    return { option: stack[0]!, count: stack.length, taken: count, advised, onPick: () => setOwn(changed) };
  };
  return { name: choice.name, options: choice.options, offer };
}

/** Each pick narrows what the next may be, and the last one answers. A pick is undone by picking it again. */
function parts({ choice, advice, own: picks = [], setOwn, onAnswer }: Making): Step[] {
  const best = choice.options.find((each) => each.position === advice?.answer);
  const follows = (option: Option, picked: number[]) => picked.every((pick, at) => option.parts[at]!.position === pick);
  return choice.parts.slice(0, picks.length + 1).map((name, at) => {
    const earlier = picks.slice(0, at);
    const open = choice.options.filter((each) => follows(each, earlier));
    const wholes = new Map(open.map((each) => [each.parts[at]!.position, each]));
    const isLast = at + 1 === choice.parts.length;
    const offer = (stack: Option[]) => {
      const isBest = (part: Option) => at === picks.length && !!best && follows(best, [...earlier, part.position]);
      const option = stack.find((each) => each.position === picks[at] || isBest(each)) ?? stack[0]!;
      const isPicked = option.position === picks[at];
      return {
        option,
        count: stack.length,
        taken: isLast ? undefined : Number(isPicked),
        advised: isBest(option),
        onPick: () =>
          isLast
            ? onAnswer(wholes.get(option.position)!.position)
            : setOwn(isPicked ? earlier : [...earlier, option.position]),
      };
    };
    return { name, options: [...wholes.values()].map((each) => each.parts[at]!), offer };
  });
}

/** `zones` are those in which cards may be picked. */
export function usePicking(
  choice: Choice | null,
  zones: View["zones"],
  advice: Suggestion | undefined,
  onAnswer: (answer: Answer) => void,
): Picking | null {
  const [made, setMade] = useState<{ question: string; own: number[] }>();
  if (!choice) return null;
  const own = made?.question === choice.id ? made.own : undefined;
  const making = { choice, advice, own, onAnswer, setOwn: (own: number[]) => setMade({ question: choice.id, own }) };
  const taken = own ?? (choice.taking && (advice?.answer as number[] | undefined)) ?? [];
  const steps = choice.taking ? [several(making, taken)] : choice.parts.length ? parts(making) : [one(making)];
  const isFew = steps.every((step) => alike(step.options).length <= MOST_IN_PLACE);
  const inPlace = (option: Option) => isFew && !!option.spot && option.spot[0] in zones;
  // Of the earlier parts only the picked card stays on offer, and a later part comes first.
  const lying = new Map<string, [Step, Option]>();
  steps.forEach((step, at) => {
    for (const option of step.options.filter(inPlace))
      if (at + 1 === steps.length || option.position === taken[at]) lying.set(option.spot!.join(), [step, option]);
  });
  // The rules may offer just one of a zone's equal cards, and then any of them picks it.
  const twinOf = (name: string, slot: number) => {
    const zone = zones[name];
    if (!zone || zone.slots || choice.taking || choice.parts.length || !zone.cards[slot]?.seen) return undefined;
    const face = JSON.stringify(zone.cards[slot]);
    return [...lying.values()].find(([, { spot, card }]) => spot![0] === name && JSON.stringify(card) === face);
  };
  const at = (zone: string, slots: number[]) => {
    const found = slots.flatMap((slot) => (lying.has(`${zone},${slot}`) ? [lying.get(`${zone},${slot}`)!] : []));
    const twin = found.length ? undefined : twinOf(zone, slots[0]!);
    if (twin) found.push(twin);
    const step = steps.findLast((each) => found.some(([owner]) => owner === each));
    return step?.offer(found.flatMap(([owner, option]) => (owner === step ? [option] : [])));
  };
  return { steps, taken, isOwn: !!own, isNew: choice.is_new, inPlace, at };
}
