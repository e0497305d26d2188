import { redo, undo } from "@codemirror/commands";
import { openSearchPanel } from "@codemirror/search";
import { activateHover, type EditorView } from "@codemirror/view";
import {
  CircleHelp,
  CornerDownRight,
  Download,
  Pencil,
  Lock,
  type LucideIcon,
  Redo2,
  Search,
  TextCursorInput,
  Undo2,
  WandSparkles,
} from "lucide-preact";
import { useState } from "preact/hooks";
import { FileDialog } from "../../changes/FileDialog";
import { connection } from "../../protocol/client";
import type { FileEntry, FileKind } from "../../protocol/generated/rulesets";
import { choice, chooseGame, games, setExpansion, suits } from "../../state/choice";
import { baseName, download, files, ownFiles } from "../../state/files";
import { go } from "../../state/route";
import { Badge, Button, Switch, toastError } from "../../ui";
import { goToDefinition, startRenaming, tidy } from "./commands";
import type { RulesFile } from "./documents";
import { inTurn } from "./undoing";

export const RULES_KINDS: FileKind[] = ["game", "expansion", "module", "rules"];

/** The chosen game if the file is for it, or else the first that it is for. */
export function gameFor(entry?: FileEntry): string {
  if (entry?.kind === "game") return entry.name;
  const chosen = choice.value.game;
  return !entry || suits(entry, chosen)
    ? chosen
    : (games.value.find((each) => suits(entry, each.name))?.name ?? chosen);
}

export function Toolbar({ open, view }: { open: RulesFile; view?: EditorView }) {
  const { file } = open;
  const entry = files.value.find((each) => each.file === file);
  const [managing, setManaging] = useState(false);
  const editable = !open.readOnly.value;
  const tool = (icon: LucideIcon, label: string, keys: string, work: (view: EditorView, file: string) => unknown) => (
    <Button
      kind="quiet"
      icon={icon}
      label={label}
      title={keys ? `${label} (${keys})` : label}
      onClick={() => {
        view?.focus();
        if (view) Promise.resolve(work(view, file)).catch(toastError);
      }}
    />
  );
  const group = (label: string, entries: FileEntry[]) =>
    entries.length > 0 && (
      <optgroup label={label}>
        {entries.map((each) => (
          <option key={each.file} value={each.file}>
            {each.bundled ? baseName(each.file) : each.file}
          </option>
        ))}
      </optgroup>
    );
  const waiting = connection.value === "lost" || (open.theirs.value ?? open.trouble.value);
  return (
    <div class="rules-toolbar">
      <div class="rules-file">
        <select aria-label="File" value={file} onChange={(event) => go("rules", { file: event.currentTarget.value })}>
          {!entry && <option value={file}>{baseName(file)}</option>}
          {group("Yours", ownFiles(...RULES_KINDS))}
          {group(
            "Bundled",
            files.value.filter((each) => each.bundled && RULES_KINDS.includes(each.kind)),
          )}
        </select>
        {editable && entry && (
          <Button
            kind="quiet"
            icon={Pencil}
            label="Rename, move or delete this file"
            onClick={() => setManaging(true)}
          />
        )}
        {managing && <FileDialog path={file} onClose={() => setManaging(false)} />}
        {!editable ? (
          <Badge title="It comes with the workshop. Change it from an expansion of your own">
            <Lock size={12} /> Read only
          </Badge>
        ) : (
          <span class="rules-saved small muted">
            {!open.unsaved.value ? "Saved" : waiting ? "Not saved yet" : "Saving…"}
          </span>
        )}
        {entry?.kind === "expansion" && (
          <label class="rules-in-play small" title="Whether the other screens use this expansion">
            In play
            <Switch
              label="In play"
              on={choice.value.expansions.includes(entry.name)}
              onChange={(on) => {
                if (on) chooseGame(gameFor(entry));
                setExpansion(entry.name, on);
              }}
            />
          </label>
        )}
      </div>
      <div class="rules-tools" role="group" aria-label="Editing">
        {editable && tool(Undo2, "Undo", "Ctrl-Z", inTurn(undo))}
        {editable && tool(Redo2, "Redo", "", inTurn(redo))}
        {tool(Search, "Find", "Ctrl-F", openSearchPanel)}
        {tool(CircleHelp, "Explain this name", "", (view) => activateHover(view, view.state.selection.main.head, 1))}
        {tool(CornerDownRight, "Go to definition", "F12", goToDefinition)}
        {editable && tool(TextCursorInput, "Rename", "F2", startRenaming)}
        {editable && tool(WandSparkles, "Tidy", "Shift-Alt-F", tidy)}
        {tool(Download, "Download", "", () => download(file, open.text.value ?? ""))}
      </div>
    </div>
  );
}
