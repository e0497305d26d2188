"""A situation as a table file, which `odds` and `run` accept."""

from contextlib import suppress

import attrs

from superclub_dsl.base import Diagnostic, RulesError
from superclub_dsl.files import Record, comment_in, fold, parse_yaml, with_text
from superclub_dsl.rulesets import RuleChoice, as_yaml, choice_keys, load
from superclub_dsl.scenarios.scenario import load_scenario
from superclub_dsl.scenarios.situations import Situation, situation_of
from superclub_dsl.workspace import FileEdit, Workspace


@attrs.frozen
class OpenTable:
    choice: RuleChoice
    situation: Situation
    version: str | None


def is_table(workspace: Workspace, file: str) -> bool:
    """House files and card lists are YAML too."""
    with suppress(RulesError):
        whole = parse_yaml(workspace.source(file))
        return isinstance(whole, Record) and any(fold(key.text or "") == "game" for key, _ in whole.entries)
    return False


def open_table(workspace: Workspace, file: str) -> OpenTable:
    """Raises RulesError."""
    version, scenario = workspace.version(file), load_scenario(file, RuleChoice(), workspace)
    return OpenTable(scenario.rules.choice, situation_of(scenario), version)


def table_edit(
    workspace: Workspace,
    file: str,
    choice: RuleChoice,
    situation: Situation,
    version: str | None,
    replace: bool,
) -> FileEdit:
    """It may go over that version of a table, or any if told to `replace` it. Comments are kept, at the top.
    Raises RulesError."""
    rules = load(choice, workspace)
    situation.scenario(rules)
    text = as_yaml(situation.written(choice_keys(rules, file)))
    if not workspace.exists(file):
        return FileEdit(file, text)
    if not is_table(workspace, file):
        message = f"`{file}` is there already, and is not a table"
        raise RulesError(Diagnostic("not-a-table", message, None, "choose another name"))
    comments = filter(None, map(comment_in, workspace.source(file).text.split("\n")))
    content = with_text(workspace.read(file), "".join(f"{each}\n" for each in comments) + text, file)
    return FileEdit(file, content, workspace.version(file) if replace else version)
