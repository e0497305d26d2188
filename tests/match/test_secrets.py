"""Nothing that a seat gets ever names a card, or holds a message, that it wasn't given."""

import io
import json
import random

import pytest

import superclub_dsl as dsl
from superclub_dsl.match.game import Play
from superclub_dsl.match.questions import IllegalAnswer
from superclub_dsl.match.replaying import Replay
from tests.support import cli, loaded, write

HEAD = """game g "G" for 3 seats
card Gem { size: number = 1 }
zone hand of Gem: per seat, private
zone deck of Gem: hidden
zone board of Gem
"""
GEMS = [f"gem_{letter}_" for letter in "abcdefg"]
SEATS = "ABC"


class Story:
    """A random game, and a plain model of who may know what at each of its questions."""

    def __init__(self, seed):
        draw = self.draw = random.Random(seed)
        self.faces_out = draw.random() < 0.3
        self.where = {gem: draw.choice(["deck", "A.hand", "B.hand", "C.hand"]) for gem in GEMS}
        self.shown = {gem: set() for gem in GEMS}
        self.ever = {seat: set() for seat in SEATS}
        self.lines = [
            f'let {gem} = new Gem {{ name: "{gem}" }} into {place}' for gem, place in self.where.items()
        ]
        self.moments = []
        for step in range(12):
            self.act(step, draw.choice(GEMS), draw.choice(SEATS))
        rule = "rule r {\nallow visible(any s, any c) when c.zone == hand\n"
        rule += "forbid visible(any s, any c) when c.owner == s\n}\n"
        self.text = (
            HEAD
            + rule * self.faces_out
            + "phase main() {\n"
            + "\n".join(self.lines)
            + "\nend game with A\n}\n"
        )

    def sees(self, seat, gem):
        place = self.where[gem]
        in_hand = place.endswith("hand") and (place[0] == seat) != self.faces_out
        return place == "board" or in_hand or seat in self.shown[gem]

    def act(self, step, gem, seat):
        kind = self.draw.choice(["show", "show", "move", "shuffle", "say"])
        if kind == "show":
            self.lines.append(f"show {gem} to {seat}")
            self.shown[gem].add(seat)
            self.ever[seat].add(gem)
        elif kind == "move":
            self.where[gem], self.shown[gem] = self.draw.choice(["deck", "board", f"{seat}.hand"]), set()
            self.lines.append(f"move {gem} to {self.where[gem]}")
        elif kind == "shuffle":
            self.lines.append(f"shuffle {self.where[gem]}")
            self.shown |= {other: set() for other in GEMS if self.where[other] == self.where[gem]}
        else:
            self.lines.append(f'say "word_{step}_" to {seat}')
            self.ever[seat].add(f"word_{step}_")
        asked = self.draw.choice(SEATS)
        self.lines.append(f'say "Next."\n{asked} chooses gem from [{", ".join(GEMS)}]')
        now = {seat: {gem for gem in GEMS if self.sees(seat, gem)} for seat in SEATS}
        self.moments.append((asked, now, {seat: set(known) for seat, known in self.ever.items()}))


def named(*data):
    text = json.dumps(data, default=repr)
    return {word for word in [*GEMS, *(f"word_{n}_" for n in range(12))] if word in text}


@pytest.mark.parametrize("seed", range(25))
def test_views_news_and_replays_hold_what_a_seat_was_shown_and_no_more(seed):
    story = Story(seed)
    game = Play.start(loaded(g=story.text), ["human"] * 3, seed)
    game.play_on()
    heard = {seat: set() for seat in SEATS}
    for asked, now, ever in story.moments:
        if game.hot_seat.holder is None:
            assert named(game.fresh_news()) == set()
        if game.status()["covered"]:
            assert named(game.view()) == set.intersection(*now.values()) and game.question() is None
            game.uncover(asked)
        elif game.hot_seat.holder is None:
            assert now[asked] == set.intersection(*now.values())
        heard[asked] |= named(game.fresh_news())
        view, question = game.view(), game.question()
        assert heard[asked] == named(view.pop("history")) == ever[asked]
        assert named(view) == named(question) == now[asked]
        game.answer(question["id"], 0)
    replay = Replay({"name": "g", "text": game.save_text()})
    while news := replay.step():
        assert named(news, replay.view()["history"]) == set()
    assert named(replay.view()) == set.intersection(*story.moments[-1][1].values())


PEEK = (
    HEAD
    + """phase main() {
  let gem = new Gem { size: 2 } into B.hand
  new Gem { size: 3 } into B.hand
  STEPS
  A chooses n from 1..3 prefer -abs(n - ADVICE)
  end game with if n == 2 then A else B
}
"""
)


@pytest.mark.parametrize(
    "command", [["simulate", "--games", 2, "--jobs", 1], ["play", "--seats", "greedy,random,random"]]
)
@pytest.mark.parametrize(
    ("steps", "advice", "allowed"),
    [
        ("show gem to A", "B.hand[1].size", True),
        ("show gem to [C, A]", "sum(c.size for c in B.hand where visible(A, c))", True),
        ("show gem to C", "(if visible(A, B.hand[1]) then B.hand[1].size else 2)", True),
        ("show gem to C", "gem.size", False),
        ("show gem to A", "sum(c.size for c in B.hand) - 3", False),
        ("show gem to A\nshuffle B.hand", "gem.size", False),
        ("show gem to A\nmove gem to B.hand", "gem.size", False),
        ("show gem to A\nB arranges c from B.hand into hand", "gem.size", False),
    ],
)
def test_advice_reads_a_shown_card_until_it_moves(tmp_path, command, steps, advice, allowed):
    file = write(tmp_path / "g.rules", PEEK.replace("STEPS", steps).replace("ADVICE", advice))
    ran = cli(command[0], file, *command[1:], "--json")
    assert ("can't see" in ran.out) != allowed and (ran.status == 0) == allowed
    assert not allowed or ran.json.get("winner") == "A" or ran.json["wins"]["A"] == 2


ASKING = (
    HEAD
    + """phase main() {
  for n in [1, 2, 2] { new Gem { name: "Gem {n}", size: n } into A.hand }
  A chooses gem from A.hand taking 1..2 as gems "Which?" prefer 2 - gem.size
  A chooses gift from gems, friend from [B, C] "Give?" prefer (if friend == C then 1 else 0)
  if A agrees "Share the win?" { end game with [A, friend] }
  end game with A
}
"""
)


def test_compound_questions_cross_json_and_are_saved():
    game = Play.start(loaded(g=ASKING), ["human", "greedy", "greedy"], 1)
    game.play_on()
    question = game.question()
    assert (question["taking"], len(question["options"]), game.advice()["answer"]) == ((1, 2), 3, [0])
    for wrong in (0, [], [0, 0], [0, 1, 2], [7], None):
        with pytest.raises(IllegalAnswer):
            game.answer(question["id"], wrong)
    game.answer(question["id"], [2, 0])
    question = game.question()
    assert question["parts"] == ("gift", "friend")
    assert [[part["position"] for part in each["parts"]] for each in question["options"]] == [
        [0, 0],
        [0, 1],
        [1, 0],
        [1, 1],
    ]
    game.answer(question["id"], 3)
    assert game.question()["yes_or_no"]
    game.answer(game.question()["id"], 0)
    replay = Replay({"name": "g", "text": game.save_text()})
    while replay.step():
        pass
    assert replay.status()["winners"] == ["A", "C"] and replay.status()["payoffs"] == {"A": 1, "B": 0, "C": 1}
    assert '"answer": [{"name": "Gem 2", "copy": 2}, "C"]' in game.save_text()


def test_compound_questions_in_python(tmp_path):
    game = dsl.load(write(tmp_path / "g.rules", ASKING)).start(["human", "greedy", "greedy"])
    while game.pending:
        game.answer(game.advice())
    assert (game.winner, game.winners) == (None, ["A", "C"])


def test_compound_questions_in_the_terminal(tmp_path, monkeypatch):
    keys = ["1 2 3", "1 1", "advice", "gem 1, 3", "2", "why advice", "B", "maybe", "y"]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(keys) + "\n"))
    out = cli("play", write(tmp_path / "g.rules", ASKING), "--save", tmp_path / "g.jsonl").out
    for words in (
        "Type 1 to 2 from the menu",
        "Gem 1 twice",
        "Advice: Gem 1.",
        "(gift Gem 2, friend?)",
        "Advice: C.",
        "Type yes or no",
    ):
        assert words in out
    assert "A and B win. That's you!" in out
