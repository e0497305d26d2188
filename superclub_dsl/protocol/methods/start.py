"""The Start screen."""

import re
import unicodedata
from pathlib import Path
from typing import Any

from superclub_dsl.base.diagnostics import Diagnostic, RulesError
from superclub_dsl.protocol import manual
from superclub_dsl.protocol.calls import Call, long_method, method
from superclub_dsl.publish import scaffolding
from superclub_dsl.publish.card_data import CardData
from superclub_dsl.publish.faces import printed_page
from superclub_dsl.publish.starters import starter_files
from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.rulesets.ruleset import Ruleset
from superclub_dsl.workspace.changes import FileEdit
from superclub_dsl.workspace.names import SUFFIX

_SHOWN_CARDS = 3
_LONGEST_TITLE = 50


def _alone(call: Call, game: str) -> Ruleset:
    return call.rules(RuleChoice(game))


@long_method
def box(call: Call, game: str) -> dict[str, Any]:
    """What a game's tile shows: its seats, its number of cards, and a page with a few of them."""
    rules = _alone(call, game)
    data = CardData(rules)
    count = len(data.cards)
    data.cards = data.cards[:: max(1, count // _SHOWN_CARDS)][:_SHOWN_CARDS]
    html = printed_page(rules, data.for_printing()) if count else ""
    return {"seats": rules.program.seat_range, "cards": count, "html": html}


@method
def recipes(call: Call) -> list[dict[str, Any]]:
    return [
        {"heading": each.heading, "title": each.title, "summary": each.summary, "games": each.games}
        for each in manual.recipes()
    ]


@method
def create(call: Call, title: str, game: str, recipe: str | None = None) -> dict[str, Any]:
    """From the recipe with that heading, or else from the game's starter. It overwrites nothing."""
    title = " ".join("".join(each if each.isprintable() else " " for each in title).split())
    if not 0 < len(title) <= _LONGEST_TITLE:
        raise RulesError(Diagnostic("bad-name", f"give it a title of up to {_LONGEST_TITLE} letters"))
    name = _name_for(call, title, game)
    main = Path(name + SUFFIX)
    files = _from_recipe(recipe, main) if recipe else starter_files(Path(name), [_alone(call, game)])[0]
    written = re.sub(r'["\\]', r"\\\g<0>", title)
    header = re.compile(r'^(game|expansion) \w+(?: "(?:[^"\\\n]|\\.)*")?', re.MULTILINE)
    files[main] = header.sub(lambda found: f'{found[1]} {name} "{written}"', files[main], count=1)
    call.workspace.apply(
        [FileEdit(call.workspace.own(path.as_posix()), text) for path, text in files.items()]
    )
    return {"file": main.name}


def _name_for(call: Call, title: str, game: str) -> str:
    plain = unicodedata.normalize("NFKD", title.casefold()).encode("ascii", "ignore").decode()
    name = "_".join(re.findall("[a-z0-9]+", plain.replace("'", "")))[:_LONGEST_TITLE]
    try:
        scaffolding.check_name(name, _alone(call, game))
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
