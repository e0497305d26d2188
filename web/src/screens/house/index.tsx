import { RotateCcw, Save } from "lucide-preact";
import { useState } from "preact/hooks";
import type { VariantControl } from "../../protocol/generated/rulesets";
import { useQuery } from "../../protocol/hooks";
import { choice, choose, expansions, game, setExpansion } from "../../state/choice";
import { href } from "../../state/route";
import { Badge, Button, Loading, Notice, Page, Problems, Prose, Segments, Switch, words } from "../../ui";
import { HouseFiles, Keeping } from "./HouseFiles";
import { forget } from "./settings";
import { VariantRow } from "./VariantRow";
import "./house.css";

export default function House() {
  const { data, problems, busy } = useQuery("house.variants", { choice: choice.value });
  const [keeping, setKeeping] = useState(false);
  const settings = choice.value.variants;
  const stale = Object.entries(data?.refused ?? {}).filter(([name]) => !busy && name in settings);
  return (
    <Page
      title="House rules"
      lead={`How your group plays ${game.value?.title}. Every other screen follows what you set here.`}
      actions={
        <Button icon={Save} onClick={() => setKeeping(true)}>
          Keep as a house file
        </Button>
      }
    >
      <HouseFiles />
      <section class="stack" aria-label="Expansions">
        <h2>Expansions</h2>
        {!expansions.value.length && (
          <p class="muted">
            This game has none yet. <a href={href("start")}>Start one</a>.
          </p>
        )}
        <ul class="tiles house-expansions">
          {expansions.value.map(({ name, file, title, description, bundled }) => (
            <li key={name}>
              <label>
                <b class="grow">
                  {title} {!bundled && <Badge tone="info">yours</Badge>}
                </b>
                <Switch
                  label={title}
                  on={choice.value.expansions.includes(name)}
                  onChange={(on) => setExpansion(name, on)}
                />
              </label>
              <p class="small muted" title={description}>
                <Prose text={description} />
              </p>
              <a
                class="small"
                href={href("rules", { file })}
                aria-label={`${bundled ? "Read" : "Edit"} the rules of ${title}`}
              >
                {bundled ? "Read" : "Edit"} the rules
              </a>
            </li>
          ))}
        </ul>
      </section>
      {problems && (
        <p>The variants show once these rules have no mistakes. Mend them, or switch their expansion off.</p>
      )}
      <Problems problems={problems ?? data?.problems} />
      {stale.map(([name, { message }]) => (
        <Notice
          key={name}
          tone="error"
          actions={
            <Button compact onClick={() => forget(name)}>
              Forget it
            </Button>
          }
        >
          <Prose text={`Your setting of ${words(name)} no longer fits: ${message}.`} />
        </Notice>
      ))}
      {data ? <Variants variants={data.variants} /> : !problems && <Loading />}
      {keeping && <Keeping onClose={() => setKeeping(false)} />}
    </Page>
  );
}

function Variants({ variants }: { variants: VariantControl[] }) {
  const [search, setSearch] = useState("");
  const [only, setOnly] = useState<"all" | "changed">("all");
  const settings = choice.value.variants;
  const changed = Object.keys(settings).length;
  const wanted = words(search.trim()).toLowerCase();
  const shown = variants.filter(
    (each) =>
      (only === "all" || Object.hasOwn(settings, each.name)) &&
      words(`${each.name} ${each.description}`).toLowerCase().includes(wanted),
  );
  const groups = [...new Set(shown.map((each) => each.group))].sort((one, other) => Number(!one) - Number(!other));
  return (
    <section class="stack" aria-label="Variants">
      <div class="panel-head">
        <h2>Variants</h2>
        {variants.length > 0 && (
          <div class="row house-filters">
            <input
              type="search"
              aria-label="Search the variants"
              placeholder="Search"
              value={search}
              onInput={(event) => setSearch(event.currentTarget.value)}
            />
            <Segments
              label="Show"
              value={only}
              options={[
                ["all", "All"],
                ["changed", `Changed (${changed})`],
              ]}
              onChange={setOnly}
            />
            <Button kind="quiet" icon={RotateCcw} disabled={!changed} onClick={() => choose({ variants: {} })}>
              Reset all
            </Button>
          </div>
        )}
      </div>
      {!shown.length && (
        <p class="muted">
          <Prose
            text={
              !variants.length
                ? "These rules have no settings. Declare one with `variant`, and it shows here."
                : wanted
                  ? "No variant mentions that."
                  : "Everything is as the rules have it."
            }
          />
        </p>
      )}
      {groups.map((group) => (
        <div key={group} class="house-group">
          <h3>{group || game.value?.title}</h3>
          <ul>
            {shown
              .filter((each) => each.group === group)
              .map((each) => (
                <VariantRow key={each.name} variant={each} />
              ))}
          </ul>
        </div>
      ))}
    </section>
  );
}
