"""Exact odds against brute force, on generated games full of shuffles, like cards and pools of dice."""

import re
from collections import Counter
from functools import cache
from random import Random

import pytest

from superclub_dsl.engine.odds import (
    likeness,
    orders,
    piles,
    pools,
    reading,
    relevance,
    walker,
    worlds,
)
from superclub_dsl.engine.stepper.evaluator import Evaluator
from tests.engine.odds.test_generated import TooBig, both_ways, brute_force
from tests.games.tables import scenario
from tests.generated import scaled
from tests.support import write

PARTS = """game decks "Decks" for 2 seats
card Tile { worth: number = 0, suit: number = 0, marks: number = 0, mate: Tile = none }
zone deck of Tile: hidden
zone pile of Tile: in play
zone hand of Tile: per seat, in play
zone row of Tile: 3 slots
extend Tile { wear: number = 0 resets after second }
extend Seat { score: number = 0, kept: Tile = none, note: text = "" }
state tally: number = 0
state chosen: list of Tile = []
value bonus = 0
value might(tile: Tile) = tile.worth
value mightiest = max(might(tile) for tile in pile)
value heap(tiles: list of Tile) = sum(tile.worth for tile in tiles)
value foremost(faces: list of number) = if count(faces) == 0 then 0 else faces[1]
trait lucky for Tile { add 1 to might(self) }
"""

# A word in capitals stands for one of its forms.
FORMS = {
    "RULE": [
        "trait loud for Tile { add self.worth to bonus }",
        "trait loud for Tile always { after first(any, any) once per second { tally += self.worth } }",
        "trait loud for Tile { forbid visible(B, self) when self.suit == 2 }",
        "trait loud for Tile { set bonus to self.worth }",
        "trait loud for Tile always { set bonus to self.worth }",
        "trait loud for Tile always { after first(any, any) { tally = tally * 2 + self.worth } }",
        *["trait loud for Tile { add 2 to might(self) }"] * 6,
    ],
    "BEFORE": ["held = deck[SMALL]", "pool += [roll d2, roll d2]", "move deck[1] to PILE"],
    "WHO": ["A", "B", "who"],
    "PILE": ["deck", "deck", "pile", "WHO.hand"],
    "ZONE": ["PILE"] * 5 + ["row"],
    "SMALL": ["1", "1", "2", "3"],
    "CARD": ["deck[1]", "deck[SMALL]", "ZONE[SMALL]", "held", "held", "WHO.kept", "TILES[1]"],
    "TILES": ["[t for t in ZONE]", "[t for t in PILE where t.FIELD == SMALL]", "take(2, PILE)", "chosen"],
    "FIELD": ["worth", "worth", "worth", "suit", "marks", "wear"],
    "NUMBER": [
        *(
            "SMALL",
            "tally",
            "WHO.score",
            "bonus",
            "count(ZONE)",
            "heap(TILES)",
            "sum(pool)",
            "foremost(pool)",
        ),
        *(
            "sum(t.FIELD for t in PILE)",
            "count(t for t in PILE where t.FIELD < 2)",
            "sum(t.might for t in PILE)",
        ),
        "sum(take(SMALL, [f for f in pool order by -f]))",
        "sum(take(1, [f for f in pool order by f]))",
        "foremost([t.suit for t in PILE order by t.worth])",
        "foremost([t.worth for t in PILE order by -t.worth])",
        "foremost([f for f in pool order by 0 * f])",
        "(if held == none then 0 else held.FIELD)",
        "(if deck[SMALL] == held then 1 else 0)",
    ],
    "TEST": [
        *("CARD == CARD", "CARD in ZONE", "NUMBER > SMALL", "some(t.FIELD in [1, 3] for t in PILE)"),
        *('WHO.note == "a"', "some(t.mate == held for t in PILE)", "some(lucky in t.traits for t in TILES)"),
    ],
    "USE": [
        *("move it to PILE", "move it to PILE", "move it to WHO.hand", "move it to PILE[1]", "held = it"),
        *(
            "held = it",
            "WHO.kept = it",
            "it.mate = held",
            "it.marks += 1",
            "it.wear += 1",
            "show it to WHO",
            "new copy of it into PILE",
            "if visible(A, it) { tally += 1 }",
            "chosen += [it]",
        ),
        *("tally = tally * 3 + it.FIELD", "tally += it.might", "tally += it.slot", "it.traits += [lucky]"),
        *('WHO.note = "{it}"', 'say "{it.name} {1 / (it.worth + it.suit - 4)}" to seats', "it.worth = SMALL"),
        *('label("{it}")', "if count(row) < 3 { move it to row }", "if it.FIELD > 1 { tally += 1 }"),
    ],
    "LINE": [
        *["if true {\nlet it = CARD\nif it != none { USE }\n}"] * 9,
        "DEAL",
        "for it in TILES { USE }",
        "for it in PILE {\nUSE\nif TEST { break }\n}",
        "move take(2, deck) to PILE",
        "if count(deck) > 0 {\nlet it = roll [t for t in deck]\nUSE\n}",
        "if true {\nWHO chooses it from PILE taking 0..2 as several\nchosen = several\n}",
        "if true {\nWHO chooses it from PILE taking 2 as several\ntally += heap(several)\n}",
        "if true {\nWHO chooses it from WHO.hand, n from 1..2\nif it != none { USE }\n}",
        "if TEST { end game with [A, B] }",
        'if WHO agrees "?" prefer count(t for t in row where t.FIELD > 1) { tally += 1 }',
        "WHO arranges it from take(2, PILE) into row",
        "if tally == 1 { say CARD.name to seats }",
        "if true {\nWHO chooses it from PILE\nif it != none { USE }\n}",
        "if true {\nWHO chooses it from WHO.hand prefer it.FIELD\nif it != none { USE }\n}",
        "for p in seats secretly {\nif count(p.hand) > 0 { p.kept = p.hand[1] }\n"
        "if count(p.hand) > 1 { move p.hand[2] to p.hand[1] }\nif deck[1] == held { p.score += 1 }\n}",
        "WHO.score += NUMBER",
        *("shuffle ZONE", "pool += [roll d2]", "pool += [roll d3, NUMBER]", "tally = tally * 2 + NUMBER"),
        *("if TEST { tally += 5 }", "if TEST { end game with WHO }", "new Tile { worth: SMALL } into PILE"),
    ],
    "CALL": ["held = first(WHO, held)", "first(WHO, CARD)", "second(WHO)", "second(WHO)"],
    "DEAL": [
        *(
            f"if count({pile}) > 0 {{ move {pile}[1] to PILE }}"
            for pile in ["deck", "deck", "A.hand", "pile"]
        ),
        "if count(deck) > 1 { move deck[2] to PILE[1] }",
    ],
    "CHANCE": ["if roll d2 == 1 {\nLINE\n}"],
    "MAIN": ["LINE", "LINE", "CALL"],
    "TRAITS": ["[]", "[]", "[]", "[lucky]", "[loud]"],
    "NEW": ['new Tile { name: "NAME", worth: TWO, suit: TWO, traits: TRAITS } into deck'],
    "NAME": ["a", "a", "b"],
    "TWO": ["1", "1", "2"],
    "SHOWN": ["NUMBER", "NUMBER", "TEST", "CARD", "TILES"],
}
# Each game dwells on one theme, which gives some words other forms most of the time.
THEMES = {
    "mixed": {},
    "dealing": {
        "BEFORE": [*["new Tile { worth: 3 } into pile"] * 2, "A.kept = deck[1]"],
        "TRAITS": ["[]"],
        "PILE": ["pile", "pile", "deck", "A.hand"],
        "MAIN": ["DEAL", "DEAL", "shuffle PILE", "LINE"],
        "SHOWN": ["[t.worth for t in PILE]", "heap([t for t in PILE])", "PILE[1]"],
    },
    "fields": {
        "BEFORE": ["A.kept = deck[SMALL]", "deck[1].mate = deck[SMALL]", "chosen = take(2, deck)"],
        "USE": ["WHO.kept = it", "it.mate = held", "held = it", "move it to PILE", "chosen += [it]"],
        "CARD": ["deck[SMALL]", "A.kept", "held"],
        "SHOWN": ["deck[SMALL] == A.kept", "deck[1].mate == deck[2]", "deck[1] in chosen", "A.kept in PILE"],
    },
    "locals": {
        "BEFORE": ["held = deck[SMALL]"],
        "TWO": ["SMALL"],
        "MAIN": ["LINE"],
        "LINE": [
            "if deck[2] != held and held != none { move held to PILE }",
            "if held != none { move held to PILE }",
            "DEAL",
        ],
        "SHOWN": ["[t.worth for t in deck]", "deck[1] == held", "held in pile"],
    },
    "resets": {
        "BEFORE": ["deck[SMALL].wear = 1"],
        "MAIN": ["CALL", "second(A)", "LINE"],
        "LINE": ["DEAL", "for it in take(1, PILE) { it.wear += 1 }", "tally += NUMBER"],
        "FIELD": ["wear"],
        "SHOWN": ["sum(t.wear for t in PILE)"],
    },
    "mistakes": {
        "USE": [
            'say "{1 / (it.worth + it.suit - 4)}" to seats',
            "it.marks = 1 / (it.worth - 2)",
            "it.mate.marks = 1",
        ],
        "LINE": ["if true {\nlet it = CARD\nif it != none { USE }\n}", "move deck[4] to PILE", "DEAL"],
    },
    "pools": {
        "BEFORE": ["pool += [roll d2, roll d2]", "pool += [roll d3]"],
        "LINE": ["pool += [roll d2]", "tally += NUMBER", "shuffle deck"],
        "NUMBER": [form for form in FORMS["NUMBER"] if "order by" in form or "pool" in form],
        "SHOWN": ["NUMBER"],
    },
    "traits": {
        "RULE": FORMS["RULE"][:6],
        "TRAITS": ["[]", "[loud]"],
        "LINE": ["if count(deck) > 0 { move deck[1] to PILE }", "shuffle PILE", "tally = tally * 3 + bonus"],
        "SHOWN": ["bonus"],
    },
}
PHASES = """
phase label(words: text) {{ {label} }}
phase first(who: Seat, given: Tile) -> Tile {{
let held = given
let pool: list of number = []
{first}
return held
}}
phase second(who: Seat) {{
let held: Tile = none
let pool: list of number = []
{second}
}}
phase main() {{}}
"""


def scenario_for(theme, seed, folder):
    chance = Random(seed)

    def forms(word):
        return theme[word] if word in theme and chance.random() < 0.7 else FORMS[word]

    def some(form):
        return re.sub(r"\b[A-Z]{3,}\b", lambda word: some(chance.choice(forms(word[0]))), form)

    def lines(form, low, high):
        return [some(form) for _ in range(chance.randint(low, high))]

    phases = PHASES.format(
        label=chance.choice(["say words to seats", 'if words == "a" { tally += 1 }']),
        first="\n".join(lines("CHANCE", 0, 1) + lines("LINE", 1, 2)),
        second="\n".join(lines("CHANCE", 0, 1) + lines("LINE", 0, 1) + lines("first(who, CARD)", 0, 1)),
    )
    run = ["let who = A", "let held: Tile = none", "let pool: list of number = []", *lines("NEW", 3, 4)]
    run += [*lines("BEFORE", 1, 2), "shuffle deck"]
    run += lines("move deck[1] to PILE", 0, 1)
    game = write(folder / "decks.rules", PARTS + some("RULE") + phases)
    shown = list(dict.fromkeys(["tally", *lines("SHOWN", 1, 2)]))
    described = {"game": str(game), "run": run + lines("MAIN", 2, 5), "show": shown}
    return scenario(described, 2), [chance.choice(["random", "greedy"])] * 2


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    folder = tmp_path_factory.mktemp("decks")

    @cache
    def case(theme, seed):
        scenario, bots = scenario_for(THEMES[theme], f"{theme} {seed}", folder)
        try:
            return seed, scenario, bots, brute_force(scenario, bots, most_forks=600)
        except TooBig:
            return None

    return lambda theme, count: filter(None, (case(theme, seed) for seed in range(count)))


def test_exact_odds_equal_brute_force(cases):
    verdicts = Counter()
    for theme in THEMES:
        for seed, table, bots, expected in cases(theme, scaled(20)):
            assert both_ways(table, bots) == [expected] * 2, f"{theme}, seed {seed}"
            verdicts[expected if expected == "a mistake" else max(map(len, expected)) > 1] += 1
    assert verdicts[True] >= 30
    assert verdicts["a mistake"] >= 1


def always(answer):
    return lambda *arguments: answer


@pytest.mark.parametrize(
    ("theme", "owner", "name", "unsound"),
    [
        ("fields", likeness.Likeness, "_referred_to", always(frozenset())),
        ("locals", walker.ProcedureRun, "holding", always(frozenset())),
        ("mixed", relevance.Relevance, "gist", always(None)),
        ("dealing", relevance.Relevance, "_need_names", always(None)),
        ("pools", orders.OrderNeeds, "of_local", always(False)),
        ("locals", orders.OrderNeeds, "of_contents", always(False)),
        ("pools", orders, "_sorts_fully", lambda expr: expr.order is not None),
        ("pools", pools, "in_any_order", lambda items: sorted(items)[-1:]),
        ("resets", worlds.Worlds, "marked", always([])),
        ("traits", reading.ExpressionReader, "_note_carriers", always(None)),
        ("mixed", reading.ExpressionReader, "_read", Evaluator._read),
        ("dealing", piles.Piles, "require_contents", always(None)),
        ("dealing", piles.Piles, "prepare_shuffle", always(None)),
        ("locals", piles.Piles, "release", always(None)),
    ],
)
def test_an_unsound_merge_is_caught(cases, monkeypatch, theme, owner, name, unsound):
    monkeypatch.setattr(owner, name, unsound)
    games = cases(theme, 400)
    assert any(both_ways(scenario, bots) != [expected] * 2 for _, scenario, bots, expected in games)
