"""A list's cards as they will be printed, while it is being edited."""

from superclub_dsl.base.diagnostics import Diagnostic, Location, RulesError
from superclub_dsl.cards.formats import rewritten
from superclub_dsl.cards.formats.grid import Grid
from superclub_dsl.cards.lists import CardList, ListName
from superclub_dsl.files.data import Cell, Record
from superclub_dsl.kernel.layout import NAME, TRAITS
from superclub_dsl.program.model import ListedCard
from superclub_dsl.publish.card_data import CardData
from superclub_dsl.publish.faces import home_of, printed_page


def row_face(name: ListName, headings: list[str], cells: list[str], game: str | None = None) -> str | None:
    """A page with the one card, or None if the row is no card. A cell with a mistake is left out.
    Raises RulesError."""
    if next(filter(None, cells), "# ").startswith("# "):
        return None
    cards = CardList(name)
    reader, data = cards.card_data(game)
    where = Location(cards.file)
    keys = [Cell(heading, where) for heading in headings]
    texts = (text[1:] if text.startswith("'# ") else text for text in cells)
    record = Record([(key, Cell(text, where)) for key, text in zip(keys, texts, strict=False) if text], where)
    for line in reader.lines:
        line.cards.columns.survey(keys)
        if line.cards.own_records([record], line.zone):
            card_type = line.cards.card.of
            fields = {
                column: value for column, value in line.cards.read(record)[0].items() if value is not None
            }
            card = ListedCard(card_type, home_of(data, card_type), {NAME: "", TRAITS: []} | fields, where)
            data.hold([card])
            return printed_page(data.rules, data.for_printing())
    return None


def printed_sheets(
    name: ListName, grid: Grid, game: str | None = None, only_this_list: bool = False
) -> dict[str, object]:
    """A `page` to print, with the `count` of its cards: the designer's own, and none of the game's.
    The page is a stranger's markup. Raises RulesError."""
    cards = CardList(name)
    readers = cards.checked_with(rewritten(cards.stored(), grid)[0].data)
    rules = next((each for each in readers if each.context.program.name == game), readers[0]).rules()
    data = CardData(rules, mine=True)
    if only_this_list:
        data.cards = [each for each in data.cards if each[1].location.file == cards.file]
    if not data.cards:
        raise RulesError(Diagnostic("no-cards", "there are no cards of your own to print yet"))
    return {"page": printed_page(rules, data.for_printing()), "count": len(data.cards)}
