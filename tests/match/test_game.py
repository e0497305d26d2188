"""Playing through the application layer, with nothing but JSON going in and out."""

import json
from contextlib import closing

import pytest

from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.match.game import Play
from superclub_dsl.match.questions import IllegalAnswer
from superclub_dsl.match.replaying import Replay
from tests.playing import bundled, follow_advice, parlour, started, tiny
from tests.support import loaded


def wire(data):
    return json.loads(json.dumps(data))


def going(game):
    game.play_on()
    return game


def take_advice(game, moves=10**9):
    while moves and (question := wire(game.question())):
        game.answer(question["id"], wire(game.advice())["answer"])
        moves -= 1
    return game


def test_a_whole_game_of_rivals_goes_through_json():
    game, kinds, said = going(Play.start(bundled("rivals"), seed=3)), set(), []
    while question := wire(game.question()):
        kinds.add(question["kind"])
        said += wire(game.fresh_news())
        answer = wire(game.advice())["answer"]
        if question["kind"] == "arrangement":
            assert wire(game.preview(answer))["problem"] is None
        game.answer(question["id"], answer)
    said += wire(game.fresh_news())
    direct = follow_advice(started(bundled("rivals"), seed=3))
    assert kinds == {"choice", "arrangement"}
    assert game.session.log == direct.log
    assert wire(game.status()).items() >= {"finished": True, "winner": direct.winner}.items()
    assert [item["text"] for item in said if item["text"]] == wire(game.view())["history"]


def test_a_wrong_answer_changes_nothing():
    game = going(Play.start(parlour(), seed=1))
    first, text = game.question(), game.save_text()
    for rows in (None, 0, [], [[0, 0], [1]], [[0, 9], [1]], [[0, -1], [1]], [[0, True], [2]], [[0], []]):
        with pytest.raises(IllegalAnswer):
            game.answer(first["id"], rows)
    assert (game.question(), game.save_text()) == (first, text)
    take_advice(game, 2)
    for answer in (None, "0", 0.0, True, -1, 2, [0]):
        with pytest.raises(IllegalAnswer):
            game.answer(game.question()["id"], answer)
    with pytest.raises(IllegalAnswer, match="no longer open"):
        game.answer(first["id"], 0)
    assert game.question()["name"] == "mood"


def test_a_preview_has_the_totals_and_their_reasons_even_when_unfinished():
    game = going(Play.start(parlour(), seed=1))
    pips, view = [card["card"]["fields"]["pips"] for card in game.question()["cards"]], game.view()
    might = 2 * (pips[0] + pips[1]) + pips[2] + 1
    assert game.preview([[0, 1], [2]])["zones"][0]["text"] == f"might {might}"
    assert wire(game.why({"zone": "A.front"}, [[0, 1], [2]]))[0]["text"] == f"might(A) = {might}"
    unfinished = game.preview([[3], []])
    assert unfinished["zones"][0]["text"] == f"might {2 * pips[3]}" and "empty" in unfinished["problem"]
    with pytest.raises(IllegalAnswer, match="twice"):
        game.preview([[0], [0]])
    assert [sum(each is not None for each in row) for row in game.advice([1, 2])["answer"]] == [1, 2]
    assert game.view() == view


def test_why_explains_news_and_advice_and_refuses_nonsense():
    game = take_advice(going(Play.start(parlour(), seed=1)), 3)
    item = next(item for item in game.fresh_news() if item["has_sums"])
    assert game.why({"news": item["number"]})[0]["text"] == f"might(A) = {item['text'].split()[3]}"
    assert game.why({"advice": None}, game.advice()["answer"])[0]["text"].startswith("might(A) = ")
    assert game.why({"zone": "B.hand", "slot": 0}) == []
    for subject in ({}, {"news": -1}, {"zone": "attic"}, {"zone": "A.hand", "slot": 9}, {"option": 9}):
        with pytest.raises(IllegalAnswer):
            game.why(subject)


def test_a_cover_hides_one_persons_secrets_from_the_next():
    game = going(Play.start(parlour(), ["human", "human"], 1))
    for seat, other in ("AB", "BA"):
        assert (game.status()["covered"], game.status()["waiting_for"], game.question()) == (True, seat, None)
        assert "pips" not in json.dumps(game.view())
        for peek in (game.advice, lambda: game.why({"option": 0}), lambda: game.uncover(other)):  # noqa: B023
            with pytest.raises(IllegalAnswer):
                peek()
        game.uncover(seat)
        assert game.view()["seat"] == game.question()["seat"] == seat
        take_advice(game, 1)
    with pytest.raises(IllegalAnswer, match="alone"):
        game.take_back()


def test_forced_moves_are_neither_asked_nor_taken_back():
    body = "A chooses a from [1]\nA chooses b from 1..2\nA chooses c from [3, 3]\nA may choose d from [4]"
    game = going(Play.start(loaded(tiny=tiny(body))))
    assert (game.question()["name"], game.status()["can_take_back"]) == ("b", False)
    assert take_advice(game, 1).question()["name"] == "d"
    game.take_back()
    assert game.question()["name"] == "b"


def test_taking_back_rewinds_the_game_and_its_file(folder):
    with closing(going(Play.start(parlour(), ["human", "random"], 1, "game"))) as game:
        views = []
        while game.question():
            views.append(game.view())
            take_advice(game, 1)
        whole = game.save_text()
    with closing(going(Play.resume("game"))) as game:
        for view in reversed(views):
            game.take_back()
            assert game.view() == view
            assert (folder / "game").read_text() == game.save_text()
        take_advice(game)
    assert (folder / "game").read_text() == whole


def test_a_saves_text_resumes_and_replays_step_by_step():
    game = take_advice(going(Play.start(parlour(), seed=1)), 4)
    again = going(Play.resume(wire({"name": "game", "text": game.save_text()})))
    assert again.view() == game.view()
    replay = Replay({"name": "game", "text": take_advice(again).save_text()})
    steps = wire(list(iter(replay.step, [])))
    assert len(steps) > 4
    assert tuple(item["text"] for step in steps for item in step if item["text"]) == again.view()["history"]
    assert replay.status()["winner"] == again.status()["winner"] is not None
    assert wire(replay.view())["seat"] is None
    with pytest.raises(RulesError, match="not a saved game"):
        Play.resume({"name": "game", "text": "\ud800"})
