import pytest

from superclub_dsl.base.diagnostics import RulesError, Source
from superclub_dsl.files.data import from_plain
from superclub_dsl.files.scenarios import read_house, read_table
from superclub_dsl.files.yaml.reader import parse_yaml

pytestmark = pytest.mark.usefixtures("each_yaml_parser")


def table(text):
    return read_table(parse_yaml(Source("t.yaml", text)))


def problems(text):
    with pytest.raises(RulesError) as raised:
        table(text)
    return raised.value.diagnostics


def texts(cells):
    return [cell.text for cell in cells]


def pairs(entries):
    return {key.text: value.text for key, value in entries}


def test_every_part():
    found = table(
        "format: 1\nGame: g\nwith: [x, y]\nvariants: {v: 0,5}\nstate: {s: A}\nseats:\n  A: {coins: 9}\n  B:\n"
        "shared: {deck: Ace}\nrun: go(A, B)\ndice: [3, 4]\nseed: 7\nshow: [a.b, 'f(A, c)']"
    )
    assert (found.game.text, texts(found.expansions)) == ("g", ["x", "y"])
    assert [pairs(part) for part in (found.variants, found.state, found.shared)] == [
        {"v": "0,5"},
        {"s": "A"},
        {"deck": "Ace"},
    ]
    assert [(seat.text, pairs(record.entries)) for seat, record in found.seats] == [
        ("A", {"coins": "9"}),
        ("B", {}),
    ]
    assert (texts(found.run), texts(found.dice), found.seed) == (["go(A, B)"], ["3", "4"], 7)
    assert texts(found.show) == ["a.b", "f(A, c)"]


def test_only_the_game_is_needed_and_empty_parts_are_absent():
    for found in (
        table("game: g\nwith:\nseats:\ndice:\nseed:"),
        read_table(from_plain({"game": "g"}, "x")),
    ):
        assert (found.expansions, found.seats, found.run, found.dice, found.seed) == ([], [], [], None, None)
    assert table("game: g\ndice: []").dice == []


@pytest.mark.parametrize(
    ("line", "part", "meant"),
    [
        ("run: [go(A, B), stop()]", "run", ["go(A, B)", "stop()"]),
        ("show: [f(A, b), c]", "show", ["f(A, b)", "c"]),
        ("show: f(A, b), c", "show", ["f(A, b)", "c"]),
        ("show: '[1, 2]'", "show", ["[1, 2]"]),
        ("show: '\"a, b\"'", "show", ['"a, b"']),
        ("with: x, y", "expansions", ["x", "y"]),
        ("with: mine, too.rules", "expansions", ["mine, too.rules"]),
        ("dice: 3", "dice", ["3"]),
        ("dice: 3, 4,5 6", "dice", ["3", "4", "5", "6"]),
    ],
)
def test_lists_as_people_write_them(line, part, meant):
    cells = getattr(table(f"game: g\n{line}"), part)
    assert texts(cells) == meant
    assert [line[cell.location.column - 1 :][: cell.location.length] for cell in cells] == meant


@pytest.mark.parametrize("written", ["{a: on, b: 2}", "[a, b=2]", "\n- a: on\n- b: 2", "{a, b: 2}", "a, b=2"])
def test_variants_as_people_write_them(written):
    assert pairs(table(f"game: g\nvariants: {written}").variants) == {"a": "on", "b": "2"}


def test_every_mistake_is_reported_in_one_run():
    found = problems(
        "gmae: g\nexpansions: x\nseats: {A: 3}\nrun: [{a: b}]\nseed: soon\nstate: {x: 1, X: 2}\nzzz: 1"
    )
    assert [(each.location.line, each.code) for each in found] == [
        (1, "unknown-key"),
        (2, "unknown-key"),
        (3, "bad-shape"),
        (4, "bad-shape"),
        (5, "bad-shape"),
        (6, "duplicate-key"),
        (7, "unknown-key"),
    ]
    assert [each.help for each in found[:2]] == ["did you mean `game`?", "did you mean `with`?"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "missing-key"),
        ("game: [a, b]", "bad-shape"),
        ("- a", "bad-shape"),
        ("game: g\nformat: new", "bad-shape"),
        ("future: 1\nformat: 2", "later-format"),
    ],
)
def test_what_is_not_a_table(text, code):
    assert [found.code for found in problems(text)] == [code]


def test_a_house_file():
    expansions, variants = read_house(Source("h.yaml", "format: 1\nwith: x\nvariants:\n  a: off\n"))
    assert (texts(expansions), pairs(variants)) == (["x"], {"a": "off"})
    assert read_house(Source("h.yaml", "# nothing yet")) == ([], [])
    with pytest.raises(RulesError) as raised:
        read_house(Source("h.yaml", "variant: {a: 1}"))
    assert raised.value.diagnostics[0].help == "did you mean `variants`?"
