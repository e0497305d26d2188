/** What the view of an answer is given. */
import type { ComponentType } from "preact";
import type { Subjects } from "../../protocol/generated/balance";
import type { RulesVersion } from "../../protocol/generated/lab";
import type { Figures, Kept, Question } from "./kept";
import type { Run } from "./runs";

export interface Showing<Q extends Question> {
  run: Run<Q>;
  answer: Kept<Q>;
  figures: Figures<Q>;
  /** The figures are still moving. */
  busy: boolean;
  /** The rules as they are now, where they can be read. */
  now?: RulesVersion;
  /** Its advice can be taken: nothing has changed since, but by that advice. */
  holds: boolean;
  subjects?: Subjects;
}

/** A question's form, and its answer. */
export interface QuestionViews<Q extends Question> {
  Ask: ComponentType<{ subjects: Subjects }>;
  View: ComponentType<Showing<Q>>;
  /** The main figures by their labels, to set beside another answer's. */
  summary: (figures: Figures<Q>) => (readonly [string, string])[];
  /** What stands in that table for a label that only the other answer has. */
  lacking?: (figures: Figures<Q>, label: string, other: Figures<Q>) => string;
}
