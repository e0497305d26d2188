import { Plus } from "lucide-preact";
import { useState } from "preact/hooks";
import type { ChangeableName } from "../../protocol/generated/ide";
import { useQuery } from "../../protocol/hooks";
import { baseName, files } from "../../state/files";
import { href } from "../../state/route";
import { Assumed, Badge, Button, counted, Loading, Problems, Prose } from "../../ui";
import { gameFor } from "./Toolbar";

const SPOKEN = ["sentence", "effect", "gap", "phrase"];
const GROUPS: [string, string, string[]][] = [
  ["Values", "A rule can add to a value, or set it.", ["value"]],
  ["Phases", "A rule can act before a phase, after it or instead of it.", ["phase"]],
  ["Traits and rules", "A rule can disable one of these.", ["trait", "rule"]],
  ["Sentences", "A card can say these, in its traits cell.", SPOKEN],
  ["Cards and zones", "What there is, and where it lies.", ["card", "field", "kind", "type", "zone"]],
  ["Settings and state", "A rule can read these.", ["variant", "state", "measure"]],
];

/** What a rule can change or read, in the game that the file is for. */
export function Names({ file, onChange }: { file: string; onChange?: (name: ChangeableName) => void }) {
  const entry = files.value.find((each) => each.file === file);
  const expansions = entry?.kind === "expansion" ? [entry.name] : [];
  const { data, problems } = useQuery("rules.names", {
    choice: { game: gameFor(entry), expansions, variants: {} },
  });
  const [search, setSearch] = useState("");
  const [group, setGroup] = useState(0);
  const wanted = search.toLowerCase().replaceAll("_", " ").split(/\s+/).filter(Boolean);
  const has = (text: string) => wanted.every((word) => text.toLowerCase().includes(word));
  const [, hint, kinds] = GROUPS[group]!;
  const shown = wanted.length
    ? data
        ?.filter((each) => has(`${each.signature} ${each.description}`))
        .sort((one, other) => Number(has(other.name)) - Number(has(one.name)))
    : data?.filter((each) => kinds.includes(each.kind));
  return (
    <>
      <div class="rules-filters">
        <input
          type="search"
          aria-label="Search the names"
          placeholder="Search"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
        <select
          aria-label="Sort of name"
          value={group}
          disabled={wanted.length > 0}
          onChange={(event) => setGroup(Number(event.currentTarget.value))}
        >
          {GROUPS.map(([title], at) => (
            <option key={at} value={at}>
              {title}
            </option>
          ))}
        </select>
      </div>
      <div class="rules-scroll stack">
        {problems && <p class="muted">The names show once the game has no mistakes.</p>}
        <Problems problems={problems?.slice(0, 1)} />
        {!shown && !problems && <Loading />}
        {shown && <p class="small muted">{wanted.length ? `${counted(shown.length, "name")} found.` : hint}</p>}
        <ul class="rules-list" aria-label="Names">
          {shown?.map((each) => (
            <NameRow
              key={`${each.signature} ${each.kind} ${each.file}`}
              name={each}
              sort={wanted.length > 0 || kinds.length > 1}
              onChange={onChange}
            />
          ))}
        </ul>
      </div>
    </>
  );
}

function NameRow({
  name,
  sort,
  onChange,
}: {
  name: ChangeableName;
  sort: boolean;
  onChange?: (name: ChangeableName) => void;
}) {
  const { signature, file, line, rules } = name;
  const start = signature.includes(`.${name.name}`) && name.kind === "field" ? signature.indexOf(".") + 1 : 0;
  const title = SPOKEN.includes(name.kind) ? signature : name.name;
  return (
    <li class="rules-name">
      <div class="rules-signature">
        {signature.slice(0, start)}
        {file ? <a href={href("rules", { file, line })}>{title}</a> : <b>{title}</b>}
        {signature.slice(start + title.length)} {sort && <Badge>{name.kind}</Badge>} {name.assumed && <Assumed />}
      </div>
      {name.clause && onChange && (
        <Button compact icon={Plus} label={`Add a rule on ${name.name}`} onClick={() => onChange(name)} />
      )}
      {name.description && (
        <p class="small">
          <Prose text={name.description} />
        </p>
      )}
      {rules.length > 0 && (
        <details class="small">
          <summary class="muted">{counted(rules.length, "clause changes", "clauses change")} it</summary>
          {rules.map((each, at) => (
            <p key={at}>
              <a href={href("rules", { file: each.file, line: each.line })} title={baseName(each.file ?? "")}>
                {each.name}
              </a>
              : <code>{each.text}</code>
            </p>
          ))}
        </details>
      )}
    </li>
  );
}
