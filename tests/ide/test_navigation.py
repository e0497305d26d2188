import pytest

from superclub_dsl.frontends.lsp.shapes import markup
from superclub_dsl.ide.hover import hover_at


def hovered(desk, place):
    return markup(hover_at(desk.project, *place).meanings, markdown=True).value


@pytest.mark.parametrize(
    ("file", "marked", "found"),
    [
        ("extra.rules", "from |might", ["duel.rules:9:might"]),
        ("extra.rules", "unit.might| ==", ["duel.rules:9:might"]),
        ("extra.rules", "when |unit", ["extra.rules:3:unit"]),
        ("extra.rules", "{ |suit:", ["duel.rules:4:suit"]),
        ("extra.rules", "new U|nit", ["duel.rules:4:Unit"]),
        ("extra.rules", "li|mit", ["parts.rules:2:limit"]),
        ("extra.rules", "for d|uel", ["duel.rules:1:"]),
        ("duel.rules", "duel/pa|rts", ["parts.rules:1:"]),
        ("duel.rules", "uni|ts.csv", ["units.csv:1:"]),
        ("duel.rules", "in |first.row", ["duel.rules:13:first"]),
        ("duel.rules", "s|um(", []),
        ("duel.rules", "One |round", []),
    ],
)
def test_definition(desk, file, marked, found):
    assert [desk.quote(each) for each in desk.ask("definition", *desk.at(file, marked))] == found


def test_definition_of_a_bundled_file(desk):
    (found,) = desk.ask("definition", *desk.typing("use flexible_|positions"))
    assert found[0].endswith("rules/flexible_positions.rules")


@pytest.mark.parametrize(
    ("marked", "found"),
    [
        (
            "value |might",
            "duel.rules:10 duel.rules:11 duel.rules:12 duel.rules:14 extra.rules:3 extra.rules:8",
        ),
        ("|hit_points", "extra.rules:7 units.csv:1"),
        ("trait |brave", "extra.rules:7 units.csv:2"),
        ("sun, |moon", "extra.rules:3 extra.rules:7 units.csv:3"),
        ("might(|unit: Unit", "duel.rules:9"),
        ("let |total", "duel.rules:15"),
    ],
)
def test_references(desk, marked, found):
    places = desk.ask("references", *desk.at("duel.rules", marked), False)
    assert [desk.quote(each).rpartition(":")[0] for each in places] == found.split()
    assert len(desk.ask("references", *desk.at("duel.rules", marked), True)) == len(places) + 1


@pytest.mark.parametrize(
    ("file", "marked", "parts"),
    [
        (
            "extra.rules",
            "from |might",
            [
                "value might(unit: Unit) -> number",
                "How hard it hits.",
                "`brave` at `duel.rules:10`: `add 1 to might(self)`",
                "`night` at `extra.rules:3`",
            ],
        ),
        ("extra.rules", "|fight", ["phase fight(first: Seat) -> number", "Assumed", "Hooked by", "`night`"]),
        ("duel.rules", "+ |bonus", ["variant bonus = 1", r"Extra \*power\*.", "`0..3`"]),
        ("duel.rules", "unit.|power", ["Unit.power: number = 1", "Printed on it."]),
        ("duel.rules", "return |total", ["total: number"]),
        ("duel.rules", "|sum(", ["sum(numbers)", "Their total.", "Built in."]),
        ("duel.rules", "first.|row", ["zone row of Unit: per seat, 3 slots, in play"]),
    ],
)
def test_hover(desk, file, marked, parts):
    text = hovered(desk, desk.at(file, marked))
    assert [part for part in parts if part not in text] == []


def test_hover_keeps_a_description_as_text(desk):
    place = desk.typing('value |v "![x](y) <i>" = 1')
    assert r"!\[x\](y) \<i\>" in hovered(desk, place)
    assert "![x](y) <i>" in markup(hover_at(desk.project, *place).meanings, markdown=False).value


def test_outline_survives_a_mistake(desk):
    file, _ = desk.typing(
        "kind K = a, b\nvalue broken = |)\nzone x, y of Unit\n"
        'for duel { extend Unit { z: number = 0 } }\nexample "" {}'
    )

    def names(entries):
        return {each["name"]: names(each["children"]) for each in entries}

    assert list(names(desk.ask("outline", file)).items()) == [
        ("K", {"a": {}, "b": {}}),
        ("x", {}),
        ("y", {}),
        ("for duel", {"Unit": {"z": {}}}),
        ("example", {}),
    ]


def test_hover_on_a_field_gives_its_unit_and_its_columns(desk):
    desk.write("more.yaml", "Spring:\n- {Life: 2 hp}\nAutumn:\n- {Life: 1}\n")
    line = 'cards Unit from "more.yaml" sheet "Spring" into deck reading "Life" as hit_points'
    text = hovered(desk, desk.typing(f'unit "hp", "HP" for Unit.|hit_points\n{line}'))
    assert "Its unit is written `hp, HP`." in text
    assert "Read from the column `Life` of `more.yaml`, sheet `Spring`." in text


def test_hover_knows_finally(desk):
    hook = 'rule last { finally fight(any) { say "{result}" } }'
    assert "`last` at `draft.rules:2`: `finally fight(any)" in hovered(
        desk, desk.typing(hook.replace("fig", "|fig"))
    )
    assert "result: number" in hovered(desk, desk.typing(hook.replace("res", "|res")))
