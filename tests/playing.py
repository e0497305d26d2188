"""Small games, and ways to play them, for the tests of playing and saving."""

import io
import sys
from functools import cache
from unittest import mock

from superclub_dsl.files.saves import parse_save, save_bytes
from superclub_dsl.match.keeping import caught_up, reopened
from superclub_dsl.match.match import Match
from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.rulesets.loading import load
from superclub_dsl.workspace.workspace import Workspace
from tests.support import ROOT, cli, loaded

KUHN = ROOT / "examples" / "kuhn_poker.rules"
GOOFSPIEL = ROOT / "examples" / "goofspiel.rules"

# Every kind of request, with namesakes, secrets and display hints.
PARLOUR = """
game parlour "Parlour" for 2 seats
kind Mood = calm, wild
card Tile { pips: number }
zone bag of Tile: hidden
zone hand of Tile: per seat, private
zone front, back of Tile: per seat, 2 slots, in play
extend Seat { score: number = 0 }
variant rounds "Rounds to play." = 2 in 1..50
measure points = A.score + B.score
value might(who: Seat) = 2 * sum(tile.pips for tile in who.front) + sum(tile.pips for tile in who.back)
rule faces "A tile shows its pips." {
  set card_text(any tile: Tile) to "{tile.pips} pips"
  set zone_text(any who, front) to "might {might(who)}"
}
rule full_front { add 1 to might(any who) when count(who.front) == 2 }
phase main() {
  let names = ["Ash", "Elm", "Oak", "Yew", "Fir"]
  for pips in 1..10 { new Tile { name: names[pips % 5 + 1], pips: pips } into bag }
  for round in 1..rounds {
    shuffle bag
    for who in seats { for tile in take(4, bag) { move tile to who.hand } }
    for who in seats secretly {
      who arranges tile from who.hand into [front, back] as [[2, 1], [1, 2]] "Lay your tiles"
        prefer might(who)
    }
    for who in seats {
      who may choose stake from [0.5, 1, 2, 3] "Stake?" prefer stake
      who chooses mood from Mood "Mood?"
      let power = might(who)
      let luck = roll d6
      say "{who} has might {power} and rolls {luck}."
      who.score += power + luck + (if mood == wild then roll [0, 2.5] else 1)
        + (if stake == none then 0 else stake)
      for tile in who.hand + who.front + who.back { move tile to bag }
    }
  }
  end game with if A.score > B.score then A else B
}
"""

OPEN_TURNS = "A chooses a from 1..2\nA chooses b from 1..2\n"
SECRET_STEPS = [
    "for who in seats secretly { who chooses c from 1..2 }",
    "new Pip {} into A.hand\nA chooses c from 1..2",
    'say "Psst." to A\nA chooses c from 1..2',
]


@cache
def parlour(rounds=2):
    return loaded({"rounds": rounds}, parlour=PARLOUR)


@cache
def bundled(game, *expansions, **variants):
    return load(RuleChoice(str(game), expansions, variants))


def tiny(main, declarations=""):
    """The text of a game of cards with a `rank`, around the body of its `main`."""
    return f"""game tiny "Tiny" for 2 seats
card Pip {{ rank: number = 0 }}
zone deck of Pip: hidden
zone hand of Pip: per seat, private
zone shown of Pip: per seat, 3 slots
{declarations}
phase main() {{
{main}
}}
"""


def started(rules, seats="human,greedy", seed=1):
    match = Match(rules, seats.split(","), seed)
    match.play_on()
    return match


def asked(match, seat=None):
    """A seat and its open question, as every call names them. By default, the first that is waited for."""
    seat = seat or match.waiting_for[0]
    return seat, match.question(seat).id


def follow_advice(match, decisions=10**9, seat=None):
    """Answer for the people, as the advice would."""
    while decisions and match.waiting_for:
        match.answer(*asked(match, seat), match.advice(*asked(match, seat)).answer)
        decisions -= 1
    return match


def replayed(data):
    save = parse_save(data, "game.jsonl")
    return caught_up(reopened(Workspace(), save), save)


def resumed(match):
    """Through its save."""
    again = replayed(save_bytes(match.header, match.log))
    again.play_on()
    return again


def typing(entries, *arguments):
    """Run the command in this process, with these lines as its input."""
    with mock.patch.object(sys, "stdin", io.StringIO("".join(f"{entry}\n" for entry in entries))):
        return cli(*arguments)
