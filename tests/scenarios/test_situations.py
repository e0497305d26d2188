import shutil
from pathlib import Path

import pytest
from attrs import evolve

from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.base.watch import Watch
from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.rulesets.loading import load
from superclub_dsl.scenarios.odds import odds_of
from superclub_dsl.scenarios.pieces import pieces_of, side_totals
from superclub_dsl.scenarios.playing import play_once
from superclub_dsl.scenarios.questions import Query, best_side, charts, dealt, one_playing, trends
from superclub_dsl.scenarios.situations import LaidCard, Side, Situation, open_table, situation_of, table_edit
from superclub_dsl.workspace.workspace import Workspace
from tests.games.tables import scenario
from tests.support import ROOT, write

RIVALS, KUHN = RuleChoice("rivals"), RuleChoice(str(ROOT / "examples" / "kuhn_poker.rules"))
DECKS = """
    game decks "Decks" for 2 seats
    card Unit { power: number }
    zone deck of Unit: per seat, hidden
    zone hand of Unit: per seat
    cards Unit from "units.csv" into deck
    phase main() {
      for each in seats {
        shuffle each.deck
        move each.deck[1] to each.hand
      }
      move B.hand to A.deck
      fight()
    }
    phase fight() -> number { return A.deck[1].power }
"""


def laid(first, second, run, **more):
    return Situation([Side(each, {}) for each in ({}, first, second)], [run], **{"show": []} | more)


def player(position, xp, **more):
    return LaidCard("Player", {"position": position, "xp": str(xp), **more})


def keep(file, choice, situation, version=None):
    Workspace().apply([table_edit(Workspace(), file, choice, situation, version, False)])


@pytest.fixture
def decks(folder):
    write("units.csv", "name,power\nKnight,1\nKnight,2\nGiant,5\n")
    return RuleChoice(str(write("decks.rules", DECKS)))


@pytest.mark.parametrize(
    ("game", "phase"), [("rivals", "match"), ("superclub", "match"), (KUHN.game, "betting")]
)
def test_the_likeliest_phase_comes_first(game, phase):
    first = pieces_of(load(RuleChoice(game))).phases[0]
    assert first.name == phase
    assert [each.default for each in first.parameters] in ([], ["A", "B"])


def test_cards_that_a_game_makes_can_be_called_by_name():
    jack, queen, king = (evolve(each.card, fields={}) for each in pieces_of(load(KUHN)).cards)
    assert [jack.called, queen.called, king.called] == ["Jack", "Queen", "King"]
    situation = laid({"hand": [jack]}, {"hand": [king]}, "betting()")
    assert charts(load(KUHN), Query(situation)).result == [("B", 1)]
    # The jack wins only when the king folds: after a bet, or after a check, a bet and no call.
    assert dict(charts(load(KUHN), Query(situation, at_random=True)).result)["A"] == 0.25


def test_a_card_from_the_box_is_as_its_list_now_has_it_and_has_left_its_seats_deck(decks):
    assert [each.card.called for each in pieces_of(load(decks)).cards] == [
        "Knight (1)",
        "Knight (2)",
        "Giant",
    ]
    knight = LaidCard("Unit", {"name": "Sir"}, "Knight (2)", "sir")
    situation = laid({}, {"hand": [knight]}, "", show=["sir.power", "count(A.deck)", "count(B.deck)"])
    keep("t.yaml", decks, situation)
    write("units.csv", "name,power\nKnight,1\nKnight,4\nGiant,5\n")
    assert [each for _, [(each, _)] in charts(load(decks), Query(situation)).show] == ["4", "3", "2"]
    assert open_table(Workspace(), "t.yaml").situation.sides == situation.sides


def test_what_a_table_says_is_kept_though_it_is_the_usual(decks):
    table = {"game": decks.game, "seats": {"A": {"deck": ["Knight"], "hand": [{"Giant": {"power": 5}}]}}}
    assert situation_of(scenario(table)).sides[1].rows() == {
        "deck": ["Knight"],
        "hand": [{"Giant": {"power": "5"}}],
    }


def test_a_deal_does_not_give_away_the_order_of_a_deck(decks):
    situation = dealt(load(decks), 2, "fight", 1)
    assert (situation.run, list(situation.sides[2].zones)) == (["shuffle A.deck", "fight()"], [])
    assert len(charts(load(decks), Query(situation)).result) > 1


def test_totals_say_why():
    row = [player("midfielder", 3, chemistry="right"), player("attacker", 2, chemistry="left"), None]
    zone = side_totals(load(RIVALS), laid({"midfield": row}, {}, "match(A, B)"))[1].zones["midfield"]
    assert zone.text == "total 5"
    assert [each and each.link for each in zone.cards] == ["*", "", None]
    assert "position_penalty" in str(zone.why)


def test_given_dice_are_the_first_ones_however_it_is_played():
    rules, query = load(RIVALS), Query(laid({}, {}, "match(A, B)", dice=["6", "5", "1", "2"]))
    assert "dice 11" in one_playing(rules, query, 7).messages[0]
    found = trends(rules, query)
    midfield, attack, _ = found.parts
    assert (midfield.call, midfield.counts) == ("battle(A, midfield, B, midfield)", [("A", found.plays)])
    assert [outcome for outcome, _ in attack.counts] == ["A", "B", "none"]


def test_what_varies_is_offered_as_formulas_that_can_be_shown():
    uncertain = trends(load(KUHN), Query(laid({}, {}, "main()"), True)).uncertain
    shown = charts(load(KUHN), Query(laid({}, {}, "main()", show=uncertain), True)).show
    assert shown
    assert all(len(chances) > 1 for _, chances in shown)


def test_odds_can_be_stopped():
    with pytest.raises(RulesError, match="stopped"):
        charts(load(RIVALS), Query(laid({}, {}, "match(A, B)")), watch=Watch(should_stop=lambda: True))


@pytest.mark.parametrize(
    ("zones", "words"),
    [
        ({"attack": [player("keeper", 3, name="Holt")]}, "Holt may not stand in slot 1 of B.attack"),
        ({"defence": [player("defender", 3)]}, "Only a keeper stands in goal"),
        ({"attack": [player("attacker", 1)] * 4, "midfield": [player("midfielder", 1)] * 4}, "5-4-2 or"),
    ],
)
def test_an_impossible_line_up_is_refused_unless_it_is_wanted_or_will_be_replaced(zones, words):
    rules, query = load(RIVALS), Query(laid({}, zones, "battle(A, attack, B, attack)"))
    with pytest.raises(RulesError) as raised:
        charts(rules, query)
    [found] = raised.value.diagnostics
    assert words in f"{found.message} {found.help}"
    assert charts(rules, query, anyway=True).diagnostics == [evolve(found, severity="warning")]
    assert not charts(rules, Query(laid({}, zones, "pick_lineups(A, B)"))).diagnostics


def test_the_best_side_uses_the_seats_own_cards():
    squad = [evolve(player("attacker", 5, name="Nine"), id="nine"), player("keeper", 3, name="One")]
    best = best_side(load(RIVALS), Query(laid({}, {"bench": squad}, "match(A, B)")), 2)
    assert best.side.zones["defence"][0] == squad[1]
    assert squad[0] in best.side.zones["attack"]
    assert "bench" not in best.side.zones
    assert best.before < best.after


def test_the_best_side_is_never_worse_than_what_stands():
    situation = laid({"midfield": [player("attacker", 5)]}, {}, "battle(A, midfield, B, midfield)")
    best = best_side(load(RIVALS), Query(situation), 1)
    assert best.side is None
    assert best.before > best.after


@pytest.mark.parametrize(("choice", "phase"), [(RIVALS, "match"), (KUHN, "betting")])
def test_a_dealt_situation_has_odds(choice, phase):
    rules = load(choice)
    situation = dealt(rules, 2, phase, 3)
    assert all(side.zones for side in situation.sides[1:])
    assert charts(rules, Query(situation)).result


TABLES = [*sorted((ROOT / "examples" / "tables").glob("*.yaml")), ROOT / "tests/promises/format_1/table.yaml"]


@pytest.mark.parametrize("table", TABLES, ids=lambda path: path.stem)
def test_a_table_is_the_same_once_opened_and_kept(folder, table):
    shutil.copytree(table.parent, "tables")
    file = f"tables/{table.name}"
    opened, before = open_table(Workspace(), file), play_once(scenario(file))
    keep(file, opened.choice, opened.situation, opened.version)
    assert open_table(Workspace(), file).situation == opened.situation
    assert play_once(scenario(file)) == before
    assert Path(file).read_text().startswith(table.read_text().partition("game:")[0].partition("format:")[0])


def test_a_kept_situation_has_the_same_odds_from_any_folder(folder):
    write("mine.rules", 'expansion mine "M" for rivals\nrule up "U" { add 2 to total(A, attack) }\n')
    choice = RuleChoice("rivals", ("mine.rules",), {"injuries": "off"})
    listed = next(
        each.card for each in pieces_of(load(choice)).cards if each.card.fields.get("position") == "attacker"
    )
    odd = player("attacker", 2.5, name="“No”: <b> #9, é")
    situation = laid({"attack": [None, listed]}, {"defence": [None, odd]}, "battle(A, attack, B, defence)")
    keep("tables/t.yaml", choice, situation)
    assert [*odds_of(scenario("tables/t.yaml")).result.items()] == charts(
        load(choice), Query(situation)
    ).result
    assert open_table(Workspace(), "tables/t.yaml").situation.written({}) == situation.written({})


def test_keeping_writes_over_nothing_unasked(folder):
    situation = laid({}, {}, "match(A, B)")
    write("house.yaml", "with: [wildcards]\n")
    with pytest.raises(RulesError, match="not a table"):
        keep("house.yaml", RIVALS, situation)
    keep("t.yaml", RIVALS, situation)
    version = Workspace().version("t.yaml")
    write("t.yaml", "game: superclub\n")
    with pytest.raises(RulesError, match="changed by another"):
        keep("t.yaml", RIVALS, situation, version)
    assert Path("t.yaml").read_text() == "game: superclub\n"
