import pytest

from superclub_dsl.app.ide.hover import hover
from superclub_dsl.app.ide.navigation import definition, references
from superclub_dsl.app.ide.outline import flattened, outline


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
    assert [desk.quote(each) for each in definition(*desk.at(file, marked))] == found


def test_definition_of_a_bundled_file(desk):
    (found,) = definition(*desk.typing("use flexible_|positions"))
    assert found.uri.endswith("/rules/flexible_positions.rules")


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
    places = references(*desk.at("duel.rules", marked), with_declaration=False)
    assert [desk.quote(each).rpartition(":")[0] for each in places] == found.split()
    assert len(references(*desk.at("duel.rules", marked), with_declaration=True)) == len(places) + 1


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
    text = hover(*desk.at(file, marked), markdown=True).contents.value
    assert [part for part in parts if part not in text] == []


def test_hover_keeps_a_description_as_text(desk):
    place = desk.typing('value |v "![x](y) <i>" = 1')
    assert r"!\[x\](y) \<i\>" in hover(*place, markdown=True).contents.value
    assert "![x](y) <i>" in hover(*place, markdown=False).contents.value


def test_outline_survives_a_mistake(desk):
    project, key, _ = desk.typing(
        "kind K = a, b\nvalue broken = |)\nzone x, y of Unit\n"
        'for duel { extend Unit { z: number = 0 } }\nexample "" {}'
    )
    flat = flattened("uri", outline(key, project.page(key)))
    assert [(each.container_name, each.name) for each in flat] == [
        (None, "K"),
        ("K", "a"),
        ("K", "b"),
        (None, "x"),
        (None, "y"),
        (None, "for duel"),
        ("for duel", "Unit"),
        ("Unit", "z"),
        (None, "example"),
    ]
