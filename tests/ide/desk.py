"""A small game on disk, and a way to point at places in it."""

import textwrap

import pytest

from superclub_dsl.base.wire import to_json
from superclub_dsl.ide import checking, completion, hover, occurrences
from superclub_dsl.ide.outlines import outline
from superclub_dsl.ide.project import Project
from superclub_dsl.ide.renaming import rename
from superclub_dsl.workspace.workspace import Workspace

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

FEATURES = {
    "complete": completion.complete,
    "diagnostics": checking.diagnose,
    "hover": hover.hover_at,
    "definition": occurrences.definition,
    "references": occurrences.references,
    "outline": lambda project, key: outline(project.source(key)),
    "renameable": lambda *place: rename.renameable(*place)[0].span,
}


class Desk:
    def __init__(self, folder):
        self.folder = folder
        self.buffers = {}
        for name, text in FILES.items():
            self.write(name, textwrap.dedent(text).lstrip("\n"))

    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True, parents=True)
        (self.folder / name).write_bytes(text.encode())

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def uri(self, name):
        return (self.folder / name).as_uri()

    @property
    def project(self):
        return Project(Workspace(self.folder), self.buffers)

    def ask(self, feature, *arguments):
        """As a web page would, so whatever is not plain data fails."""
        return to_json(FEATURES[feature](self.project, *arguments))

    def revise(self, feature, *arguments):
        """Applies the change, and gives what undoes it."""
        project = self.project
        return Workspace(self.folder).apply(feature(project, *arguments).change(project))

    def at(self, name, marked):
        """The file, and the offset of the `|` in a piece of it."""
        return name, self.read(name).index(marked.replace("|", "")) + marked.index("|")

    def typing(self, marked):
        """The same, in an expansion that is not saved."""
        text = 'expansion draft "Draft" for duel\n' + marked
        self.buffers["draft.rules"] = text.replace("|", "")
        return "draft.rules", text.index("|")

    def quote(self, place):
        """A place as `file:line:text`."""
        file, (start, end) = (place["file"], place["span"]) if isinstance(place, dict) else place
        text = self.project.page(file).text
        line = text.count("\n", 0, start) + 1
        return f"{file.rpartition('/')[2]}:{line}:{text[start:end]}"


@pytest.fixture
def desk(folder):
    return Desk(folder)
