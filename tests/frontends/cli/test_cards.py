import csv
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from superclub_dsl.program.showing import as_plain
from tests.support import ROOT, cli, rules_of, write

FORMATS = ["csv", "tsv", "xlsx", "yaml"]
GEMS = """
    game gems "Gems" for 2 seats
    kind Cut = round, square
    variant usual "A gem's usual weight." = 3
    card Gem { weight: number = usual, cut: Cut = round, sides: list of number = [1], rare: bool = true }
    trait shine(level: number, cut: Cut) "It gleams." for Gem
    zone bag of Gem
    zone hand of Gem: per seat
    cards Gem from "bag.yaml" into bag
"""


def gems(cards, extra=""):
    write("bag.yaml", cards)
    return write("gems.rules", GEMS + f"    {extra}\n")


def contents(game, *expansions, **variants):
    """Each zone's cards in order, with every field."""
    rules = rules_of(game, expansions, variants)
    program, state = rules.program, rules.bare_state(2)
    fields = [field for field in program.fields if field.holder == "card" and field.name]
    zones = {}
    for card in state.cards:
        held = {
            (field.site[0].file, field.name): as_plain(program, state, field.type, value)
            for field in fields
            if (value := state.columns[field.column][card]) is not None
        }
        zones.setdefault(state.place_name(state.place[card]), []).append((state.type[card], held))
    return zones


def exported(game, out, *options):
    """Export, and save the lines that load it back."""
    ran = cli("cards", game, "--out", out, "--json", *options)
    assert ran.status == 0, ran.out
    write("my_cards.rules", ran.json["load_with"])
    checked = cli("validate", "my_cards.rules", "--json")
    assert checked.json["diagnostics"] == []
    return "my_cards.rules"


@pytest.mark.parametrize(
    ("game", "expansions", "suffix"),
    [
        ("rivals", [], "tsv"),
        ("rivals", ["wildcards"], "xlsx"),
        ("superclub", [], "yaml"),
        ("superclub", ["wildcards", "top_six", "powerhouses", "house_rules"], "csv"),
    ],
)
def test_bundled_cards_come_back_the_same(folder, game, expansions, suffix):
    mine = exported(game, f"box.{suffix}", *(f"--with={name}" for name in expansions))
    assert contents(game, mine) == contents(game, *expansions)
    assert {card.location.file for card in rules_of(game, [mine]).program.cards} == {f"box.{suffix}"}


@pytest.mark.parametrize("suffix", FORMATS)
def test_awkward_cards_come_back_the_same(folder, suffix):
    write("hand.csv", "name\nMine\n")
    game = gems(
        r"""
        - {name: "=1+1", weight: -0.0001, cut: none, sides: none, rare: no, copies: 3}
        - {name: "<i>", weight: 999999999999.9999, sides: [1.5, 2], traits: ["shine(0.5, square)"]}
        - {name: "\e[2J", weight: 1.2500}
        - {name: "007", weight: none}
        - {name: "# one, \"two\"\nthree"}
        - {copies: 1}
        - {name: Total, weight: 0}
        """,
        'cards Gem from "hand.csv" into hand',
    )
    mine = exported(game, f"out.{suffix}")
    assert contents(game, mine) == contents(game)
    # An empty cell stays empty, so its default still follows the variant.
    assert contents(game, mine, usual=7) == contents(game, usual=7) != contents(game)


@pytest.mark.filterwarnings("ignore:The recursion limit")
@settings(max_examples=15)
@given(
    st.lists(
        st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\r\0"), min_size=1, max_size=8),
        min_size=1,
    )
)
def test_any_names_come_back_the_same(tmp_path_factory, names):
    place = tmp_path_factory.mktemp("names")
    escaped = ("".join(f"\\U{ord(each):08X}" for each in f"{name}!") for name in names)
    write(place / "bag.yaml", "".join(f'- name: "{name}"\n' for name in escaped))
    game = write(place / "gems.rules", GEMS)
    assert cli("cards", game, "--out", place / "out.csv").status == 0
    back = write(place / "back.rules", 'expansion back for gems\ncards Gem from "out.csv" into bag instead')
    assert contents(game, back) == contents(game)


def test_namesakes_are_written_with_their_files(folder):
    game = gems("- {name: Plain}")
    for name, number in (("one", 1), ("two", 2)):
        write(f"{name}.csv", f"name,{name}.glow,traits\n{name},{number},warm\n")
        write(
            f"{name}.rules",
            f"""
            expansion {name} for gems
            extend Gem {{ glow: number = 0 }}
            trait warm "From {name}." for Gem
            cards Gem from "{name}.csv" into bag
            """,
        )
    mine = exported(game, "out.csv", "--with", "one.rules", "--with", "two.rules")
    assert "two.warm" in Path("out.csv").read_text()
    assert contents(game, mine) == contents(game, "one.rules", "two.rules")


def test_fields_called_type_and_copies_stay_fields(folder):
    game = gems("- {name: Odd, type: ruby, copies: 4}", 'extend Gem { type: text = "", copies: number = 0 }')
    assert contents(game, exported(game, "out.csv")) == contents(game)
    [card] = cli("cards", game, "--json").json["cards"]
    assert (card["type"], card["Card.type"], card["copies"]) == ("Gem", "ruby", 4)


def test_what_a_cell_cannot_hold_is_refused_at_its_card(folder):
    game = gems('- {name: Odd, tags: ["a, b"]}', "extend Gem { tags: list of text = [] }")
    [found] = cli("cards", game, "--out", "out.csv", "--json").json["diagnostics"]
    assert (found["code"], found["file"], found["line"]) == ("cant-export", "bag.yaml", 1)
    assert not Path("out.csv").exists()


def test_one_type_replaces_only_that_type(folder):
    mine = exported("rivals", "staff.csv", "--type", "staff")
    with open("staff.csv", encoding="utf-8-sig") as stream:
        assert {row["type"] for row in csv.DictReader(stream)} == {"Staff"}
    assert contents("rivals", mine) == contents("rivals")
    assert "did you mean `Staff`" in cli("cards", "rivals", "--type", "Staf").err


def test_a_game_in_another_folder_is_loaded_back(folder):
    write("far/bag.yaml", "- {name: Opal}")
    game = write("far/gems.rules", GEMS)
    assert contents(game, exported(game, "out.csv")) == contents(game)


def test_a_misspelt_zone_loses_no_card_silently(folder):
    game = gems("- {name: A, into: bag}\n- {name: B, into: bagg}")
    [found] = cli("cards", game, "--json").json["diagnostics"]
    assert (found["line"], found["help"]) == (2, "did you mean `bag`?")


def test_json_has_each_copy_with_its_defaults(folder):
    game = gems('- {name: Opal, copies: 2, traits: ["shine(2, round)"]}')
    card = {"type": "Gem", "name": "Opal", "weight": 5, "cut": "round", "sides": [1], "rare": True}
    listed = cli("cards", game, "--json", "--variant", "usual=5").json["cards"]
    assert listed == [card | {"traits": ["shine(2, round)"]}] * 2


def test_names_stay_text_everywhere(folder):
    game = gems('- name: "=1+1"\n- name: "<i>"\n- name: "\\e[2J"')
    shown = cli("cards", game).out
    assert "\x1b" not in shown and "␛[2J" in shown and "<i>" in shown
    cli("cards", game, "--out", "out.csv")
    assert "Gem,'=1+1" in Path("out.csv").read_text(encoding="utf-8")
    cli("cards", game, "--out", "out.html")
    page = Path("out.html").read_text(encoding="utf-8")
    assert "&lt;i&gt;" in page and "<i>" not in page and "\x1b" not in page


def test_no_input_is_overwritten(folder):
    game = gems("- {name: Opal}")
    write("own.csv", "name\nRuby\n")
    write("own.rules", 'expansion own for gems\ncards Gem from "own.csv" into bag instead')
    write("house.yaml", "with: [own.rules]")
    write("gems/cards.html", "{{ cards | length }}")
    os.link("own.csv", "alias.csv")
    for out in ["own.csv", "alias.csv", "gems/../own.csv", "bag.yaml", "house.yaml", "gems/cards.html"]:
        before = Path(out).read_bytes()
        ran = cli("cards", game, "--house", "house.yaml", "--out", out)
        assert ran.status == 1 and "would-overwrite" in ran.err
        assert Path(out).read_bytes() == before
    assert cli("cards", game, "--out", "gems.rules").status == 2


def test_a_game_with_no_lists_says_so(folder):
    game = shutil.copy(ROOT / "examples" / "kuhn_poker.rules", ".")
    assert cli("cards", game, "--json").json["cards"] == []
    assert "nothing to write" in cli("cards", game, "--out", "out.csv").err


@pytest.mark.parametrize(
    "header", ['game events "Events" for 2 seats', 'expansion events "Events" for rivals']
)
def test_prose_and_flavour_text_print_as_sentences(folder, header):
    write("events.csv", 'Name,Gain,Flavour,Code\nGift,3,"<b>Thanks, all!</b>!",X7\nDull,0,It rains.,Y8\n')
    write(
        "events.rules",
        header
        + """
        card Event { gain: number, flavour: text, code: text }
        zone events of Event
        cards Event from "events.csv" into events
        rule wording { set card_prose(any event: Event) to "Collect {event.gain}." when event.gain > 0 }
        """,
    )
    chosen = ["events.rules"] if header.startswith("game") else ["rivals", "--with", "events.rules", "--mine"]
    ran = cli("cards", *chosen, "--out", "cards.html")
    assert ran.status == 0, ran.out
    page = Path("cards.html").read_text(encoding="utf-8")
    assert "<p>Collect 3.</p>" in page and "X7" not in page and "Y8" in page
    assert "<i>It rains.</i>" in page and "&lt;b&gt;Thanks" in page and "Flavour" not in page
