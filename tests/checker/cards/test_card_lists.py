"""Card lists from their files to typed cards, and so the reading of cells too."""

import pytest

from superclub_dsl.checker.checking import check
from superclub_dsl.kernel.layout import NAME, TRAITS
from superclub_dsl.workspace.library import Library
from superclub_dsl.workspace.workspace import Workspace
from tests.support import rules_of

GAME = """game zoo "Zoo" for 2 seats
kind Habitat = open_sea, forest
card Animal {
  habitat: Habitat, size: number, top_speed: number = 7, tame: bool = true, faces: list of number = []
}
card Keeper { wage: number = 1 }
zone wild of Animal
zone hut of Keeper
trait shy "Hides." for Animal { }
trait pack_hunter(level: number) "Hunts." for Animal { }
trait guide(place: Habitat, level: number = 1) "Leads." for Animal { }
trait vet "Heals." for Keeper { }
phase main() { end game with none }
cards Animal from "list.csv" into wild
"""
HEADER = "name;habitat;size"


@pytest.fixture
def listing(tmp_path):
    """Checks the game with a card list, giving its cards by field name and its diagnostics."""

    def run(text, more="", file="list.csv"):
        (tmp_path / file).write_text(text, encoding="utf-8")
        (tmp_path / "zoo.rules").write_text(GAME.replace("list.csv", file) + more, encoding="utf-8")
        library = Library(Workspace())
        context = check(library, library.give(tmp_path / "zoo.rules"), [])
        program = context.program
        names = {NAME: "name", TRAITS: "traits"} | {field.column: field.name for field in program.fields}
        cards = [{names[column]: value for column, value in card.fields.items()} for card in program.cards]
        return cards, [
            found
            for found in context.diagnostics
            if found.location.file.endswith(file) or file in found.message
        ]

    return run


@pytest.fixture
def cell(listing):
    def read(column, text):
        [card], problems = listing(f'{HEADER};{column}\nOwl;forest;1;"{text}"')
        assert problems == []
        return card.get(column, "default")

    return read


def summary(problems):
    return [(found.code, found.location.line, found.location.column) for found in problems]


def test_the_fields_type_decides_how_text_is_read(listing):
    cards, problems = listing("Name;Habitat;SIZE;Top speed;tame\nNo;Open Sea;007;0,5;No\n007;open-sea;2;;")
    assert problems == []
    assert cards == [
        {"name": "No", "habitat": 1, "size": 70_000, "top_speed": 5_000, "tame": False},
        {"name": "007", "habitat": 1, "size": 20_000},
    ]


@pytest.mark.parametrize(
    ("column", "text", "value"),
    [
        ("top_speed", "–", "default"),
        ("top_speed", "none", None),
        ("tame", "-", False),
        ("faces", "1,2", [10_000, 20_000]),
        ("faces", "[1; 2]", [10_000, 20_000]),
        ("faces", "0,5; 2", [5_000, 20_000]),
        ("faces", "1..3", [10_000, 20_000, 30_000]),
        ("traits", "None", []),
    ],
)
def test_cells(cell, column, text, value):
    assert cell(column, text) == value


@pytest.mark.parametrize(
    ("text", "ratings"),
    [
        ("Shy, Pack hunter 2", [(), (20_000,)]),
        ("pack_hunter(2); shy", [(20_000,), ()]),
        ("Pack hunter 0,5, Shy", [(5_000,), ()]),
        ("Pack hunter (0,5)", [(5_000,)]),
        ("Pack hunter: -1.5", [(-15_000,)]),
        ("Guide open sea 2", [(1, 20_000)]),
        ("Guide open sea", [(1, 10_000)]),
        ("Guide forest", [(2, 10_000)]),
        ("guide(Forest,2)", [(2, 20_000)]),
    ],
)
def test_traits_and_their_ratings(cell, text, ratings):
    assert [trait[1:] for trait in cell("traits", text)] == ratings


def test_every_bad_cell_is_reported_once_at_its_place(listing):
    _, problems = listing(f"{HEADER};traits\nA;forrest;big;shi, vet\nB;forest;;pack hunter\nC;-;1;shy 2")
    assert summary(problems) == [
        ("unknown-name", 2, 2),
        ("bad-number", 2, 3),
        ("unknown-name", 2, 4),
        ("wrong-type", 2, 4),
        ("arguments", 3, 4),
        ("missing-field", 3, 1),
        ("arguments", 4, 4),
        ("missing-field", 4, 1),
    ]
    assert problems[0].help == "did you mean `forest`?"


def test_a_misspelt_column_is_one_error(listing):
    _, [found] = listing(f"{HEADER};topspeed\nA;forest;1;2\nB;forest;1;3")
    assert (found.severity, found.help[:25]) == ("error", "did you mean `top_speed`?")


def test_a_key_that_one_card_misspells_is_an_error(listing):
    card = "- {habitat: forest, size: 1, %s: 2}\n"
    _, [found] = listing(card % "top_speed" + card % "top_sped", file="a.yaml")
    assert (found.severity, found.location.line) == ("error", 2) and "in its place" in found.help


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("name;habitat;sise\nA;forest;1\nB;forest;2", ("unknown-field", 1, 3)),
        ("name;habitat\nA;forest\nB;forest", ("missing-field", 2, 1)),
    ],
)
def test_a_required_column_that_is_misspelt_or_absent_is_one_error(listing, text, problem):
    assert summary(listing(text)[1]) == [problem]


def test_many_warnings_lose_no_card(listing):
    notes = "".join(f";note{number}" for number in range(150))
    cards, problems = listing(HEADER + notes + ("\nA;forest;1" + ";x" * 150) * 3)
    assert (len(cards), {found.severity for found in problems}) == (3, {"warning"})


def test_reading_says_when_it_stops(listing):
    assert "100 mistakes" in listing(HEADER + "\nA;forest;x" * 300)[1][-1].message


def test_copies(listing):
    cards, _ = listing(f"{HEADER};Copies\nA;forest;1;2\nB;forest;1;0\nC;forest;1;")
    assert [card["name"] for card in cards] == ["A", "A", "C"]
    _, problems = listing(f"{HEADER};copies\nA;forest;1;-1\nB;forest;1;1,5\nC;forest;1;1000000000")
    assert [found.code for found in problems] == ["bad-number", "bad-number", "limit"]


def test_one_sheet_holds_several_types(listing):
    cards, problems = listing(
        f"Type;{HEADER};wage\nanimal;Owl;forest;1;\nKeeper;Jo;;;3", 'cards Keeper from "list.csv" into hut'
    )
    assert problems == []
    assert cards == [{"name": "Owl", "habitat": 2, "size": 10_000}, {"name": "Jo", "wage": 30_000}]


def test_a_misspelt_type_is_an_error(listing):
    cards, [found] = listing(f"type;{HEADER}\nAnimal;Owl;forest;1\nKeper;Jo")
    assert (len(cards), found.location.line, found.help) == (1, 3, "did you mean `Keeper`?")


def test_a_type_column_that_names_no_card_type_is_the_designers_own(listing):
    cards, problems = listing(f"type;{HEADER}\nbird;Owl;forest;1\nfish;Cod;open sea;1")
    assert (len(cards), summary(problems)) == (2, [("unknown-column", 1, 1)])


@pytest.mark.parametrize("text", [HEADER, f"type;{HEADER}\nKeeper;Jo"])
def test_a_list_with_no_cards_gets_a_warning(listing, text):
    [found] = listing(text)[1]
    assert (found.severity, found.message) == ("warning", "`list.csv` holds no Animal cards")


def test_yaml_cards_may_hold_lists(listing):
    [card], problems = listing(
        "- {habitat: forest, size: 0,5, faces: [1, 2], traits: [guide(forest, 3)]}", file="a.yaml"
    )
    assert problems == []
    assert (card["size"], card["faces"], card["traits"][0][1:]) == (5_000, [10_000, 20_000], (2, 30_000))


@pytest.mark.parametrize(("ending", "names"), [("", ["Owl", "Cod"]), (" instead", ["Cod"])])
def test_an_expansion_adds_to_the_games_list_or_replaces_it(listing, tmp_path, ending, names):
    listing(f"{HEADER}\nOwl;forest;1")
    (tmp_path / "sea.csv").write_text(f"{HEADER}\nCod;open sea;1")
    (tmp_path / "sea.rules").write_text(
        f'expansion sea "Sea" for zoo\ncards Animal from "sea.csv" into wild{ending}'
    )
    state = rules_of(tmp_path / "zoo.rules", [tmp_path / "sea.rules"]).new_state(2)
    assert [state.name[card] for card in state.cards] == names
