"""The news, and how a game ended."""

from collections.abc import Sequence

from rich.text import Text

from superclub_dsl.base.problems import listed
from superclub_dsl.frontends.cli.display.faces import value_text
from superclub_dsl.frontends.cli.display.lines import Lines, flowed, paragraph, text
from superclub_dsl.frontends.cli.display.zones import rule, spaced, status, zones_lines
from superclub_dsl.frontends.cli.terminal_play.screen import Screen
from superclub_dsl.match.news import News
from superclub_dsl.match.session import Session
from superclub_dsl.match.views import Viewer, arranged


def opening_lines(session: Session, width: int) -> Lines:
    program = session.program
    seats = ", ".join(map(" ".join, zip(session.seat_names, session.seats, strict=True)))
    settings = [f"{name} {value_text(value)}" for name, value in session.rules.plain_settings().items()]
    extras = ", ".join([*program.expansions, *settings])
    words = f"Seats: {seats}. Seed: {session.seed}." + (f" With {extras}." if extras else "")
    return [rule(program.title or program.name, width), *paragraph(words, width, hanging=0)]


def news_blocks(session: Session, item: News, width: int, people: Sequence[int] = ()) -> list[Lines]:
    """A line, or what was arranged."""
    if not item.places:
        return [paragraph(item.text, width)]
    return [zones_lines(zones, width, owned=True) for zones in arranged(session, item, people)]


def result_lines(sight: Viewer, width: int) -> Lines:
    session = sight.session
    view, winners = sight.view(), session.winners
    lines = [rule("Game over" if session.over else "So far", width), *status(view, width)]
    if not session.over:
        return lines
    measures = [text(f"{spaced(name)} {value_text(value)}") for name, value in session.measures().items()]
    lines += flowed(measures, width, text("Measures:", "dim")) if measures else []
    if session.program.payoff.modifiers:
        payoffs = [text(f"{seat} {value_text(value)}") for seat, value in session.payoffs().items()]
        lines += flowed(payoffs, width, text("Payoffs:", "dim"))
    verdict = f"{listed(winners) or 'Nobody'} {'win' if len(winners) > 1 else 'wins'}."
    verdict += " That's you!" * (view.seat in winners)
    return [*lines, Text(verdict, "bold")]


def narrate(session: Session, screen: Screen) -> None:
    """Show the game to onlookers as it goes."""
    screen.show(opening_lines(session, screen.width))

    def tell(item: News) -> None:
        if item.is_for([None]):
            screen.show_all(news_blocks(session, item, screen.width))

    session.desk.on_news = tell
