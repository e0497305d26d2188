import itertools
import json
import shutil
from contextlib import closing

import pytest

from superclub_dsl.bots.registry import BOTS
from superclub_dsl.match.keeping import SaveFile, caught_up, reopened
from superclub_dsl.workspace.workspace import Workspace
from tests.playing import OPEN_TURNS, SECRET_STEPS, asked, tiny
from tests.support import ROOT

SEED = 918273645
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


def choice(game, *expansions):
    return {"game": game, "expansions": expansions}


class Board:
    def __init__(self, ask, rules, seats=("human", "greedy"), seed=3):
        self.ask, self.file = ask, ask("play.start", choice=rules, seats=seats, seed=seed)
        self.now = ask("play.board", file=self.file)

    @property
    def question(self):
        return self.now["view"]["question"]

    @property
    def asked(self):
        return {"file": self.file, "seat": self.question["seat"], "question": self.question["id"]}

    def about(self, method, **params):
        return self.ask(f"play.{method}", **self.asked, **params)

    def answer(self, answer):
        self.now = self.about("answer", answer=answer)
        return self.now

    def follow_advice(self, expert=False):
        return self.answer(self.about("advice", expert=expert)["answer"])


@pytest.fixture
def duel(ask):
    (ask.folder / "duel.rules").write_text(DUEL)
    return Board(ask, choice("duel.rules"))


def test_every_bot_is_on_offer(ask):
    seating = ask("play.seating", choice=choice("superclub"))
    assert (seating["bots"], seating["fewest"], seating["most"]) == (list(BOTS), 2, 6)


@pytest.mark.parametrize("name", ["goofspiel", "hearts", "kuhn_poker", "lanterns", "leduc_poker"])
def test_each_example_plays_to_its_end(ask, name):
    shutil.copy(ROOT / "examples" / f"{name}.rules", ask.folder)
    rules = choice(f"{name}.rules")
    board = Board(ask, rules, ["human"] + ["greedy"] * (ask("play.seating", choice=rules)["usual"] - 1), SEED)
    while board.question:
        assert str(SEED) not in json.dumps([board.now, board.file, ask("play.saves", files=[board.file])])
        board.follow_advice()
    assert board.now["result"]["seed"] == SEED
    assert board.now["problems"] == board.now["warnings"] == []


def test_rows_close_up_as_far_as_the_rules_let_them(duel):
    assert duel.now["proposal"]["slots"] == [[[1, 2]], [[0, 1, 2]], [[0, 1, 2]]]
    laid = duel.about("lay", rows=[[None, None, 0]])
    assert (laid["rows"], laid["zones"]["A.front"]["text"]) == ([[None, 0, None]], "might 1")
    assert "is empty" in laid["problem"]
    assert duel.about("lay", rows=[[None, 2, 0]])["problem"] is None


def test_a_contest_gives_each_side_its_own_dice_and_no_secret_ones(duel):
    assert duel.now["view"]["track"] == [2, 2]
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
    assert (closing["line"], closing["sides"]) == (now["lines"][-1]["number"], [])
    assert now["view"]["track"] == [1, 3]
    assert now["view"]["scoreboard"] == [["Side", "Gold"], ["A", "110"], ["B", "110"]]


def test_dice_stay_unseen_unless_the_rules_show_them(ask):
    (ask.folder / "duel.rules").write_text(DUEL.replace("allow dice_shown", ""))
    now = Board(ask, choice("duel.rules")).answer([[2, 1]])
    assert [side["dice"] for side in now["scenes"][0]["sides"]] == [[], []]
    assert not any(line["dice"] for line in now["lines"])


def test_a_seats_number_tells_how_it_came_about(duel):
    duel.answer([[2, 1]])
    duel.answer(2)
    [gold] = duel.ask("play.why", file=duel.file, seat="A", topic={"seat": "A"})
    assert gold["text"] == "Gold: 107"
    assert [each["text"] for each in gold["children"]] == ["10 → 110", "110 → 107, around “A pays 3.”"]


def test_a_mistake_keeps_the_game_and_it_carries_on_once_mended(duel):
    ask, file = duel.ask, duel.file
    duel.answer([[2, 1]])
    [found] = duel.answer(0)["problems"]
    assert found["excerpt"].strip() == "A.gold -= 6 / share" and "--seed" not in json.dumps(duel.now)
    shutil.copy(ask.folder / file, ask.folder / "copy.jsonl")
    assert ask("play.board", file="copy.jsonl")["problems"][0]["line"] == found["line"]
    assert (
        ask("play.take_back", file="copy.jsonl", seat="A", question=None)["view"]["question"]["prompt"]
        == "Share?"
    )

    assert ask.refusal("play.carry_over", file=file, choice=choice("duel.rules"))["line"] == found["line"]
    assert ask.refusal("play.carry_over", file=file, choice=choice("rivals"))["code"] == "misfit"
    (ask.folder / "duel.rules").write_text(DUEL.replace("6 / share", "6 / max(share, 1)"))
    carried = ask("play.carry_over", file=file, choice=choice("duel.rules"))
    assert ask("play.board", file=carried)["lines"][-1]["text"] == "A pays 6."


def test_the_terminal_and_the_board_take_turns_at_one_file(duel):
    ask, file = duel.ask, duel.file
    duel.answer([[2, 1]])
    workspace = Workspace(ask.folder)
    with closing(SaveFile(workspace, file)) as kept:
        elsewhere = caught_up(reopened(workspace, kept.save), kept.save)
        elsewhere.listeners.append(kept)
        elsewhere.play_on()
        assert ask.refusal("play.answer", **duel.asked, answer=2)["code"] == "save-in-use"
        elsewhere.answer(*asked(elsewhere), 1)
    assert ask.refusal("play.answer", **duel.asked, answer=2)["code"] == "stale-question"
    assert ask("play.board", file=file)["lines"][-1]["text"] == "A pays 6."


@pytest.mark.parametrize("answer", [None, 1, [[0, 1]], [[7]], [[1, 1]], "x", {}])
def test_a_wrong_answer_changes_nothing(duel, answer):
    before = (duel.ask.folder / duel.file).read_bytes()
    assert duel.ask.refusal("play.answer", **duel.asked, answer=answer)["code"] == "illegal-answer"
    assert (duel.ask.folder / duel.file).read_bytes() == before
    assert duel.answer([[2, 1]])["view"]["question"]["prompt"] == "Share?"


def test_a_replay_is_the_same_from_either_direction(duel):
    for answer in [[2, 1]], 2, 0:
        duel.answer(answer)
    steps = [duel.ask("play.replay", file=duel.file, turn=1)]
    while steps[-1]["turn"] < steps[-1]["turns"]:
        steps.append(duel.ask("play.replay", file=duel.file, turn=steps[-1]["turn"] + 1))
    assert len(steps) > 3 and [
        each["board"]["result"] and each["board"]["result"]["winners"] for each in steps[-2:]
    ] == [None, ["A"]]
    for earlier, later in reversed([*itertools.pairwise(steps)]):
        assert duel.ask("play.replay", file=duel.file, turn=later["previous"]) == earlier
    why = duel.ask("play.why_then", file=duel.file, topic={"seat": "A"}, turn=steps[0]["turn"])
    assert why[0]["text"] == "Gold: 10"


def test_the_league_table_has_the_powerhouses_in_their_places(ask):
    board = Board(ask, choice("superclub", "powerhouses"))
    while board.question["kind"] != "arrangement":
        board.follow_advice()
    _, *rows = board.now["view"]["scoreboard"]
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
    board = Board(ask, choice("pick.rules"))
    assert not board.question["advised"]
    assert ask.refusal("play.advice", **board.asked, expert=True)["code"] == "untrained-adviser"
    junk = {"for_hints": True, "bot": "AAAA", "is_finished": True}
    assert ask.refusal("play.seat_bot", file=board.file, graduate=junk)["code"] == "usage"
    ask("play.seat_bot", file=board.file, graduate=ask("play.train", file=board.file, for_hints=True))
    board.follow_advice(expert=True)
    assert board.follow_advice(expert=True)["result"]["winners"] == ["A"]


def test_saves_are_labelled(duel):
    ask, files = duel.ask, [duel.file, "junk.jsonl"]
    (ask.folder / "junk.jsonl").write_text("notes")
    duel.answer([[2, 1]])
    going, junk = ask("play.saves", files=files)
    assert [going[key] for key in ("game", "seats", "choices", "winners")] == [
        "duel",
        ["human", "greedy"],
        2,
        None,
    ]
    assert junk["game"] == ""
    duel.answer(1)
    duel.answer(0)
    assert ask("play.saves", files=files)[0]["winners"] == ["A"]


def test_superclub_is_covered_at_every_change_of_person(ask):
    """This game's open line-ups, from the second round on, once followed one another uncovered."""
    board, holder, line_ups = Board(ask, choice("superclub", "wildcards"), ["human", "human"], 4), None, []
    while len(line_ups) < 8:
        view = board.now["view"]
        if view["seat"] is None:
            assert view["question"] is None and board.now["proposal"] is None
            holder = view["waiting_for"][0]
            board.now = ask("play.board", file=board.file, seat=holder)
        assert board.now["view"]["seat"] == board.question["seat"] == holder
        line_ups += [holder] * (board.question["kind"] == "arrangement")
        board.follow_advice()
    assert set(line_ups) == {"A", "B"}


@pytest.mark.parametrize("secret", SECRET_STEPS)
def test_the_board_is_covered_again_when_an_open_turn_leads_to_a_secret(ask, secret):
    (ask.folder / "tiny.rules").write_text(tiny(OPEN_TURNS + secret))
    board = Board(ask, choice("tiny.rules"), ["human", "human"])
    board.now = ask("play.board", file=board.file, seat="A")
    assert [board.answer(0)["view"]["seat"] for _ in range(2)] == ["A", None]
