"""What the Start screen offers: a look into each game's box, and a first file of one's own."""

import re
import unicodedata
from pathlib import Path

import attrs

from superclub_dsl.base import Diagnostic, RulesError
from superclub_dsl.publish import manual
from superclub_dsl.publish.card_data import CardData
from superclub_dsl.publish.faces import printed_page
from superclub_dsl.publish.scaffolding import check_name
from superclub_dsl.publish.starters import starter_files
from superclub_dsl.rulesets import Ruleset
from superclub_dsl.workspace import SUFFIX, FileEdit

_SHOWN_CARDS = 3
_LONGEST_TITLE = 50


@attrs.frozen
class BoxLid:
    seats: tuple[int, int]
    cards: int
    html: str  # a page with a few of them


def box_lid(rules: Ruleset) -> BoxLid:
    data = CardData(rules)
    count = len(data.cards)
    data.cards = data.cards[:: max(1, count // _SHOWN_CARDS)][:_SHOWN_CARDS]
    return BoxLid(rules.program.seat_range, count, printed_page(rules, data.for_printing()) if count else "")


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
