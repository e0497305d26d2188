"""Narrowing what `cards` and `rulebook` give."""

from pathlib import Path

from tests.support import cli

OPTIONS = ["rivals", "--with", "wildcards", "--with", "mine.rules", "--mine", "--json"]


def test_mine_leaves_out_all_that_is_bundled(folder):
    cli("new", "mine", "--for", "rivals")
    names = [card["name"] for card in cli("cards", *OPTIONS).json["cards"]]
    assert names == ["Renard", "Volpe", *["Academy striker"] * 4]
    cli("cards", *OPTIONS, "--out", "c.html")
    assert Path("c.html").read_text().count('<article class="card" data-name') == 6
    assert cli("cards", *OPTIONS, "--out", "c.csv").json["load_with"] is None
    book = cli("rulebook", *OPTIONS, "--out", "r.html", "--variant", "injuries=off").json
    assert [chapter["name"] for chapter in book["chapters"]] == ["mine"]
    page = Path("r.html").read_text()
    assert "Poacher" in page and "Every setting is as" not in page


def test_with_nothing_of_ones_own_nothing_is_written(folder):
    for command in ("cards", "rulebook"):
        ran = cli(command, "rivals", "--mine", "--out", "o.html")
        assert ran.status == 1 and "of your own" in ran.err and not Path("o.html").exists()


def test_each_type_that_is_named_is_listed():
    cards = cli("cards", "rivals", "--type", "Staff", "--type", "Identity", "--json").json["cards"]
    assert {card["type"] for card in cards} == {"Staff", "Identity"}
