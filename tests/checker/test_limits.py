"""Past each limit, the answer is an error that names it."""

import pytest

from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.validation.validation import validate
from superclub_dsl.workspace.library import Library
from superclub_dsl.workspace.workspace import Workspace
from tests.checker.arena import ARENA, assert_passes, check, expansion, in_example

DOWN = "phase down(n: number) { if n > 1 { down(n - 1) } }"


def chain(length):
    return ";".join(f"value v{n} = v{n + 1} + A.gold" for n in range(length)) + f";value v{length} = 1"


PAST = {
    "a file": ("# " + "x" * 2_000_000, "2 MB"),
    "brackets": ("value v = " + "(" * 101 + "1" + ")" * 101, "100"),
    "blocks": ("phase p {" + " if true {" * 101 + "}" * 102, "100"),
    "values on values": (chain(150), "100"),
    "phase calls": (in_example("down(101)", DOWN), "100"),
    "a range": (in_example("let xs = 1..100001"), "100,000"),
    "a joined list": (in_example("let xs = [1];while true { xs += xs }"), "100,000"),
    "text": (in_example('log = "x";while true { log += log }'), "100,000"),
    "dice": (in_example("let n = roll 1001d6"), "1,000"),
    "a written number": ("value v = 1000000000001", "1,000,000,000,000"),
    "a sum": (in_example("let n = 1000000000000 + 1"), "1,000,000,000,000"),
    "a factor": (
        in_example("let n = price", "rule r { multiply price by 1000000000000 }"),
        "1,000,000,000,000",
    ),
    "cards": (in_example("while true { new Unit {} into deck }"), "20,000"),
    "slots": ("zone z of Unit: 1001 slots", "1,000"),
}


@pytest.mark.parametrize("name", PAST)
def test_past_a_limit(name):
    text, limit = PAST[name]
    (found,) = check(text).diagnostics
    assert found.code == "limit" and limit in found.message
    assert found.location.file == "mine.rules"


def test_at_the_limits():
    assert_passes(f"{DOWN};{chain(98)}", "down(100);expect count(1..100000) * 10000000 * v0 == 1000000000000")


@pytest.mark.parametrize(
    ("body", "limit", "codes"),
    [
        ("while true {}", 500, ["limit"]),
        ("for n in 1..300 { tick() }", 500, ["limit"]),
        ("for n in 1..300 { tick() }", 700, []),
        ("let n = count(x for x in 1..99 for y in 1..99)", 500, ["limit"]),
    ],
)
def test_the_limit_on_steps_is_an_option(body, limit, codes):
    library = Library(
        Workspace().with_unsaved(
            {"arena.rules": ARENA, "mine.rules": expansion("mine", in_example(body, "phase tick() { }"))}
        )
    )
    found = validate(["mine.rules"], RuleChoice(max_steps=limit), library=library).diagnostics
    assert [each.code for each in found] == codes
    assert all("--max-steps" in each.help for each in found)
