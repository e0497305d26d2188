import pytest

from tests.checker.on_disk import lay_out
from tests.support import cli, write


@pytest.fixture(autouse=True)
def files(folder):
    lay_out()


def test_settings_are_listed_with_the_users_choices():
    data = cli("variants", "arena", "--with", "extra", "--variant", "double", "--json").json
    assert [(each["name"], each["value"], each["assumed"]) for each in data["variants"]] == [
        ("bonus", 0, False),
        ("double", True, True),
        ("mood", "sun", False),
    ]
    assert data["variants"][0]["description"] == "Extra power."


def test_the_text_says_what_is_allowed():
    assert "bonus = 0.5  (in 0..3; your choice)" in cli("variants", "arena", "--variant", "bonus=0,5").out


def test_a_game_without_variants_says_so():
    write("bare.rules", 'game bare "Bare" for 2 seats')
    assert cli("variants", "bare.rules").out == "This game has no variants.\n"
