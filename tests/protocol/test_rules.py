import pytest

from tests.support import write

RULES = """expansion mine "Mine 🎲" for rivals, superclub
cards Player from "mine.csv" into player_deck
trait poacher "Stronger in attack." for Player {
  add 2 to strength(self) when self.zone == attack
}
example "Up front" {
  let fox = new Player { position: attacker, xp: 3, traits: [poacher] } into A.attack
  expect fox.strength == 5 and fox.xp == 3
}
for rivals {
  example "Counting" { for n in 1..3 { expect n < 2 } }
}
"""
CARDS = b"name,position,xp,fee,traits\r\nFox,attacker,3,4,Poacher\r\n"


@pytest.fixture
def mine(ask):
    (ask.folder / "mine.csv").write_bytes(CARDS)
    return write("mine.rules", RULES)


def test_each_example_has_its_outcome_in_each_game(ask, mine):
    found = ask("rules.check", file="mine.rules", text=RULES)
    assert [(each["title"], each["passed"]) for each in found["examples"]] == [
        ("Up front", {"rivals": True, "superclub": True}),
        ("Counting", {"rivals": False}),
    ]
    assert [RULES[slice(*each["span"])] for each in found["marks"] if each["severity"] == "error"] == [
        "n < 2"
    ]


def test_examples_are_listed_but_not_run_amid_mistakes(ask, mine):
    found = ask("rules.check", file="mine.rules", text=RULES.replace("strength(self)", "strenth(self)"))
    assert [each["passed"] for each in found["examples"]] == [{}, {}]
    assert "`strength`" in found["problems"][0]["help"]


def test_the_arithmetic_of_an_example(ask, mine):
    def workings(title):
        examples = ask("rules.check", file="mine.rules", text=RULES)["examples"]
        offset = next(each["span"][0] for each in examples if each["title"] == title)
        return ask("rules.workings", file="mine.rules", text=RULES, title=title, offset=offset)

    first, second = workings("Up front")[0]["expectations"]
    assert (first["held"], first["found"], second["text"]) == (True, ["`fox.strength` is 5"], "fox.xp == 3")
    assert [step["text"] for step in first["workings"][0]["children"] if step["kind"] == "modifier"] == [
        "+ 2 by fox's poacher"
    ]
    [looped] = workings("Counting")[0]["expectations"]
    assert (looped["held"], looped["found"]) == (False, ["`n` is 2"])


def test_saving_keeps_line_ends_and_refuses_a_stale_version(ask, mine):
    mine.write_bytes(b"# old\r\n")
    version = ask("files.read", file="mine.rules")["version"]
    ask("rules.save", file="mine.rules", text="# new\n", version=version)
    assert mine.read_bytes() == b"# new\r\n"
    assert ask.refusal("rules.save", file="mine.rules", text="", version=version)["code"] == "changed-outside"


def test_saving_a_file_that_is_not_unicode_keeps_the_bytes_that_were_not_edited(ask, mine):
    mine.write_bytes("# Цена\n# one\n".encode("cp1251"))
    found = ask("files.read", file="mine.rules")
    ask("rules.save", file="mine.rules", text=found["text"].replace("one", "two"), version=found["version"])
    assert mine.read_bytes() == "# Цена\n# two\n".encode("cp1251")


def renaming(ask):
    version = ask("files.read", file="mine.rules")["version"]
    return {"file": "mine.rules", "version": version, "offset": RULES.index("poacher"), "name": "fox_in_box"}


def test_renaming_reaches_card_lists_and_is_undone_whole_and_alone(ask, mine):
    made = ask("changes.rename", **renaming(ask))
    assert sorted(made["edited"]) == ["mine.csv", "mine.rules"]
    assert (ask.folder / "mine.csv").read_bytes() == CARDS.replace(b"Poacher", b"Fox in box")
    assert mine.read_text(encoding="utf-8") == RULES.replace("poacher", "fox_in_box")
    write(mine, RULES.replace("poacher", "fox_in_box") + "# Theirs.\n")
    ask("changes.undo", id=made["id"])
    assert mine.read_text(encoding="utf-8") == RULES + "# Theirs.\n"
    assert (ask.folder / "mine.csv").read_bytes() == CARDS
    assert ask.refusal("changes.undo", id="forgotten")["code"] == "refused"


@pytest.mark.parametrize("locked", ["mine.csv", "mine.rules"])
def test_a_renaming_that_cannot_write_one_file_changes_none(ask, mine, monkeypatch, locked):
    monkeypatch.setattr("os.access", lambda path, mode: path.name != locked)
    assert ask.refusal("changes.rename", **renaming(ask))["code"] == "unwritable-file"
    assert (mine.read_text(encoding="utf-8"), (ask.folder / "mine.csv").read_bytes()) == (RULES, CARDS)


@pytest.mark.parametrize("game", ["rivals", "superclub"])
def test_every_clause_offered_for_a_name_is_sound(ask, game):
    write("broken.rules", f"expansion broken for {game}\nvalue = \n")
    names = ask("rules.names", choice={"game": game, "expansions": ["broken.rules"]})
    rules = [f"rule my_{at} {{ {each['clause']} }}" for at, each in enumerate(names) if each["clause"]]
    assert len(rules) > 50
    found = ask("rules.check", file="all.rules", text="\n".join([f"expansion all_of for {game}", *rules]))
    assert [each["message"] for each in found["problems"] if each["severity"] == "error"] == []
