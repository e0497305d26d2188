"""The files that a designer starts with: from the starter folders of some games, or from a recipe."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path

from superclub_dsl.base import Diagnostic, Location, RulesError
from superclub_dsl.publish import manual
from superclub_dsl.publish.templating import Template, beside_game, words
from superclub_dsl.rulesets import RuleChoice, Ruleset, load, use_line
from superclub_dsl.syntax import RESERVED
from superclub_dsl.workspace import PLAIN_FOLDER, SUFFIX, FileEdit, Workspace, bundled_files

_LONGEST_NAME = 60
_WINDOWS_DEVICES = r"con|prn|aux|nul|(com|lpt)[0-9]"
_MAIN = "NAME.rules.jinja"
_MOST_FILES = 20
# Other programs obey `requirements.txt` and `package.json`, so such a list must bear the expansion's name.
_ALLOWED = re.compile(r"(?:[^.].*\.(?i:rules|csv|tsv)|NAME.*\.(?i:txt|ya?ml|json))\.jinja")

Starter = tuple[dict[Path, str], list[Diagnostic]]
"""The text of each file to write, and a warning for each template that is left out."""
_LONGEST_TITLE = 50


def new_expansion(
    workspace: Workspace, name: str, games: Sequence[str]
) -> tuple[list[str], list[Diagnostic]]:
    """The files written, the rules first, and warnings. The name may have a folder in front."""
    path = Path(name.removesuffix(SUFFIX))
    rulesets = {rules.roots[0]: rules for rules in (load(RuleChoice(each), workspace) for each in games)}
    for rules in rulesets.values():
        check_name(path.name, rules)
    files, warnings = starter_files(path, list(rulesets.values()))
    workspace.apply([FileEdit(str(file), text) for file, text in files.items()])
    return sorted(map(str, files), key=lambda file: file != f"{path}{SUFFIX}"), warnings


def check_name(name: str, rules: Ruleset) -> None:
    help = f"try `my_{name.lower()}`"
    if not re.fullmatch(r"[a-z][a-z0-9_]*", name):
        reason = "use small letters, digits and `_`, and start with a letter"
        mended = "_".join(re.findall("[a-z0-9]+", name.lower()))
        help = f"try `{mended if re.match('[a-z](?![0-9])', mended) else 'my_rules'}`"
    elif len(name) > _LONGEST_NAME:
        reason, help = f"it is past the limit of {_LONGEST_NAME} letters", "try a shorter one"
    elif re.fullmatch(r"d[0-9]+", name):
        reason = "that is how a die is written"
    elif name in RESERVED:
        reason = "it is a reserved word"
    elif re.fullmatch(_WINDOWS_DEVICES, name):
        reason = "Windows allows no file of that name"
    elif name in bundled_files() or name == rules.program.name:
        reason = "a game or a bundled file has that name, and yours would hide it"
    else:
        return
    raise RulesError(Diagnostic("bad-name", f"an expansion can't be called `{name}`: {reason}", None, help))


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


def first_files(rules: Ruleset, title: str, recipe: str | None) -> list[FileEdit]:
    """The rules come first. They are the recipe with that heading, or else the game's starter."""
    title = " ".join("".join(each if each.isprintable() else " " for each in title).split())
    if not 0 < len(title) <= _LONGEST_TITLE:
        raise RulesError(Diagnostic("bad-name", f"give it a title of up to {_LONGEST_TITLE} letters"))
    name = _name_for(title, rules)
    main = Path(name + SUFFIX)
    files = _from_recipe(recipe, main) if recipe else starter_files(Path(name), [rules])[0]
    written = re.sub(r'["\\]', r"\\\g<0>", title)
    header = re.compile(r'^(game|expansion) \w+(?: "(?:[^"\\\n]|\\.)*")?', re.MULTILINE)
    files[main] = header.sub(lambda found: f'{found[1]} {name} "{written}"', files[main], count=1)
    return [FileEdit(path.as_posix(), files[path]) for path in sorted(files, key=lambda path: path != main)]


def _name_for(title: str, rules: Ruleset) -> str:
    plain = unicodedata.normalize("NFKD", title.casefold()).encode("ascii", "ignore").decode()
    name = "_".join(re.findall("[a-z0-9]+", plain.replace("'", "")))[:_LONGEST_TITLE]
    try:
        check_name(name, rules)
    except RulesError:
        return f"my_{name or 'rules'}"
    return name


def _from_recipe(heading: str, main: Path) -> dict[Path, str]:
    """Its card lists take the new name too, so that one recipe can be used twice."""
    recipe = next((each for each in manual.recipes() if each.heading == heading), None)
    if recipe is None:
        raise RulesError(Diagnostic("unknown-file", f"the cookbook has no recipe `{heading}`"))
    note = f"\n\n# {recipe.summary}\n" if recipe.summary else "\n"
    files = {main: recipe.rules.replace("\n", note, 1)}
    for old, text in recipe.lists.items():
        new = f"{main.stem}_{'cards.csv' if len(recipe.lists) == 1 else old}"
        files |= {main: files[main].replace(f'"{old}"', f'"{new}"'), Path(new): text}
    return files
