export interface Range {
  low: number;
  high: number;
}

const written = (options: Intl.NumberFormatOptions) => {
  const format = new Intl.NumberFormat("en", options);
  return (value: number) => format.format(value).replace("-", "−");
};

const signed = written({ minimumFractionDigits: 1, maximumFractionDigits: 1, signDisplay: "exceptZero" });

export const percent = written({ style: "percent", minimumFractionDigits: 1 });
export const amount = written({ maximumFractionDigits: 1 });
export const exact = written({ maximumFractionDigits: 4 });
export const rounded = written({ maximumFractionDigits: 2 });

/** Halves go to the even number, as they do in the sentence that Python wrote beside it. */
export function wholePercent(share: number): string {
  const nearest = Math.round(100 * share);
  return `${nearest - 100 * share === 0.5 ? nearest - (nearest % 2) : nearest}%`;
}

/** A change of share, in percentage points. */
export const points = (share: number): string => signed(100 * share);

export const margin = ({ low, high }: Range): string => `±${(50 * (high - low)).toFixed(1)}`;

/** A scale that takes in every range and the mark. */
export function spanOf(ranges: Range[], mark = 0): Range {
  const [low, high] = [
    Math.min(mark, ...ranges.map((each) => each.low)),
    Math.max(mark, ...ranges.map((each) => each.high)),
  ];
  const room = (high - low) * 0.04 || 1;
  return { low: low - room, high: high + room };
}
