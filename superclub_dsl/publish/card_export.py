"""A game's cards as one sheet that loads back as the same cards."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count, groupby
from pathlib import Path

from superclub_dsl.base import Diagnostic, RulesError
from superclub_dsl.files import Cell, fold, new_list
from superclub_dsl.program import Entity, Field, ListedCard, Zone
from superclub_dsl.publish.card_data import CardData
from superclub_dsl.rulesets import use_line, written_path


def exported(data: CardData, file: str) -> bytes:
    """In the format that the name says. Raises RulesError."""
    rows = list(_rows(data))
    # What is filled in comes first. The other fields follow, for the owner to fill in.
    every = [name for fields in data.fields.values() for name in fields]
    filled = {name for row in rows for name in row}
    order = [name for name in ("type", "into") if name in filled] + every + ["copies"]
    header = sorted(dict.fromkeys(order), key=lambda name: name not in filled)
    return new_list(file, header, [[row.get(name, "") for name in header] for row in rows])


def loader_of(data: CardData, file: str) -> tuple[str, str]:
    """The name and text of a rules file, in the workspace's folder, that plays with the sheet's cards."""
    context, workspace = data.rules.context, data.rules.workspace
    taken = {unit.name for unit in context.units}
    names = (f"my_cards{number if number > 1 else ''}" for number in count(1))
    name = next(each for each in names if each not in taken)
    game, expansions = data.rules.roots
    # `instead` replaces only the lists of the game and of the files that are used.
    sources = (context.library.sources[key] for key in [game, *expansions] if key)
    used = [each for each in sources if each.file != game or not each.bundled]
    path = written_path(workspace.full(file), workspace.root)
    lines = [
        f'expansion {name} "My cards" for {data.program.name}',
        *(use_line(workspace, each, Path()) for each in used),
        *(
            f"cards {data.type_names[card_type]} from {path} into {data.zone_name(zone)} instead"
            for card_type, zone in _lists(data)
        ),
    ]
    return f"{name}.rules", "\n".join(lines) + "\n"


def _lists(data: CardData) -> list[tuple[Entity, Zone]]:
    return list(dict.fromkeys((card.card_type, card.zone) for _, card in data.cards))


def _rows(data: CardData) -> Iterator[dict[str, str]]:
    taken = {fold(name) for fields in data.fields.values() for name in fields}
    several_zones = len(_lists(data)) > len(data.fields)
    for name, needed in (("type", len(data.fields) > 1), ("into", several_zones)):
        if needed and name in taken:
            message = f"a card has a field called `{name}`, so one sheet can't tell these lists apart"
            help = "write one card type at a time with `--type`, or rename the field"
            raise RulesError(Diagnostic("cant-export", message, None, help))
    texts: dict[tuple[int, str], str] = {}
    for _, group in groupby((card for _, card in data.cards), id):
        card, *copies = group
        row = {} if "type" in taken else {"type": data.type_names[card.card_type]}
        if several_zones or ("type" in taken and "into" not in taken):
            row["into"] = data.zone_name(card.zone)
        for name, field in data.fields[card.card_type].items():
            if field.column in card.fields:
                key = field.column, repr(card.fields[field.column])
                row[name] = texts[key] = texts.get(key) or _cell(data, card, field)
        if copies and "copies" not in taken:
            row["copies"] = str(1 + len(copies))
        if "name" not in row:  # a dash says that a row with little in it is a card
            row.setdefault("copies" if "traits" in row else "traits", "-")
        yield from [row] * (1 + len(copies) if "copies" in taken else 1)


def _cell(data: CardData, card: ListedCard, field: Field) -> str:
    value = card.fields[field.column]
    text = data.written(field.type, value)
    with suppress(RulesError):
        if data.cells.field_value(Cell(text, card.location), field, card.card_type.type) == value:
            return text
    message = f"this card's `{field.name}` can't be put in one cell and read back the same"
    help = "in a cell, commas and semicolons part the items of a list, so an item can't hold one"
    raise RulesError(Diagnostic("cant-export", message, card.location, help))
