"""What each built-in operation does. Both engines use these; the compiler writes the hottest inline."""

import operator
from collections.abc import Callable
from itertools import chain
from typing import Any, NamedTuple

from superclub_dsl.base import limits, numbers
from superclub_dsl.base.faults import Fault
from superclub_dsl.base.numbers import ONE, whole
from superclub_dsl.kernel.layout import Trait, seat_name
from superclub_dsl.kernel.state import State

# Python goes through a list about this much faster than a formula does.
_BULK = 16


class Operation(NamedTuple):
    function: Callable[..., Any]
    on_none: str | None  # what can't be done when an argument is none; none if that is fine
    takes_state: bool = False
    reads_table: bool = False  # so it can't be worked out before the game starts


def _within_length(state: State, length: int, bulk: int = _BULK) -> None:
    if length > limits.LIST_LENGTH:
        raise Fault("limit", f"this list is past the limit of {limits.LIST_LENGTH:,} items")
    state.spend(length // bulk)


def _range(state: State, low: int, high: int) -> list[int]:
    length = whole(high, "each end of a range") - whole(low, "each end of a range") + 1
    _within_length(state, max(0, length), bulk=2)  # each number takes memory of its own
    return list(range(low, high + 1, ONE))


def _join(state: State, *lists: list[Any]) -> list[Any]:
    _within_length(state, sum(map(len, lists)))
    return list(chain(*lists))


def _nested(state: State, lists: list[Any]) -> list[Any]:
    """Lists may share their parts, so a list of lists counts at the size that it has written out."""
    level, size = lists, len(lists)
    while level and isinstance(level[0], list) and size <= limits.LIST_LENGTH:
        size += sum(map(len, level))
        level = list(chain(*level)) if size <= limits.LIST_LENGTH else []
    _within_length(state, size)
    return lists


def join_text(state: State, *pieces: str) -> str:
    length = sum(map(len, pieces))
    if length > limits.TEXT_LENGTH:
        raise Fault("limit", f"this text is past the limit of {limits.TEXT_LENGTH:,} characters")
    state.spend(length // (2 * _BULK))
    return "".join(pieces)


def _in_bulk(function: Callable[..., Any], at: int = 0) -> Callable[..., Any]:
    """Charge for going through the list that is argument number `at`."""

    def charged(state: State, *arguments: Any) -> Any:
        state.spend(len(arguments[at]) // _BULK)
        return function(*arguments)

    return charged


def _present(items: list[Any]) -> list[Any]:
    if None in items:
        raise Fault("none", "an item of this list is none", "leave those out with `where … != none`")
    return items


def _item(items: list[Any], index: int) -> Any:
    position = whole(index, "an index")
    return items[position - 1] if 1 <= position <= len(items) else None


def _index(items: list[Any], item: Any) -> int | None:
    return (items.index(item) + 1) * ONE if item in items else None


def _same_trait(first: Trait | None, second: Trait | None) -> bool:
    """A trait named without its ratings stands for it at any rating."""
    if first is None or second is None:
        return first is second
    return first[: len(second)] == second[: len(first)]


def _has_trait(trait: Trait | None, traits: list[Trait]) -> bool:
    return any(_same_trait(trait, each) for each in traits)


def _index_of_trait(traits: list[Trait], trait: Trait | None) -> int | None:
    return _index([_same_trait(trait, each) for each in traits], True)


def _without(state: State, items: list[Any], unwanted: list[Any]) -> list[Any]:
    state.spend(len(items) * (_BULK + len(unwanted)) // _BULK)
    return [item for item in items if item not in unwanted]


def _without_traits(state: State, traits: list[Trait], unwanted: list[Trait]) -> list[Trait]:
    state.spend(len(traits) * len(unwanted))
    return [trait for trait in traits if not _has_trait(trait, unwanted)]


def _by_keys(pairs: list[tuple[Any, Any]]) -> list[Any]:
    keys = [key for key, _ in pairs]
    while keys and isinstance(_present(keys)[0], list):
        keys = list(chain(*keys))
    return [item for _, item in sorted(pairs, key=operator.itemgetter(0))]


def _seat(state: State, seat: int) -> int:
    if seat > len(state.seats):
        raise Fault("no-seat", f"there are {len(state.seats)} seats here, so there is no {seat_name(seat)}")
    return seat


def _slot(state: State, card: int) -> int | None:
    slot = state.slot_of(card)
    return None if slot is None else (slot + 1) * ONE


def _neighbours(state: State, card: int) -> list[int]:
    return [each for each in (state.beside(card, -1), state.beside(card, 1)) if each]


def _contents(state: State, place: int) -> list[int]:
    cards = state.contents(place)
    state.spend(len(cards) // _BULK)
    return cards


_ARITHMETIC = "it can't be used in arithmetic"
_ORDERING = "it is neither more nor less than anything"
_LOOKUP = "there is nothing to look up"


def _pure(function: Callable[..., Any], on_none: str | None = None) -> Operation:
    return Operation(function, on_none)


def _metered(function: Callable[..., Any], on_none: str | None = None) -> Operation:
    return Operation(function, on_none, takes_state=True)


def _table(function: Callable[..., Any], on_none: str | None = _LOOKUP) -> Operation:
    return Operation(function, on_none, takes_state=True, reads_table=True)


OPERATIONS: dict[str, Operation] = {
    "add": _pure(lambda left, right: numbers.bounded(left + right), _ARITHMETIC),
    "subtract": _pure(lambda left, right: numbers.bounded(left - right), _ARITHMETIC),
    "multiply": _pure(numbers.multiply, _ARITHMETIC),
    "divide": _pure(numbers.divide, _ARITHMETIC),
    "remainder": _pure(numbers.remainder, _ARITHMETIC),
    "negate": _pure(operator.neg, _ARITHMETIC),
    "abs": _pure(abs, _ARITHMETIC),
    "floor": _pure(lambda number: number - number % ONE, _ARITHMETIC),
    "ceil": _pure(lambda number: number + -number % ONE, _ARITHMETIC),
    "min": _pure(min, _ORDERING),
    "max": _pure(max, _ORDERING),
    "less": _pure(operator.lt, _ORDERING),
    "at_most": _pure(operator.le, _ORDERING),
    "greater": _pure(operator.gt, _ORDERING),
    "at_least": _pure(operator.ge, _ORDERING),
    "equal": _pure(operator.eq),
    "unequal": _pure(operator.ne),
    "not": _pure(operator.not_, "it is neither true nor false"),
    "same_trait": _pure(_same_trait),
    "join_text": _metered(join_text, "it can't be joined to text"),
    "list": _pure(lambda *items: list(items)),
    "tuple": _pure(lambda *items: items),
    "part": _pure(operator.getitem),
    "but_last": _pure(lambda items: items[:-1]),
    "reversed": _pure(lambda items: items[::-1]),
    "count": _pure(lambda items: len(items) * ONE),
    "item": _pure(_item, _LOOKUP),
    "inner_list": _pure(lambda items, index: _item(items, index) or [], _LOOKUP),
    "range": _metered(_range, "a range can't end there"),
    "join": _metered(_join),
    "nested": _metered(_nested),
    "without": _metered(_without),
    "without_traits": _metered(_without_traits),
    "take": _metered(
        _in_bulk(lambda n, items: items[: max(0, whole(n, "how many to take"))], 1), _ARITHMETIC
    ),
    "in": _metered(_in_bulk(lambda item, items: item in items, 1)),
    "has_trait": _metered(_in_bulk(_has_trait, 1)),
    "index": _metered(_in_bulk(_index)),
    "index_of_trait": _metered(_in_bulk(_index_of_trait)),
    "sum": _metered(_in_bulk(lambda items: numbers.bounded(sum(_present(items))))),
    "least": _metered(_in_bulk(lambda items: min(_present(items), default=None))),
    "most": _metered(_in_bulk(lambda items: max(_present(items), default=None))),
    "some": _metered(_in_bulk(lambda items: any(_present(items)))),
    "every": _metered(_in_bulk(lambda items: all(_present(items)))),
    "by_keys": _metered(_in_bulk(_by_keys)),
    "seats": _metered(lambda state: state.seats),
    "seat": _metered(_seat),
    "next": _metered(lambda state, seat: seat % len(state.seats) + 1, "it has no `next`"),
    "place": _metered(State.place_of, "there is no such zone"),
    "contents": _table(_contents),
    "card_at": _table(lambda state, place, index: _item(state.row(place), index)),
    "size": _table(lambda state, place: state.size(place) * ONE),
    "slot": _table(_slot, "it has no `slot`"),
    "neighbours": _table(_neighbours, "it has no `neighbours`"),
    "left_of": _table(lambda state, card: state.beside(card, -1), "nothing is beside it"),
    "right_of": _table(lambda state, card: state.beside(card, 1), "nothing is beside it"),
    "in_play": _table(lambda state, card: state.shapes[state.place[card]].in_play, "it has no traits"),
    "is_type": _table(lambda state, card, wanted: card is not None and state.type[card] == wanted, None),
    "carriers": _table(State.carriers),
}

LOOKS_INTO_PLACE = frozenset({"contents", "card_at"})
LOOKS_AT_CARD = frozenset({"slot", "neighbours", "left_of", "right_of", "in_play", "is_type"})
