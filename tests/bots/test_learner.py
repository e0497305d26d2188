"""The learner: that it learns each kind of decision, and the same on any number of cores."""

import threading
import time

import pytest

from superclub_dsl.base.watch import UNWATCHED, Watch
from superclub_dsl.executors import workers
from superclub_dsl.executors.execution import executor_for
from superclub_dsl.executors.rounds import RoundQueue
from superclub_dsl.match.match import Match
from superclub_dsl.seating.bot_games import Games
from superclub_dsl.seating.names import seat_problems, usual_bot
from superclub_dsl.seating.training import Training, trained
from tests.support import cli, loaded, write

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


def test_it_remembers_a_card_that_has_gone_out_of_sight():
    rules = toy(
        """
        deal(4)
        move deck[1] to table
        move table to box
        A chooses guess from 1..4
        end game with if guess == box[1].height then A else B
        """
    )
    assert wins(rules, ["learner:3000", "random"])[0] == 1


def test_the_usual_bot_mixes_where_secrets_call_for_it():
    """A scores always on an unguarded 1, and a quarter of the time on 2. So the best mix is 1 to 4."""
    rules = toy(
        """
        for player in seats secretly {
          player chooses side from 1..2
          player.picked = side
        }
        end game with if A.picked != B.picked and (A.picked == 1 or roll d4 == 1) then A else B
        """,
        "extend Seat { picked: number = 0 }\nmeasure first = A.picked == 1",
    )
    seats = [usual_bot(rules.program)] * 2
    played = Games(rules, seats, trained(rules, seats))
    assert 0.12 < sum(played.play(seed)[1] for seed in range(600)) / 600 < 0.3


RACE = """
game race "Race" for 2 seats
card Horse { pace: number }
zone stable of Horse
variant horses = 3 in 1..9
measure followed = picked == 1
state picked: number = 0
phase main() {
  for pace in 1..horses { new Horse { pace: pace } into stable }
  A chooses stake from 1..2 prefer -stake
  picked = stake
  A chooses horse from stable
  end game with if horse.pace + 3 * stake + roll d6 > 9 then A else B
}
"""


def test_the_usual_bot_follows_advice_even_if_it_is_bad_and_learns_the_rest():
    rules = loaded(race=RACE)
    assert usual_bot(rules.program) == "guided"
    assert 0.4 < wins(rules, ["guided:3000"] * 2)[0] < 0.6
    assert wins(rules, ["learner:3000"] * 2)[0] == 1


def test_where_all_is_advised_it_is_greedy_and_nothing_is_trained():
    rules = loaded(race=RACE.replace("from stable", "from stable prefer horse.pace"))
    assert usual_bot(rules.program) == "greedy"
    assert trained(rules, ["guided", "expert"]) is None


def test_a_bot_goes_on_to_rules_with_more_cards():
    seats = ["guided:3000"] * 2
    start, more = trained(loaded(race=RACE), seats), loaded({"horses": 6}, race=RACE)
    later, other = (trained(more, seats, start=start, attempt=attempt) for attempt in range(2))
    assert later.games < start.games / 5 and later.weights != other.weights
    played = Games(more, seats, later)
    assert all(played.play(seed)[0] == 1 for seed in range(50))


def test_the_bot_is_the_same_whoever_trains_it_and_a_remark_changes_nothing(monkeypatch):
    monkeypatch.setattr(workers, "_ALONE_SECONDS", 0)
    monkeypatch.setattr(workers, "_WORTHWHILE_SECONDS", 1e-9)
    seats, remote = ["learner:500"] * 2, []
    settle = RoundQueue.settle

    def noting(queue, batch):
        remote.append(threading.current_thread() is not threading.main_thread())
        settle(queue, batch)
        while not any(remote) and queue.done > 2 and not queue.is_over:
            time.sleep(0.01)  # until the worker is ready

    alone = trained(loaded(race=RACE), seats)
    assert trained(loaded(race=f"# A remark\n{RACE}"), seats) is alone
    monkeypatch.setattr(RoundQueue, "settle", noting)
    *_, shared = Training.of(loaded(race=RACE), seats).milestones(executor_for(2), UNWATCHED)
    assert any(remote) and shared.weights == alone.weights


def test_a_stopped_training_is_not_kept():
    heard = []
    stopped = trained(loaded(race=RACE), ["learner:900"] * 2, Watch(heard.append, lambda: len(heard) > 100))
    assert not stopped.is_finished and 0 < stopped.games < 900 and heard[-1].doing == "training"
    assert [each.code for each in stopped.warnings] == ["training-stopped"]
    assert trained(loaded(race=RACE), ["learner:900"] * 2).games >= 900


@pytest.mark.parametrize(
    ("main", "code"),
    [
        ("while true { A chooses n from 1..2 }", "limit"),
        ('A chooses n from 1..2\nsay "{n / (n - n)}"', "zero"),
    ],
)
def test_a_game_that_never_ends_well_is_soon_given_up_and_reported(folder, main, code):
    write("toy.rules", f"{CARDS}phase main() {{\n{main}\n}}")
    ran = cli("train", "toy.rules", "--max-steps", 30_000, "--jobs", 1)
    assert ran.status == 1 and code in ran.err and "toy.rules:" in ran.err


def test_train_charts_strength_and_says_how_to_seat_the_bot(folder):
    write("race.rules", RACE)
    command = ["train", "race.rules", "--games", 2_000, "--jobs", 1]
    report = cli(*command, "--json").json
    first, *_, last = report["strength"]
    assert first["games"] == 0 and last["games"] == report["games"] >= 2_000
    assert last["payoff"] > first["payoff"] + 0.05
    assert not report["learnt_nothing"] and not report["still_improving"]
    assert "levelled off" in (out := cli(*command).out) and "--seats guided:2000,guided:2000" in out


def test_train_says_when_choices_make_no_difference(folder):
    write("race.rules", RACE.replace("horse.pace + ", ""))
    assert "learnt nothing" in cli("train", "race.rules", "--games", 200, "--jobs", 1).out


def test_a_match_goes_as_the_same_game_of_a_run_does():
    rules = toy(
        """
        deal(6)
        for player in seats { move take(3, deck) to player.hand }
        for player in seats secretly { player arranges card from player.hand into row as [2] }
        for player in seats { player chooses card from player.row taking 0..2 as shown }
        A chooses seat from seats, step from 1..3
        end game with if A.row[1].height + step > B.row[2].height + 2 then A else B
        """
    )
    seats = ["learner:100", "expert:100"]
    played = Games(rules, seats, trained(rules, seats), checked=True)
    for seed in range(5):
        match = Match(rules, seats, seed)
        match.play_on()
        played.play(seed)
        assert played.table().rows == match.timeline.state.rows


def test_the_expert_plans_a_long_way_with_the_learner():
    rules = toy(
        """
        for step in 1..12 {
          A chooses way from 1..4
          if way == 3 { right += 1 }
        }
        end game with if right > 4 + roll d6 then A else B
        """,
        "state right: number = 0",
    )
    assert wins(rules, ["expert:1500", "random"], 10)[0] == 1


@pytest.mark.parametrize("seats", [["learner:0"], ["greedy:5"], ["learner:x"], ["learner:5", "guided"]])
def test_a_length_of_training_that_makes_no_sense_is_refused(seats):
    assert [each.code for each in seat_problems(seats, people=False)] == ["seats"]
