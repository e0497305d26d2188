import pytest

from superclub_dsl.base.diagnostics import GameFailed
from superclub_dsl.match.match import Match
from superclub_dsl.seating.bot_games import Games
from superclub_dsl.seating.training import trained
from tests.playing import KUHN, bundled, follow_advice, parlour, started, tiny
from tests.support import loaded


@pytest.mark.parametrize(
    ("rules", "seats", "seeds"),
    [
        (parlour, "greedy,random", [0, 1, -7, 10**20]),
        (lambda: bundled(KUHN), "random,random", range(10)),
        (lambda: parlour(3), "learner:500,guided:500", range(3)),
        (lambda: bundled("rivals", "wildcards"), "random,greedy", [3]),
        (lambda: bundled("superclub", max_seasons=2), "greedy,random,random", [4]),
    ],
)
def test_a_seed_gives_the_game_that_a_simulation_plays(rules, seats, seeds):
    for seed in seeds:
        games = Games(rules(), seats.split(","), trained(rules(), seats.split(",")))
        games.play(seed)
        match = started(rules(), seats, seed)
        assert match.over
        assert (match.timeline.state.columns, match.timeline.state.rows) == (
            games.table().columns,
            games.table().rows,
        )


def test_bots_never_use_up_the_dice():
    def dice(seats):
        match = follow_advice(started(loaded(tiny=tiny(body)), seats, 5))
        return [entry["roll"] for entry in match.log if "roll" in entry]

    body = "for turn in 1..20 { for who in seats { who chooses n from 1..9\n let die = roll d100 } }"
    assert dice("random,random") == dice("greedy,human") == dice("human,human")
    assert len(set(dice("random,random"))) > 20


@pytest.mark.parametrize("seats", ["human,random", "human,greedy"])
def test_a_game_taken_up_at_any_entry_goes_on_as_it_would_have(seats):
    whole = follow_advice(started(parlour(), seats)).log
    for length in range(len(whole) + 1):
        match = Match(parlour(), seats.split(","), 1)
        for entry in whole[:length]:
            match.follow(entry)
        match.play_on()
        assert follow_advice(match).log == whole


def test_a_log_replays_under_other_bots_and_other_dice():
    first = started(parlour(), "random,random", 1)
    again = Match(parlour(), ["greedy", "greedy"], 2)
    for entry in first.log:
        again.follow(entry)
    assert (again.over, again.log, again.result().measures) == (True, first.log, first.result().measures)


def test_answers_are_logged_by_name_and_value():
    body = """
      for n in 1..3 { new Pip { name: "Twin", rank: n } into A.hand }
      A chooses pip from A.hand prefer -abs(pip.rank - 2)
      A chooses size from [1, 2.5] prefer size
      A chooses place from [A.hand, B.shown] prefer count(place)
      A chooses pair from [[A, B], [B]] prefer count(pair)
      A may choose word from ["x"] prefer 0
      A arranges each from A.hand into shown as [2] prefer sum(p.rank * p.slot for p in A.shown)
    """
    second, third = ({"name": "Twin", "copy": copy} for copy in (2, 3))
    assert started(loaded(tiny=tiny(body)), "greedy,greedy").log == [
        {"seat": "A", "choose": "pip", "answer": second},
        {"seat": "A", "choose": "size", "answer": 2.5},
        {"seat": "A", "choose": "place", "answer": "A.hand"},
        {"seat": "A", "choose": "pair", "answer": ["A", "B"]},
        {"seat": "A", "choose": "word", "answer": None},
        {"seat": "A", "arrange": "each", "rows": [[second, third]]},
        {"winner": None},
    ]


def test_options_that_are_written_alike_replay_as_themselves():
    rules = loaded(
        tiny=tiny(
            "A chooses place from places prefer index(places, place)\nnew Pip {} into place",
            "value places = [deck]",
        ),
        more='expansion more "More" for tiny\nzone deck of Pip\nrule both { add [deck] to places }',
    )
    first = started(rules, "greedy,greedy")
    assert first.log[0] == {"seat": "A", "choose": "place", "answer": "deck", "namesake": 2}
    again = Match(rules, ["human", "human"], 1)
    again.follow(first.log[0])
    again.play_on()
    assert again.timeline.state.rows == first.timeline.state.rows


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ("A chooses n from 0..2 prefer 1 / n", "division-by-zero"),
        (
            "new Pip {} into A.hand\nA arranges pip from A.hand into shown where 1 / pip.rank > 0",
            "division-by-zero",
        ),
        ("move deck[1] to A.hand", "none"),
    ],
)
def test_a_mistake_in_play_has_its_line_its_chain_and_its_seed(body, code):
    match = Match(loaded(tiny=tiny(body)), ["greedy", "greedy"], 77)
    for _ in range(2):
        with pytest.raises(GameFailed) as caught:
            match.play_on()
        (found,) = caught.value.diagnostics
        assert (found.code, found.location.line) == (code, 8 + body.count("\n"))
        assert "in phase main" in found.notes
        assert found.notes[-1].endswith("--seats greedy,greedy --seed 77")


def test_a_person_can_play_on_past_broken_advice_and_hints():
    hint = 'rule broken { set card_text(any pip: Pip) to "{1 / pip.rank}" }'
    body = "new Pip {} into A.hand\nA arranges pip from A.hand into shown prefer 1 / 0\nend game with A"
    match = started(loaded(tiny=tiny(body, hint)))
    assert match.question("A").cards[0].card.text == ""
    assert follow_advice(match).winner == "A"
    assert [(each.severity, each.location.line) for each in match.warnings] == [
        ("warning", 6),
        ("warning", 9),
    ]
