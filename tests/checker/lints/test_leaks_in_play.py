"""Where a flag, a team or a variant decides who sees a card, both engines check in play."""

import pytest

from superclub_dsl.engine.stepper.evaluator import Evaluator
from tests.engine.test_agreement import FAULT, check_agreement, walked
from tests.support import cli, loaded, write

GAME = """game g "G" for 2 seats
variant fog = on
card Gem { size: number = 3, down: bool = false }
extend Seat { team: number = 0 }
state top: Gem = none
zone hand of Gem: per seat, private
zone row of Gem: per seat, in play
zone camp of Gem: per seat
zone bag of Gem: hidden
rule sight {
  forbid visible(any s, any g: Gem) when g.zone == row and g.down and g.owner != s and fog
  forbid visible(any s, any g: Gem) when g.zone == camp and g.owner.team != s.team
}
value label(gem: Gem) = "the {gem.name}"
value heft(gem: Gem) = 1
rule heavy { add 1 to heft(any gem) when gem.size > 2 }
phase ask(seat: Seat, guess: number) { seat chooses n from 1..4 prefer -abs(n - guess) }
phase tell(words: text) { say "It is {words}." }
phase weigh(gem: Gem) -> number {
  if gem.size > 2 { return 3 }
  return 1
}
phase main() {
  let open = new Gem { } into B.row
  let shut = new Gem { down: true } into B.row
  let held = new Gem { } into B.hand
  let tent = new Gem { } into B.camp
  %s
  A chooses last from 1..2 prefer last
  end game with A
}
"""
# Each leaks with the face-down card, and not with the one that lies face up.
EITHER = [
    ('say "{GEM.name}"', "leak"),
    ('say "{[GEM]} and {count(g for g in B.row where g.size > 1)}"', "leak"),
    ("let words = GEM.label; tell(words)", "leak"),
    ('top = GEM; say "{top}"', "leak"),
    ('A chooses m from 1..2 "Take {GEM}?" prefer m', "leak"),
    ("A chooses m from [GEM.size, 7] prefer 1", "leak"),
    ("ask(A, GEM.heft)", "peeking"),
    ("let w = weigh(GEM); B chooses m from 1..2 prefer m; A chooses k from 1..4 prefer k * w", "peeking"),
    ("let w = 0; for g in [open, GEM] { if g.size > 5 { w += 1 } }; ask(A, w)", "peeking"),
    (
        "if GEM.size > 2 { A chooses m from 1..2 prefer m } else { A chooses m from 1..2 prefer -m }",
        "peeking",
    ),
]
OTHERS = [
    ('say "{held}"; move held to B.row; held.down = true', "leak"),
    ('say "{shut}"; move shut to B.hand', "leak"),
    ('B.team = 1; say "{tent}"', "leak"),
    ('say "{tent}"; say "{held}"; move held to B.row', None),
    ("tell(shut.name); shut.down = false", None),
    ('say "{shut}" to seats; say "{shut}"; move shut to bag', None),
    ('say "{[g.name for g in B.row where not g.down]}"', None),
    ('say "{shut}"; B chooses m from 1..2 prefer m; shut.down = false', None),
    ('for s in [B, A] secretly { if s == B { say "{shut}"; shut.down = false }; ask(s, 1) }', None),
    ("let w = shut.size; ask(B, w); shut.down = false; ask(A, w)", None),
    ("let w = open.size; open.down = true; ask(A, w)", None),
    ('let w = shut.size; say "{w}" to A; ask(A, w)', None),
    ("let w = shut.size; A chooses m from 1..2 prefer if visible(A, shut) then w else m", None),
]


def text(steps):
    return GAME % steps.replace("; ", "\n")


def outcome(steps, *variants):
    rules = loaded(variants, g=text(steps))
    _, ending = walked(Evaluator, rules, ["greedy", "greedy"], 1)
    return ending[0] if ending else None


@pytest.mark.parametrize(("steps", "code"), EITHER)
def test_it_leaks_only_when_the_card_is_unseen(steps, code):
    assert outcome(steps.replace("GEM", "shut")).code == code
    assert outcome(steps.replace("GEM", "open")) is None


@pytest.mark.parametrize(("steps", "code"), OTHERS)
def test_what_comes_before_the_next_decision_counts(steps, code):
    found = outcome(steps)
    assert (found and found.code) == code


def test_a_variant_may_lift_the_fog_and_the_error_is_on_the_line():
    assert outcome('say "{shut}"', ("fog", "off")) is None
    assert outcome('say "{shut}"').location[:2] == ("g.rules", 28)


def test_the_engines_agree():
    cases = [*(steps.replace("GEM", gem) for steps, _ in EITHER for gem in ("open", "shut")), *dict(OTHERS)]
    picked = "\n".join(f"if case == {at} {{\n{steps}\n}}" for at, steps in enumerate(cases, 1))
    rules = loaded(g=text(f"let case = roll 1..{len(cases)}\n{picked}"))
    found = check_agreement(rules, rules.new_state(2), rules.program.main, ["greedy"] * 2, range(120))
    assert 20 < found.count(FAULT) < 100


def test_bots_that_think_or_learn_play_with_the_checks(folder):
    write("g.rules", text("let w = weigh(open); tell(open.label); ask(A, w); B chooses m from 1..3"))
    ran = cli("simulate", "g.rules", "--seats", "learner:500,planner", "--games", 2, "--jobs", 1)
    assert ran.status == 0, ran.err
