import pytest

from superclub_dsl.checker.names.seniority import release_of
from superclub_dsl.rulesets.loading import load, select
from tests.promises import surface


@pytest.fixture(scope="module")
def lines():
    return surface.recorded(), surface.current()


def test_nothing_that_was_public_has_gone_or_changed(lines):
    recorded, current = lines
    assert len(recorded) > 1_000
    assert sorted(recorded - current) == []


def test_all_that_is_public_is_recorded(lines):
    recorded, current = lines
    assert sorted(current - recorded) == [], (
        "if these are meant to last, run python -m tests.promises.surface"
    )


def test_the_reserved_words_never_grow():
    words = "and any else false for if in let none not off on or prefer return then true when where while"
    assert set(words.split()) >= surface.RESERVED


def test_no_new_field_is_required():
    """One would refuse every card list that was written before it."""
    for game, expansions in surface.GAMES.items():
        names = load(game, select(expansions)).context.names
        since = {
            each.type: release_of(home, each) for found in names["type"].values() for home, each in found
        }
        required = [
            entry
            for found in names["field"].values()
            for entry in found
            if entry[1].role == "field" and entry[1].default is None
        ]
        assert required
        assert [field for home, field in required if release_of(home, field) > since[field.owner]] == []
