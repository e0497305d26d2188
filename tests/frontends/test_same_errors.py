"""Whatever is wrong with an expansion, every way of loading it says the same."""

import random
import re

import pytest

from superclub_dsl.ide.checking import diagnose
from superclub_dsl.ide.project import Project
from superclub_dsl.workspace.workspace import Workspace
from tests.support import ROOT, cli, write

WORDS = re.compile(r"\w+")
BUNDLED_VALUES = [
    "sellable(any)",
    "formations",
    "thirds",
    "outlook(any)",
    "fit_players(any)",
    "dice_sums",
    "squad(any)",
]
CLAUSES = [
    "add 1 to {}",
    "set {} to [4, 4, 3]",
    "forbid {}",
    "multiply {} by 2",
    'set {} to "x"',
    "keep {} at most 1",
]


def without_examples(text):
    return re.sub(r"(?ms)^example .*?^}\n", "", text)


def mutated(seed):
    chance = random.Random(seed)
    name = chance.choice(["loans", "weather", "red_cards"])
    text = without_examples((ROOT / "examples" / f"{name}.rules").read_text(encoding="utf-8"))
    text = re.sub(r"(?m)^expansion .*", 'expansion mine "Mine" for rivals', text)
    words = [each for each in WORDS.finditer(text) if each.start() > text.index("for rivals") + 10]
    for word in sorted(chance.sample(words, chance.randint(0, 3)), key=lambda each: -each.start()):
        text = text[: word.start()] + chance.choice(words)[0] + text[word.end() :]
    return text + f"rule extra {{ {chance.choice(CLAUSES).format(chance.choice(BUNDLED_VALUES))} }}\n"


def errors(*command):
    found = cli(*command, "--json").json["diagnostics"]
    return {(each["line"], each["code"], each["message"]) for each in found if each["severity"] == "error"}


def editor_errors(path):
    project, key = Project(Workspace()), Workspace().key(path)
    found = (each for each in diagnose(project, key).problems[key] if each.severity == "error")
    return {(project.page(key).text.count("\n", 0, each.span[0]) + 1, each.code) for each in found}


@pytest.mark.parametrize("seed", range(12))
def test_validate_play_simulate_and_the_editor_agree(folder, seed):
    path = write("mine.rules", mutated(seed))
    expected = errors("validate", path)
    assert errors("play", "rivals", "--with", path, "--seats", "random,random", "--seed", 1) == expected
    assert errors("simulate", "rivals", "--with", path, "--games", 1, "--jobs", 1) == expected
    assert editor_errors(path) == {each[:2] for each in expected}


@pytest.mark.parametrize("clause", ["add 1 to sellable(any)", "set formations to [4, 4, 3]"])
def test_a_bundled_value_is_checked_though_no_example_reads_it(folder, clause):
    write("mine.rules", f'expansion mine "Mine" for rivals\nrule r {{ {clause} }}\n')
    assert [each[:2] for each in errors("validate", "mine.rules")] == [(2, "wrong-type")]


def test_thousands_of_unknown_names_are_counted(folder):
    write("g.rules", 'game g "G" for 2 seats\n' + "".join(f"value v{n} = w{n}\n" for n in range(4000)))
    found = cli("validate", "g.rules", "--json").json["diagnostics"]
    assert len(found) == 101 and found[-1]["message"].startswith("3,900 more")
