import os
import random
from itertools import permutations
from statistics import mean

import pytest

from superclub_dsl.base.numbers import ONE
from superclub_dsl.bots.arranging import search
from superclub_dsl.bots.players import advised_answer, meaning
from superclub_dsl.engine.native.advising import NativeAdvice
from superclub_dsl.engine.native.runtime import arrangements
from superclub_dsl.engine.stepper.stepper import Stepper
from tests.bots.exhaustive import best_of_all
from tests.games import tables
from tests.support import loaded

SQUADS = int(os.environ.get("SUPERCLUB_DSL_SQUADS", "10"))
POSITIONS = [
    "keeper",
    "defender",
    "defensive_midfielder",
    "midfielder",
    "attacking_midfielder",
    "attacker",
    "utility",
]


def random_player(draw):
    position = draw.choice(POSITIONS)
    traits = [draw.choice(["tactician", "comeback_specialist"])] if draw.random() < 0.25 else []
    chemistry = draw.choice([None, None, "left", "right", "both"])
    return {"position": position, "xp": draw.randint(1, 6), "chemistry": chemistry, "traits": traits}


def best_rows(arrangement):
    return meaning(arrangement, advised_answer(arrangement))


def squads(seed, size):
    draw = random.Random(seed)
    seats = {seat: {"bench": [random_player(draw) for _ in range(size)]} for seat in "AB"}
    return tables.scenario(
        {"game": "rivals", "with": ["wildcards"], "seats": seats, "run": "pick_lineups(A, B)"}
    )


class LineUps:
    """One stepper and one compiled search, for any number of squads."""

    def __init__(self):
        table = squads(0, 1)
        self._procedure = table.script.procedure
        self._stepper = Stepper(table.rules.evaluator(table.state))
        self._advice = NativeAdvice(self._stepper, self._procedure)

    def ask(self, table):
        """A's line-up decision."""
        self._stepper.state.restore(table.state.snapshot())
        self._stepper.start(self._procedure)
        return self._stepper.run()

    def answer(self, arrangement):
        return meaning(arrangement, self._advice(arrangement))

    def worth(self, table):
        """Of the line-up that it picks, in points of the chance of winning."""
        arrangement = self.ask(table)
        rows = self.answer(arrangement)
        assert arrangement.problem(rows) is None
        with arrangement.trying() as score:
            return score(rows) / ONE


@pytest.fixture(scope="module")
def line_ups():
    return LineUps()


def every_legal_answer(arrangement):
    """By brute force: every order of the cards, cut into rows in every way, each packed to the left."""
    seen = set()
    for order in permutations(arrangement.cards):
        for first in range(len(order) + 1):
            for second in range(first, len(order) + 1):
                rows = arrangement.blank()
                for row, cards in enumerate([order[:first], order[first:second], order[second:]]):
                    slots = iter(range(len(rows[row])))
                    for card in cards:
                        if arrangement.allowed_slots(card, row):
                            slot = next(
                                (slot for slot in slots if arrangement.allowed(card, row, slot)), None
                            )
                            if slot is not None:
                                rows[row][slot] = card
                key = repr(rows)
                if key not in seen:
                    seen.add(key)
                    if arrangement.problem(rows) is None:
                        yield rows


def test_the_line_up_is_within_one_percent_of_the_best_on_small_squads(line_ups, monkeypatch):
    tables = [squads(seed, 4 + seed % 3) for seed in range(SQUADS)]
    usual = [line_ups.worth(table) for table in tables]
    monkeypatch.setattr(arrangements, "best_layout", best_of_all)
    exhaustive = LineUps()
    bests = [exhaustive.worth(table) for table in tables]
    arrangement = line_ups.ask(tables[0])
    answers = list(every_legal_answer(arrangement))
    with arrangement.trying() as score:
        assert max(map(score, answers)) / ONE == bests[0]
    assert all(worth <= best for worth, best in zip(usual, bests, strict=True))
    close = sum(worth >= best - abs(best) / 100 for worth, best in zip(usual, bests, strict=True))
    print(f"{close} of {SQUADS} within 1%")
    assert close >= 0.95 * SQUADS


def test_the_line_up_is_close_to_the_thorough_one_on_full_squads(line_ups, monkeypatch):
    tables = [squads(seed, 12 + seed % 12) for seed in range(SQUADS)]
    usual = [line_ups.worth(table) for table in tables]
    monkeypatch.setattr(search, "FEW_CARDS", search.MOST_ESTIMATED)
    thorough = LineUps()
    gaps = [thorough.worth(table) - worth for table, worth in zip(tables, usual, strict=True)]
    close = sum(gap <= 1 for gap in gaps)
    print(f"{close} of {SQUADS} within 1 point, and a mean gap of {mean(gaps):.2f}")
    assert min(gaps) >= 0
    assert close >= 0.8 * SQUADS and mean(gaps) <= 0.7


@pytest.mark.parametrize("size", [1, 9, 11, 12, 18, 23])
def test_the_search_gives_a_legal_answer_and_leaves_the_table_as_it_was(line_ups, size):
    arrangement = line_ups.ask(squads(size, size))
    before = arrangement.state.snapshot()[0]
    rows = best_rows(arrangement)
    assert arrangement.problem(rows) is None
    assert arrangement.state.snapshot()[0] == before


def test_the_search_gives_the_same_line_up_translated_and_as_python(line_ups):
    for seed in range(3):
        arrangement = line_ups.ask(squads(seed, 14))
        assert line_ups.answer(arrangement) == best_rows(arrangement)


SHELVES = """
    game shelves "Shelves" for 1 seat
    card Book {{ height: number }}
    zone box of Book: per seat
    zone low, high of Book: per seat, 6 slots, in play
    value shelf(seat: Seat, row: Zone of Book) = {row}
    phase main() {{
      for height in [3, 12, 7, 1, 9, 14, 5, 11, 2, 8, 13, 4, 10, 6] {{
        new Book {{ height: height }} into A.box
      }}
      A arranges book from A.box into [low, high] "Shelve them" prefer shelf(A, low) + 2 * shelf(A, high)
    }}
"""


@pytest.mark.parametrize(
    ("row", "best"),
    [
        ("sum(book.height for book in seat[row])", 33 + 2 * 69),
        ("sum(book.height * book.slot for book in seat[row])", 664),
        (
            "if row == high then 0 else sum(book.height for book "
            "in seat.high) - sum(book.height for book in seat.box)",
            69 - 3,
        ),
    ],
    ids=["by row", "by slot", "reading other rows"],
)
def test_advice_of_any_shape_is_followed(row, best):
    rules = loaded(shelves=SHELVES.format(row=row))
    evaluator = rules.evaluator(rules.new_state(1))
    stepper = Stepper(evaluator)
    stepper.start(rules.program.main)
    arrangement = stepper.run()
    rows = best_rows(arrangement)
    with arrangement.trying() as score:
        assert score(rows) == best * 10_000
