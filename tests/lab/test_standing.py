"""The rulebook, `simulate` and a playtest agree with play on which rules are in force."""

from itertools import product

import pytest

from tests.support import cli, write

CHAIN = """
    game g "G" for 2 seats
    value score = 0
    variant a "A." = off { disable b }
    variant b "B." = on { disable c }
    variant c "C." = on {
      add 1 to score when roll_it
      disable d
    }
    rule d "D." { add 2 to score when roll_it }
    variant roll_it = on
    measure got = score
    phase main() { end game with if score > 0 then A else B }
"""


@pytest.mark.parametrize(("a", "b", "c"), list(product([False, True], repeat=3)))
def test_a_disabled_rule_disables_nothing(folder, a, b, c):
    options = [
        write("g.rules", CHAIN),
        "--json",
        *(f"--variant={n}={v}" for n, v in zip("abc", (a, b, c), strict=True)),
    ]
    in_force = "c" if c and (a or not b) else "d"
    assert cli("simulate", *options, "--games", 1).json["measures"]["got"]["mean"] == " cd".index(in_force)
    idle = cli("simulate", *options, "--games", 1, "--variant", "roll_it=off").json["rules"]
    assert [rule["name"] for rule in idle] == [in_force]
    [chapter] = cli("rulebook", *options, "--out", "r.html").json["chapters"]
    on = {entry["name"] for entry in chapter["entries"] if entry["status"] == "on"}
    assert on & {"c", "d"} == {in_force}


HOUSE = """
    game g "G" for 2 seats
    value score = 0
    variant boost "Off by default." = off { add 1 to score }
    phase main() { end game with if score > 0 then A else B }
"""


@pytest.mark.parametrize("games", [2, 3, 5, 6, 20])
def test_a_playtest_tries_a_house_rule_that_is_off(folder, games):
    found = cli("validate", write("g.rules", HOUSE), "--playtest", games, "--json").json
    assert found["diagnostics"] == [] and found["playtest"] == {"games": games, "never_applied": []}


@pytest.mark.parametrize(
    ("more", "options", "help"),
    [
        ("", [1], "`--variant boost`"),
        ("", [4, "--variant", "boost=off"], "`--variant boost`"),
        ("    rule ban { disable boost }", [4], "disabled by `ban`"),
    ],
)
def test_a_rule_that_was_never_on_says_why(folder, more, options, help):
    [found] = cli("validate", write("g.rules", HOUSE + more), "--json", "--playtest", *options).json[
        "diagnostics"
    ]
    assert "on in none" in found["message"] and help in found["help"]
