"""The pages under docs/, and the whole files in them that a designer can start from."""

import re

import attrs

from superclub_dsl.base import wire
from superclub_dsl.workspace import SHIPPED

_FIRST = ("workshop", "tutorial", "kits", "cookbook", "language")
_BLOCK = re.compile(r"^```(rules|csv \S+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
_HEADER = re.compile(r'(game|expansion) \w+ "(.*)" for (.*)')
_DESCRIPTION = re.compile(r'^(?:trait|rule) \w+(?:\(.*?\))? "(.*?)"', re.MULTILINE)


@attrs.frozen
class CookbookRecipe:
    heading: str
    title: str
    summary: str
    games: list[str]  # none, if it is a whole game
    rules: str = attrs.field(metadata=wire.HIDDEN)
    lists: dict[str, str] = attrs.field(metadata=wire.HIDDEN)


def pages() -> dict[str, str]:
    """Markdown by name, in the order to read them."""
    found = {path.stem: path.read_text(encoding="utf-8") for path in sorted((SHIPPED / "docs").glob("*.md"))}
    return {name: found[name] for name in [*_FIRST, *found] if name in found}


def recipes() -> list[CookbookRecipe]:
    """Each section of the cookbook that has one rules file, and the reference's first whole game."""
    manual = pages()
    games = [each for each in _recipes_in(manual.get("language", "")) if not each.games]
    return _recipes_in(manual.get("cookbook", "")) + games[:1]


def _recipes_in(page: str) -> list[CookbookRecipe]:
    found = []
    for section in page.split("\n## ")[1:]:
        blocks = _BLOCK.findall(section)
        files = [text for kind, text in blocks if kind == "rules"]
        if len(files) == 1 and (header := _HEADER.match(files[0])):
            opening = " ".join(section.split("\n\n")[1].split()).partition(". ")[0] + "."
            summary = re.sub(r"\{(\w+)\}", r"`\1`", next(iter(_DESCRIPTION.findall(files[0])), opening))
            games = header[3].split(", ") if header[1] == "expansion" else []
            summary = summary if games else ""
            lists = {kind.removeprefix("csv "): text for kind, text in blocks if kind != "rules"}
            heading = section.partition("\n")[0]
            found.append(CookbookRecipe(heading, header[2], summary, games, files[0], lists))
    return found
