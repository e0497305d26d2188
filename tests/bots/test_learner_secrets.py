"""What a seat can't see never changes the learner's choice, nor even its chances, to the last bit."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st

from superclub_dsl.engine.native.image import offset
from superclub_dsl.engine.native.ir import WORD
from superclub_dsl.engine.native.machine import Failed
from superclub_dsl.engine.native.runtime.position import Card
from superclub_dsl.kernel.layout import NAME, TRAITS
from superclub_dsl.program.code import Role
from superclub_dsl.seating.bot_games import Games
from superclub_dsl.seating.training import trained
from tests.generated import Author, scaled
from tests.support import loaded

OPENING = """
game toy "Toy" for 2 seats
card Rank { height: number, marks: number = 0 }
zone deck, box of Rank: hidden
zone table of Rank
zone hand of Rank: per seat, private
zone front of Rank: per seat
extend Seat { hunch: number = 0 private }
state marked: Rank = none
phase main() {
  say "Welcome."
  for height in 1..30 { new Rank { name: "R{height % 9}", height: height % 9 } into table }
  move take(2, table) to A.hand
  marked = table[1]
  move take(20, table) to deck
  shuffle deck
  move take(7, deck) to B.hand
"""
# Each differs from deal to deal, and none shows A anything that does. # is a number of its own.
SECRETS = [
    "let peeked# = deck[1].height\nB.hunch += peeked#",
    "let held# = B.hand[1]\nheld#.marks += held#.height",
    'let die# = roll d6\nsay "You threw {die#}." to B',
    "if deck[1].height > 4 { B.hunch = 1 }",
    "move deck[1] to box\nshuffle box",
    "B chooses card# from B.hand\nmove card# to box",
    "B chooses pick# from 1..5\nB.hunch = pick#",
    "show deck[1] to B",
    "move table[1] to B.hand\nB.hand[count(B.hand)].marks = deck[1].height\nshuffle B.hand",
    "move B.hand to deck\nshuffle deck\nmove take(7, deck) to B.hand",
    "B arranges top# from take(2, B.hand) into box",
    'say "The top card is {deck[1]}." to B',
    "for seat# in [B, A] secretly {\nseat# chooses bid# from seat#.hand\n"
    "if seat# == B {\nmove bid# to B.front\nmove bid# to B.hand\nshuffle B.hand\n}\n}",
]
ENDING = """
  A chooses guess from 1..3
  A chooses blind from B.hand
  A chooses own from A.hand taking 1..2 as some
  end game with if blind.height + guess > 6 then A else B
}"""


def machine_for(rules, seats):
    return Games(rules, seats, trained(rules, seats), checked=True)


def thoughts_of_a(lines):
    """In each of some deals, where A always gives its first answer."""
    body = "\n".join(line.replace("#", str(at)) for at, line in enumerate(lines))
    machine = machine_for(loaded(toy=OPENING + body + ENDING), ["learner:160"] * 2).machine
    found = set()
    for seed in range(12):
        question, thoughts = machine.start(seed, pause_at=1), []
        while question:
            if question.seat == 1:
                machine.think()
                thoughts.append(
                    tuple(machine.chances())
                    if question.decision != machine.instance.program.decisions[-1].number
                    else ()
                )
            question = machine.resume([0] if question.seat == 1 else None, machine.decisions + 1)
        found.add(tuple(thoughts))
    return found


@settings(max_examples=scaled(2))
@given(st.randoms(use_true_random=True))
def test_deals_that_look_alike_to_a_seat_get_the_same_chances(chance):
    [thoughts] = thoughts_of_a(chance.sample(SECRETS, len(SECRETS)))
    assert len(set(thoughts[-2])) > 1, "it should have a mind of its own"


def test_and_those_that_differ_do_not():
    assert len(thoughts_of_a(["move deck[1] to table\nmove table to box"])) > 1


def unseen_by(played, seat):
    rules, table = played.rules, played.table()
    lying, evaluator = [card for row in table.rows.values() for card in row if card], rules.evaluator(table)
    return [card for card in lying if not evaluator.read(rules.program.visible, [seat, card])]


def reshuffle(played, unseen, chance):
    """These cards trade faces."""
    rules, instance, table = played.rules, played.machine.instance, played.table()
    memory = instance.memory
    printed = [
        each.column for each in rules.program.fields if each.holder == "card" and each.role != Role.BUILT_IN
    ]
    faces = [offset(Card, "sort"), *(memory.columns[each] for each in (NAME, TRAITS, *printed))]
    for of in {table.type[card] for card in unseen}:
        starts = [
            memory["cards"] + card * memory.supplied["card size"] for card in unseen if table.type[card] == of
        ]
        found = [[instance.host.read(start + at, WORD) for at in faces] for start in starts]
        for start, words in zip(starts, chance.sample(found, len(found)), strict=True):
            for at, word in zip(faces, words, strict=True):
                instance.host.write(start + at, word)


def test_reshuffling_what_a_seat_cannot_see_changes_nothing_in_generated_games():
    tried, chance = [], random.Random(1)

    def is_blind(game):
        # Half the games must end well, and differently, or there is no training.
        ending = "\nrule lucky_zq { set payoff(any) to luck_zq }\nstate luck_zq: number = 0"
        ending += "\nrule throw_zq { before main() { luck_zq = roll d6 } }"
        rules = loaded(game.variants, **game.files | {"base": game.files["base"] + ending})
        played = machine_for(rules, ["learner:16"] * len(game.bots))
        machine = played.machine
        try:
            question = machine.start(1, pause_at=1)
            while question and machine.decisions < 20:
                decision = rules.program.decisions[question.decision]
                if (
                    not decision.zones
                    and len(set(map(str, question.options))) > 1
                    and machine.instance.memory.supplied["learns"]
                ):
                    position, before = machine.fork(), (machine.think(), machine.chances())
                    reshuffle(played, unseen := unseen_by(played, question.seat), chance)
                    if unseen == unseen_by(played, question.seat):  # a rule may hide a card by its face
                        tried.append(len(unseen) > 1 and len(before[1]) > 1)
                        assert (machine.think(), machine.chances()) == before
                    machine.restore(position)
                question = machine.resume(None, machine.decisions + 1)
        except Failed as failed:
            assert "unreachable" in failed.trap, failed.trap

    for seed in range(scaled(20)):  # few games have a choice while cards are hidden
        is_blind(Author(random.Random(seed), 0).game())
        if sum(tried) >= scaled(2):
            break
    assert any(tried)
