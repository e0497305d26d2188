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
    assert_reports(rules, "never-active", "only|`hand`|always", "warning")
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
    assert_reports(f"rule r {{; {clauses}; }}", "out-of-range", words, "warning")


def test_a_variant_with_listed_settings():
    assert_reports(
        "variant k = 2 in [2, 4]; rule r { @add 1 to k }", "out-of-range", "one of 2, 4", "warning"
    )


@pytest.mark.parametrize("clauses", ["add 3 to bonus", "add 5 to bonus; keep bonus at most 3"])
def test_a_variant_kept_in_range(clauses):
    assert check(f"rule r {{; {clauses}; }}").diagnostics == []


def test_a_choice_without_advice_among_choices_with_it():
    plain = "phase one() { @A chooses n from 1..3 }"
    assert check(plain.replace("@", "")).diagnostics == []
    assert_reports(
        f"{plain}; phase two() {{ A chooses n from 1..3 prefer n }}", "no-advice", "prefer", "warning"
    )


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


ASK = "A chooses guess from 1..6 prefer -abs(guess - secret)"


@pytest.mark.parametrize(
    "rules",
    [
        f"phase ask(secret: number) {{ {ASK} }}; phase p() {{ ask(B.hand[1].power) }}",
        f"phase ask(secret: number) {{ {ASK} }}; phase via(n: number) {{ ask(n) }}"
        "; phase p() { via(deck[1].power) }",
        f"phase peek() -> number {{ return B.hand[1].power }}; phase p() {{; let secret = peek(); {ASK}; }}",
        f"phase p() {{; let secret = 0; for unit in B.hand {{ secret += unit.power }}; {ASK}; }}",
        f"phase p() {{; let secret = 0; if B.hand[1].power > 3 {{ secret = 5 }}; {ASK}; }}",
        f"phase p() {{; let secret = 0; while secret < deck[1].power {{ secret += 1 }}; {ASK}; }}",
        f"phase p() {{; let secret = max(unit.power for unit in B.hand); {ASK}; }}",
        f"phase p() {{; let secret = count(unit for unit in deck where unit.suit == sun); {ASK}; }}",
        f"phase p() {{; let secret = total(B, hand); {ASK}; }}",
        f"phase p() {{; let secret = might(A.next.hand[1]); {ASK}; }}",
        "phase big() -> number {; if deck[1].power > 3 { return 6 }; return 1; }"
        f"; phase p() {{; let secret = big(); {ASK}; }}",
        "phase p() {; let last = 0; for seat in seats {; seat chooses n from 1..6 prefer n - last"
        "; last = seat.hand[1].power; }; }",
        "phase p() { if deck[1].power > 3 { A chooses n from 1..6 prefer n }"
        " else { A chooses n from 1..6 prefer -n } }",
        f"phase p() {{; let secret = sum(u.power for u in B.hand); move B.hand[1] to pile; {ASK}; }}",
        f"phase ask(n: number) {{}}; phase p() {{ ask(deck[1].power) }}"
        f"; rule r {{ before ask(any secret) {{ {ASK} }} }}",
    ],
)
def test_advice_that_peeks(rules):
    assert [(each.code, each.severity) for each in check(rules).diagnostics] == [("peeking", "warning")]


@pytest.mark.parametrize(
    "rules",
    [
        f"phase p() {{; let secret = sum(unit.power for unit in A.hand); {ASK}; }}",
        f"phase p() {{; let secret = count(B.hand) + total(B); {ASK}; }}",
        f"phase p() {{; let unit = deck[1]; let secret = unit.power; move unit to A.hand; {ASK}; }}",
        f"phase p() {{; let unit = B.hand[1]; move unit to pile; let secret = unit.power; {ASK}; }}",
        f'phase p() {{; let secret = deck[1].power; say "It is {{secret}}."; {ASK}; }}',
        f"phase p() {{ if deck[1].power > 3 {{; let secret = 2; {ASK}; }} }}",
        "phase show(unit: Unit) { move unit to pile }"
        f"; phase p() {{; let unit = deck[1]; show(unit); let secret = unit.power; {ASK}; }}",
        "phase ask(seat: Seat, own: number) { seat chooses n from 1..6 prefer n - own }"
        "; phase p() { for seat in seats { ask(seat, total(seat, hand)) } }",
        "phase p() {; let own = leader.hand[1].power; leader chooses n from 1..6 prefer n - own; }",
        "phase p(seat: Seat) {; while true {; seat = seat.next; let own = total(seat, hand)"
        "; seat chooses n from 1..6 prefer n - own; }; }",
    ],
)
def test_advice_that_knows_only_what_its_seat_does(rules):
    assert check(rules).diagnostics == []


def test_the_bundled_rules_raise_no_warning():
    assert cli("validate", ROOT / "rules", ROOT / "expansions", "--json").json["diagnostics"] == []


def test_a_hidden_card_given_to_the_games_own_advice(folder):
    write(
        "mine.rules",
        """
        expansion mine "Mine" for rivals
        zone wings of Player: per seat, hidden
        rule r { add manager.wings to fit_players(any manager) }
        example "E" {
          new Player { position: attacker, xp: 3 } into A.wings
          B chooses n from [1] prefer n
          expect true
        }
        rule s { add sum(p.xp for p in manager.wings) to total(any manager, attack) }
        """,
    )
    found = cli("validate", "mine.rules", "--json").json["diagnostics"]
    assert [each["code"] for each in found] == ["peeking"]
    assert "face up" in found[0]["help"]


EVENTS = """card Event { change: number = 1 }
zone events of Event: hidden
zone turned of Card
state today: Event = none
phase turn_over(card: Card) { move card to turned }
rule r {
  before setup() { for n in 1..20 { new Event {} into events } }
  before match(any, any) {
    today = events[1]
    THEN
  }
  add today.change to total(any, attack) when today != none
}"""


@pytest.mark.parametrize(
    ("then", "peeks"),
    [
        ("move today to events", True),
        ('say "{today.name}"', True),
        ("show today to seats", False),
        ("move today to turned", False),
        ("turn_over(today)", False),
    ],
)
def test_an_event_left_face_down_is_reported_just_when_play_would_fail(then, peeks, folder):
    text = EVENTS.replace("THEN", then)
    assert in_football(text) == [("peeking", 13)] * peeks
    write("mine.rules", f'expansion mine "Mine" for rivals\n{text}\n')
    played = cli("simulate", "rivals", "--with", "mine.rules", "--games", 3, "--jobs", 1, "--json").json
    assert ("peeking" in [each["code"] for each in played["diagnostics"]]) == peeks
