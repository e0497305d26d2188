"""The Rules screen. Offsets count code points. `text` is the file as it is being typed."""

from pathlib import Path
from typing import Any

import attrs

from superclub_dsl.base.diagnostics import RulesError, Source
from superclub_dsl.files.text import with_text
from superclub_dsl.files.writing import write_atomically
from superclub_dsl.ide.diagnostics import findings
from superclub_dsl.ide.editor import Editor
from superclub_dsl.ide.outline import outline
from superclub_dsl.ide.pages import as_read
from superclub_dsl.ide.project import Project, Refusal
from superclub_dsl.ide.rename import applied
from superclub_dsl.program.code import Procedure, Role, Value, locate, quoted
from superclub_dsl.program.types import NUMBER
from superclub_dsl.protocol.calls import Call, long_method, method, problem
from superclub_dsl.rulesets.catalogue import list_names
from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.rulesets.leaving import Options, Spec, file_key
from superclub_dsl.rulesets.ruleset import Ruleset
from superclub_dsl.syntax.formatter import format_text
from superclub_dsl.validation.examples import Expectation, run_example
from superclub_dsl.validation.validation import Validation, validate
from superclub_dsl.workspace.names import SUFFIX


def _key(call: Call, file: str) -> str:
    return file_key(call.folder.readable(file, [SUFFIX]))


def _editor(call: Call, file: str, text: str) -> tuple[Editor, str]:
    key = _key(call, file)
    return Editor([str(call.folder.root)], {key: text}), key


def _validated(call: Call, file: str, text: str, title: str | None = None) -> tuple[Project, str, Validation]:
    key = _key(call, file)
    project = Project({key: as_read(text)}, [])
    return project, key, validate([key], RuleChoice(), title, project.library())


@method
def save(call: Call, file: str, text: str, version: str | None) -> dict[str, Any]:
    """As `files.write`, keeping the file's kind of line ends."""
    before = call.folder.read(file)[0] if call.folder.path(file, [SUFFIX]).exists() else b""
    return {"version": call.folder.write(file, with_text(before, text, file), version)}


@long_method
def check(call: Call, file: str, text: str) -> dict[str, Any]:
    """What `validate` finds: as a list, as marks on this text, and for each example in it."""
    project, key, report = _validated(call, file, text)
    outcomes: dict[int, dict[str, bool]] = {}
    for rules, example, passed in report.outcomes:
        source, span = example.script.site
        if source.file == key:
            outcomes.setdefault(span[0], {})[rules.program.name] = passed
    entries = outline(Source(key, project.page(key).text))
    return {
        "problems": [problem(each) for each in report.diagnostics],
        "marks": findings(project, key, report)["problems"][key],
        "examples": [
            {"title": each["name"], "span": each["span"], "passed": outcomes.get(each["span"][0], {})}
            for top in entries
            for each in [top, *top["children"]]
            if each["kind"] == "example"
        ],
    }


@long_method
def workings(call: Call, file: str, text: str, title: str, offset: int) -> list[dict[str, Any]]:
    """The arithmetic of the example whose title starts at the offset, in each game."""
    _, key, report = _validated(call, file, text, title)
    found = []
    for rules, example, _ in report.outcomes:
        if example.script.site[0].file == key and example.script.site[1][0] == offset:
            shown: list[Expectation] = []
            failures = run_example(rules, example, shown)
            found.append(
                {
                    "game": rules.program.title or rules.program.name,
                    "expectations": [_expectation(each) for each in shown],
                    "problems": [problem(each) for each in failures if each.code != "example-failed"],
                }
            )
    return found


def _expectation(shown: Expectation) -> dict[str, Any]:
    return {
        "text": quoted(shown.site),
        "line": locate(shown.site).line,
        "held": shown.held,
        "found": shown.found,
        "workings": [each.to_json() for each in shown.workings],
    }


@method
def highlights(call: Call, file: str, text: str) -> list[tuple[int, int, str]]:
    editor, key = _editor(call, file, text)
    return [(*each["span"], each["kind"]) for each in editor.highlights(key) if each["kind"] != "name"]


@long_method
def complete(call: Call, file: str, text: str, offset: int) -> object:
    editor, key = _editor(call, file, text)
    return editor.complete(key, offset)


@long_method
def hover(call: Call, file: str, text: str, offset: int) -> object:
    editor, key = _editor(call, file, text)
    return editor.hover(key, offset)


@long_method
def definition(call: Call, file: str, text: str, offset: int) -> dict[str, Any]:
    editor, key = _editor(call, file, text)
    for place in editor.definition(key, offset):
        where = Source(place["file"], editor.text(place["file"])).locate(place["span"])
        return {"file": _named(where.file), "line": where.line, "column": where.column}
    raise Refusal("Put the cursor on a name that some file declares.")


def _named(key: str) -> str:
    """As the listing has it."""
    return key if Path(key).is_absolute() else Path(key).as_posix()


@method
def tidy(call: Call, file: str, text: str) -> dict[str, str]:
    return {"text": format_text(Source(_key(call, file), as_read(text)))}


@long_method
def renameable(call: Call, file: str, text: str, offset: int) -> dict[str, str]:
    editor, key = _editor(call, file, text)
    return {"name": editor.text(key)[slice(*editor.renameable(key, offset))]}


@method
def rename(call: Call, file: str, version: str, offset: int, name: str) -> dict[str, list[str]]:
    """In that version of the saved file, and in every other that uses the name: all of them or none."""
    editor, key = Editor([str(call.folder.root)]), _key(call, file)
    if call.folder.version(file) != version:
        raise Refusal("This file has changed since the name was picked. Try again.")
    edits = editor.rename(key, offset, name)
    written: dict[str, bytes] = {}
    try:
        for each, changes in edits.items():
            before, seen = call.folder.read(each)
            text = applied(editor.text(each), [(edit["span"], edit["text"]) for edit in changes])
            call.folder.write(each, with_text(before, text, each), seen)
            written[each] = before
    except RulesError:
        for each, before in written.items():
            write_atomically(Path(each), before)
        raise
    return {"files": [*map(_named, written)]}


@long_method
def names(call: Call, spec: Spec) -> list[dict[str, Any]]:
    """The most changed come first. While an expansion has a mistake, they are the game's alone."""
    try:
        rules = call.rules(spec)
    except RulesError:
        rules = call.rules(Spec(game=spec["game"], options=Options()))
    clauses = _first_clauses(rules)
    found = [attrs.asdict(each) for each in list_names(rules) if not each.name.startswith("_")]
    found.sort(key=lambda each: (not each["file"], -len(each["rules"]), not each["description"]))
    return [each | {"clause": clauses.get((each["name"], each["file"], each["line"]))} for each in found]


def _first_clauses(rules: Ruleset) -> dict[tuple[str, str, int | None], str]:
    """For each phase and each value that is a number, a clause for a designer to start from."""
    clauses = {}
    symbols: list[Value | Procedure] = [*rules.program.values, *rules.program.procedures]
    for symbol in symbols:
        arguments = ", ".join(f"any {each.name}" for each in symbol.parameters)
        if symbol.role == Role.PHASE:
            clause = f'after {symbol.name}({arguments}) {{ say "Something happens." }}'
        elif symbol.role == Role.VALUE and symbol.type == NUMBER:
            clause = f"add 1 to {symbol.name}" + (f"({arguments})" if arguments else "")
        else:
            continue
        where = locate(symbol.site)
        clauses[symbol.name, where.file, where.line] = clause
    return clauses
