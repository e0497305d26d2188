"""Numbers that lie far outside what a game's own cards have. They may be meant, so they are only hints."""

from collections.abc import Iterator

from superclub_dsl.base import ONE, Diagnostic, to_text
from superclub_dsl.cards.lists import CheckedGame
from superclub_dsl.checker import list_lines
from superclub_dsl.program import NUMBER, Field, ListedCard

_FEWEST_CARDS = 8  # that show a range


def unusual_numbers(game: CheckedGame) -> Iterator[tuple[ListedCard, Field, Diagnostic]]:
    """In the list that the game was checked for."""
    program = game.context.program
    rows = {id(each): each for each in program.cards}.values()
    own = {each.file for each in list_lines(game.context) if each.unit.in_game}
    for line in game.lines if own.isdisjoint(each.file for each in game.lines) else ():
        of_type = [each for each in rows if each.card_type is line.cards.card.of]
        listed = [each for each in of_type if (each.location.file, each.sheet) == (line.file, line.sheet)]
        for field in program.fields_of(line.cards.card):
            given = (each.fields.get(field.column) for each in of_type if each.location.file in own)
            usual = [each for each in given if each is not None] if field.type == NUMBER else []
            if len(usual) < _FEWEST_CARDS:
                continue
            low, high = min(usual), max(usual)
            reach = max(high - low, abs(high), abs(low), ONE)
            for card in listed:
                value = card.fields.get(field.column)
                if value is not None and (value < 0 <= low or not low - reach <= value <= high + reach):
                    message = f"`{field.name}` is {to_text(value)} here, but from {to_text(low)}"
                    message += f" to {to_text(high)} on the cards of {program.title}"
                    advice = "if that is meant, leave it"
                    yield card, field, Diagnostic("unusual-number", message, card.location, advice, "warning")
