"""Opening, checking and saving a card list as a grid."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from superclub_dsl.base.diagnostics import Diagnostic, Location, RulesError, has_errors, in_order
from superclub_dsl.base.wire import to_json
from superclub_dsl.cards.formats import rewritten
from superclub_dsl.cards.formats.grid import Grid, Stored
from superclub_dsl.cards.inputs import Input, Inputs, plain_input
from superclub_dsl.cards.lists import CardList, ListName, Reader
from superclub_dsl.files.data import Cell, quoted
from superclub_dsl.files.text import byte_limit, check_size
from superclub_dsl.files.writing import write_atomically
from superclub_dsl.kernel.layout import NAME
from superclub_dsl.program.code import Field
from superclub_dsl.publish.card_data import CardData


def version_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:20]


def read_list(name: ListName) -> dict[str, Any]:
    """The `grid` and its `version`, with `inputs` and `meanings` as in `check_list`. Raises RulesError."""
    cards = CardList(name)
    stored = cards.stored()
    inputs, meanings = _columns(cards, stored.grid["headings"])
    return {
        "grid": stored.grid,
        "version": version_of(stored.data),
        "first_row": stored.first_row,
        "inputs": to_json(list(inputs.values())),
        "meanings": meanings,
    }


def check_list(name: ListName, grid: Grid) -> dict[str, Any]:
    """As the list would be once saved: its `problems`, each with its `row` (-1 for the headings) and
    `column` if it has one; the `inputs` that its cards have; and each column's `meanings` among those."""
    cards = CardList(name)
    return _report(cards, rewritten(cards.stored(), grid)[1], grid)


def save_list(
    name: ListName, grid: Grid, version: str | None, accepted: list[str] | None = None
) -> dict[str, Any]:
    """Nothing is written if the file is no longer that `version` (it has `changed`), or if there are
    `losses` that are not among those `accepted`. With no version, any is written over."""
    stored = CardList(name).stored()
    now = version_of(stored.data)
    if version not in (None, now) and grid != stored.grid:
        return {"saved": False, "changed": True, "losses": [], "version": now}
    (data, losses), _ = rewritten(stored, grid)
    if not set(losses) <= set(accepted or []):
        return {"saved": False, "changed": False, "losses": losses, "version": now}
    if data != stored.data:
        check_size(len(data), byte_limit(Path(stored.file)), stored.file)
        write_atomically(Path(stored.file), data)
    return {"saved": True, "changed": False, "losses": [], "version": version_of(data)}


def _report(cards: CardList, stored: Stored, grid: Grid) -> dict[str, Any]:
    inputs, meanings = _columns(cards, grid["headings"])
    found = in_order(each for reader in cards.checked_with(stored.data) for each in _problems(reader, stored))
    required = [at for at, name in enumerate(meanings) if name and inputs[name].required]
    return {
        "inputs": to_json(list(inputs.values())),
        "meanings": meanings,
        "games": [
            {"name": each.context.program.name, "title": each.context.program.title} for each in cards.readers
        ],
        "problems": list(_placed(found, stored, grid, required)),
    }


def _problems(reader: Reader, stored: Stored) -> list[Diagnostic]:
    """This list's, and the mistakes elsewhere that keep it from loading."""
    program, found = reader.context.program, list(reader.context.diagnostics)
    if stored.sheet:  # a place in a workbook doesn't say which sheet it is on
        mark = f" (sheet {quoted(stored.sheet)})"
        found = [each for each in found if each.message.endswith(mark) or " (sheet `" not in each.message]

        def is_here(name: str | None, where: Location) -> bool:
            cell = stored.cell_at(where)
            return bool(cell and (name or "") in ["", *stored.grid["rows"][cell[0]]])

        program.cards = [each for each in program.cards if is_here(each.fields.get(NAME), each.location)]
    if not has_errors(reader.context.diagnostics):
        try:
            found += reader.rules().check_cards()
        except RulesError as error:
            found += error.diagnostics
    return [each for each in found if each.severity == "error" or _is_in(each, stored)]


def _is_in(found: Diagnostic, stored: Stored) -> bool:
    return bool(found.location and found.location.file == stored.file)


def _placed(
    found: list[Diagnostic], stored: Stored, grid: Grid, required: list[int]
) -> Iterator[dict[str, Any]]:
    # YAML and JSON keep neither empty rows nor empty columns.
    filled = ([at for at, row in enumerate(each["rows"]) if any(row)] for each in (stored.grid, grid))
    rows = {-1: -1} | dict(zip(*filled, strict=True))
    for each in found:
        cell = stored.cell_at(each.location) if each.location and _is_in(each, stored) else None
        row, column = (rows.get(cell[0]), cell[1]) if cell else (None, None)
        if column is not None and grid["headings"][column : column + 1] != [
            heading := stored.grid["headings"][column]
        ]:
            column = grid["headings"].index(heading) if heading in grid["headings"] else None
        columns = [column]
        if each.code == "missing-field" and row is not None:
            columns = [at for at in required if grid["rows"][row][at] in ("", "-")] or columns
        for column in columns:
            yield each.to_json() | {"cell": None if row is None else {"row": row, "column": column or 0}}


def _columns(cards: CardList, headings: list[str]) -> tuple[dict[str, Input], list[str | None]]:
    """While the rules have mistakes nothing is offered, and the list is edited as plain text."""
    inputs: dict[str, Input] = {}
    meanings: list[str | None] = [None] * len(headings)
    keys = [Cell(heading, Location(cards.file)) for heading in headings]
    for reader in cards.readers:
        with suppress(RulesError):
            offers = Inputs(CardData(reader.rules()))
            sorting = {
                "copies": Input("copies", "number", "How many of this card there are.", default="1"),
                "type": plain_input(
                    "type",
                    "choice",
                    "The row's card type.",
                    [*map(offers.type_name, offers.program.card_types)],
                ),
                "into": plain_input(
                    "into",
                    "choice",
                    "The zone where it starts.",
                    [*map(offers.data.zone_name, offers.program.zones)],
                ),
            }
            for line in reader.lines:
                own = offers.of_card(line.cards.card.of)
                for each in [*own.values(), sorting["copies"]]:
                    _add(inputs, each)
                line.cards.columns.survey(keys)
                for at, meaning in enumerate(map(line.cards.columns.meaning, keys)):
                    meant = own[meaning.column] if isinstance(meaning, Field) else sorting.get(meaning or "")
                    if meant:
                        meanings[at] = _add(inputs, meant)
    return inputs, meanings


def _add(inputs: dict[str, Input], new: Input) -> str:
    """One column may serve several card types or games, and then offers the choices of them all."""
    choices = inputs.setdefault(new.name, new).choices
    known = {each.value for each in choices}
    choices += [each for each in new.choices if each.value not in known]
    return new.name
