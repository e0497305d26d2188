import pytest

from tests.checker.arena import assert_reports, check
from tests.support import ROOT, cli, validated, write


def in_football(text, games="rivals"):
    found = validated(mine=f'expansion mine "Mine" for {games}\n{text}\n').diagnostics
    return [(each.code, each.location.line) for each in found]


@pytest.mark.parametrize("game", ["rivals", "superclub"])
@pytest.mark.parametrize(
    "clause", ["forbid available(self)", "forbid sellable(self)", "forbid draftable(any, self)"]
)
def test_a_clause_that_is_needed_where_the_trait_is_off(game, clause):
    assert in_football(f"trait t for Player {{ {clause} }}", game) == [("never-active", 2)]
    assert in_football(f"trait t for Player always {{ {clause} }}", game) == []


@pytest.mark.parametrize("clause", ["add 1 to strength(self)", "allow shielded(self)", "allow linked(self)"])
def test_a_clause_that_works_in_play_is_left_alone(clause):
    assert in_football(f"trait t for Player {{ {clause} }}", "rivals, superclub") == []


def test_a_value_read_only_of_cards_out_of_play():
    rules = """value fee(unit: Unit) = 3; phase buy(unit: Unit) { A.gold -= fee(unit) }
    phase shop() { for unit in A.hand { buy(unit) } }; trait cheap for Unit { @subtract 1 from fee(self) }"""
    assert_reports(rules, "never-active", "only|`hand`|always")
    assert check(rules.replace("@", "").replace("A.hand", "A.hand + A.row")).diagnostics == []


@pytest.mark.parametrize(
    ("clauses", "words"),
    [
        ("@add 5 to bonus", "0..3|make it 5|keep bonus at most 3"),
        ("@subtract 1 from bonus when leader == A", "make it -1|at least 0"),
        ("add 2 to bonus; @multiply bonus by 2", "make it 4"),
        ("set bonus to 3; @add 1 to bonus", "make it 4"),
        ("@add A.gold to bonus", "any number"),
    ],
)
def test_a_variant_taken_out_of_its_range(clauses, words):
    assert_reports(f"rule r {{; {clauses}; }}", "out-of-range", words)


def test_a_variant_with_listed_settings():
    assert_reports("variant k = 2 in [2, 4]; rule r { @add 1 to k }", "out-of-range", "one of 2, 4")


@pytest.mark.parametrize("clauses", ["add 3 to bonus", "add 5 to bonus; keep bonus at most 3"])
def test_a_variant_kept_in_range(clauses):
    assert check(f"rule r {{; {clauses}; }}").diagnostics == []


USES = "phase p() {; let hit = strike(A); A.gold += hit; }"


def test_a_replacement_that_gives_nothing_is_an_error_where_the_result_is_used():
    hook = "rule r { @instead of strike(any) { rest() } }"
    assert_reports(f"{USES}; {hook}", "missing-return", "return none|used at")
    assert_reports(hook, "missing-return", "return none", "warning")


def test_cancelling_a_phase_whose_number_is_needed():
    hook = "rule r { before strike(B) { @cancel } }"
    assert_reports(f"{USES}; {hook}", "missing-return", "instead of strike")
    careful = USES.replace("A.gold += hit", "if hit != none { A.gold += hit }")
    assert check(f"{careful}; {hook.replace('@', '')}").diagnostics == []


def test_a_judgement_stops_play_too(folder):
    write("g.rules", 'game g "G" for 2 seats\nvariant k = 2 in 0..3\nrule r { add 5 to k }\nphase main() { }')
    assert [each["code"] for each in cli("simulate", "g.rules", "--json").json["diagnostics"]] == [
        "out-of-range"
    ]


@pytest.mark.parametrize("game", ["rivals", "superclub"])
def test_after_main(game):
    assert in_football('rule r { after main() { say "Bye." } }', game) == [("never-after", 2)]
    assert in_football('rule r { finally main() { say "Bye." } }', game) == []


def test_after_a_phase_that_always_ends_the_game():
    rules = "phase last() { if leader == A { end game with A } else { end game with B } }"
    assert_reports(f"{rules}; rule r {{ @after last() {{ rest() }} }}", "never-after", "finally", "warning")
    assert (
        check(
            f"{rules.replace('end game with B', 'rest()')}; rule r {{ after last() {{ rest() }} }}"
        ).diagnostics
        == []
    )


def test_a_set_up_that_is_always_refused():
    assert_reports('rule r { @refuse "No." when bonus == 0 }', "check", "no game can start", "warning")
    assert check('rule r { refuse "No." when count(seats) < 4 }').diagnostics == []


def test_the_bundled_rules_raise_no_warning():
    assert cli("validate", ROOT / "rules", ROOT / "expansions", "--json").json["diagnostics"] == []
