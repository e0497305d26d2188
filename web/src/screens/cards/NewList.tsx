import { useState } from "preact/hooks";
import { useQuery, useTask } from "../../protocol/hooks";
import { choice, game, setExpansion, suits } from "../../state/choice";
import { files, ownFiles, refreshFiles, stem } from "../../state/files";
import { go } from "../../state/route";
import { Button, Dialog, Field, Problems, words } from "../../ui";
import { fold } from "../../ui/inputs";
import type { ListName } from "../../protocol/generated/cards";

const slug = (text: string) => fold(text).replaceAll(" ", "_").replace(/^\d/, "my_$&");
const isFree = (name: string) => !files.value.some((each) => stem(each.file) === name);

/** Starts a list, or with a `file` has the rules load one that is there. */
export function NewList(props: { file?: string; onClose: () => void; onStarted?: (name: ListName) => void }) {
  const played = game.value!;
  const homes = ownFiles("game", "expansion").filter(
    (each) => each === played || (each.kind === "expansion" && suits(each, played.name)),
  );
  const chosen = homes.findLast((each) => choice.value.expansions.includes(each.name)) ?? homes[0];
  const [home, setHome] = useState(chosen?.file ?? "");
  const [title, setTitle] = useState(() => {
    for (let number = 1; ; number++)
      if (isFree(number > 1 ? `my_cards_${number}` : "my_cards")) return number > 1 ? `My cards ${number}` : "My cards";
  });
  const [wanted, setWanted] = useState({ type: "", zone: "" });
  const choices = useQuery("cards.offers", { rules: home || played.name, file: props.file ?? null });
  const start = useTask("cards.start");
  const type = choices.data?.find((each) => each.type === wanted.type) ?? choices.data?.[0];
  const zone = type?.zones.find((each) => each === wanted.zone) ?? type?.zones[0];
  const file = props.file ?? `${home.replace(/[^/]*$/, "")}${slug(title)}.csv`;
  const rules = home || `${slug(title)}.rules`;
  const taken = !props.file && files.value.some((each) => each.file === file) && !start.busy && !start.data;

  async function submit(event: Event) {
    event.preventDefault();
    const name = await start.run({
      rules,
      file,
      type: type!.type,
      zone: zone!,
      game: home ? null : played.name,
      title,
    });
    if (!name) return;
    await refreshFiles();
    if (rules !== played.file) setExpansion(name.rules, true);
    go("cards", { file: name.file });
    props.onStarted?.(name);
  }

  return (
    <Dialog title={props.file ? `Use ${props.file}` : "Start a card list"} onClose={props.onClose}>
      <form class="stack" onSubmit={(event) => void submit(event)}>
        {!(props.file && home) && (
          <Field
            label="Name of the list"
            error={taken ? `\`${file}\` is there already` : undefined}
            hint={
              props.file
                ? `The new expansion is \`${rules}\`.`
                : `It is kept in \`${file}\`, which any spreadsheet opens.`
            }
          >
            <input
              autofocus
              required
              maxLength={50}
              onFocus={(event) => event.currentTarget.select()}
              value={title}
              onInput={(event) => setTitle(event.currentTarget.value)}
            />
          </Field>
        )}
        {homes.length > 0 && (
          <Field label="Part of">
            <select value={home} onChange={(event) => setHome(event.currentTarget.value)}>
              {homes.map((each) => (
                <option key={each.file} value={each.file}>
                  {each.title} ({each.file})
                </option>
              ))}
              <option value="">A new expansion for {played.title}</option>
            </select>
          </Field>
        )}
        <Field
          label="Type of card"
          error={choices.data && !type ? "these rules have no type of card with a zone to hold it" : undefined}
        >
          <select value={type?.type} onChange={(event) => setWanted({ type: event.currentTarget.value, zone: "" })}>
            {choices.data?.map((each) => (
              <option key={each.type}>{each.type}</option>
            ))}
          </select>
        </Field>
        <Field label="They start in">
          <select value={zone} onChange={(event) => setWanted({ ...wanted, zone: event.currentTarget.value })}>
            {type?.zones.map((each) => (
              <option key={each} value={each}>
                {words(each)}
              </option>
            ))}
          </select>
        </Field>
        <Problems problems={choices.problems ?? start.problems} />
        <div class="actions">
          <Button
            kind="primary"
            type="submit"
            busy={start.busy || choices.busy}
            disabled={!zone || taken || !slug(title) || start.busy}
          >
            {props.file ? "Use this list" : "Start the list"}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
