"""A list's cards as they will be printed, while it is being edited."""

import attrs

from superclub_dsl.base import Diagnostic, Location, RulesError
from superclub_dsl.cards.lists import ListName, OpenList, game_called, games_of
from superclub_dsl.files import Cell, Record
from superclub_dsl.kernel import NAME, TRAITS
from superclub_dsl.program import ListedCard
from superclub_dsl.publish import CardData, home_of, printed_page
from superclub_dsl.workspace import SUFFIX, Workspace


@attrs.frozen
class PrintedCards:
    page: str  # a stranger's markup
    count: int


def row_face(
    workspace: Workspace, name: ListName, headings: list[str], cells: list[str], game: str | None = None
) -> str | None:
    """A page with the one card, or None if the row is no card. A cell with a mistake is left out.
    Raises RulesError."""
    if next(filter(None, cells), "# ").startswith("# "):
        return None
    cards = OpenList(workspace, name)
    checked, where = game_called(cards.games, game), Location(cards.file)
    data = CardData(checked.rules())
    keys = [Cell(heading, where) for heading in headings]
    texts = (text[1:] if text.startswith("'# ") else text for text in cells)
    record = Record([(key, Cell(text, where)) for key, text in zip(keys, texts, strict=False) if text], where)
    for line in checked.lines:
        line.cards.columns.survey(keys)
        if line.cards.own_records([record], line.zone):
            card_type = line.cards.card.of
            read = {at: value for at, value in line.cards.read(record)[0].items() if value is not None}
            data.hold([ListedCard(card_type, home_of(data, card_type), {NAME: "", TRAITS: []} | read, where)])
            return printed_page(data)
    return None


def printed_sheets(
    workspace: Workspace, name: ListName, game: str | None = None, only_this_list: bool = False
) -> PrintedCards:
    """The designer's own cards, and none of the game's. Raises RulesError."""
    games = games_of(workspace, workspace.own(name.rules, [SUFFIX]))
    data = CardData(game_called(games, game).rules(), mine=True)
    if only_this_list:
        data.cards = [each for each in data.cards if each[1].location.file == workspace.key(name.file)]
    if not data.cards:
        raise RulesError(Diagnostic("no-cards", "there are no cards of your own to print yet"))
    return PrintedCards(printed_page(data), len(data.cards))
