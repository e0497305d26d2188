import pytest

from superclub_dsl.app.ide.project import Refusal
from superclub_dsl.app.ide.rename import rename
from tests.support import cli


def renamed(desk, file, marked, new):
    desk.apply(rename(*desk.at(file, marked), new))
    report = cli("validate", desk.folder, "--json").json
    assert (report["diagnostics"], report["examples"]["failed"]) == ([], 0)


@pytest.mark.parametrize(
    ("file", "marked", "new", "changed", "text"),
    [
        ("extra.rules", "from |might", "force", "duel.rules", "sum(force(unit)"),
        ("duel.rules", "value |might", "stärke", "extra.rules", "unit.stärke"),
        ("duel/parts.rules", "|limit", "cap", "extra.rules", "result += cap"),
        ("duel.rules", "card |Unit", "Troop", "extra.rules", "new Troop"),
        ("duel.rules", "might(|unit: Unit", "u", "duel.rules", '(u: Unit) "How hard it hits." = u.power'),
        ("extra.rules", "when |unit", "u", "extra.rules", "(any u) when u.suit"),
        ("duel.rules", "|hit_points", "life_left", "units.csv", "Suit;Life left;Traits"),
        ("duel.rules", "trait |brave", "bold", "units.csv", '"Brave; 😀";2;Dark moon;3;Very brave, Bold'),
        ("duel.rules", "sun, |moon", "star", "units.csv", "Dark moon;3;Very brave, Brave\nMoon;1,5;star"),
        ("duel.rules", "|power: number", "row", "duel.rules", "unit.row + bonus"),
    ],
)
def test_every_use_is_renamed(desk, file, marked, new, changed, text):
    renamed(desk, file, marked, new)
    assert text in desk.read(changed)


def test_yaml_card_lists_follow(desk):
    desk.write("more.yaml", "- {name: brave, hit points: 2, traits: [brave]}\n- hit_points: 3\n")
    desk.write("more.rules", 'expansion more "More" for duel\ncards Unit from "more.yaml" into deck\n')
    renamed(desk, "duel.rules", "|hit_points", "life")
    renamed(desk, "duel.rules", "trait |brave", "bold")
    assert desk.read("more.yaml") == "- {name: brave, life: 2, traits: [bold]}\n- life: 3\n"


def test_an_override_of_a_file_that_is_not_loaded_follows(desk):
    desk.write("more.rules", 'expansion more "More" for duel\nrule day overrides extra.night {}\n')
    renamed(desk, "extra.rules", "|night", "dusk")
    assert "overrides extra.dusk" in desk.read("more.rules")


def test_a_word_that_serves_two_games_is_renamed_in_both(desk):
    desk.write("solo.rules", 'game solo "Solo" for 1 seat\nvalue limit = 1\n')
    desk.write("both.rules", 'expansion both "Both" for duel, solo\nvalue twice = limit * 2\n')
    renamed(desk, "solo.rules", "|limit", "cap")
    assert "value cap = 9" in desk.read("duel/parts.rules")


@pytest.mark.parametrize(
    ("file", "marked", "new", "reason"),
    [
        ("duel.rules", "|sum(", "x", "built in"),
        ("duel.rules", "might(|self", "x", "built in"),
        ("extra.rules", "|result", "x", "built in"),
        ("duel.rules", "|main", "x", "starts at `main`"),
        ("duel.rules", "One |round", "x", "no declared name"),
        ("duel.rules", "|might", "when", "reserved"),
        ("duel.rules", "|might", "two words", "letters"),
        ("duel.rules", "|Unit", "troop", "capital"),
        ("duel.rules", "|might", "limit", r"taken.*parts.rules:2"),
        ("duel.rules", "|might", "count", "taken.*built in"),
        ("duel.rules", "|power", "name", "taken"),
        ("duel.rules", "|bonus", "unit", "duel.rules:9"),
        ("duel.rules", "|power", "copies", None),
    ],
)
def test_refusals(desk, file, marked, new, reason):
    desk.write("units.csv", "power,copies\n2,3\n")
    with pytest.raises(Refusal, match=reason):
        rename(*desk.at(file, marked), new)


def test_a_silent_change_of_meaning_is_refused(desk):
    with pytest.raises(Refusal, match=r"change what `bonus` means at draft.rules:2"):
        rename(*desk.typing("value v(|n: number) = n + bonus"), "bonus")


def test_a_bundled_name_is_refused(desk):
    desk.write("mine.rules", 'expansion mine "Mine" for rivals\nrule r { add 1 to strength(any) }\n')
    with pytest.raises(Refusal, match="bundled"):
        rename(*desk.at("mine.rules", "|strength"), "power")


def test_a_use_in_a_broken_line_is_not_left_behind(desk):
    desk.write("more.rules", 'expansion more "More" for duel\nvalue v = limit + + )\n')
    with pytest.raises(Refusal, match=r"mend the mistake at more.rules:2"):
        rename(*desk.at("duel/parts.rules", "|limit"), "cap")


def test_a_workbook_column_is_not_left_behind(desk):
    from openpyxl import Workbook

    book = Workbook()
    for row in (["Name", "Power"], ["Ann", 2]):
        book.active.append(row)
    book.save(desk.folder / "more.xlsx")
    desk.write("more.rules", 'expansion more "More" for duel\ncards Unit from "more.xlsx" into deck\n')
    with pytest.raises(Refusal, match=r"used in more.xlsx"):
        rename(*desk.at("duel.rules", "|power"), "force")


def test_a_field_is_renamed_in_reading_and_unit_but_its_heading_stays(desk):
    desk.write("more.csv", "Hit points,Skills\n2 hp,brave\n")
    desk.write(
        "more.rules",
        'expansion more "More" for duel\nunit "hp" for Unit.hit_points\n'
        'cards Unit from "more.csv" into deck reading "Hit points" as hit_points, "Skills" as traits\n',
    )
    renamed(desk, "more.rules", "as |hit_points", "life")
    renamed(desk, "duel.rules", "trait |brave", "bold")
    assert desk.read("more.csv") == "Hit points,Skills\n2 hp,bold\n"
    assert "Unit.life\n" in desk.read("more.rules") and '"Hit points" as life,' in desk.read("more.rules")


def test_json_card_lists_follow(desk):
    desk.write("more.json", '[{"hit_points": 2, "traits": ["brave"]}]')
    desk.write("more.rules", 'expansion more "More" for duel\ncards Unit from "more.json" into deck\n')
    renamed(desk, "duel.rules", "|hit_points", "life")
    renamed(desk, "duel.rules", "trait |brave", "bold")
    assert desk.read("more.json") == '[{"life": 2, "traits": ["bold"]}]'
