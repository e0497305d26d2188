"""A picture that is dropped on a card list, and a field to hold it."""

import posixpath
import re
from collections.abc import Iterator
from itertools import chain, count

from superclub_dsl.cards.lists import ListName, OpenList, games_of
from superclub_dsl.files import LIST_SUFFIXES, decode, read_picture, with_text
from superclub_dsl.publish import CardData
from superclub_dsl.workspace import SUFFIX, Change, FileEdit, Workspace, version_of

_SUFFIXES = {"jpeg": ".jpg", "svg+xml": ".svg"}


def add_picture(workspace: Workspace, name: ListName, file: str, content: bytes) -> tuple[str, Change]:
    """Its path from the list, and the change that puts it there with no camera data. No file is replaced.
    Raises RulesError."""
    picture, folder = read_picture(content, file), posixpath.dirname(workspace.own(name.file, LIST_SUFFIXES))
    stem = re.sub(r"[^\w-]+", "_", posixpath.splitext(file)[0]).strip("_")[:60] or "picture"
    suffix = _SUFFIXES.get(picture.format, f".{picture.format}")
    for each in _numbered(stem):
        path = f"pictures/{each}{suffix}"
        key = workspace.as_spelt(posixpath.join(folder, path))
        if not workspace.exists(key):
            workspace.admit(key, len(content))
            return path, [FileEdit(key, picture.content)]
        if workspace.version(key) in (version_of(content), version_of(picture.content)):
            break
    return path, []


def add_picture_field(workspace: Workspace, name: ListName) -> tuple[str, Change]:
    """Its name, and the change to the rules that read the list. Raises RulesError."""
    cards, rules = OpenList(workspace, name), workspace.own(name.rules, [SUFFIX])
    games: dict[str, list[str]] = {}  # by card type
    taken = set[str]()
    for game in cards.games:
        data = CardData(game.rules())
        for card_type in dict.fromkeys(line.cards.card.of for line in game.lines):
            games.setdefault(data.name_of(card_type), []).append(data.program.name)
        taken |= {each.name for each in data.program.fields}
    field = next(each for each in _numbered("picture") if each not in taken)
    lines = ""
    for card_type, names in games.items():
        line = f'extend {card_type} {{ {field}: picture = "" }}'
        lines += (
            f"for {', '.join(names)} {{ {line} }}\n"
            if len(names) < len(games_of(workspace, rules))
            else f"{line}\n"
        )
    before = workspace.read(rules)
    after = with_text(before, f"{decode(before, rules).rstrip()}\n\n{lines}", rules)
    return field, [FileEdit(rules, after, version_of(before))]


def _numbered(name: str) -> Iterator[str]:
    return chain([name], (f"{name}_{number}" for number in count(2)))
