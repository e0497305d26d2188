import json

import pytest

from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.rulesets.ruleset import unpack
from tests.checker.arena import expansion
from tests.checker.on_disk import lay_out
from tests.support import rules_of, write


@pytest.fixture(autouse=True)
def files(folder):
    lay_out()


def test_options_beat_the_house_file():
    write("group/house.yaml", "with: [../extra.rules]\nvariants: {bonus: 1, mood: moon}")
    rules = rules_of("arena", (), [("bonus", "0,5"), ("double", None)], "group/house.yaml")
    assert rules.plain_settings() == {"bonus": 0.5, "mood": "moon", "double": True}


@pytest.mark.parametrize(
    ("game", "expansions", "variants", "code", "words"),
    [
        ("rivlas", [], [], "unknown-file", "`rivals`"),
        ("arena", ["exrta.rules"], [], "unknown-file", "`extra.rules`"),
        ("extra.rules", [], [], "not-a-game", "arena --with extra"),
        ("arena", ["wildcards"], [], "wrong-game", "not for arena"),
        ("arena", ["rivals"], [], "wrong-game", "a game of its own"),
        ("units.csv", [], [], "unreadable", ".rules"),
        ("arena", [], [("bonsu", 1)], "unknown-name", "`bonus`"),
        ("arena", [], [("bonus", None)], "wrong-type", "needs a value"),
        ("arena", [], [("bonus", 4)], "out-of-range", "0..3"),
        ("arena", ["extra"], [("mood", "mon")], "unknown-name", "`moon`"),
    ],
)
def test_a_wrong_choice_of_rules(game, expansions, variants, code, words):
    with pytest.raises(RulesError) as raised:
        rules_of(game, expansions, variants)
    (found,) = raised.value.diagnostics
    assert found.code == code and words in f"{found.message} {found.help}"


def test_variants_of_one_name_are_told_apart_by_their_file():
    write("other.rules", expansion("other", "variant mood = 1"))
    with pytest.raises(RulesError, match="declared in extra and other"):
        rules_of("arena", ["extra", "other"], [("mood", 2)])
    assert rules_of("arena", ["extra", "other"], [("other.mood", 2)]).plain_settings() == {"other.mood": 2}


def test_packed_rules_need_no_files(folder):
    rules = rules_of("arena", ["extra"], [("mood", "moon")])
    packed = json.loads(json.dumps(rules.pack()))
    for path in list(folder.iterdir()):
        path.unlink()
    again = unpack(packed)
    assert again.plain_settings() == {"mood": "moon"}
    assert again.new_state(2).name[1:] == ["Ann", "Bo"]


def test_the_rules_may_refuse_a_set_up():
    write("few.rules", expansion("few", 'rule r { refuse "Not {count(seats)}." when count(seats) > 2 }'))
    rules = rules_of("arena", ["few"])
    assert rules.new_state(2).seats == [1, 2]
    for seats, reason in ((3, "Not 3."), (5, "2 to 4 seats")):
        with pytest.raises(RulesError, match=reason):
            rules.new_state(seats)
