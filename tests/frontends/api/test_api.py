import ast
import dataclasses
import json
import subprocess
import sys

import pytest

import superclub_dsl as dsl
from tests.playing import KUHN, PARLOUR, tiny
from tests.support import ROOT, cli, write

TABLE = {"game": str(KUHN), "run": "main()", "show": ["A.stake + B.stake"]}


@pytest.fixture
def rules(folder):
    return dsl.load(write("parlour.rules", PARLOUR), variants={"rounds": 3})


class FirstOption:
    def __init__(self):
        self.seen = []

    def choose(self, view, choice):
        self.seen.append((view, choice))
        return choice.options[0]

    def arrange(self, view, arrangement):
        self.seen.append((view, arrangement))
        return arrangement.example


def test_importing_the_package_loads_nothing_else():
    code = "import sys, superclub_dsl; print([m for m in sys.modules if m.startswith('superclub_dsl.')])"
    found = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert sorted(ast.literal_eval(found)) == ["superclub_dsl.base", "superclub_dsl.base.lazy"]


def test_every_exported_name_is_there_and_documented():
    page = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    assert [name for name in dsl.__all__ if getattr(dsl, name) is None or f"`{name}" not in page] == []
    assert not hasattr(dsl, "Match")


def test_loading_takes_expansions_and_variants():
    rules = dsl.load("rivals", expansions=["wildcards"], variants={"club_b": "pink", "handicap": False})
    assert (rules.title, list(rules.seat_counts)) == ("Superclub Rivals", [2])
    assert [rules.variants[name] for name in ("club_a", "club_b", "handicap")] == ["red", "pink", False]
    with pytest.raises(dsl.RulesError, match="rivalz"):
        dsl.load("rivalz")


def test_validate_reports_and_does_not_raise(folder):
    assert (dsl.validate(KUHN).ok, dsl.validate(KUHN).passed) == (True, 2)
    report = dsl.validate(write("tiny.rules", tiny("shuffle dock")))
    assert not report.ok and report.diagnostics[0].location.line == 8


def test_a_python_bot_plays_as_the_same_answers_by_hand_would(rules):
    bot = FirstOption()
    seated, by_hand = rules.start([bot, "random"], seed=4), rules.start(["human", "random"], seed=4)
    for view, decision in bot.seen:
        assert (by_hand.view("A"), by_hand.pending, by_hand.measures) == (view, decision, {})
        pending = by_hand.pending
        by_hand.answer(pending.example if isinstance(pending, dsl.Arrangement) else pending.options[0])
    assert len(bot.seen) == 9 and by_hand.over and by_hand.pending is None
    assert (seated.winner, seated.measures) == (by_hand.winner, by_hand.measures)


def test_views_and_decisions_are_plain_data_of_their_own(rules):
    game = rules.start(seed=4)
    before = json.dumps([dataclasses.asdict(game.view("A")), dataclasses.asdict(game.pending)])
    game.view("A").seats["A"].fields["score"] = 99
    assert json.dumps([dataclasses.asdict(game.view("A")), dataclasses.asdict(game.pending)]) == before
    assert [card.seen for card in game.view("B").zones["A.hand"].cards] == [False] * 4


def test_an_illegal_answer_changes_nothing(rules):
    game, other = rules.start(seed=4), rules.start(seed=4)
    cards, view = game.pending.cards, game.view("A")
    for answer in (
        None,
        1,
        cards[0],
        [],
        [[cards[0]] * 2, [cards[1]]],
        [cards, []],
        [[1], []],
        other.pending.example,
    ):
        with pytest.raises(dsl.IllegalAnswer):
            game.answer(answer)
    assert game.view("A") == view
    while game.pending.name != "mood":
        stale = game.advice()
        game.answer(stale)
    for answer in (None, "calm", 0, stale):
        with pytest.raises(dsl.IllegalAnswer):
            game.answer(answer)
    while game.pending:
        game.answer(game.advice())
    with pytest.raises(dsl.IllegalAnswer, match="over"):
        game.answer(None)


def test_wrong_seats_are_refused_at_once(rules):
    for seats, error in [
        ("human", TypeError),
        ([FirstOption, "human"], TypeError),
        (["x", "human"], dsl.RulesError),
    ]:
        with pytest.raises(error):
            rules.start(seats)
    with pytest.raises(ValueError, match="A and B"):
        rules.start().view("C")


def test_a_game_saved_from_python_resumes_there_and_in_the_command(rules):
    game = rules.start(["human", "random"], seed=4)
    game.answer(game.pending.example)
    game.save("game")
    with pytest.raises(dsl.RulesError, match="never overwritten"):
        game.save("game")
    assert dsl.resume("game").view("A") == game.view("A")
    finished = dsl.resume("game", [FirstOption(), "random"])
    assert finished.measures == rules.start([FirstOption(), "random"], seed=4).measures != {}
    assert cli("replay", "game", "--json").json["seats"] == ["human", "random"]


def test_tables_odds_and_simulations_give_what_the_commands_print(folder):
    write("table.yaml", json.dumps(TABLE))
    for found, command in [
        (dsl.run(TABLE), ["run", "table.yaml"]),
        (dsl.run(folder / "table.yaml", explain=True), ["run", "table.yaml", "--explain"]),
        (dsl.odds(TABLE, seats=["random", "random"]), ["odds", "table.yaml", "--seats", "random,random"]),
        (dsl.load(KUHN).simulate(50, seed=3), ["simulate", KUHN, "--games", 50, "--seed", 3, "--jobs", 1]),
    ]:
        assert found and json.loads(json.dumps(found)).items() <= cli(*command, "--json").json.items()


def test_compare_gives_what_the_command_prints():
    game = KUHN.with_name("goofspiel.rules")
    baseline, short = dsl.load(game), dsl.load(game, variants={"suit_size": 4})
    found = baseline.compare({"suit_size=4": short}, 60, seats=["random", "greedy"], seed=2)
    options = ["--try", "suit_size=4", "--games", 60, "--seats", "random,greedy", "--seed", 2]
    assert found == cli("compare", game, *options, "--json").json
    assert found["trials"][0]["games_changed"] > 0
    for trials, error in [({}, ValueError), ([short], TypeError), ({"suit_size": 4}, TypeError)]:
        with pytest.raises(error):
            baseline.compare(trials, 5)
