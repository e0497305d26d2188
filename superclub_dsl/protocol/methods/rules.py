"""The Rules screen. Offsets count code points. `text` is the file as it is being typed."""

import attrs

from superclub_dsl import ide
from superclub_dsl.base import RulesError, Span
from superclub_dsl.files import with_text
from superclub_dsl.ide import Hover, Project, Refusal, hover_at
from superclub_dsl.protocol.calls import MethodCall, long_method, method
from superclub_dsl.rulesets import RuleChoice
from superclub_dsl.syntax import format_text
from superclub_dsl.workspace import SUFFIX


@attrs.frozen
class Definition:
    file: str
    line: int | None
    column: int | None


def _typed(call: MethodCall, file: str, text: str) -> tuple[Project, str]:
    key = call.workspace.own_or_shipped(file, [SUFFIX])
    return Project(call.workspace, {key: text}), key


@method
def save(call: MethodCall, file: str, text: str, version: str | None) -> str:
    """Over that version, or with None as a new file. Encoding and line ends stay. Gives the new version."""
    key = call.workspace.own(file, [SUFFIX])
    before = call.workspace.read(key) if call.workspace.is_file(key) else b""
    return call.workspace.write(key, with_text(before, text, key), version)


@long_method
def check(call: MethodCall, file: str, text: str) -> ide.FileReport:
    return ide.file_report(*_typed(call, file, text))


@long_method
def workings(call: MethodCall, file: str, text: str, title: str, offset: int) -> list[ide.Workings]:
    return ide.example_workings(*_typed(call, file, text), title, offset)


@method
def highlights(call: MethodCall, file: str, text: str) -> list[tuple[Span, str]]:
    project, key = _typed(call, file, text)
    return [each for each in ide.highlights(project.source(key)) if each[1] != "name"]


@long_method
def complete(call: MethodCall, file: str, text: str, offset: int) -> ide.Completions:
    return ide.complete(*_typed(call, file, text), offset)


@long_method
def hover(call: MethodCall, file: str, text: str, offset: int) -> Hover | None:
    return hover_at(*_typed(call, file, text), offset)


@long_method
def definition(call: MethodCall, file: str, text: str, offset: int) -> Definition:
    project, key = _typed(call, file, text)
    for home, span in ide.definition(project, key, offset):
        where = project.source(home).locate(span)
        return Definition(home, where.line, where.column)
    raise Refusal("Put the cursor on a name that some file declares.")


@method
def tidy(call: MethodCall, file: str, text: str) -> str:
    project, key = _typed(call, file, text)
    return format_text(project.source(key))


@long_method
def renameable(call: MethodCall, file: str, text: str, offset: int) -> str:
    return ide.renameable(*_typed(call, file, text), offset)[0].symbol.name


@long_method
def names(call: MethodCall, choice: RuleChoice) -> list[ide.ChangeableName]:
    """While an expansion has a mistake, they are the game's alone."""
    try:
        return ide.changeable_names(call.rules(choice))
    except RulesError:
        return ide.changeable_names(call.rules(RuleChoice(choice.game)))
