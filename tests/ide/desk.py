"""A small game on disk, and a way to point at places in it."""

import json
import textwrap

import pytest

from superclub_dsl.ide.editor import Editor

FILES = {
    "duel.rules": """
        game duel "Duel" for 2 seats
        use "duel/parts.rules"
        kind Suit = sun, moon, dark_moon
        card Unit { power: number "Printed on it." = 1, suit: Suit = sun, hit_points: number = 1 }
        zone deck of Unit: hidden
        zone row of Unit: per seat, 3 slots, in play
        cards Unit from "units.csv" into deck
        variant bonus "Extra *power*." = 1 in 0..3
        value might(unit: Unit) "How hard it hits." = unit.power + bonus
        trait brave "Hits harder." for Unit { add 1 to might(self) }
        trait very_brave for Unit { add 2 to might(self) }
        rule sunny { add 1 to might(any unit) when unit.suit == sun }
        phase fight(first: Seat) -> number "One round." assumed {
          let total = sum(might(unit) for unit in first.row)
          return total
        }
        phase main() { end game with none }
    """,
    "duel/parts.rules": """
        module parts "Parts" for duel
        value limit = 9
    """,
    "units.csv": """
        Name;Power;Suit;Hit points;Traits
        "Brave; 😀";2;Dark moon;3;Very brave, Brave
        Moon;1,5;moon;1;
    """,
    "extra.rules": """
        expansion extra "Extra" for duel
        rule night {
          subtract 1 from might(any unit) when unit.suit == moon
          after fight(any) { result += limit }
        }
        example "Night" {
          let unit = new Unit { suit: moon, hit_points: 2, traits: [brave] } into A.row
          expect unit.might == 2
        }
    """,
}


class Desk:
    def __init__(self, folder):
        self.folder = folder
        self.editor = Editor([str(folder)])
        for name, text in FILES.items():
            self.write(name, textwrap.dedent(text).lstrip("\n"))

    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_bytes(text.encode())

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def uri(self, name):
        return (self.folder / name).as_uri()

    def ask(self, feature, *arguments):
        """As a web page would, so whatever is not plain data fails."""
        return json.loads(json.dumps(getattr(self.editor, feature)(*arguments)))

    def at(self, name, marked):
        """The file, and the offset of the `|` in a piece of it."""
        return name, self.read(name).index(marked.replace("|", "")) + marked.index("|")

    def typing(self, marked):
        """The same, in an expansion that is not saved."""
        text = 'expansion draft "Draft" for duel\n' + marked
        self.editor.open("draft.rules", text.replace("|", ""))
        return "draft.rules", text.index("|")

    def quote(self, place):
        """A place as `file:line:text`."""
        text, (start, end) = self.editor.text(place["file"]), place["span"]
        line = text.count("\n", 0, start) + 1
        return f"{place['file'].rpartition('/')[2]}:{line}:{text[start:end]}"

    def apply(self, edits):
        for file, changes in edits.items():
            text = self.editor.text(file)
            for change in reversed(changes):
                text = text[: change["span"][0]] + change["text"] + text[change["span"][1] :]
            self.write(file, text)


@pytest.fixture
def desk(folder):
    return Desk(folder)
