"""Every option, JSON key and Python name that the manual's reference names is there.

tests/test_docs.py runs its snippets. This reads its prose and tables.
"""

import inspect
import re

import click
import pytest

import superclub_dsl as dsl
from superclub_dsl.frontends.cli.main import COMMANDS
from superclub_dsl.frontends.cli.main import cli as group
from tests.support import ROOT, cli, write

KUHN = ROOT / "examples" / "kuhn_poker.rules"
TOURNEY = KUHN.with_name("tourney.rules")
TABLE = ROOT / "examples" / "tables" / "veteran.yaml"
FEW = ["--games", "20", "--jobs", "1", "--seats", "greedy,greedy"]
FAILING = 'game failing "F" for 2 seats\nphase main() { say "{1 / (roll d2 - 1)}" }'
UNFAIR = 'game first "F" for 2 seats\nphase main() { end game with if roll d6 > 1 then A else B }'
PLAY = ["play", KUHN, "--seats", "random,random", "--seed", "1", "--save", "game.jsonl"]
CALLS = {
    "new": [["new", "mine", "--for", "rivals"]],
    "validate": [["validate", KUHN, "--playtest", "1"]],
    "variants": [["variants", TOURNEY]],
    "names": [["names", TOURNEY]],
    "run": [["run", TABLE, "--explain"]],
    "odds": [["odds", TABLE], ["odds", TABLE, "--max-states", "1", "--samples", "20"]],
    "play": [PLAY],
    "replay": [PLAY, ["replay", "game.jsonl"]],
    "train": [["train", KUHN, "--games", "16", "--jobs", "1"]],
    "playtest": [["playtest", "first.rules", "--games", "100", "--jobs", "1"]],
    "simulate": [["simulate", TOURNEY, "--all", *FEW], ["simulate", "failing.rules", *FEW]],
    "compare": [["compare", TOURNEY, "--try", "purse=11", *FEW]],
    "worth": [["worth", TOURNEY, "--card", "Herald", "--trait", "rally", *FEW, "--games", "200"]],
    "review": [["review", "game.jsonl", "gone.jsonl", "--bot", "learner:16", *FEW[:4]]],
    "cards": [["cards", TOURNEY, "--out", "cards.csv"]],
    "rulebook": [["rulebook", TOURNEY, "--out", "rulebook.html"]],
    "fmt": [["fmt", "--check", KUHN]],
}
# Their keys are held by the tests that start the server and build the page.
ELSEWHERE = {"workshop", "host", "share"}
# Words that stand beside keys, and are values or the language's own.
NOT_KEYS = {"null", "true", "false", "none", "card", "trait", "on", "off", "disabled", *COMMANDS}
# Only some games give these.
OPTIONAL = {"second", "over_usual", "result_figures"}


def section(page, heading):
    parts = re.split(r"\n#+ ", (ROOT / "docs" / page).read_text(encoding="utf-8"))
    return next(part for part in parts if part.partition("\n")[0] == heading)


def words(text):
    return set(re.findall(r"`([a-z_]+)`", text)) - NOT_KEYS


def paragraph(page, heading, start):
    return start + section(page, heading).split(start)[1].partition("\n\n")[0]


def keys(data):
    if isinstance(data, dict):
        return set(data) | keys(list(data.values()))
    return set().union(*map(keys, data)) if isinstance(data, list) else set()


def printed(*calls):
    return keys([cli(*call, "--json").json for call in calls])


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_takes_the_options_that_the_manual_lists(name):
    listed = r"^\| `--.*?\|| ?[Oo]ptions: (?s:.*?)\n\n"
    text = "".join(re.findall(listed, section("commands.md", name), re.MULTILINE))
    command = group.get_command(click.Context(group), name)
    assert set(re.findall(r"--[a-z-]+", text)) <= {flag for each in command.params for flag in each.opts}


def test_the_version_is_the_packages():
    version = re.search(r'^version = "(.*)"', (ROOT / "pyproject.toml").read_text(encoding="utf-8"), re.M)[1]
    assert version in cli("--version").out


@pytest.mark.parametrize(
    "name",
    [name for name in COMMANDS if "\nJSON: " in section("commands.md", name) and name not in ELSEWHERE],
)
def test_a_command_prints_the_keys_that_the_manual_names(name, folder):
    write("failing.rules", FAILING)
    write("first.rules", UNFAIR)
    shown = section("commands.md", "play" if name == "replay" else name).partition("\nJSON: ")[2]
    if name == "simulate":
        rows = re.findall(r"^\|.*\|(.*)\|$", section("simulation.md", "What the figures mean"), re.MULTILINE)
        shown += "".join(rows)
    if name == "review":
        game = dsl.load(KUHN).start(["human", "random"], seed=1)
        game.answer(game.advice())
        game.save("game.jsonl")
    if name == "compare":
        shown += paragraph("simulation.md", "Compare", "In the JSON")
    assert words(shown)
    assert words(shown) - OPTIONAL - printed(*CALLS[name]) == set()


def test_a_sweep_and_a_mistake_have_the_keys_that_the_manual_names():
    swept = printed(["odds", TABLE, "--sweep", "out_of_position=0..1"])
    assert words(paragraph("simulation.md", "Sweeps", "The JSON has")) - swept == set()
    listed = re.findall(r"^\| (`.*?) \|", section("commands.md", "Output and exit status"), re.MULTILINE)
    assert words("".join(listed)) - printed(["validate", "missing.rules"]) == set()


@pytest.fixture(scope="module")
def page():
    return (ROOT / "docs" / "python.md").read_text(encoding="utf-8")


def members(of):
    found = {
        *dir(of),
        *(name for each in getattr(of, "__mro__", ()) for name in inspect.get_annotations(each)),
    }
    return {name for name in found if not name.startswith("_")}


def test_the_manual_names_all_of_the_python_api(page):
    assert [name for name in dsl.__all__ if not re.search(rf"`(dsl\.)?{name}\b", page)] == []


def test_each_call_in_the_manual_has_the_parameters_shown(page):
    owners = [dsl, dsl.Rules, dsl.Game]
    calls = re.findall(r"`(?:rules\.)?([a-z_]+)\((.*?)\)`", page)
    assert len(calls) > 10
    for name, shown in calls:
        function = next(getattr(owner, name) for owner in owners if name in members(owner))
        parameters = inspect.signature(function).parameters
        for keyword, default in re.findall(r"(\w+)=(\(\)|[^,]+)", shown):
            assert repr(parameters[keyword].default) == default.replace('"', "'"), (name, keyword)


def test_each_type_in_the_manual_has_the_members_shown(page):
    rules = dsl.load(KUHN)
    game = rules.start(["human", "random"], seed=1)
    rows = re.findall(r"^\| `([A-Z]\w+)` \|(.*?)\|", page, re.MULTILINE)
    shown = {getattr(dsl, name): text for name, text in rows}
    assert len(shown) > 5
    shown[rules] = re.search(r"^\| `load\(game\)` \|(.*)", page, re.MULTILINE)[1]
    shown[dsl.Report] = re.search(r"A `Report` with (.*)", page)[1]
    shown[game] = "".join(re.findall(r"^\| (`[a-z].*?) \|", section("python.md", "Games"), re.MULTILINE))
    shown[dsl.Option] = re.search(r"An `Option` has (.*?)\. ", page)[1]
    shown[dsl.Diagnostic] = re.search(r"in its `diagnostics` has\s(.*?) with", page)[1]
    assert [(of, words(text) - members(of)) for of, text in shown.items() if words(text) - members(of)] == []
