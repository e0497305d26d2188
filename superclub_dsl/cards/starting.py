"""A new card list, and the line that loads it."""

import os
import re
from collections import Counter
from pathlib import Path
from typing import Any

from superclub_dsl.base.diagnostics import Diagnostic, Location, RulesError
from superclub_dsl.cards.inputs import Inputs
from superclub_dsl.cards.lists import CardList, ListName, Reader, readers_of
from superclub_dsl.files.card_lists import list_format
from superclub_dsl.files.list_writing import new_list
from superclub_dsl.files.text import read_source
from superclub_dsl.files.writing import write_atomically
from superclub_dsl.kernel.layout import NAME, TRAITS
from superclub_dsl.program.types import zone_of
from superclub_dsl.publish.card_data import CardData
from superclub_dsl.publish.scaffolding import check_name, create
from superclub_dsl.rulesets.leaving import Selection, file_key, load
from superclub_dsl.rulesets.references import written_path


def list_choices(rules: str) -> list[dict[str, Any]]:
    """The card types that a list of this file could hold, each with its `zones`, the likeliest first,
    the `headings` to start with, and the `games` that have it. Raises RulesError."""
    found: dict[str, dict[str, Any]] = {}
    for reader in readers_of(rules):
        for choice in _choices(reader):
            kept = found.setdefault(choice["type"], choice | {"games": []})
            kept["games"].append(reader.context.program.name)
            for key in ("zones", "headings"):
                kept[key] = [each for each in kept[key] if each in choice[key]]
    return [choice for choice in found.values() if choice["zones"]]


def _choices(reader: Reader) -> list[dict[str, Any]]:
    offers = Inputs(CardData(reader.rules()))
    program, choices = offers.program, []
    counts = Counter(card.card_type for card in program.cards)
    for card_type in sorted(program.card_types, key=lambda each: -counts[each]):
        listed = [card for card in program.cards if card.card_type is card_type]
        used = {NAME, TRAITS, *(column for card in listed for column in card.fields)}
        zones = [
            zone
            for zone in program.zones
            if zone in offers.zones_of(zone_of(card_type.type)) or zone.type.of.of is None
        ]
        starts = {card.zone for card in listed}
        zones.sort(key=lambda zone: (zone not in starts, zone.shape.per_seat))
        inputs = offers.of_card(card_type).items()
        headings = [each.name for column, each in inputs if column in used or each.required or not listed]
        choices.append(
            {
                "type": offers.type_name(card_type),
                "zones": [*map(offers.data.zone_name, zones)],
                "headings": list(dict.fromkeys([*headings, "copies"])),
            }
        )
    return choices


def start_expansion(rules: str, game: str, file: str, card_type: str, zone: str) -> ListName:
    """A new expansion that holds only the list. Raises RulesError, and then leaves nothing behind."""
    path, played = Path(rules), load(game, Selection())
    check_name(path.stem, played)
    title = path.stem.replace("_", " ").capitalize()
    create({path: f'expansion {path.stem} "{title}" for {played.program.name}\n'})
    try:
        return start_list(rules, file, card_type, zone)
    except RulesError:
        path.unlink()
        raise


def start_list(rules: str, file: str, card_type: str, zone: str) -> ListName:
    """Adds a `cards` line to the rules. A file that is there already is kept. Raises RulesError."""
    path, choices = Path(file), list_choices(rules)
    list_format(path)
    if re.search(r'[\\{}"<>|?*:\x00-\x1f]', path.name):
        raise RulesError(
            Diagnostic(
                "bad-name", f"a card list can't be called `{path.name}`", None, "use letters, digits and `_`"
            )
        )
    choice = next((each for each in choices if each["type"] == card_type and zone in each["zones"]), None)
    if choice is None:
        message = f"these rules have no zone `{zone}` for `{card_type}` cards"
        raise RulesError(Diagnostic("unknown-name", message, Location(rules)))
    line = f"cards {card_type} from {written_path(path, Path(rules).parent)} into {zone}"
    if len(choice["games"]) < len({game for each in choices for game in each["games"]}):
        line = f"for {', '.join(choice['games'])} {{ {line} }}"
    text = read_source(Path(rules)).text
    if not os.path.lexists(path):
        write_atomically(path, new_list(file, choice["headings"]))
    if line not in text.split("\n"):
        write_atomically(Path(rules), f"{text.rstrip()}\n\n{line}\n")
    return ListName(rules=file_key(rules), file=file_key(file), sheet=None)


def create_list(name: ListName) -> None:
    """An empty list for a `cards` line that is there already. Other lists may be missing too, so this
    asks nothing of the rules but the card type. Raises RulesError."""
    reader = CardList(name).readers[0]
    fields = reader.context.program.fields_of(reader.lines[0].cards.card)
    if not os.path.lexists(name["file"]):
        required = [field.name for field in fields if field.default is None]
        write_atomically(Path(name["file"]), new_list(name["file"], ["name", *required, "copies"]))
