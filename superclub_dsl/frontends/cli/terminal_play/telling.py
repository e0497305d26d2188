"""The news, and how a game ended."""

from collections.abc import Sequence

from rich.text import Text

from superclub_dsl.app.play.news import News
from superclub_dsl.app.play.session import Session
from superclub_dsl.app.play.views import Viewer
from superclub_dsl.frontends.cli.display.faces import value_text
from superclub_dsl.frontends.cli.display.lines import Lines, flowed, paragraph, text
from superclub_dsl.frontends.cli.display.zones import rule, spaced, status, zones_lines
from superclub_dsl.frontends.cli.terminal_play.screen import Screen
from superclub_dsl.kernel.layout import STRIDE, seat_name


def opening_lines(session: Session, width: int) -> Lines:
    program = session.program
    seats = ", ".join(f"{seat_name(seat)} {name}" for seat, name in enumerate(session.seats, 1))
    settings = [f"{name} {value_text(value)}" for name, value in session.rules.plain_settings().items()]
    extras = ", ".join([*program.expansions, *settings])
    words = f"Seats: {seats}. Seed: {session.seed}." + (f" With {extras}." if extras else "")
    return [rule(program.title or program.name, width), *paragraph(words, width, hanging=0)]


def news_blocks(session: Session, item: News, width: int, people: Sequence[int] = ()) -> list[Lines]:
    """A line; or what was arranged, but not where only bots were involved while people wait, nor what
    the only person present has just arranged."""
    if not item.places:
        return [paragraph(item.text, width)]
    if item.table is None or (people and not set(people) & set(item.seats)):
        return []
    sight = Viewer(session, None)
    owners = dict.fromkeys(place % STRIDE for place in item.places if [place % STRIDE] != list(people))
    with sight.looking(item.table):
        return [
            zones_lines(
                (sight.zone(p) for p in sorted(item.places) if p % STRIDE == owner), width, owned=True
            )
            for owner in owners
        ]


def result_lines(session: Session, width: int, people: Sequence[int] = ()) -> Lines:
    sight = Viewer(session, people[0] if len(people) == 1 else None)
    view, winner = sight.view(), session.winner
    lines = [rule("Game over" if session.over else "So far", width), *status(view, width)]
    if not session.over:
        return lines
    measures = [text(f"{spaced(name)} {value_text(value)}") for name, value in session.measures().items()]
    lines += flowed(measures, width, text("Measures:", "dim")) if measures else []
    verdict = "Nobody wins." if not winner else f"{winner} wins." + (" That's you!" * (winner == view.seat))
    return [*lines, Text(verdict, "bold")]


def outcome(session: Session) -> dict[str, object]:
    """For `--json`."""
    return {
        "winner": session.winner,
        "measures": session.measures(),
        "seed": session.seed,
        "seats": session.seats,
        "finished": session.over,
    }


def narrate(session: Session, screen: Screen) -> None:
    """Show the game to onlookers as it goes."""
    screen.show(opening_lines(session, screen.width))
    session.desk.on_news = lambda item: screen.show_all(news_blocks(session, item, screen.width))
