"""Which of a designer's files go into a shared file. Nothing goes in unless it was named or is needed."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import attrs

from superclub_dsl.base import Diagnostic, RulesError, has_errors, listed
from superclub_dsl.checker import Context, list_lines, travelling_lists
from superclub_dsl.files import YAML_SUFFIXES
from superclub_dsl.ide import Project, file_links
from superclub_dsl.match import fit_to_send
from superclub_dsl.publish import own_looks, pictures_to_send
from superclub_dsl.rulesets import RuleChoice, Ruleset, additions, kind_of, load, locate_rules
from superclub_dsl.validation import subjects_of, validate
from superclub_dsl.workspace import (
    DESIGN_SUFFIXES,
    SAVE_SUFFIX,
    SUFFIX,
    Library,
    Workspace,
    bundled_files,
    stem,
)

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
    if odd := [key for key in others if not key.lower().endswith(DESIGN_SUFFIXES)]:
        help = f"its name must end in {listed(DESIGN_SUFFIXES, 'or')}"
        raise RulesError(Diagnostic("wrong-kind", f"`{odd[0]}` can't be shared", None, help))
    folders = [each for each in named if workspace.is_folder(each)]
    allowed = [*choice.allow, *folders, *(workspace.full(each).parent for each in named if _is_rules(each))]
    choice = attrs.evolve(choice, allow=(*map(str, allowed), *others))

    added = additions(library, choice).expansions
    given = (each for each in [*named, choice.game] if each and each not in folders)
    chosen = [*(locate_rules(library, each, "file") for each in given), *added]
    needed = [key for each in others for key in _linked(workspace, each)]
    # With no variants, for which no example was written.
    report = validate([*folders, *(_name(library, key) for key in chosen), *needed], library=library)
    if has_errors(report.found):
        raise RulesError(*report.diagnostics)
    featured = _featured(library, report.files, chosen, choice)

    rulesets = [each.rules for each in report.checked if each.rules]
    rulesets += [rules for each in featured.values() for rules in each]
    contexts = [*(each.context for each in report.checked), *(each.context for each in rulesets)]
    files = {unit.source.file for each in contexts for unit in each.units if not unit.source.bundled}
    for key in files:
        _linked(workspace, key)
    looks = [*map(own_looks, rulesets)]
    files |= {*others, *(key for templates, _ in looks for key in templates)}
    files |= {key for folder in folders for key in _tables_and_houses(workspace, folder, files)}
    saves = {key for key in files if key.lower().endswith(SAVE_SUFFIX)}
    contents = {key: fit_to_send(workspace, key) if key in saves else workspace.read(key) for key in files}
    contents |= travelling_lists(contexts, _own_lists(library, contexts), replaced_too=True)
    contents |= pictures_to_send(
        workspace, [*{each.file: each for _, some in looks for each in some}.values()]
    )

    root = _common_folder([workspace.full(key).parent for key in contents])
    names = {key: workspace.full(key).relative_to(root).as_posix() for key in contents}

    def there(chosen: RuleChoice) -> RuleChoice:
        game, *expansions = (names.get(each, each) for each in (chosen.game, *chosen.expansions))
        return RuleChoice(game, tuple(expansions), chosen.variants)

    sources = {names[key]: key for key in sorted(contents, key=workspace.full)}
    plays = {names.get(key, stem(key)): [there(each.choice) for each in featured[key]] for key in featured}
    return Gathered(
        sources, {name: contents[key] for name, key in sources.items()}, plays, report.diagnostics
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
        theirs = [game for game, _, _ in subjects[key] if game]
        featured[key] = list[Ruleset]()
        for game in [each for each in theirs if each in games] or theirs:
            together = (of for each in [key, *chosen] for of in subjects.get(each, ()) if of.game == game)
            on = {_name(library, added) for of in together for added in of.added}
            played = attrs.evolve(choice, game=_name(library, game)).adding(*on)
            try:
                featured[key].append(load(played, workspace))
            except RulesError as error:  # what was chosen need suit only one game
                if game in games:
                    raise
                refusals.append(error)
    if refusals and not (any(featured.values()) and (choice.variants or choice.house or choice.expansions)):
        raise refusals[0]
    if choice.game and len(featured) > 1:  # everyone has a bundled game, so it opens on what is added
        featured.pop(library.find(choice.game, None) or "", None)
    return featured


def _linked(workspace: Workspace, key: str) -> list[str]:
    """The designer's own rules that a table or a house file names. Raises RulesError."""
    project = Project(workspace)
    links = file_links(project, key)
    for link in links:
        where = project.source(key).locate(link.span)
        if os.path.isabs(os.path.expanduser(link.text.strip())):
            raise RulesError(Diagnostic("outside-folder", "this path is a full one", where, MOVED))
        if link.form == "cell" and link.target is None:
            raise RulesError(Diagnostic("unknown-file", f"there are no rules called `{link.text}`", where))
    return [each.target for each in links if each.target and not workspace.is_shipped(each.target)]


def _own_lists(library: Library, contexts: list[Context]) -> dict[str, bytes]:
    """A list that `instead` replaces counts too, since the receiver can switch that expansion off."""
    lines = (line for each in contexts for line in list_lines(each) if not line.unit.source.bundled)
    return {
        line.file: library.card_list(line.file, line.unit.source.file)
        for line in lines
        if library.exists(line.file)
    }


def _tables_and_houses(workspace: Workspace, folder: str, packed: set[str]) -> Iterator[str]:
    """Those that will work with the packed rules."""
    for key in workspace.walk(folder, YAML_SUFFIXES).files:
        with suppress(RulesError):
            if kind_of(workspace, key) in ("table", "house") and packed.issuperset(_linked(workspace, key)):
                yield key


def _common_folder(folders: list[Path]) -> Path:
    try:
        return Path(os.path.commonpath(folders or [Path()]))
    except ValueError:
        message, help = "these files are on different drives", "copy them into one folder"
        raise RulesError(Diagnostic("outside-folder", message, None, help)) from None
