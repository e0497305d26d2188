"""Tables and house files. Only their shape is checked here; the checker gives them types."""

import re

import attrs

from superclub_dsl.base import Diagnostic, Location, RulesError, Source
from superclub_dsl.files.data import Cell, Datum, Items, Record, describe, fold
from superclub_dsl.files.shapes import Shapes, is_blank, pieces

_KEYS = ("game", "with", "variants", "state", "seats", "shared", "run", "dice", "seed", "show")


@attrs.frozen
class Table:
    game: Cell
    expansions: list[Cell]
    variants: list[tuple[Cell, Datum]]
    state: list[tuple[Cell, Datum]]
    seats: list[tuple[Cell, Record]]
    shared: list[tuple[Cell, Datum]]
    run: list[Cell]
    dice: list[Cell] | None
    seed: int | None
    show: list[Cell]
    location: Location

    def traits_cells(self) -> list[str]:
        """What its cards say."""
        parts = [datum for _, datum in (*self.seats, *self.shared)]
        return [text for part in parts for text in _texts(part, under_traits=False)]


def _texts(datum: Datum, under_traits: bool) -> list[str]:
    if isinstance(datum, Cell):
        return [datum.text] if under_traits and datum.text else []
    if isinstance(datum, Items):
        return [text for item in datum.items for text in _texts(item, under_traits)]
    return [text for key, item in datum.entries for text in _texts(item, fold(key.text or "") == "traits")]


def read_table(datum: Datum) -> Table:
    shapes = Shapes(datum, "a table", _KEYS, "game: ...")
    table = Table(
        game=_game(shapes, datum.location),
        expansions=shapes.expansions(),
        variants=shapes.variants(),
        state=shapes.pairs(shapes.parts.get("state"), "`state`"),
        seats=[
            (seat, Record(shapes.pairs(content, "a seat"), content.location))
            for seat, content in shapes.pairs(shapes.parts.get("seats"), "`seats`")
        ],
        shared=shapes.pairs(shapes.parts.get("shared"), "`shared`"),
        run=shapes.texts("run", "a statement"),
        dice=_dice(shapes),
        seed=_seed(shapes),
        show=[part for cell in shapes.texts("show", "an expression") for part in _expressions(cell)],
        location=datum.location,
    )
    shapes.finish()
    return table


def read_house(source: Source) -> tuple[list[Cell], list[tuple[Cell, Datum]]]:
    """The expansions and variants that a group plays with."""
    from superclub_dsl.files.yaml.reader import parse_yaml

    shapes = Shapes(parse_yaml(source), "a house file", ("with", "variants"), "variants:")
    chosen = shapes.expansions(), shapes.variants()
    shapes.finish()
    return chosen


def card_entry(entry: Datum) -> tuple[Cell | None, Datum | None, Record]:
    """A card in a zone: the name that it is called by, if any; its `id`; and the fields that it is given."""
    called = None
    match entry:
        case Cell():
            return entry, None, Record([], entry.location)
        case Record(entries=[(name, Record() as changes)]):
            called, entry = name, changes
    if not isinstance(entry, Record):
        message = f"a card is a name or a set of fields, but this is {describe(entry)}"
        raise RulesError(Diagnostic("wrong-type", message, entry.location))
    ids = [datum for key, datum in entry.entries if fold(key.text or "") == "id"]
    fields = [(key, datum) for key, datum in entry.entries if fold(key.text or "") != "id"]
    return called, ids[0] if ids else None, entry._replace(entries=fields)


def _game(shapes: Shapes, table: Location) -> Cell:
    game = shapes.parts.get("game")
    if isinstance(game, Cell) and not is_blank(game):
        return game
    if game is not None:
        shapes.wrong(game, "`game` is one game's name or path")
    elif "game" not in shapes.misspelt:
        advice = "add a line `game: ...` with the game's name or path"
        shapes.report("missing-key", "this table doesn't say which game it is for", table, advice)
    return Cell(None, table)


def _expressions(cell: Cell) -> list[Cell]:
    """`show: a, b` shows both, since no expression has a comma outside its brackets and quotes."""
    text = cell.text or ""
    return pieces(cell) if "," in text and not re.search(r'^\s*\[|["“\n;]', text) else [cell]


def _dice(shapes: Shapes) -> list[Cell] | None:
    written = shapes.parts.get("dice")
    if written is None or is_blank(written):
        return None
    if not isinstance(written, Cell):
        return shapes.texts("dice", "the face of one die")
    # Without brackets, commas or spaces part the faces. Neither stands inside one.
    return pieces(Cell(re.sub(r"(?<=[0-9]) (?= *[-+0-9])", ",", written.text or ""), written.location))


def _seed(shapes: Shapes) -> int | None:
    seed = shapes.parts.get("seed")
    if seed is None or is_blank(seed):
        return None
    if isinstance(seed, Cell) and (
        digits := re.fullmatch(r"\s*([-+]?[0-9]{1,100})(?:[.,]0)?\s*", seed.text or "")
    ):
        return int(digits[1])
    shapes.wrong(seed, "`seed` is a whole number")
    return None
