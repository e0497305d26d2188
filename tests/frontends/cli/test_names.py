import pytest

from tests.checker.on_disk import lay_out
from tests.support import cli


@pytest.fixture(autouse=True)
def files(folder):
    lay_out()


def test_each_name_has_its_signature_and_the_rules_on_it():
    names = {each["name"]: each for each in cli("names", "arena", "--with", "extra", "--json").json["names"]}
    assert names["strike"]["signature"] == "strike(seat: Seat, amount: number = 1) -> number"
    assert (names["brave"]["description"], names["double"]["assumed"]) == ("Hits harder.", True)
    assert [(each["name"], each["verb"], each["line"]) for each in names["might"]["rules"]] == [
        ("double", "multiply", 3),
        ("brave", "add", 5),
    ]
    assert [each["name"] for each in names["active"]["rules"]] == ["gloom"]


def test_a_word_narrows_the_list():
    assert cli("names", "arena", "PRICE").out.splitlines() == [
        "value card_price(card: Card) -> number",
        "    For `worth`: the price printed on a card; none if it has no price.",
        "value price -> number",
        "    sunny: add 100 to price when leader == B  [arena.rules:18]",
        "value second_price(card: Card) -> number",
        "    For `worth`: another price at which a card can be had, to judge as well.",
        "value second_price_name -> text",
        "    For `worth`: what `second_price` is called.",
    ]
    assert "did you mean `price`?" in cli("names", "arena", "prise").out
