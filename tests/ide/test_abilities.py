"""The editor on abilities, type names, compound choices and filled-in descriptions."""

import pytest

from superclub_dsl.base.diagnostics import Source
from superclub_dsl.frontends.lsp.shapes import _ENTRY_ICONS
from superclub_dsl.ide.highlighting import highlights
from superclub_dsl.ide.outlines import outline
from superclub_dsl.ide.renaming import rename

TEXT = """expansion feats "Feats" for duel
type Rank "A row of units." = Zone of Unit
variant surge_size = 2
extend Seat { rage: number = 0 resets after bout }
trait surge(extra: number) "Adds {surge_size} and {extra}." for Unit {
  after fight(self.owner) once per bout if self.owner agrees "Surge?" prefer result < 3 {
    result += surge_size + extra
  }
}
phase bout(line: Rank) {
  A chooses high from 1..3, low from 1..high prefer high - low
  A chooses unit from A[line] taking 1..2 as squad prefer unit.power
  show squad to B
  for each in squad {
    new copy of each into deck
    break
  }
}
"""


@pytest.mark.parametrize(
    ("marked", "old", "new"),
    [
        ("type |Rank", "Rank", "File"),
        ("once per |bout", "bout", "duel_round"),
        ("{|surge_size}", "surge_size", "boost"),
        ("surge(|extra", "extra", "more"),
        ("1..|high", "high", "top"),
        ("as |squad", "squad", "band"),
    ],
)
def test_renaming_reaches_every_use(desk, marked, old, new):
    desk.write("feats.rules", TEXT)
    desk.revise(rename, *desk.at("feats.rules", marked), new)
    assert desk.read("feats.rules") == TEXT.replace(old, new)


@pytest.mark.parametrize(
    ("marked", "told"),
    [
        ("line: |Rank", "type Rank = Zone of Unit"),
        ("|rage", "It resets after "),
        ("resets after |bout", "phase bout("),
        ("show |squad", "list of Unit"),
    ],
)
def test_hovering_explains(desk, marked, told):
    desk.write("feats.rules", TEXT)
    assert told in str(desk.ask("hover", *desk.at("feats.rules", marked)))


def test_a_type_name_is_in_the_outline():
    assert ("Rank", "type") in [(each.name, each.kind) for each in outline(Source("feats.rules", TEXT))]
    assert "type" in _ENTRY_ICONS


def test_the_words_are_keywords_only_where_they_fit():
    def keywords(text):
        found = highlights(Source("feats.rules", text))
        return {text[slice(*span)] for span, kind in found if kind == "keyword"}

    words = {"type", "resets", "once", "agrees", "taking", "show", "copy", "break"}
    assert words <= keywords(TEXT)
    assert keywords(f"value v = {' + '.join(sorted(words))}") == {"value"}
