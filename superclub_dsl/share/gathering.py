"""Which of a designer's files go into a shared file. Nothing goes in unless it was named or is needed."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import attrs

from superclub_dsl.base.diagnostics import Diagnostic, RulesError, has_errors, listed
from superclub_dsl.base.wire import to_json
from superclub_dsl.checker.cards.card_lists import list_lines
from superclub_dsl.checker.cards.travelling import travelling_lists
from superclub_dsl.checker.context import Context
from superclub_dsl.files.saves import parse_save
from superclub_dsl.files.scenarios import read_house, read_table
from superclub_dsl.files.yaml.reader import parse_yaml
from superclub_dsl.publish.card_data import CardData
from superclub_dsl.publish.rulebook import rulebook_of
from superclub_dsl.publish.templating import Template
from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.rulesets.listing import kind_of
from superclub_dsl.rulesets.loading import additions, load, locate_rules
from superclub_dsl.rulesets.references import template_folders
from superclub_dsl.rulesets.ruleset import Ruleset, unpack
from superclub_dsl.syntax import nodes
from superclub_dsl.syntax.walk import walk
from superclub_dsl.validation.subjects import subjects_of
from superclub_dsl.validation.validation import validate
from superclub_dsl.workspace.library import Library
from superclub_dsl.workspace.names import DESIGN_SUFFIXES, SAVE_SUFFIX, SUFFIX, bundled_files, stem
from superclub_dsl.workspace.workspace import Workspace

MOVED = "this works here, but wouldn't in the shared file: name each file by a relative path, with no link"


@attrs.frozen
class Gathered:
    sources: dict[str, str]  # each file's key here, by its name in the shared file
    contents: dict[str, bytes]
    featured: dict[str, list[RuleChoice]]  # the rules that it opens on, each as it is played in its games
    warnings: list[Diagnostic]


def gather(paths: Sequence[str], choice: RuleChoice, workspace: Workspace) -> Gathered:
    """The choice is what the receiver plays. Raises RulesError for rules that `validate` refuses."""
    library = Library(workspace)
    others = [workspace.key(each) for each in paths if workspace.is_file(each) and not _is_rules(each)]
    named = [_as_bundled(workspace, each) for each in paths if workspace.key(each) not in others]
    for key in others:
        if not key.lower().endswith(DESIGN_SUFFIXES):
            message, help = (
                f"`{key}` can't be shared",
                f"its name must end in {listed(DESIGN_SUFFIXES, 'or')}",
            )
            raise RulesError(Diagnostic("wrong-kind", message, None, help))
    folders = [each for each in named if workspace.is_folder(each)]
    allowed = [*choice.allow, *folders, *(workspace.full(each).parent for each in named if _is_rules(each))]
    choice = attrs.evolve(choice, allow=(*map(str, allowed), *others))

    chosen = additions(library, choice).expansions
    chosen += [
        locate_rules(library, each, "file") for each in [*named, choice.game] if each and each not in folders
    ]
    needed = [key for each in others for key in _rules_named_in(library, each)]
    asked = [*folders, *(_name(library, key) for key in chosen), *needed]
    report = validate(asked, library=library)  # with no variants, for which no example was written
    if has_errors(report.found):
        raise RulesError(*report.diagnostics)
    featured = _featured(library, report.files, chosen, choice)

    rulesets = [each.rules for each in report.checked if each.rules]
    rulesets += [rules for each in featured.values() for rules in each]
    contexts = [*(each.context for each in report.checked), *(each.context for each in rulesets)]
    files = {*others, *_own_rules(contexts), *(key for rules in rulesets for key in _templates(rules))}
    files |= {key for folder in folders for key in _tables_and_houses(library, folder, files)}
    contents = {key: _without_private_parts(key, workspace.read(key)) for key in files}
    contents |= travelling_lists(contexts, _own_lists(library, contexts), replaced_too=True)

    root = _common_folder([workspace.full(key).parent for key in contents])
    names = {
        key: workspace.full(key).relative_to(root).as_posix() for key in sorted(contents, key=workspace.full)
    }

    def there(chosen: RuleChoice) -> RuleChoice:
        game, *expansions = (names.get(each, each) for each in (chosen.game, *chosen.expansions))
        return RuleChoice(game, tuple(expansions), chosen.variants)

    return Gathered(
        {name: key for key, name in names.items()},
        {name: contents[key] for key, name in names.items()},
        {
            names.get(key, stem(key)): [there(rules.choice) for rules in each]
            for key, each in featured.items()
        },
        report.diagnostics,
    )


def _is_rules(name: str) -> bool:
    return name.lower().endswith(SUFFIX)


def _as_bundled(workspace: Workspace, name: str) -> str:
    """A bundled game is in every shared file already, with all its parts."""
    is_game = _is_rules(name) and kind_of(workspace, name) == "game"
    return stem(name) if is_game and workspace.full(name) in bundled_files().values() else name


def _name(library: Library, key: str) -> str:
    return stem(key) if library.source(key).bundled else key


def _featured(
    library: Library, asked: list[str], chosen: list[str], choice: RuleChoice
) -> dict[str, list[Ruleset]]:
    """The expansions that were named are on together. One that was found in a folder adds to them."""
    workspace = library.workspace
    kinds = {key: kind_of(workspace, key) for key in asked}
    shown = [key for key in asked if kinds[key] in ("game", "expansion")] or asked
    bundled = (workspace.key(path) for path in bundled_files().values())
    shown = shown or [key for key in bundled if kind_of(workspace, key) == "game"]
    subjects = {key: subjects_of(library, [key], [], []) for key in shown}
    games = {key for key in chosen if kinds.get(key) == "game"}
    featured, refusals = {}, []
    for key in sorted(shown, key=lambda key: kinds.get(key) != "game"):
        theirs = [(game, added) for game, added, _ in subjects[key] if game]
        featured[key] = list[Ruleset]()
        for game, added in [each for each in theirs if each[0] in games] or theirs:
            beside = (on for each in chosen for of, on, _ in subjects.get(each, ()) if of == game)
            expansions = tuple(_name(library, each) for each in set(added).union(*beside))
            try:
                featured[key].append(
                    load(attrs.evolve(choice, game=_name(library, game), expansions=expansions), workspace)
                )
            except RulesError as error:  # the variants need suit only one game
                refusals.append(error)
    if refusals and not (any(featured.values()) and (choice.variants or choice.house)):
        raise refusals[0]
    if choice.game and len(featured) > 1:  # everyone has a bundled game, so it opens on what is added
        featured.pop(library.find(choice.game, None) or "", None)
    return featured


def _own_rules(contexts: list[Context]) -> Iterator[str]:
    for unit in {unit.source.file: unit for each in contexts for unit in each.units}.values():
        if not unit.source.bundled:
            for node in walk(unit.tree):
                path = node.target if isinstance(node, nodes.Use) else getattr(node, "path", None)
                if (
                    isinstance(node, nodes.Use | nodes.CardListDeclaration)
                    and path
                    and os.path.isabs(path.text)
                ):
                    where = unit.source.locate(path.span)
                    raise RulesError(Diagnostic("outside-folder", "this path is a full one", where, MOVED))
            yield unit.source.file


def _own_lists(library: Library, contexts: list[Context]) -> dict[str, bytes]:
    """A list that `instead` replaces counts too, since the receiver can switch that expansion off."""
    lines = (line for each in contexts for line in list_lines(each) if not line.unit.source.bundled)
    return {
        line.file: library.card_list(line.file, line.unit.source.file)
        for line in lines
        if library.exists(line.file)
    }


def _templates(rules: Ruleset) -> Iterator[str]:
    """Only rendering a template tells which others it includes."""
    is_shipped = rules.workspace.is_shipped
    if not all(map(is_shipped, template_folders(rules))):
        pages = {
            "cards.html": to_json(CardData(rules).for_printing()),
            "rulebook.html": to_json(rulebook_of(rules)),
        }
        for name, data in pages.items():
            template = Template.of_game(rules, name)
            template.render(data)
            yield from (key for key in template.files if not is_shipped(key))


def _rules_named_in(library: Library, key: str) -> list[str]:
    """The designer's own rules that a table or a house file plays with. Raises RulesError."""
    workspace = library.workspace
    if (kind := kind_of(workspace, key)) == "house":
        cells = read_house(workspace.source(key))[0]
    elif kind == "table":
        table = read_table(parse_yaml(workspace.source(key)))
        cells = [table.game, *table.expansions]
    else:
        return []
    for cell in cells:
        if os.path.isabs(os.path.expanduser((cell.text or "").strip())):
            raise RulesError(Diagnostic("outside-folder", "this path is a full one", cell.location, MOVED))
    return [key for each in cells if not workspace.is_shipped(key := locate_rules(library, each, "file"))]


def _tables_and_houses(library: Library, folder: str, packed: set[str]) -> Iterator[str]:
    """Those that will work with the packed rules."""
    workspace = library.workspace
    for key in workspace.walk(folder, DESIGN_SUFFIXES).files:
        with suppress(RulesError):
            is_ours = kind_of(workspace, key) in ("table", "house")
            if is_ours and packed.issuperset(_rules_named_in(Library(workspace), key)):
                yield key


def _without_private_parts(key: str, content: bytes) -> bytes:
    """A save from release 1 or 2 holds whole workbooks and full paths, so its rules are packed afresh."""
    if not key.lower().endswith(SAVE_SUFFIX):
        return content
    rules = unpack(parse_save(content, key).header.rules)
    library = rules.context.library
    library.card_lists = travelling_lists([rules.context], library.card_lists)
    first, newline, rest = content.partition(b"\n")
    return json.dumps(json.loads(first) | {"rules": rules.pack()}).encode() + newline + rest


def _common_folder(folders: list[Path]) -> Path:
    try:
        return Path(os.path.commonpath(folders or [Path()]))
    except ValueError:
        message, help = "these files are on different drives", "copy them into one folder"
        raise RulesError(Diagnostic("outside-folder", message, None, help)) from None
