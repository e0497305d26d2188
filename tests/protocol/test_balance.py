import json
import shutil
import sys

import pytest

import superclub_dsl
from superclub_dsl.lab.worth.verdicts import suggested_price
from tests.support import ROOT, write

CHOICE = {"game": "tourney.rules"}
PLAYERS = {"seats": ["greedy", "greedy"], "seed": 3}
WANTED = {"cards": ["Old baron", "Squire"], "traits": ["rally"], "margin": 4}


@pytest.fixture
def ask(ask):
    for name in ("tourney.rules", "tourney.csv"):
        shutil.copy(ROOT / "examples" / name, ask.folder)
    return ask


def test_it_lists_what_can_be_asked_about(ask):
    found = ask("balance.subjects", choice=CHOICE)
    assert found["own"][-2:] == [{"kind": "card", "name": "Old baron"}, {"kind": "trait", "name": "rally"}]
    assert set(found["price_fields"].values()) == {"wage"}
    assert [(each["name"], each["type"], each["bounds"]) for each in found["variants"]] == [
        ("purse", "number", [0, 40]),
        ("rally_bonus", "number", [0, 4]),
    ]


def test_a_price_that_is_worked_out_has_no_field(ask):
    rules = (ask.folder / "tourney.rules").read_text(encoding="utf-8")
    write("tourney.rules", rules.replace("to fighter.wage", "to fighter.wage + 1"))
    assert ask("balance.subjects", choice=CHOICE)["price_fields"] == {}


def test_every_name_that_it_offers_can_be_priced(ask):
    choice = {"game": "rivals"}
    found = ask("balance.subjects", choice=choice)
    traits = [each["name"] for each in found["all"] if each["kind"] == "trait"]
    assert found["own"] == [] and found["price_fields"] == {} and "coach(attack, 1)" in traits
    wanted = {"traits": traits, "cards": ["No such card"]}
    refused = ask.answer("balance.worth", choice=choice, wanted=wanted, players=PLAYERS)["problems"]
    assert [each["message"] for each in refused] == ["there is no card called `No such card`"]


def test_the_figures_are_the_commands_with_workers_and_in_a_browser(ask, monkeypatch):
    alone = superclub_dsl.load("tourney.rules").worth(**WANTED, **PLAYERS)
    monkeypatch.setattr("superclub_dsl.executors.workers._WORTHWHILE_SECONDS", 0.001)
    monkeypatch.setattr("superclub_dsl.executors.workers._ALONE_SECONDS", 0)
    shown = ask("balance.worth", choice=CHOICE, wanted=WANTED, players=PLAYERS)
    assert [item["suggested"] for item in shown["items"]] == [
        round(alone["items"][0]["fair_price"]),
        None,
        None,
    ]
    assert shown["items"] == alone["items"]
    monkeypatch.setitem(sys.modules, "superclub_dsl.executors.workers", None)
    monkeypatch.setattr("superclub_dsl.executors.execution.sys", type("sys", (), {"platform": "emscripten"}))
    assert (
        ask("balance.worth", choice=CHOICE, wanted=WANTED, players=PLAYERS)["yardstick"] == alone["yardstick"]
    )


@pytest.mark.parametrize(
    ("name", "params"),
    [
        ("worth", {"wanted": WANTED | {"margin": 0.1}}),
        ("simulate", {"games": 10**8}),
        ("compare", {"games": 10**8, "trials": [{"name": "Same", "choice": CHOICE}]}),
        ("sweep", {"games": 10**8, "values": "purse=1..2"}),
        ("sweep", {"wanted": WANTED | {"margin": 0.1}, "values": "purse=1..2"}),
    ],
)
def test_a_run_fills_in_and_can_be_stopped(ask, name, params):
    request = {
        "id": 1,
        "method": f"balance.{name}",
        "params": params | {"choice": CHOICE, "players": PLAYERS},
    }
    reports = []
    result = json.loads(ask.workshop.answer(request, reports.append, lambda: bool(reports)))["result"]
    assert 0 < result["games"] < result["games_asked"]
    assert json.loads(reports[0])["progress"]["so_far"].keys() == result.keys()


def test_a_trial_that_adds_a_choice_with_no_advice_is_not_left_to_chance(ask):
    write("g.rules", 'game g "G" for 2 seats\nphase main() { end game with roll seats }')
    trick = "before main() { A chooses x from 1..9\n if x == 7 { end game with A } }"
    write("trick.rules", f'expansion trick "Trick" for g\nrule trick {{ {trick} }}')
    trials = [{"name": "Trick", "choice": {"game": "g.rules", "expansions": ["trick.rules"]}}]
    shown = ask(
        "balance.compare", choice={"game": "g.rules"}, trials=trials, games=100, players={"seats": ["", ""]}
    )
    assert shown["seats"] == ["guided"] * 2 and shown["trials"][0]["rows"][0]["after"] == "100.0%"


def test_a_trial_stays_inside_the_folder(ask):
    trials = [{"name": "Out", "choice": {"game": "../other.rules"}}]
    refused = ask.refusal("balance.compare", choice=CHOICE, trials=trials, games=1, players=PLAYERS)
    assert refused["code"] == "outside-folder"


@pytest.mark.parametrize(
    ("price", "fair", "most", "suggested"),
    [
        (2, 7.6, 9, 8),
        (2.5, 7.64, 9, 7.6),
        (2, 2.3, 2.4, 2.3),
        (9, 0, 4, 2),
        (9, 0, 0, 0),
    ],
)
def test_a_suggested_price_is_one_that_could_be_printed(price, fair, most, suggested):
    assert suggested_price(price, fair, most, 2) == suggested


def test_a_page_cant_name_a_cluster(ask):
    refused = ask.refusal("balance.simulate", choice=CHOICE, games=1, players=PLAYERS | {"scheduler": ""})
    assert "no place for `scheduler`" in refused["message"]


def test_a_findings_game_is_saved_only_under_the_rules_that_it_came_from(ask):
    version = ask("balance.version", choice=CHOICE, others=[])["id"]
    ask("cards.set_number", choice=CHOICE, key="Old baron.wage", value="2")
    replay = {"seed": 1, "decision": 1, "says": "", "seats": 2, "answers": "0"}
    asked = {"choice": CHOICE, "version": version, "replay": replay}
    assert "have changed" in str(ask.refusal("balance.watch", cells=[], **asked))
    saved = ask("balance.watch", cells=[["Old baron", "wage", "7"]], **asked)
    assert "Old baron,1,7" in (ask.folder / saved["file"]).read_text(encoding="utf-8")
    assert "Old baron,1,2" in (ask.folder / "tourney.csv").read_text(encoding="utf-8")
