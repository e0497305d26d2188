"""The files that a new expansion starts with, from the starter folders of its games."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from superclub_dsl.base import Diagnostic, Location, RulesError
from superclub_dsl.publish.templating import Template, beside_game, words
from superclub_dsl.rulesets import Ruleset, use_line
from superclub_dsl.workspace import PLAIN_FOLDER

_MAIN = "NAME.rules.jinja"
_MOST_FILES = 20
# Other programs obey `requirements.txt` and `package.json`, so such a list must bear the expansion's name.
_ALLOWED = re.compile(r"(?:[^.].*\.(?i:rules|csv|tsv)|NAME.*\.(?i:txt|ya?ml|json))\.jinja")

Starter = tuple[dict[Path, str], list[Diagnostic]]
"""The text of each file to write, and a warning for each template that is left out."""


def starter_files(path: Path, games: Sequence[Ruleset]) -> Starter:
    """Games that share a starter's rules keep their own card lists. Others get the plain starter."""
    names = [rules.program.name for rules in games]
    if len(set(names)) < len(names):
        raise RulesError(Diagnostic("wrong-game", "two of these games have the same name"))
    data = {
        "name": path.name,
        "title": words(path.name),
        "game": ", ".join(names),
        "games": names,
        "use_game": "".join(_use(rules, path.parent, len(games) > 1) for rules in games),
    }
    files: dict[Path, str] = {}
    warnings: list[Diagnostic] = []
    main = path.with_name(f"{path.name}.rules")
    for rules in games:
        prefix = path.name if len(games) == 1 else f"{path.name}_{rules.program.name}"
        own, left_out = _rendered(rules, beside_game(rules, "starter"), main, prefix, data)
        agrees = all(files.get(file, text) == text for file, text in own.items())
        if len(games) > 1 and not (agrees and all(file == main or file.name in own[main] for file in own)):
            return _rendered(rules, PLAIN_FOLDER / "starter", main, path.name, data)
        files |= own
        warnings += left_out
    return files, warnings


def _use(rules: Ruleset, folder: Path, among_others: bool) -> str:
    """The line that finds a game in another folder."""
    game = rules.context.library.sources[rules.roots[0] or ""]
    home, here = rules.workspace.full(game.file).parent, rules.workspace.full(folder)
    if game.bundled or home == here:
        return ""
    if not among_others:
        return use_line(rules.workspace, game, folder)
    if home == here.parent:
        return ""
    # A `use` of one game would bring it into the others too.
    message = f"an expansion for several games must lie beside `{game.file}`, or one folder below it"
    raise RulesError(Diagnostic("wrong-game", message, None, "put that folder in front of the name"))


def _rendered(rules: Ruleset, starter: Path, main: Path, prefix: str, data: Mapping[str, object]) -> Starter:
    """Each `.jinja` file gives one file, with NAME in its name filled in."""
    templates = [starter / name for name in rules.workspace.children(starter) if name.endswith(".jinja")]
    if starter / _MAIN not in templates:
        message = f"a game's starter folder must hold `{_MAIN}`"
        raise RulesError(Diagnostic("template", message, Location(str(starter))))
    if len(templates) > _MOST_FILES:
        message = f"this is past the limit of {_MOST_FILES} files in a starter"
        raise RulesError(Diagnostic("limit", message, Location(str(starter))))
    files, warnings = {}, []
    for file in templates:
        if _ALLOWED.fullmatch(file.name):
            target = main if file.name == _MAIN else main.with_name(file.stem.replace("NAME", prefix))
            files[target] = Template(rules, file, html=False).render(data)
        else:
            message = f"`{file.stem}` is not written: a starter may bring only rules and card lists"
            help = "a list must be .csv or .tsv, or else start with NAME and be .txt, .yaml or .json"
            warnings.append(Diagnostic("template", message, Location(str(file)), help, "warning"))
    return files, warnings
