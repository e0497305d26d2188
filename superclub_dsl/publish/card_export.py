"""A game's cards as one sheet that loads back as the same cards."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count, groupby
from pathlib import Path
from typing import Any

from superclub_dsl.base import numbers
from superclub_dsl.base.diagnostics import Diagnostic, RulesError
from superclub_dsl.files.data import Cell, fold
from superclub_dsl.files.sheets.writer import write_sheet
from superclub_dsl.kernel.layout import STRIDE
from superclub_dsl.program.code import Field, Role, Trait
from superclub_dsl.program.model import Entity, ListedCard, Zone
from superclub_dsl.program.showing import as_text
from superclub_dsl.program.types import Tag, Type
from superclub_dsl.publish.card_data import CardData
from superclub_dsl.rulesets.references import use_line, written_path

Row = dict[str, str | int | float]


class CardExport:
    def __init__(self, data: CardData) -> None:
        self.data, self.program = data, data.program
        self.lists = list(dict.fromkeys((card.card_type, card.zone) for _, card in data.cards))
        self._taken = {fold(name) for fields in data.fields.values() for name in fields}
        self._cells: dict[tuple[int, str], str | int | float] = {}

    def write(self, path: Path) -> None:
        rows = list(self._rows())
        # What is filled in comes first. The other fields follow, for the owner to fill in.
        every = [name for fields in self.data.fields.values() for name in fields]
        filled = {name for row in rows for name in row}
        order = [name for name in ("type", "into") if name in filled] + every + ["copies"]
        header = sorted(dict.fromkeys(order), key=lambda name: name not in filled)
        write_sheet(path, header, [[row.get(name, "") for name in header] for row in rows])

    def _rows(self) -> Iterator[Row]:
        several_types = len(self.data.fields) > 1
        several_zones = len(self.lists) > len(self.data.fields)
        for name, needed in (("type", several_types), ("into", several_zones)):
            if needed and name in self._taken:
                message = f"a card has a field called `{name}`, so one sheet can't tell these lists apart"
                help = "write one card type at a time with `--type`, or rename the field"
                raise RulesError(Diagnostic("cant-export", message, None, help))
        for _, group in groupby((card for _, card in self.data.cards), id):
            card, *copies = group
            row: Row = {} if "type" in self._taken else {"type": self.data.type_names[card.card_type]}
            if several_zones:
                row["into"] = self.zone_name(card.zone)
            for name, field in self.data.fields[card.card_type].items():
                if field.column in card.fields:
                    row[name] = self._cell(card, field)
            if "copies" in self._taken:
                yield from [row] * (1 + len(copies))
            else:
                yield row | ({"copies": 1 + len(copies)} if copies or not row else {})

    def _cell(self, card: ListedCard, field: Field) -> str | int | float:
        value = card.fields[field.column]
        key = field.column, repr(value)
        if key not in self._cells:
            text = self.written(field.type, value)
            self._check_reads_back(card, field, text)
            plain = numbers.to_plain(value) if field.type.tag == Tag.NUMBER and value is not None else text
            self._cells[key] = plain if str(plain) == text else text
        return self._cells[key]

    def written(self, of: Type, value: Any, nested: bool = False) -> str:
        if value is None:
            return "none"
        match of.tag:
            case Tag.BOOL:
                return "yes" if value else "no"
            case Tag.LIST:
                items = ", ".join(self.written(of.of, item, True) for item in value)
                return (
                    f"[{items}]" if nested or of.of.tag == Tag.LIST or items in ("", "none", "-") else items
                )
            case Tag.KIND:
                member = self.program.members[value - 1]
                return self.data.spelling(
                    member, "term", lambda each: each.role == Role.MEMBER and each.type == of
                )
            case Tag.ZONE:
                return self.zone_name(self.program.zones[value // STRIDE - 1])
            case Tag.TRAIT:
                trait = self.program.traits[value[0]]
                name = self.data.spelling(trait, "term", lambda each: isinstance(each, Trait))
                rated = zip(trait.parameters, value[1:], strict=False)
                ratings = ", ".join(self.written(each.type, rating, True) for each, rating in rated)
                return f"{name}({ratings})" if ratings else name
        return as_text(self.program, self.data.state, of, value)

    def zone_name(self, zone: Zone) -> str:
        return self.data.spelling(zone, "term", lambda each: isinstance(each, Zone))

    def _check_reads_back(self, card: ListedCard, field: Field, text: str) -> None:
        with suppress(RulesError):
            read = self.data.cells.field_value(Cell(text, card.location), field, card.card_type.type)
            if read == card.fields[field.column]:
                return
        message = f"this card's `{field.name}` can't be put in one cell and read back the same"
        help = "in a cell, commas and semicolons part the items of a list, so an item can't hold one"
        raise RulesError(Diagnostic("cant-export", message, card.location, help))

    def loader(self, path: Path) -> tuple[str, list[str]]:
        """The name and lines of a rules file, in the current folder, that plays with the sheet's cards."""
        context = self.data.rules.context
        taken = {unit.name for unit in context.units}
        names = (f"my_cards{number if number > 1 else ''}" for number in count(1))
        name = next(each for each in names if each not in taken)
        game, expansions = self.data.rules.roots
        # `instead` replaces only the lists of the game and of the files that are used.
        used = [
            key for key in [game, *expansions] if key and (key != game or not _is_bundled(self.data, key))
        ]
        lines = [f'expansion {name} "My cards" for {self.program.name}']
        lines += [use_line(self.data.rules.workspace, context.library.sources[key], Path()) for key in used]
        lines += [self._list_line(card_type, zone, path) for card_type, zone in self.lists]
        return f"{name}.rules", lines

    def _list_line(self, card_type: Entity, zone: Zone, path: Path) -> str:
        file = written_path(self.data.rules.workspace.full(path), self.data.rules.workspace.root)
        return f"cards {self.data.type_names[card_type]} from {file} into {self.zone_name(zone)} instead"


def _is_bundled(data: CardData, key: str) -> bool:
    return data.rules.context.library.sources[key].bundled
