import { X } from "lucide-preact";
import { choice } from "../../state/choice";
import { files, stem } from "../../state/files";
import { Button, words } from "../../ui";
import type { Desk } from "./desk";
import { addedBy, type OwnRules } from "./work";

/** The expansions and variants that an opened table adds to the chosen ones. Each can be taken off. */
export function AddedRules({ desk }: { desk: Desk }) {
  const work = desk.history.now.value;
  if (!work?.own) return null;
  const { own } = work;
  const added = addedBy(choice.value, own);
  const chips: [string, Partial<OwnRules>][] = [
    ...added.expansions.map((name): [string, Partial<OwnRules>] => [
      files.value.find((each) => each.name === name)?.title || stem(name),
      { expansions: own.expansions.filter((each) => each !== name) },
    ]),
    ...Object.entries(added.variants).map(([name, value]): [string, Partial<OwnRules>] => [
      `${words(name)}: ${value}`,
      { variants: Object.fromEntries(Object.entries(own.variants).filter(([each]) => each !== name)) },
    ]),
  ];
  const beaten = Object.entries(choice.value.variants).filter(
    ([name, value]) => (own.variants[name] ?? value) !== value,
  );
  if (!chips.length && !beaten.length) return null;
  return (
    <div class="row odds-piles" role="group" aria-label="This table's own rules">
      {chips.length > 0 && <span class="small muted">This table adds</span>}
      {chips.map(([text, without]) => (
        <Button
          key={text}
          compact
          icon={X}
          class="odds-pile"
          title="Take it off this table"
          onClick={() => desk.history.change({ ...work, own: { ...own, ...without } })}
        >
          {text}
        </Button>
      ))}
      {beaten.map(([name, value]) => (
        <span key={name} class="small muted">
          {words(name)} is {value}, as you chose; the table says {own.variants[name]}.
        </span>
      ))}
    </div>
  );
}
