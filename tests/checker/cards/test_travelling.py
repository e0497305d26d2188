import io
import json
import zipfile
from pathlib import Path

import openpyxl
import pytest
from openpyxl.comments import Comment

from superclub_dsl.cards.editing import read_list, save_list
from superclub_dsl.cards.lists import lists_in
from superclub_dsl.checker.cards.travelling import travelling_lists
from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.rulesets.loading import load
from superclub_dsl.rulesets.ruleset import unpack
from superclub_dsl.share.gathering import gather

GAME = """game g "G" for 2 seats
card P { xp: number = 0, faces: list of number = [] }
card Q { wage: number = 0 }
zone deck of P
zone bench of Q
phase main() { end game with A }
"""
ROWS = [
    ["SECRET title"],
    ["Notes", "type", "Name", "Stars", "Cost", "wage"],
    ["SECRET note", "P", "# 9", 1.125, "SECRET ignored"],
    ["# SECRET comment"],
    [None, "Q", "SECRET card", None, None, 3],
    [None, "P", "007", -2],
]
READING = 'reading "Stars" as xp, "Cost" as nothing'
YAML = """\
# SECRET comment
author: SECRET
SECRET set:
  - &one {name: "# 9", Stars: 1.125, Notes: SECRET}  # SECRET

  - name: 007
    faces: [1, 2]
"""
JSON = {"spare": [{"name": "SECRET"}], "main": [{"name": "# 9", "Stars": None, "Notes": "SECRET"}, {}]}

pytestmark = pytest.mark.usefixtures("folder")


def workbook():
    book = openpyxl.Workbook()
    for row in ROWS:
        book.active.append(row)
    book.active["C3"].comment = Comment("SECRET remark", "SECRET author")
    book.properties.creator = "SECRET author"
    for title, row in ("SECRET budget", ["SECRET", 1]), ("Extra", ["Cy", 5]):
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden"
        sheet.append(["name", "xp"])
        sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def unpacked(data):
    if not data.startswith(b"PK"):
        return data
    archive = zipfile.ZipFile(io.BytesIO(data))
    return b"".join(map(archive.read, archive.namelist()))


def cards(rules):
    return [(card.fields, card.location.line) for card in rules.program.cards]


CSV = "\n".join(
    ";".join(str(cell or "").replace(".", ",") + "0" * (cell == 1.125) for cell in row) for row in ROWS
)
LISTS = {
    "c.csv": (CSV.encode("utf-16"), f"into deck {READING}"),
    "c.xlsx": (workbook(), f'into deck {READING}\ncards P from "c.xlsx" sheet "Extra" into deck'),
    "c.yaml": (YAML.encode(), f"into deck {READING}"),
    "c.json": (json.dumps(JSON, indent=1).encode(), f'sheet "main" into deck {READING}'),
}


@pytest.mark.parametrize("file", LISTS)
def test_only_what_the_rules_read_travels_and_gives_the_same_cards(file):
    data, ending = LISTS[file]
    Path(file).write_bytes(data)
    Path("g.rules").write_text(f'{GAME}cards P from "{file}" {ending}\n')
    rules = load(RuleChoice("g.rules"))
    [cut] = travelling_lists([rules.context], {file: data}).values()
    assert b"SECRET" not in unpacked(cut).replace(b"\0", b"")
    assert gather(["g.rules"], RuleChoice(), rules.workspace).contents[file] == cut
    Path(file).write_bytes(cut)
    again = load(RuleChoice("g.rules"))
    assert (cards(again), again.warnings) == (cards(rules), [])
    assert len(cards(rules)) > 1
    name = lists_in(again.workspace)[0]
    opened = read_list(again.workspace, name)
    next(filter(any, opened.grid.rows))[opened.columns.meanings.index("name")] = "Edited"
    change = save_list(again.workspace, name, opened.grid, opened.version).change
    assert "Edited" in cards(load(RuleChoice("g.rules"), again.workspace.after(change)))[0][0].values()


def test_a_save_holds_the_cut_list_and_an_old_one_keeps_its_doubtful_cards():
    Path("c.csv").write_text("name,xp,Notes\nAl,1,SECRET\n")
    Path("g.rules").write_text(f'{GAME}cards P from "c.csv" into deck\n')
    packed = load(RuleChoice("g.rules")).pack()
    assert packed["files"]["card_lists"] == {"c.csv": {"text": "name,xp\r\nAl,1\r\n"}}
    packed["files"]["card_lists"]["c.csv"]["text"] = "name,xp,Qty\nAl,1,3\nBo,2,\n# 9,1,1\n,,7\nTotal,9,9\n"
    opened = unpack(unpack(packed).pack())
    assert [[*fields.values()][:1] for fields, _ in cards(opened)] == [["Al"], ["Bo"], [], ["Total"]]
