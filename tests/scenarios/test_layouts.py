import shutil
from pathlib import Path

import pytest

from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.base.watch import Watch
from superclub_dsl.rulesets.leaving import Selection
from superclub_dsl.scenarios.layouts.chances import layout_odds
from superclub_dsl.scenarios.layouts.pieces import pieces
from superclub_dsl.scenarios.layouts.plays import play_once, trends
from superclub_dsl.scenarios.layouts.suggestions import best_side, dealt_layout
from superclub_dsl.scenarios.layouts.table_files import open_layout, save_layout
from superclub_dsl.scenarios.layouts.totals import totals
from superclub_dsl.scenarios.odds import table_odds
from superclub_dsl.scenarios.scenarios import load_scenario, run_scenario

EXAMPLES = Path(__file__).parents[2] / "examples"
RIVALS = {"game": "rivals", "options": {}}
KUHN = {"game": str(EXAMPLES / "kuhn_poker.rules"), "options": {}}


def laid(first, second, run):
    return {
        "sides": [{"zones": each, "fields": {}} for each in ({}, first, second)],
        "run": [run],
        "show": [],
    }


def player(position, xp, **more):
    return {"type": "Player", "fields": {"position": position, "xp": str(xp), **more}, "listed": False}


@pytest.mark.parametrize(
    ("game", "phase"), [("rivals", "match"), ("superclub", "match"), (KUHN["game"], "betting")]
)
def test_the_likeliest_phase_comes_first(game, phase):
    first = pieces({"game": game, "options": {}})["phases"][0]
    assert first["name"] == phase
    assert [each["default"] for each in first["parameters"]] in ([], ["A", "B"])


def test_cards_that_a_game_makes_can_be_picked():
    cards = {each["card"]["fields"]["name"]: each["card"] for each in pieces(KUHN)["cards"]}
    assert list(cards) == ["Jack", "Queen", "King"]
    layout = laid({"hand": [cards["Jack"]]}, {"hand": [cards["King"]]}, "betting()")
    assert layout_odds(KUHN, layout)["result"] == [("B", 1)]
    # The jack wins only when the king folds: after a bet, or after a check, a bet and no call.
    assert dict(layout_odds(KUHN, layout, "random")["result"])["A"] == 0.25


def test_totals_say_why():
    row = [player("midfielder", 3, chemistry="right"), player("attacker", 2, chemistry="left"), None]
    zone = totals(RIVALS, laid({"midfield": row}, {}, "match(A, B)"))[1]["zones"]["midfield"]
    assert zone["text"] == "total 5"
    assert [each and each["link"] for each in zone["cards"]] == ["*", "", None]
    assert "position_penalty" in str(zone["why"])


def test_given_dice_are_the_first_ones_however_it_is_played():
    layout = laid({}, {}, "match(A, B)") | {"dice": ["6", "5", "1", "2"]}
    assert "dice 11" in play_once(RIVALS, layout, 7)["messages"][0]
    found = trends(RIVALS, layout)
    midfield, attack, _ = found["parts"]
    assert (midfield["call"], midfield["counts"]) == (
        "battle(A, midfield, B, midfield)",
        [("A", found["plays"])],
    )
    assert [outcome for outcome, _ in attack["counts"]] == ["A", "B", "none"]


def test_what_varies_is_offered_as_formulas_that_can_be_shown():
    layout = laid({}, {}, "main()")
    uncertain = trends(KUHN, layout, "random")["uncertain"]
    assert uncertain
    assert all(
        len(chances) > 1 for _, chances in layout_odds(KUHN, layout | {"show": uncertain}, "random")["show"]
    )


def test_odds_can_be_stopped():
    with pytest.raises(RulesError, match="stopped"):
        layout_odds(RIVALS, laid({}, {}, "match(A, B)"), watch=Watch(should_stop=lambda: True))


def test_the_best_side_uses_the_seats_own_cards():
    squad = [player("attacker", 5, name="Nine") | {"id": "nine"}, player("keeper", 3, name="One")]
    side = best_side(RIVALS, laid({}, {"bench": squad}, "match(A, B)"), 2)
    assert side["zones"]["defence"][0] == squad[1]
    assert squad[0] in side["zones"]["attack"]
    assert "bench" not in side["zones"]


@pytest.mark.parametrize(("spec", "phase"), [(RIVALS, "match"), (KUHN, "betting")])
def test_a_dealt_layout_can_be_played(spec, phase):
    layout = dealt_layout(spec, 2, phase, 3)
    assert all(side["zones"] for side in layout["sides"][1:])
    assert play_once(spec, layout, 1)["messages"]


@pytest.mark.parametrize("table", sorted((EXAMPLES / "tables").glob("*.yaml")), ids=lambda path: path.stem)
def test_a_table_is_the_same_once_opened_and_saved(folder, table):
    copy = shutil.copy(table, "table.yaml")
    opened = open_layout(copy)
    assert save_layout(copy, opened["spec"], opened["layout"], opened["version"])["saved"]
    assert open_layout(copy)["layout"] == opened["layout"]
    assert run_scenario(load_scenario(copy, Selection())) == run_scenario(load_scenario(table, Selection()))
    assert Path(copy).read_text().startswith(table.read_text().partition("game:")[0])


def test_a_saved_layout_has_the_same_odds_from_any_folder(folder):
    Path("tables").mkdir()
    Path("mine.rules").write_text(
        'expansion mine "M" for rivals\nrule up "U" { add 2 to total(A, attack) }\n'
    )
    spec = {"game": "rivals", "options": {"expansions": ["mine.rules"], "variants": [("injuries", "off")]}}
    listed = next(each["card"] for each in pieces(spec)["cards"] if each["card"]["type"] == "Player")
    odd = player("attacker", 2.5, name="“No”: <b> #9, é")
    layout = laid({"attack": [None, listed]}, {"defence": [odd]}, "battle(A, attack, B, defence)")
    save_layout("tables/t.yaml", spec, layout)
    assert (
        list(table_odds("tables/t.yaml", Selection())["result"].items())
        == layout_odds(spec, layout)["result"]
    )
    assert open_layout("tables/t.yaml")["layout"]["sides"][2]["zones"]["defence"][0] == odd


def test_saving_writes_over_nothing_unasked(folder):
    layout = laid({}, {}, "match(A, B)")
    Path("house.yaml").write_text("with: [wildcards]\n")
    with pytest.raises(RulesError, match="not a table"):
        save_layout("house.yaml", RIVALS, layout)
    version = save_layout("t.yaml", RIVALS, layout)["version"]
    Path("t.yaml").write_text("game: superclub\n")
    assert not save_layout("t.yaml", RIVALS, layout, version)["saved"]
    assert Path("t.yaml").read_text() == "game: superclub\n"
