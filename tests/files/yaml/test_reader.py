import pytest

from superclub_dsl.base.diagnostics import RulesError, Source
from superclub_dsl.files.data import Cell, Items
from superclub_dsl.files.yaml.reader import parse_yaml

pytestmark = pytest.mark.usefixtures("each_yaml_parser")


def parse(text):
    return parse_yaml(Source("f.yaml", text))


def plain(datum):
    if isinstance(datum, Cell):
        return datum.text
    if isinstance(datum, Items):
        return [plain(item) for item in datum.items]
    return {key.text: plain(value) for key, value in datum.entries}


def problems(text):
    with pytest.raises(RulesError) as raised:
        parse(text)
    return raised.value.diagnostics


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("", None),
        ("# nothing\n---\n", None),
        ("---\na: 1\n...\n---\n", {"a": "1"}),
        ("[No, 007, 1:30, 2024-01-02, None]", ["No", "007", "1:30", "2024-01-02", "None"]),
        ("- ~\n- null\n-\n- 'null'\n- !!str null\n- ''", [None, None, None, "null", "null", ""]),
        ("{xp: 0,5, fee: -1,25}", {"xp": "0,5", "fee": "-1,25"}),
        ("{xp: 0, 5}", {"xp": "0", "5": None}),
        ("{1: 2,3: 4}", {"1": "2", "3": "4"}),
        ("[3,4]", ["3", "4"]),
        ("{xp:3, fee:0,5}", {"xp": "3", "fee": "0,5"}),
        ("{traits: coach(attack, 2), xp: 1}", {"traits": "coach(attack, 2)", "xp": "1"}),
        ("[f(A,B), g(h(1, 2), 3), x]", ["f(A,B)", "g(h(1, 2), 3)", "x"]),
        ("[f(A,\n B)]", ["f(A, B)"]),
        ("[sad :(, glad, '(', ')']", ["sad :(", "glad", "(", ")"]),
        ("a:\n\tb:\n\t\t- 1\n\tc: 2", {"a": {"b": ["1"], "c": "2"}}),
        ("- a: 1\n\tb: 2", [{"a": "1", "b": "2"}]),
        ("-\ta: 1\n\tb: 2", [{"a": "1", "b": "2"}]),
        ("a:\t1\t# one", {"a": "1"}),
        ("a:\n\u00a0\u00a0b:\u00a01\u00a0", {"a": {"b": "1"}}),
        ("– a\n• b", ["a", "b"]),
        ("a: “x: y”\nb: [“1, 2”, ‘O’Neil’, „z“]", {"a": "x: y", "b": ["1, 2", "O’Neil", "z"]}),
        ('a: "He said: “go”, and went"', {"a": "He said: “go”, and went"}),
        ("a: “Big” Sam\nb: one, “two”, three", {"a": "“Big” Sam", "b": "one, “two”, three"}),
        ("- &a {x: 1, y: 2}\n- {<<: *a, y: 3}", [{"x": "1", "y": "2"}, {"x": "1", "y": "3"}]),
        ("<<: [{x: 1}, {x: 2, y: 2}]", {"x": "1", "y": "2"}),
    ],
)
def test_yaml_as_people_type_it(text, meant):
    assert plain(parse(text)) == meant


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("a: word", (1, 4)),
        ("é😀: 'word'", (1, 6)),
        ('a: &x "word"', (1, 8)),
        ("a: |\n\n  word\n", (3, 3)),
        ("a: “word”", (1, 5)),
    ],
)
def test_a_cell_points_at_its_first_character(text, place):
    where = parse(text).entries[0][1].location
    assert (where.line, where.column) == place
    assert where.excerpt[where.column - 1 :][: where.length] == "word"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("a: 1\nb: x: y", 2, "a `:` can't stand here"),
        ("a: 1\nb:2\nc: 3", 2, "no `:` after its name"),
        ("a: [1, 2\nb: 3", 1, "`[` is never closed"),
        ("a: [x[1]]", 1, "needs quotes"),
        ("a: {b: 1\nc: 3", 1, "`{` is never closed"),
        ('a: "open\nb: 3', 1, "never closed"),
        ("a:\n    b: 1\n  c: 2", 3, "same number of spaces"),
        ("- a\nb: 1", 2, "start each item with `- `"),
        ('a: "C:\\games\\x"', 1, "single quotes"),
        ("a: @home", 1, "can't start with `@`"),
        ("a: [1,, 2]", 1, "stray comma"),
        ("a: 1\n---\nb: 2", 3, "second document"),
        ("a: !!python/name:os.getcwd x", 1, "can't start with `!`"),
        ("a: 1\nb: \x1b", 2, "U+001B"),
        ('a: "\\0"', 1, "no character"),
        ("a: *star", 1, "nothing above is marked `&star`"),
        ("a: &x [*x]", 1, "inside what it repeats"),
        ("<<: 3", 1, "copies `name: value` pairs"),
        ("{a: 1}: 2", 1, "a name should come before"),
        ("a:\n  b:\n\tc: 1", 3, "use spaces"),
        ("a:\n\tb: 1\n\tc: [", 3, "a value is missing"),
    ],
)
def test_mistakes_get_plain_words_on_their_line(text, line, words):
    [found] = problems(text)
    assert found.location.line == line
    assert words in f"{found.message} {found.help}"


def test_every_repeated_key_is_reported():
    found = problems("a: 1\nb: {c: 1, c: 2}\na: 2")
    assert [(each.code, *each.location[1:3]) for each in found] == [
        ("duplicate-key", 2, 11),
        ("duplicate-key", 3, 1),
    ]


def test_nesting_stops_at_100():
    assert isinstance(parse("[" * 100 + "]" * 100), Items)
    through_alias = f"- &a {'[' * 60}{']' * 60}\n- {'[' * 60}*a{']' * 60}"
    for text in ("[" * 101 + "]" * 101, "[" * 2_000, "- " * 200_000, through_alias):
        [found] = problems(text)
        assert (found.code, found.message) == ("limit", "this is nested past the limit of 100 levels")


@pytest.mark.parametrize("form", ["[*n{0}, *n{0}]", "{{<<: [*n{0}, *n{0}]}}"])
def test_aliases_count_at_their_expanded_size(form):
    lines = ["- &n0 {a: b}"] + [f"- &n{level + 1} {form.format(level)}" for level in range(40)]
    [found] = problems("\n".join(lines))
    assert found.code == "limit"
    assert "2 MB" in found.message


def test_a_flood_of_mistakes_is_cut_short():
    found = problems("a: 1\n" * 2_000)
    assert (len(found), found[-1].code) == (501, "limit")


@pytest.mark.parametrize("code", ["U00110000", "UFFFFFFFF", "ud800", "0"])
def test_a_code_for_no_character_is_a_located_error(code):
    [found] = problems(f'a: 1\nb: "x\\{code}"\n')
    assert (found.code, found.location.line) == ("yaml-syntax", 2)


def test_a_long_list_is_refused_before_it_is_all_read(monkeypatch):
    monkeypatch.setattr("superclub_dsl.base.limits.LIST_LENGTH", 10)
    [found] = problems("a:\n" + "- 1\n" * 20 + '"never closed')
    assert (found.code, found.location.line) == ("limit", 2)
