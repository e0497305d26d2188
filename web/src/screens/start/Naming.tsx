import { useState } from "preact/hooks";
import type { CookbookRecipe, Kit } from "../../protocol/generated/publish";
import { useTask } from "../../protocol/hooks";
import { choice, chooseGame, game, setExpansion } from "../../state/choice";
import { refreshFiles } from "../../state/files";
import { go } from "../../state/route";
import { Button, Dialog, Field, Problems } from "../../ui";

/** Asks for a title, makes the files, puts them in play and opens them. */
export function Naming({ recipe, kit, onClose }: { recipe?: CookbookRecipe; kit?: Kit; onClose: () => void }) {
  const isGame = !!kit || recipe?.games.length === 0;
  const [title, setTitle] = useState(recipe && !isGame ? recipe.title : "");
  const [ofRules, ofKit] = [useTask("start.create"), useTask("start.create_game")];
  const task = kit ? ofKit : ofRules;
  const [first] = task.problems ?? [];

  async function create() {
    const [file, list] = kit
      ? ((await ofKit.run({ title, kit: kit.name })) ?? [])
      : [await ofRules.run({ title, game: choice.value.game, recipe: recipe?.heading })];
    if (!file) return;
    await refreshFiles();
    if (isGame) chooseGame(file);
    else setExpansion(file, true);
    go(list ? "cards" : "rules", { file: list ?? file });
  }

  return (
    <Dialog
      title={isGame ? (kit?.title ?? "A game of your own") : `A new expansion for ${game.value?.title}`}
      onClose={onClose}
    >
      <form class="stack" onSubmit={(event) => (event.preventDefault(), task.busy || void create())}>
        <Field
          label="Title"
          hint="its files are named after it"
          error={first && !first.line ? [first.message, first.help].filter(Boolean).join(": ") : undefined}
        >
          <input
            autofocus
            maxLength={50}
            placeholder={isGame ? "My game" : "My expansion"}
            value={title}
            onFocus={(event) => event.currentTarget.select()}
            onInput={(event) => setTitle(event.currentTarget.value)}
          />
        </Field>
        {first?.line && <Problems problems={task.problems} />}
        <div class="actions">
          <Button kind="primary" type="submit" busy={task.busy}>
            Create
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
