import { call } from "../protocol/client";
import type { CureOffer } from "../protocol/generated/base";
import type { Problem } from "../protocol/types";
import { baseName } from "../state/files";
import { Button } from "../ui/controls";
import { toastError } from "../ui/feedback";
import { Prose } from "../ui/words";
import { isChanging, make } from "./changes";
import "./changes.css";

/** Buttons say the same as the help would, with no code in it. */
export const helpBeside = ({ help, cures }: Problem): string | null =>
  cures?.some((each) => !each.is_last_resort) ? null : help;

/** A button for each way to mend a card list's mistake. */
export function Cures({ problem, onCured }: { problem: Problem; onCured?: () => void }) {
  const { cures, message, file, line, column } = problem;
  if (!cures || !file) return null;
  const apply = ({ rules, label }: CureOffer) =>
    make(
      call("changes.cure", { rules, label, message, file, line: line ?? 0, column: column ?? 0 }),
      ({ edited }) => `Mended in \`${baseName(edited[0]!)}\`.`,
    ).then(onCured, toastError);
  return (
    <div class="changes-cures" role="group" aria-label="Ways to mend it">
      {cures.map((cure) => (
        <Button key={cure.label} compact disabled={isChanging.value} onClick={() => void apply(cure)}>
          <span>
            <Prose text={cure.label} />
          </span>
        </Button>
      ))}
    </div>
  );
}
