import itertools
import json
import shutil

import pytest

from superclub_dsl.bots.registry import BOTS
from superclub_dsl.match.game import Play
from tests.support import ROOT

DUEL = """game duel "Duel" for 2 seats
card Unit { power: number }
zone front of Unit: per seat, 3 slots
zone camp of Unit: per seat
extend Seat { gold: number = 10 }
state step: number = 0
value might(side: Seat, line: Zone of Unit) = sum(unit.power for unit in side[line])
rule display {
  allow dice_shown
  set zone_text(any side, front) to "might {might(side, front)}"
  set track_steps(any side) to if side == A then 2 - step else 2 + step
  set scoreboard to [["Side", "Gold"]] + [["{side}", "{side.gold}"] for side in seats]
}
phase throw(side: Seat, line: Zone of Unit) -> number {
  let thrown = roll d6
  say "{side} throws."
  return thrown
}
phase clash(home: Seat, away: Seat) {
  let away_die = throw(away, front)
  let home_die = throw(home, front)
  say "{might(home, front)} + {home_die} against {might(away, front)} + {away_die}"
}
phase main() {
  for side in seats {
    for power in 1..3 { new Unit { power: if side == A then power else 10 } into side.camp }
    side arranges unit from side.camp into front as [[2], [3]] where unit.slot > 1 or unit.power != 1
  }
  for side in seats secretly { side.gold += roll [100] }
  say "Gold is found."
  clash(A, B)
  step = 1
  say "Over."
  A chooses share from [0, 1, 2] "Share?"
  A.gold -= 6 / share
  say "A pays {6 / share}."
  A chooses last from [1, 2]
  end game with A
}
"""


def spec(game, *expansions, **variants):
    return {"game": game, "options": {"expansions": expansions, "variants": list(variants.items())}}


class Board:
    def __init__(self, ask, rules, seats=("human", "greedy")):
        self.ask, self.file = ask, ask("play.start", spec=rules, seats=seats, seed=3)["file"]
        self.now = ask("play.resume", file=self.file)

    def about(self, method, **params):
        return self.ask(f"play.{method}", file=self.file, question=self.now["question"]["id"], **params)

    def answer(self, answer):
        self.now = self.about("answer", answer=answer)
        return self.now

    def follow_advice(self):
        return self.answer(self.about("advice")["answer"])


@pytest.fixture
def duel(ask):
    (ask.folder / "duel.rules").write_text(DUEL)
    return Board(ask, spec("duel.rules"))


def test_every_bot_is_on_offer(ask):
    seating = ask("play.seating", spec=spec("superclub"))
    assert (seating["bots"], seating["fewest"], seating["most"]) == (list(BOTS), 2, 6)


@pytest.mark.parametrize("name", ["goofspiel", "hearts", "kuhn_poker", "lanterns", "leduc_poker"])
def test_each_example_plays_to_its_end(ask, name):
    shutil.copy(ROOT / "examples" / f"{name}.rules", ask.folder)
    rules = spec(f"{name}.rules")
    board = Board(ask, rules, ["human"] + ["greedy"] * (ask("play.seating", spec=rules)["usual"] - 1))
    while board.now["question"]:
        assert "seed" not in json.dumps(board.now)
        board.follow_advice()
    assert board.now["outcome"]["seed"] == 3
    assert board.now["problems"] == board.now["warnings"] == []


def test_rows_close_up_as_far_as_the_rules_let_them(duel):
    assert [each["slots"] for each in duel.now["question"]["options"]] == [[[1, 2]], [[0, 1, 2]], [[0, 1, 2]]]
    laid = duel.about("lay", rows=[[None, None, 0]])
    assert (laid["rows"], laid["zones"][0]["text"]) == ([[None, 0, None]], "might 1")
    assert "is empty" in laid["problem"]
    assert duel.about("lay", rows=[[None, 2, 0]])["problem"] is None


def test_a_contest_gives_each_side_its_own_dice_and_no_secret_ones(duel):
    assert duel.now["table"]["track"] == [2, 2]
    now = duel.answer([[2, 1]])
    saved = map(json.loads, (duel.ask.folder / duel.file).read_text().splitlines())
    *secret, away, home = [str(each["roll"]) for each in saved if "roll" in each]
    contest, closing = now["scenes"]
    assert [(side["zone"], side["dice"]) for side in contest["sides"]] == [
        ("A.front", [home]),
        ("B.front", [away]),
    ]
    assert contest["sides"][0]["figure"] == "5"
    assert secret == ["100", "100"]
    assert [line["dice"] for line in now["lines"] if line["dice"]] == [[away, home]]
    assert (closing["line"], closing["sides"]) == (now["lines"][-1]["number"], None)
    assert now["table"]["track"] == [1, 3]
    assert now["table"]["scoreboard"] == [["Side", "Gold"], ["A", "110"], ["B", "110"]]


def test_dice_stay_unseen_unless_the_rules_show_them(ask):
    (ask.folder / "duel.rules").write_text(DUEL.replace("allow dice_shown", ""))
    now = Board(ask, spec("duel.rules")).answer([[2, 1]])
    assert [side["dice"] for side in now["scenes"][0]["sides"]] == [[], []]
    assert not any(line["dice"] for line in now["lines"])


def test_a_seats_number_tells_how_it_came_about(duel):
    duel.answer([[2, 1]])
    duel.answer(2)
    [gold] = duel.ask("play.why", file=duel.file, subject={"seat": "A"})
    assert gold["text"] == "gold = 107"
    assert [each["text"] for each in gold["children"]] == ["10 → 110", "110 → 107, around “A pays 3.”"]


def test_a_mistake_keeps_the_game_and_it_carries_on_once_mended(duel):
    ask, file = duel.ask, duel.file
    duel.answer([[2, 1]])
    [found] = duel.answer(0)["problems"]
    assert found["excerpt"].strip() == "A.gold -= 6 / share"
    shutil.copy(ask.folder / file, ask.folder / "copy.jsonl")
    assert ask("play.resume", file="copy.jsonl")["problems"][0]["line"] == found["line"]
    assert ask("play.take_back", file="copy.jsonl")["question"]["prompt"] == "Share?"

    assert ask.refusal("play.carry_over", file=file, spec=spec("duel.rules"))["line"] == found["line"]
    assert ask.refusal("play.carry_over", file=file, spec=spec("rivals"))["code"] == "misfit"
    (ask.folder / "duel.rules").write_text(DUEL.replace("6 / share", "6 / max(share, 1)"))
    carried = ask("play.carry_over", file=file, spec=spec("duel.rules"))
    assert ask("play.resume", **carried)["lines"][-1]["text"] == "A pays 6."


def test_the_terminal_and_the_board_take_turns_at_one_file(duel):
    ask, file = duel.ask, duel.file
    asked = duel.answer([[2, 1]])["question"]["id"]
    elsewhere = Play.resume(ask.folder / file)
    elsewhere.play_on()
    assert ask.refusal("play.answer", file=file, question=asked, answer=2)["code"] == "save-in-use"
    elsewhere.answer(elsewhere.question()["id"], 1)
    elsewhere.close()
    assert ask.refusal("play.answer", file=file, question=asked, answer=2)["code"] == "stale-question"
    assert ask("play.resume", file=file)["lines"][-1]["text"] == "A pays 6."


@pytest.mark.parametrize("answer", [None, 1, [[0, 1]], [[7]], [[1, 1]], "x", {}])
def test_a_wrong_answer_changes_nothing(duel, answer):
    before, asked = (duel.ask.folder / duel.file).read_bytes(), duel.now["question"]["id"]
    assert (
        duel.ask.refusal("play.answer", file=duel.file, question=asked, answer=answer)["code"]
        == "illegal-answer"
    )
    assert (duel.ask.folder / duel.file).read_bytes() == before
    assert duel.answer([[2, 1]])["question"]["prompt"] == "Share?"


def test_a_replay_is_the_same_from_either_direction(duel):
    for answer in [[2, 1]], 2, 0:
        duel.answer(answer)
    steps = [duel.ask("play.replay", file=duel.file, turn=1)]
    while steps[-1]["turn"] < steps[-1]["turns"]:
        steps.append(duel.ask("play.replay", file=duel.file, turn=steps[-1]["turn"] + 1))
    assert len(steps) > 3 and steps[-1]["outcome"]["winners"] == ["A"] and not steps[-2]["outcome"]
    for earlier, later in reversed([*itertools.pairwise(steps)]):
        assert duel.ask("play.replay", file=duel.file, turn=later["previous"]) == earlier
    why = duel.ask("play.why", file=duel.file, subject={"seat": "A"}, turn=steps[0]["turn"])
    assert why[0]["text"] == "gold = 10"


def test_the_league_table_has_the_powerhouses_in_their_places(ask):
    board = Board(ask, spec("superclub", "powerhouses"))
    while board.now["question"]["kind"] != "arrangement":
        board.follow_advice()
    _, *rows = board.now["table"]["scoreboard"]
    points = [float(row[1]) for row in rows]
    assert len(rows) == 6 and points == sorted(points, reverse=True) and points[0] > 0
    assert board.now["warnings"] == []


def test_the_expert_advises_where_the_rules_do_not(ask):
    (ask.folder / "pick.rules").write_text("""game pick "Pick" for 2 seats
zone hand of Unit: per seat
zone front of Unit: per seat, 1 slots
card Unit { power: number }
phase main() {
  for power in [1, 9, 2] { new Unit { power: power } into A.hand }
  A arranges unit from A.hand into front as [[1]]
  A chooses door from [1, 2, 3]
  end game with if door == 2 and some(unit.power == 9 for unit in A.front) then A else B
}
""")
    board = Board(ask, spec("pick.rules"))
    assert not board.now["question"]["advised"]
    board.answer(board.about("expert_rows")["rows"])
    assert board.follow_advice()["outcome"]["winners"] == ["A"]
