"""Who may know what: advice that peeks, words that give a secret away, and what a chooser surely knows."""

import pytest

from superclub_dsl.program.code import quoted
from superclub_dsl.program.knowledge import knowledge_of
from tests.checker.arena import assert_reports, check
from tests.support import cli, loaded, validated, write

SECRETS = """extend Seat { die: number = 0 private }
phase throw(seat: Seat) -> number {; let face = roll d6; say "You rolled {face}." to seat; return face; }
phase reveal() { for seat in seats { move seat.hand to pile } }
phase throw_in() { for seat in seats { move seat.hand to deck } }
"""
UNKNOWN = [
    "let secret = B.hand[1].power",
    "let top = deck[1]; let first = top.might; let secret = first + 1",
    "let secret = throw(B); throw(A)",
    "let mine = throw(A); let other = throw(B); let secret = mine + other",
    'let secret = roll d6; B chooses n from 1..2 "{secret}" prefer n',
    'let secret = throw(B); say if secret > 3 then "High." else "Low."',
    'let secret = roll d6; if secret > 3 { say "High." to B }',
    "let secret = roll d6; new Unit { power: secret } into B.hand",
    "let secret = roll d6; B.die = secret",
    "B chooses secret from 1..6 prefer secret; B.die = secret",
    "let secret = B.die",
    "let secret = deck[1].power; show deck[1] to B",
    "show deck[1] to A; let secret = deck[2].power",
    "let secret = deck[1].power; move deck[1] to B.hand; move deck[1] to pile",
    "let unit = new Unit { } into deck; shuffle deck; let secret = unit.slot",
]
KNOWN = [
    "let secret = A.hand[1].power + A.die",
    "let secret = deck[1].power; move deck[1] to pile",
    "throw(B); let secret = throw(A)",
    'let secret = throw(B); say "B had {secret}."',
    'let one = throw(B); let two = throw(B); let both = one + two; let secret = both * 2; say "{both}"',
    "let secret = deck[1].power; show deck[1] to A",
    "show B.hand to A; let secret = total(B, hand)",
    "let secret = total(B, hand); move B.hand to pile",
    "let secret = total(B, hand); reveal()",
    'say "{B.die}" to A; let secret = B.die',
    "let secret = sum(unit.power for unit in B.hand where visible(A, unit))",
    "let secret = (B.die supposing B.die = 3)",
    "let place = deck; let secret = index([deck, B.hand], place)",
    "let place = B.hand; let secret = if place in [deck, B.hand] and place != deck then 1 else 0",
]


def found(rules):
    return check(SECRETS + rules).diagnostics


def in_football(text):
    found = validated(mine=f'expansion mine "Mine" for rivals\n{text}\n').diagnostics
    return [(each.code, each.location.line) for each in found]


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
        *(f"phase p() {{; {steps}; {ASK}; }}" for steps in UNKNOWN),
        "phase p() { A chooses unit from B.hand prefer unit.power }",
        "phase p() { for seat in seats { seat chooses n from 1..6 prefer n - seat.next.die } }",
        "value pips = sum(seat.die for seat in seats); phase p() { A chooses n from 1..6 prefer n - pips }",
        "phase p() {; let die = roll d6; A chooses n from 1..6 prefer n - die; if n == die { rest() }; }",
        "state it: number = 0; phase p() {; it = B.hand[1].power; A chooses n from 1..6 prefer n - it; }",
        "phase p() {; B.gold = B.hand[1].power; A chooses n from 1..6 prefer n - B.gold; }",
        "state held: Unit = none; phase hold() { held = B.hand[1] }"
        f"; phase p() {{; hold(); let secret = held.power; {ASK}; }}",
        "phase p() {; let own = leader.hand[1].power; leader = leader.next"
        "; leader chooses n from 1..6 prefer n - own; }",
        "phase p() {; let seat = A; let own = seat.die; while true {; seat chooses n from 1..6 prefer n - own"
        "; own = seat.die; seat = seat.next; }; }",
    ],
)
def test_advice_that_peeks(rules):
    assert [(each.code, each.severity) for each in found(rules)] == [("peeking", "error")]


@pytest.mark.parametrize(
    "rules",
    [
        f"phase p() {{; let secret = sum(unit.power for unit in A.hand); {ASK}; }}",
        f"phase p() {{; let secret = count(B.hand) + total(B); {ASK}; }}",
        f"phase p() {{; let unit = deck[1]; let secret = unit.power; move unit to A.hand; {ASK}; }}",
        f"phase p() {{; let unit = B.hand[1]; move unit to pile; let secret = unit.power; {ASK}; }}",
        f'phase p() {{; let secret = deck[1].power; say "It is {{secret}}." to seats; {ASK}; }}',
        f"phase p() {{ if deck[1].power > 3 {{; let secret = 2; {ASK}; }} }}",
        "phase show(unit: Unit) { move unit to pile }"
        f"; phase p() {{; let unit = deck[1]; show(unit); let secret = unit.power; {ASK}; }}",
        "phase ask(seat: Seat, own: number) { seat chooses n from 1..6 prefer n - own }"
        "; phase p() { for seat in seats { ask(seat, total(seat, hand)) } }",
        "phase p() {; let own = leader.hand[1].power; leader chooses n from 1..6 prefer n - own; }",
        "phase p(seat: Seat) {; while true {; seat = seat.next; let own = total(seat, hand)"
        "; seat chooses n from 1..6 prefer n - own; }; }",
        *(f"phase p() {{; {steps}; {ASK}; }}" for steps in KNOWN),
        "phase p() {; let seat = A; let own = seat.die; while true {; seat chooses n from 1..6 prefer n - own"
        "; seat = seat.next; own = seat.die; }; }",
        "phase p() { for me in seats {; let face = throw(me); me chooses n from 1..6 prefer n - face; } }",
        "value pips(me: Seat) = sum(if seat == me then seat.die else 3.5 for seat in seats)"
        "; phase p() { for seat in seats { seat chooses n from 1..6 prefer n - seat.pips } }",
        "phase p(me: Seat) {; leader = me; let own = leader.die; me chooses n from 1..6 prefer n - own; }",
        "phase p(seat: Seat) {; let own = seat.die; if seat == A { A chooses n from 1..6 prefer n - own }; }",
        "phase p() {; B.gold = B.hand[1].power; B chooses n from 1..6 prefer n - B.gold; }",
        'phase p() {; B.gold = deck[1].power; say "{B.gold}"; A chooses n from 1..6 prefer n - B.gold; }',
        "phase p() {; let face = roll d6; if A agrees prefer face < 4 { face = roll d6 }; A.gold += face; }",
        "phase p() {; A chooses unit from A.hand prefer 1; move unit to B.hand; let power = unit.power"
        "; unit.owner chooses n from 1..6 prefer n - power; }",
    ],
)
def test_advice_that_knows_only_what_its_seat_does(rules):
    assert found(rules) == []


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
    assert [(each["code"], each["line"]) for each in found] == [("peeking", 3), ("peeking", 9)]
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
        ("show today to seats", False),
        ("move today to turned", False),
        ("turn_over(today)", False),
    ],
)
def test_an_event_left_face_down(then, peeks):
    assert in_football(EVENTS.replace("THEN", then)) == [("peeking", 10)] * peeks


NEXT = "A chooses n from 1..2"


@pytest.mark.parametrize(
    ("steps", "words"),
    [
        ('@say "B holds {B.hand[1]}."', "everyone hears|to seats"),
        ('@say "B holds {B.hand}."', "everyone hears"),
        ('@say "B draws {deck[1]}."; move deck[1] to B.hand', "everyone hears"),
        ('let unit = deck[1]; move unit to B.hand; @say "B draws " + unit.name', "everyone hears"),
        ('let line = "Its might is {deck[1].might}."; @say line', "everyone hears"),
        ('@say "{[unit.suit for unit in A.hand]}"', "everyone hears"),
        ('show A.hand to seats; @say "{A.hand} {B.hand}"', "B.hand"),
        ('B chooses unit from B.hand; @say "B keeps {unit}."', "everyone hears"),
        ('@say "{B.die}"', "private field"),
        ('@say "{B.hand}"; move B.hand[1] to deck', "everyone hears"),
        ('@say "{B.hand}"; move A.hand to deck', "everyone hears"),
        ('for unit in B.hand { @say "{unit}" }', "everyone hears"),
        ('for seat in seats { for unit in seat.hand { @say "{unit.power}" } }', "everyone hears"),
        ('A chooses m from 1..2 @"Beat {B.hand[1].power}?"', "prompt"),
        ("A chooses m from @[unit.power for unit in B.hand]", "options"),
        ("let face = throw(B); @B.gold = face", "private"),
        ('B.gold = roll d6; @say "{B.gold}" to B', "private"),
    ],
)
def test_a_secret_given_away(steps, words):
    assert_reports(f"{SECRETS}phase p() {{; {steps}; {NEXT}; }}", "leak", words)


def test_what_is_said_before_the_last_decision_is_no_showdown():
    assert_reports(f'phase p() {{; @say "{{A.hand[1]}}"; {NEXT}; end game with A; }}', "leak", "hears")


FACING_OUT = """rule out {
  allow visible(any viewer, any card) when card.zone == hand and card.owner != viewer
  forbid visible(any viewer, any card) when card in viewer.hand
}
"""
COVERED = "rule covered { forbid visible(any, any card) when card.zone in [row, rear] }\n"
FACE_DOWN = "rule down { forbid visible(any, any unit: Unit) when unit.suit == moon }\n"
OPEN_HANDS = "rule open { allow visible(any, any card) when card.zone == hand }\n"


@pytest.mark.parametrize(
    ("clauses", "steps", "codes"),
    [
        (FACING_OUT, "let secret = A.hand[1].power", ["peeking"]),
        (FACING_OUT, "let secret = B.hand[1].power", []),
        (FACING_OUT, "let secret = A.hand[1].power; show A.hand[1] to A", []),
        (FACING_OUT, 'let secret = 1; say "{A.hand[1]}"', ["leak"]),
        (FACING_OUT, 'let secret = 1; show A.hand[1] to A; say "{A.hand[1]}"', []),
        (FACING_OUT, 'let secret = 1; say "{A.hand[1]}"; move A.hand[1] to pile', []),
        (COVERED, "let secret = total(A)", ["peeking"]),
        (COVERED, 'let secret = 1; say "{B.row}"', ["leak"]),
        (FACE_DOWN, "let secret = B.hand[1].power", ["peeking"]),
        (FACE_DOWN, 'let secret = B.row[1].power; say "{B.row}"', []),
        (OPEN_HANDS, 'let secret = B.hand[1].power; say "{B.hand}"', []),
    ],
)
def test_clauses_on_visible_are_heeded(clauses, steps, codes):
    assert [each.code for each in found(f"{clauses}phase p() {{; {steps}; {ASK}; }}")] == codes


@pytest.mark.parametrize(("suit", "codes"), [("sun", []), ("moon", ["peeking"])])
def test_play_checks_a_let_where_only_play_can_tell(suit, codes):
    steps = f"new Unit {{ suit: {suit} }} into B.row; let seen = total(B); let secret = seen + 1; {ASK}"
    rules = f'{FACE_DOWN}phase p() {{; {steps}; }}; example "E" {{; p(); expect true; }}'
    assert [each.code for each in found(rules)] == codes


def test_a_card_named_long_before_it_is_turned_up():
    assert_reports(f'phase p() {{; @say "{{B.hand[1]}}"; {NEXT}; move B.hand[1] to pile; }}', "leak", "hears")


@pytest.mark.parametrize(
    "steps",
    [
        'say "{B.hand[1]}" to seats',
        'say "{deck[1]}" to A',
        'for seat in seats { show deck[1] to seat }; say "{deck[1]}"',
        "let best = max(u.power for u in B.hand); let laid = [u for u in B.hand where u.power == best]"
        '; say "{best}: {laid}"; move laid to pile',
        'let unit = deck[1]; say "{unit}"; move unit to deck',
        'let unit = deck[1]; move unit to deck; say "{unit}"',
        'say "{deck[1]} and {deck[2]}"; move deck[1] to pile; move deck[1] to pile',
        'say "{A.hand[1]} and {B.hand[1]}"; move A.hand[1] to pile; move B.hand[1] to pile',
        'show B.hand[1] to seats; say "{B.hand[1]}"',
        'for unit in B.hand { say "{unit}" }; move B.hand to pile',
        'for seat in seats { say "{seat.hand}" }; throw_in()',
        'for me in seats { for u in me.hand { say "{u}" } }; for me in seats { move me.hand to deck }',
        'for unit in B.hand {; say "{unit}"; move unit to pile; }',
        'for seat in seats { say "{seat.hand}" }; reveal()',
        f'B chooses unit from B.hand; say "B attacks with {{unit}}."; {NEXT}; move unit to pile',
        'say "B holds {count(B.hand)}, worth {total(B, hand)}."',
        'A chooses m from 1..2 "Play {A.hand[1]} with {A.die}?"',
        "A chooses unit from deck where unit.suit == sun",
        f'{NEXT}; say "B had {{B.hand}}."; end game with A',
        'let face = throw(B); say "{face}"; B.gold = face',
    ],
)
def test_a_secret_revealed_on_purpose(steps):
    assert found(f"phase p() {{; {steps}; {NEXT.replace(' n ', ' last ')}; }}") == []


def test_a_lone_seat_is_everyone():
    game = """game g "G" for 1 seat; card Gem { }; zone hand of Gem: per seat, private
    phase main() {; new Gem { } into A.hand; say "You hold {A.hand}."; }"""
    assert validated(g=game.replace("; ", "\n")).diagnostics == []


@pytest.mark.parametrize(
    "text", ["card Gem { size: number @private }", "phase p(n: number = 1 @private) { }"]
)
def test_only_a_seats_field_is_private(text):
    assert_reports(text, "misplaced", "extend Seat")


def test_the_bundled_games_keep_their_secrets():
    for game, more in (("rivals", []), ("superclub", ["powerhouses", "top_six"])):
        names = ", ".join(["wildcards", "house_rules", *more])
        uses = "".join(f"use {name}\n" for name in names.split(", "))
        knowledge = knowledge_of(loaded(mine=f'game mine "M" for 2 seats\nuse {game}\n{uses}').program)
        assert (knowledge.leaks, knowledge.too_tangled) == ([], None)


@pytest.mark.parametrize(
    ("steps", "is_known"),
    [
        ("let x = count(B.hand)", True),
        ("let x = A.hand[1].face", True),
        ("let x = B.hand[1].face", False),
        ("let x = B.hand[1]", False),
        ("let x = B.hand[1].face; move B.hand[1] to board", True),
        ("let x = B.hand[1].face; if A.die > 3 { move B.hand[1] to board }", False),
        ("let x = B.hand[1].face; for seat in seats { show B.hand[1] to seat.next.next }", False),
        ("let x = held.face", False),
        ("let x = roll d6", False),
        ('let x = roll d6; say "{x}" to A', True),
        ('let x = roll d6; say "{x % 2}"', False),
        ("let x = roll d6; if x == 1 { return }", True),
        ("B chooses x from 1..3", True),
        ("B chooses x from 1..3; B.die = x", False),
    ],
)
def test_what_a_chooser_surely_knows(steps, is_known):
    game = f"""game g "G" for 2 seats; card Tile {{ face: number }}; zone hand of Tile: per seat, private
    zone board of Tile; state held: Tile = none; extend Seat {{ die: number = 0 private }}
    phase main() {{; {steps}; A chooses n from 1..2; let y = x; }}"""
    program = loaded(g=game.replace("; ", "\n")).program
    known = knowledge_of(program).known_locals[len(program.decisions) - 1]
    assert ("x" in [quoted(each.site) for each in known]) == is_known


def test_rules_too_tangled_to_follow_are_refused(monkeypatch):
    monkeypatch.setattr("superclub_dsl.program.knowledge.following._MOST_WORK", 0)
    loops = "".join(
        f"let a{n} = 0; while a{n} < deck[1].power {{; a{n} += deck[{n + 1}].power; " for n in range(40)
    )
    assert [each.code for each in check(f"phase p() {{; {loops}{'}; ' * 40}}}").diagnostics] == ["limit"]
