from fractions import Fraction

import icepool
import pytest

from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.base.wire import to_json
from superclub_dsl.engine.odds import answers, futures
from superclub_dsl.scenarios.odds import odds_of
from superclub_dsl.scenarios.playing import play_once
from tests.games.tables import scenario
from tests.support import ROOT, write

RANDOM = ["random", "random"]
PARTS = """
    game toy "Toy" for 1..3 seats
    card Tile { worth: number = 0, marks: number = 0 }
    zone deck of Tile: hidden
    zone row of Tile: per seat, 2 slots, in play
    extend Seat { score: number = 0 }
    state noise: number = 0
    phase deal(size: number) {
      for worth in 1..size { new Tile { name: "t{worth}", worth: worth } into deck }
    }
"""


def toy(rules, run="go()", **table):
    return {"game": str(write("toy.rules", PARTS + rules)), "run": run, **table}


def odds(table, seats=(), **options):
    return odds_of(scenario(table, len(seats)), seats, **options)


def exactly(table, seats=(), shown=None):
    found = odds(table, seats)
    assert found.exact
    weights = found.weights[1 + [*found.show].index(shown) if shown else 0]
    return {outcome: Fraction(weight, found.total) for outcome, weight in weights.items()}


def chances(die):
    return {str(outcome): die.probability(outcome) for outcome in die.outcomes()}


def side(keeper, defender, midfielder, attacker, **attacker_fields):
    return {
        "defence": [{"position": "keeper", "xp": keeper}, {"position": "defender", "xp": defender}],
        "midfield": [{"position": "midfielder", "xp": midfielder}],
        "attack": [{"position": "attacker", "xp": attacker, **attacker_fields}],
    }


MATCH = {
    "game": "rivals",
    "with": ["wildcards"],
    "seats": {"A": side(2, 2, 4, 3, traits=["tactician"], id="striker"), "B": side(3, 1, 3, 5, dark_stars=2)},
    "run": "match(A, B)",
}


def test_kuhn_poker_between_random_players():
    table = {"game": str(ROOT / "examples" / "kuhn_poker.rules"), "run": "main()"}
    assert exactly(table, RANDOM) == {"A": Fraction(9, 16), "B": Fraction(7, 16)}


def test_goofspiel_with_four_cards():
    game = str(ROOT / "examples" / "goofspiel.rules")
    found = exactly({"game": game, "variants": {"suit_size": 4}, "run": "main()"}, RANDOM)
    assert found == {"A": Fraction(29, 72), "B": Fraction(29, 72), "none": Fraction(7, 36)}


def test_a_match_with_traits_and_injuries_agrees_with_icepool():
    def battle(lead):
        return (2 @ icepool.d6 + lead - 2 @ icepool.d6).sign()

    wins = battle(4 - 3).map(lambda midfield: midfield + battle(3 + (midfield > 0) - 4) + battle(4 - 5))
    expected = wins.sign().map({1: "A", -1: "B", 0: "none"})
    assert exactly(MATCH) == chances(expected)


def test_a_field_counts_once_it_is_shown():
    found = odds(MATCH | {"show": ["striker.injured"]}, max_states=20_000)
    assert found.exact, "the other players' injuries should still be left out"
    assert found.show["striker.injured"]["true"] == 1 / 36


def test_a_shoot_out_is_cut_off_and_says_by_how_much():
    found = to_json(odds({"game": "rivals", "run": "shootout(A, B)"}))
    assert found["exact"]
    assert 0 < found["cut_off"] < 1e-12
    assert found["result"] == pytest.approx({"A": 0.5, "B": 0.5}, abs=1e-12)


@pytest.mark.usefixtures("folder")
class TestToyGames:
    @pytest.mark.parametrize(
        ("formula", "die"),
        [
            ("roll 30d6", 30 @ icepool.d6),
            ("max(roll d20, roll d20)", icepool.d20.highest(2)),
            ("roll [1, 1, 2, 5] * roll d4", icepool.Die([1, 1, 2, 5]) * icepool.d4),
            ("sum(roll d6 for n in 1..(roll d4))", icepool.d4 @ icepool.d6),
            ("sum(take(3, [f for f in [roll d6 for n in 1..4] order by -f]))", icepool.d6.highest(4, 3)),
        ],
    )
    def test_dice_agree_with_icepool(self, formula, die):
        assert exactly(toy(f"phase go() -> number {{ return {formula} }}")) == chances(die)

    def test_a_deal_agrees_with_icepool(self):
        table = toy("", ["deal(5)", "shuffle deck"], show=["deck[1].worth + deck[2].worth"])
        expected = icepool.Deck(range(1, 6)).deal(2).sum()
        assert exactly(table, shown=table["show"][0]) == chances(expected)

    def test_a_phase_that_calls_itself_is_cut_off(self):
        rules = """phase go() -> number {
          let face = roll d6
          if face < 6 { return face }
          let more = go()
          return face + more
        }"""
        found = odds(toy(rules))
        assert 0 < found.cut_off < 1e-12
        expected = chances(icepool.d6.explode(depth=20))
        assert all(
            Fraction(weight, found.total) == expected[face] for face, weight in found.weights[0].items()
        )

    def test_fields_and_orders_that_nothing_needs_do_not_multiply_the_states(self):
        rules = """phase go() -> number {
          deal(30)
          for n in 1..30 {
            noise += roll d20
            say "{noise}"
          }
          shuffle deck
          return count(deck) + roll d2
        }"""
        found = odds(toy(rules), max_states=2000)
        assert (found.exact, found.result) == (True, {"31": 0.5, "32": 0.5})

    def test_a_value_is_read_afresh_inside_supposing(self):
        rules = """value doubled = noise * 2
        phase go() -> list of number { return [doubled, (doubled supposing noise = 4), doubled] }"""
        assert exactly(toy(rules)) == {"[0, 8, 0]": 1}

    @pytest.mark.parametrize(
        ("bot", "advice", "expected"),
        [
            ("random", "prefer n", dict.fromkeys(["1", "2", "none"], Fraction(1, 3))),
            ("greedy", "", dict.fromkeys(["1", "2", "none"], Fraction(1, 3))),
            ("greedy", "prefer n", {"2": 1}),
            ("greedy", "prefer -n", {"none": 1}),
        ],
    )
    def test_choices(self, bot, advice, expected):
        rules = f"phase go() -> number {{\nA may choose n from [1, 2] {advice}\nreturn n\n}}"
        assert exactly(toy(rules), [bot]) == expected

    def test_a_random_arrangement(self):
        table = toy("", ["deal(3)", "A arranges tile from deck into row"], show=["A.row[2]"])
        assert exactly(table, RANDOM, "A.row[2]") == dict.fromkeys(["t1", "t2", "t3"], Fraction(1, 3))

    @pytest.mark.parametrize("max_states", [0, 1000])
    def test_the_end_of_the_game_cuts_the_table_short(self, max_states):
        rules = "phase go() -> number {\nif roll d2 == 1 { end game with B }\nreturn 7\n}"
        table = toy(rules, ["let early = 1", "go()", "let late = 2"], show=["early", "late"])
        found = odds(table, max_states=max_states, samples=50)
        assert found.exact == bool(max_states)
        assert list(found.show["early"]) == ["1"]
        assert found.show["late"] == {"2": found.result["7"], "none": found.result["B"]}

    @pytest.mark.parametrize("max_states", [0, 1000])
    def test_a_shared_win_is_an_outcome_of_its_own(self, max_states):
        table = toy("phase go() { end game with take(roll [0, 1, 2], [B, A]) }")
        assert set(odds(table, max_states=max_states, samples=50).result) == {"none", "B", "[B, A]"}

    def test_a_random_bot_takes_each_count_equally_often(self):
        rules = "phase go() -> number {\nA chooses n from 1..12 taking 1..2 as taken\nreturn count(taken)\n}"
        assert exactly(toy(rules), RANDOM) == dict.fromkeys("12", Fraction(1, 2))

    @pytest.mark.parametrize("max_states", [0, 1000])
    def test_the_tables_dice_come_first(self, max_states):
        table = toy("phase go() -> number { return 10 * roll d6 + roll d2 }", dice=[5])
        assert list(odds(table, max_states=max_states, samples=50).result) == ["51", "52"]
        with pytest.raises(RulesError) as raised:
            odds(table | {"dice": [7]}, max_states=max_states)
        assert "can't show 7" in raised.value.diagnostics[0].message

    @pytest.mark.parametrize("max_states", [0, 10_000])
    @pytest.mark.parametrize(
        ("line", "code"),
        [
            ("let unused = 1 / (noise - 20)", "division-by-zero"),
            ("A.score = 1 / (noise - 20)", "division-by-zero"),
            ("if noise == 20 { A.score = none }\nB.score = A.score + 1", "none"),
            ("if noise == 20 { move deck[1] to A.row }", "none"),
        ],
    )
    def test_a_rare_mistake_is_reported_though_the_result_ignores_it(self, line, code, max_states):
        with pytest.raises(RulesError) as raised:
            odds(toy(f"phase go() {{\nnoise = roll d20\n{line}\n}}"), max_states=max_states)
        (found,) = raised.value.diagnostics
        assert (found.code, found.location.file) == (code, "toy.rules")
        assert found.notes.count("in phase go") == 1

    @pytest.mark.parametrize("message", ['"{1 / (noise - 20)}"', '"a" + (if noise < 20 then "b" else none)'])
    def test_a_rare_mistake_in_a_message_is_reported(self, message):
        with pytest.raises(RulesError) as raised:
            odds(toy(f"phase go() {{\nnoise = roll d20\nsay {message}\n}}"))
        assert raised.value.diagnostics[0].code in ("division-by-zero", "none")

    @pytest.mark.parametrize("body", ["while true { noise = roll d2 }", "go()"])
    def test_play_that_never_ends_is_an_error(self, body):
        table = scenario(toy(f"phase go() {{ {body} }}"), max_steps=2000)
        with pytest.raises(RulesError) as raised:
            odds_of(table, max_states=5000)
        assert raised.value.diagnostics[0].code == "limit"

    def test_the_states_do_not_share_one_games_budget(self):
        rules = "phase go() -> number { return min(roll d50, sum(n - n for n in 1..30)) }"
        assert odds_of(scenario(toy(rules), max_steps=20)).result == {"0": 1}

    def test_the_limit_on_states_holds_after_a_costly_set_up(self):
        rules = """rule costly { warn "Never." when count(n for n in 1..9000) == 0 }
        phase go() -> number { return roll 10d6 }"""
        assert not odds(toy(rules), max_states=500, samples=1).exact

    def test_a_big_pile_whose_whole_order_counts_is_sampled(self):
        shown = "count(t for t in deck where t.worth == t.slot) == 0"
        found = odds(toy("", ["deal(20)", "shuffle deck"], show=[shown]), samples=400, max_states=5000)
        assert (found.exact, found.total) == (False, 400)
        assert found.show[shown]["true"] == pytest.approx(0.368, abs=2 * found.margin)

    def test_only_the_cards_that_are_looked_at_are_drawn(self):
        shown = "sum(t.worth for t in take(2, deck)) + deck[15].worth"
        table = toy("", ["deal(15)", "shuffle deck"], show=[shown])
        assert exactly(table, shown=shown) == chances(icepool.Deck(range(1, 16)).deal(3).sum())

    def test_cards_that_are_dealt_but_not_looked_at_are_not_drawn(self):
        shown = "sum(t.worth for t in C.hand)"
        run = ["deal(20)", "shuffle deck", "for n in 1..2 { for p in seats { move deck[1] to p.hand } }"]
        table = toy("zone hand of Tile: per seat", run, show=[shown])
        assert exactly(table, ["random"] * 3, shown) == chances(icepool.Deck(range(1, 21)).deal(2).sum())

    def test_cards_that_pass_the_same_tests_are_alike(self):
        shown = "count(t for t in hand where t.worth <= 4)"
        run = ["deal(52)", "shuffle deck", "for n in 1..13 { move deck[1] to hand }"]
        found = odds(toy("zone hand of Tile", run, show=[shown]), max_states=2000)
        expected = chances(icepool.Deck({1: 4, 0: 48}).deal(13).sum())
        assert {aces: Fraction(weight, found.total) for aces, weight in found.weights[1].items()} == expected

    @pytest.mark.parametrize(
        ("dice", "formula", "die"),
        [
            ("1..20", "sum(take(3, [f for f in pool order by -f]))", icepool.d6.highest(20, 3)),
            ("1..20", "sum(take(2, [f for f in pool order by f]))", icepool.d6.lowest(20, 2)),
            ("1..9", "[f for f in pool order by f][5]", icepool.d6.middle(9)),
        ],
    )
    def test_big_pools_agree_with_icepool(self, dice, formula, die):
        rules = f"phase go() -> number {{\nlet pool = [roll d6 for n in {dice}]\nreturn {formula}\n}}"
        assert exactly(toy(rules)) == chances(die)

    def test_the_bots_set_the_number_of_seats(self):
        table = toy("", [], show=["count(seats)"])
        for count in (1, 3):
            assert exactly(table, ["random"] * count, "count(seats)") == {str(count): 1}
        with pytest.raises(RulesError) as raised:
            odds(table | {"seats": {"C": {"score": 1}}}, RANDOM)
        assert "has 3 seats" in raised.value.diagnostics[0].message


def test_samples_agree_with_exact_odds_and_repeat():
    table = scenario(MATCH)
    exact, sampled = (odds_of(table, max_states=limit, samples=1000) for limit in (100_000, 0))
    assert (exact.exact, sampled.exact) == (True, False)
    assert sampled.margin == pytest.approx(0.031, abs=1e-4)
    four_deviations = 2 * sampled.margin
    assert sampled.result == pytest.approx(exact.result, abs=four_deviations)
    assert odds_of(table, max_states=0, samples=1000) == sampled
    assert odds_of(scenario(MATCH | {"seed": 2}), max_states=0, samples=1000) != sampled


SQUAD = side(3, 3, 3, 4) | {"bench": [{"position": "midfielder", "xp": 1}]}


def test_a_superclub_match_with_substitutes_agrees_with_icepool():
    def third(whole, losses):
        def throw(first, second):
            return whole + first + second - (losses.get(first, 0) if first == second else 0)

        return icepool.map(throw, icepool.d6, icepool.d6)

    table = {"game": "superclub", "seats": {"A": SQUAD, "B": side(3, 3, 3, 4)}}
    # A's midfielder gives way to a weaker one, and B has nobody to bring on.
    expected = (third(3, {1: 2}) - third(3, {1: 3})).sign().map({1: "A", -1: "B", 0: "none"})
    run = ["kick_off(A, B)", "battle(A, midfield, B, midfield)"]
    assert exactly(table | {"run": run}) == chances(expected)


def test_a_whole_superclub_match_is_the_same_depth_first(monkeypatch):
    table = {"game": "superclub", "seats": {"A": SQUAD, "B": side(3, 2, 4, 4)}, "run": "match(A, B)"}
    depth_first = exactly(table)
    monkeypatch.setattr(futures, "_survey", lambda procedures: (set(), set()))
    assert exactly(table) == depth_first


def test_the_native_search_picks_the_same_side(monkeypatch):
    players = [("keeper", 2), ("defender", 3), ("midfielder", 1), ("attacker", 4)]
    bench = [{"position": position, "xp": xp} for position, xp in players]
    table = {"game": "rivals", "seats": {"A": {"bench": bench}, "B": side(3, 1, 3, 5)}}
    table |= {"run": "pick_lineups(A, B)", "show": ["A.fielded", "B.fielded"]}
    in_python = odds(table)
    monkeypatch.setattr(answers, "_MOST_ARRANGED_HERE", 0)
    monkeypatch.setattr(answers, "advised_answer", None)
    assert odds(table) == in_python


GAMBLE = """
    phase go() -> Seat {
      A chooses bold from [false, true]
      return if roll d6 > (if bold then 1 else 5) then A else B
    }
"""


def test_a_choice_with_no_advice_is_played_to_win_unless_seats_are_named(folder):
    found = odds(toy(GAMBLE), samples=400)
    assert found.result["A"] == pytest.approx(5 / 6, abs=found.margin)
    assert ["the learner chose it" in each.message for each in found.diagnostics] == [True]
    assert exactly(toy(GAMBLE), ["greedy", "greedy"])["A"] == Fraction(1, 2)
    for seed in range(2):
        played = play_once(scenario(toy(GAMBLE, dice=[3], seed=seed)))
        assert (played.result, played.diagnostics) == ("A", found.diagnostics)


def test_no_bot_learns_the_secrets_of_a_table(folder):
    rules = """
        phase go() -> Seat {
          A chooses guess from 1..2
          return if guess == deck[1].worth then A else B
        }
    """
    found = odds(toy(rules, shared={"deck": [{"worth": 2}, {"worth": 1}]}), samples=200)
    assert found.result["A"] == pytest.approx(0.5, abs=0.2)
    assert "the planner chose it" in found.diagnostics[0].message


def test_there_are_no_odds_of_guesses_that_nobody_asked_for(folder):
    table = toy("phase go() -> number {\n A chooses n from 1..2\n return n }")
    with pytest.raises(RulesError, match="nobody can win"):
        odds(table)
    assert exactly(table, RANDOM) == {"1": Fraction(1, 2), "2": Fraction(1, 2)}
    assert [each.code for each in play_once(scenario(table)).diagnostics] == ["random-choice"]


@pytest.mark.parametrize("max_states", [300_000, 0])
@pytest.mark.parametrize(("setup", "chances"), [("shuffle deck", {"1": 0.5, "3": 0.5}), ("", {"1": 1})])
def test_a_deck_that_the_game_shuffles_is_in_no_known_order_below_the_tables_cards(
    folder, setup, chances, max_states
):
    write("tiles.csv", "name,worth\nOne,1\nTwo,2\nThree,3\n")
    rules = f'cards Tile from "tiles.csv" into deck\nphase main() {{ {setup} }}'
    table = toy(
        rules, [], shared={"deck": ["Two", {"worth": 7}]}, show=[f"deck[{n}].worth" for n in (1, 2, 3)]
    )
    first, second, third = odds(table, max_states=max_states).show.values()
    assert (first, second, third) == ({"2": 1}, {"7": 1}, pytest.approx(chances, abs=0.02))
