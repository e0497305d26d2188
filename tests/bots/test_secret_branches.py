"""Which way a branch on a secret went is a secret too."""

import pytest

from superclub_dsl.program.knowledge import knowledge_of
from tests.support import cli, loaded, write

GAME = """game g "G" for 2 seats
phase spin() { let spare = roll d6 }
phase main() {
  let die = roll d4
  say "You rolled {die}." to B
  let guess = 0
  BODY
  end game with if guess == die then A else B
}
"""
ASK = "A chooses n from 1..4\nguess = n"
TWINS = "\n".join(f"if die == {face} {{ {ASK} }}" for face in range(1, 5))


@pytest.mark.parametrize(
    ("body", "bot"),
    [(TWINS, "planner"), (TWINS, "learner:2000"), (f"for turn in 1..die {{ spin() }}\n{ASK}", "planner")],
)
def test_a_bot_guesses_no_better_than_chance(folder, body, bot):
    write("g.rules", GAME.replace("BODY", body))
    found = cli("simulate", "g.rules", "--seats", f"{bot},random", "--games", 150, "--jobs", 1, "--json").json
    assert 0.13 < found["win_rates"]["A"]["rate"] < 0.38


def test_questions_that_no_secret_picks_among_stay_apart():
    rules = GAME.replace("BODY", TWINS).replace(" to B", "")
    assert knowledge_of(loaded(g=rules).program).asked_as == {}
