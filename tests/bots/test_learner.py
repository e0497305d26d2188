"""The learner: that it learns each kind of decision, and the same on any number of cores."""

from superclub_dsl.seating.bot_games import Games
from superclub_dsl.seating.training import trained
from tests.support import loaded

CARDS = """
game toy "Toy" for 1..4 seats
card Rank { height: number }
zone deck, box of Rank: hidden
zone table of Rank
zone hand of Rank: per seat, private
zone row of Rank: per seat, 3 slots
phase deal(cards: number) {
  for height in 1..cards { new Rank { height: height } into deck }
  shuffle deck
}
"""


def toy(main, more=""):
    return loaded(toy=f"{CARDS}{more}\nphase main() {{\n{main}\n}}")


def wins(rules, seats, games=400):
    """Each seat's share."""
    outcomes = []
    played = Games(rules, seats, trained(rules, seats), checked=True)
    played.play_all(range(games), outcomes)
    winners = outcomes[:: 1 + len(played.machine.readings)]
    return [sum(each >> seat & 1 for each in winners) / games for seat in range(1, len(seats) + 1)]


def test_it_learns_every_kind_of_decision():
    """Each has one right answer among many, and it wins only with all of them."""
    rules = toy(
        """
        deal(7)
        move take(4, deck) to A.hand
        let tallest = [c for c in A.hand order by -c.height]
        A chooses kept from A.hand taking 0..3 as pair
        A chooses seat from seats, step from 1..3
        A arranges card from A.hand into row as [[1], [2]]
        points = if A.row[1] == tallest[1] and A.row[2] == tallest[4] then 1 else 0
        if count(pair) == 2 and tallest[1] in pair and tallest[2] in pair { points += 1 }
        if seat == C and step == 2 { points += 1 }
        if A agrees "Keep them?" { points += 1 }
        end game with if points == 4 then [A, B] else [C]
        """,
        "state points: number = 0\nrule paid { set payoff(any) to points }",
    )
    first, second, _ = wins(rules, ["learner:12000"] * 3)
    assert first == second > 0.8
