"""Changing one field of one card in its list."""

import attrs

from superclub_dsl.base import Diagnostic, Location, RulesError, did_you_mean, wire
from superclub_dsl.cards.formats.grid import CardGrid
from superclub_dsl.cards.formats.rewriting import rewritten, stored_list
from superclub_dsl.checker import ListLine, list_lines
from superclub_dsl.files import Cell, fold, quoted
from superclub_dsl.kernel import NAME
from superclub_dsl.program import Field, ListedCard
from superclub_dsl.rulesets import Ruleset, load
from superclub_dsl.workspace import Change, FileEdit, version_of


@attrs.frozen
class FieldChange:
    saved: bool  # not if there are losses that were not accepted
    losses: list[str]
    file: str
    before: str  # the cell's text
    change: Change = attrs.field(default=(), metadata=wire.HIDDEN)


def set_card_field(
    rules: Ruleset, card: str, field: str, value: str, accept_losses: bool = False
) -> FieldChange:
    """Raises RulesError, also if the rules would refuse the value."""
    listed = _only_card(rules, card)
    where = listed.location
    for line in list_lines(rules.context):
        if line.file != where.file or line.cards.card.of is not listed.card_type:
            continue
        meant = line.cards.cells.field(Cell(field, where), line.cards.card)
        if meant is None:
            raise line.cards.cells.unknown(Cell(field, where), "field", line.cards.columns.names())
        wanted = line.cards.cells.field_value(Cell(value, where), meant, line.cards.card)
        line.read()
        stored = stored_list(line.file, line.content(), line.columns, line.sheet)
        row = (stored.cell_at(where) or (-1, None))[0]
        if row < 0 or listed.fields[NAME] not in stored.grid.rows[row]:
            continue  # it is on another sheet
        grid, before = _with_cell(stored.grid, row, line, meant, value)
        written = rewritten(stored, grid)[0]
        change = [FileEdit(line.file, written.data, version_of(stored.data))]
        after = load(rules.choice, rules.workspace.after(change)).program.cards[
            rules.program.cards.index(listed)
        ]
        # A formula may carry the change on to the card's other fields.
        if after.fields == listed.fields | {meant.column: wanted} or (
            written.worked_out and (after.location, after.fields.get(meant.column)) == (where, wanted)
        ):
            saved = accept_losses or not written.cautions
            return FieldChange(saved, written.cautions, line.file, before, change if saved else ())
    message = f"the `{field}` of {quoted(card)} can't be changed from here"
    raise RulesError(Diagnostic("cant-save", message, where, "change it in the list itself"))


def _only_card(rules: Ruleset, name: str) -> ListedCard:
    rows = {id(card): card for card in rules.program.cards if card.fields.get(NAME)}.values()
    named = [card for card in rows if card.fields[NAME] == name] or [
        card for card in rows if fold(card.fields[NAME]) == fold(name)
    ]
    own = [card for card in named if not rules.workspace.is_shipped(card.location.file)]
    if len(own) == 1:
        return own[0]
    if own:
        message, help = f"{len(own)} rows are called {quoted(name)}", "change it in the list, or rename one"
        raise RulesError(Diagnostic("ambiguous-name", message, own[1].location, help))
    if named:
        message = f"{quoted(name)} comes with the game, so its list can't be changed"
        raise RulesError(Diagnostic("read-only", message, None, "copy the card to a list of your own"))
    close = did_you_mean(name, (card.fields[NAME] for card in rows))
    raise RulesError(
        Diagnostic("unknown-name", f"no card list has a card called {quoted(name)}", None, close)
    )


def _with_cell(grid: CardGrid, row: int, line: ListLine, field: Field, value: str) -> tuple[CardGrid, str]:
    headings, rows = grid.headings[:], [each[:] for each in grid.rows]
    meanings = [line.cards.columns.meaning(Cell(each, Location(line.file))) for each in headings]
    if field not in meanings:
        meanings.append(field)
        headings.append(field.name)
        rows = [[*each, ""] for each in rows]
    column = meanings.index(field)
    before, rows[row][column] = rows[row][column], value
    return CardGrid(headings, rows), before
