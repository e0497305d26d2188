"""Finding what a person means by a few typed letters."""

import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from typing import TypeVar

from superclub_dsl.base import Fault, from_text, to_text

_Thing = TypeVar("_Thing")


class WrongEntry(Exception):
    """Says what was wrong with an entry, before the question is put again."""


def folded(words: str) -> str:
    """Without case, accents or underscores."""
    letters = unicodedata.normalize("NFKD", words.replace("_", " ").casefold())
    return " ".join("".join(each for each in letters if not unicodedata.combining(each)).split())


def exactly(typed: str, named: Iterable[tuple[str, _Thing]]) -> list[_Thing]:
    wanted = folded(typed)
    return [thing for name, thing in named if folded(name) == wanted]


def meant(typed: str, named: Iterable[tuple[str, _Thing]]) -> list[_Thing]:
    """The things of exactly that name; failing that, those with a word that starts so."""
    named, wanted = list(named), folded(typed)
    if not wanted:
        return []
    return exactly(typed, named) or [thing for name, thing in named if f" {wanted}" in f" {folded(name)}"]


def whole_number(typed: str) -> int | None:
    return int(typed) if typed.isdecimal() and len(typed) < 10 else None


def number_in(words: str) -> Decimal | None:
    """A number as a person may type it."""
    try:
        return Decimal(to_text(from_text(words.replace(",", ".").replace("−", "-"))))
    except Fault:
        return None
