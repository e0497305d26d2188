"""What each seat remembers: cards that went out of its sight, and what it has heard.

It lies in the position. It never holds a card's number, only a copy of the card as it last looked, or a
shuffle would give away which copy went where.
"""

from typing import cast

from superclub_dsl.base import inline, room_for
from superclub_dsl.engine.native.runtime.machine import read_word, supplied
from superclub_dsl.engine.native.runtime.memory import WORD, allocate, copy_words, with_room
from superclub_dsl.engine.native.runtime.mind import mixed
from superclub_dsl.engine.native.runtime.numbers import NONE
from superclub_dsl.engine.native.runtime.places import is_seen
from superclub_dsl.engine.native.runtime.position import BENDS_SIGHT, CARD_SIZE, SEATS, Card, card_at, game
from superclub_dsl.engine.native.runtime.rows import LEARNS, brain
from superclub_dsl.engine.native.runtime.text import CARD, LIST, MEMBER, NUMBER, SEAT
from superclub_dsl.engine.native.runtime.thought.sight import fingerprint

KEY_BITS = (1 << 56) - 1  # so that the collector takes none for a pointer
_NEWS_KEPT = 8
EVERYONE = -1


class LearnerInput:
    """A field, a local, or a value in a text."""

    key: int
    at: int  # an address, an offset or a position
    wording: int  # its type, as `text` numbers them
    is_written: bool  # a card's field that play may change
    is_private: bool


class TypeInputs:
    key: int
    name: list[int]
    is_listed: bool  # a name then says all that is printed on a card
    fields: list[LearnerInput]


class Recall:
    cards: list[Card]  # each as it lay when it went out of sight
    news: list[int]  # the latest first
    told: list[int]  # in private: each line's key, and then what it last held
    prompt: list[int]  # the values in the last one
    decisions: int  # its own, so far


recalls = supplied(list[Recall], "recalls")  # by seat
card_types = supplied(list[TypeInputs], "card types")
member_keys = supplied(list[int], "member keys")
CARDS_CHANGE = supplied(int, "cards change")
NAMES_CHANGE = supplied(int, "names change")


def start_recalling() -> None:
    for seat in range(1, SEATS + 1):
        recall = recalls[seat] = Recall()
        recall.cards, recall.news, recall.told = room_for(0), [0] * _NEWS_KEPT, room_for(0)
    for card in range(1, game.cards + 1):
        card_at(card).known_by = 0 if BENDS_SIGHT else card_at(card).seen_by
        sort_of(card_at(card))


@inline
def sort_of(card: Card) -> int:
    if NAMES_CHANGE or not card.sort:
        card.sort = _sort(card)
    return card.sort


def _sort(card: Card) -> int:
    """Its name, and what else is printed on it. A name that only numbers it doesn't count."""
    of = card_types[card.type]
    if of.is_listed:
        return fingerprint(cast(int, card.name)) & KEY_BITS
    sort = of.key if _is_numbered(card.name, of.name) else fingerprint(cast(int, card.name))
    for field in of.fields:
        if not field.is_written and field.wording % LIST != CARD:
            sort = mixed(sort, _token(read_word(cast(int, card) + field.at), field.wording, 1))
    return sort & KEY_BITS


def _is_numbered(name: list[int], stem: list[int]) -> bool:
    return len(name) > len(stem) and all(
        letter == stem[at] if at < len(stem) else letter <= ord("9") for at, letter in enumerate(name)
    )


@inline
def holder_of(card: Card) -> int:
    """A seat, or a shared zone."""
    return card.zone if card.owner == NONE else card.owner


@inline
def from_seat(other: int, seat: int) -> int:
    """How many places on from it."""
    return other - seat + (SEATS if other < seat else 0)


@inline
def knows(seat: int, card: Card) -> bool:
    return card.known_by >> seat & 1 == 1


@inline
def _present() -> int:
    """A bit for each seat that can see and hear what happens now."""
    return EVERYONE if game.secrecy is None else 1 << game.secrecy.seat


@inline
def before_hiding(card: int) -> None:
    """The rules may have changed who sees it since it last moved."""
    if LEARNS and BENDS_SIGHT:
        reckon(card, holder_of(card_at(card)), EVERYONE, False)


@inline
def after_hiding(card: int) -> None:
    if LEARNS:
        reckon(card, holder_of(card_at(card)), EVERYONE, True)


def reckon(number: int, origin: int, seats: int, is_prompt: bool) -> None:
    """Brings these seats' knowledge of a card up to date. Unless this `is_prompt`, one that they no longer
    see may have been changed since they did."""
    card, seats = card_at(number), seats & _present()
    seen_by = _seen_by(number, seats) if BENDS_SIGHT else card.seen_by
    changes = (seen_by ^ card.known_by) & seats
    card.known_by ^= changes
    for seat in range(1, SEATS + 1 if changes else 0):
        if changes & seen_by & 1 << seat:
            _forget(recalls[seat].cards, sort_of(card), origin)
        elif changes & 1 << seat and (is_prompt or not CARDS_CHANGE):
            _remember(recalls[seat], card)


def reckon_all(seats: int) -> None:
    for card in range(1, game.cards + 1):
        if BENDS_SIGHT or card_at(card).known_by != card_at(card).seen_by:
            reckon(card, holder_of(card_at(card)), seats, False)


def _seen_by(card: int, seats: int) -> int:
    found = 0
    for seat in range(1, SEATS + 1):
        game.viewer = 1 << seat
        found |= game.viewer if seats & game.viewer and is_seen(card) else 0
    return found


def _remember(recall: Recall, card: Card) -> None:
    if len(recall.cards) < game.cards:
        sort_of(card)
        words = CARD_SIZE // WORD - 1
        likeness = cast(int, allocate(words, words))
        copy_words(likeness + WORD, cast(int, card) + WORD, words)
        recall.cards = cast(list[Card], with_room(cast(list[int], recall.cards), 1))
        recall.cards.append(cast(Card, likeness))


def _forget(cards: list[Card], sort: int, origin: int) -> None:
    """One that was last seen going where this one came from, or else anywhere. A new card came from none."""
    if origin == NONE:
        return
    found = -1
    for at, card in enumerate(cards):
        if card.sort == sort:
            found = at
            if holder_of(card) == origin:
                break
    if found >= 0:
        cards[found] = cards[len(cards) - 1]
        cards.pop()


def _token(value: int, wording: int, seat: int) -> int:
    """Equal for values that are alike to the seat."""
    if value == NONE:
        return -1
    if wording >= LIST:
        total = 1
        for item in cast(list[int], value):
            total = mixed(total, _token(item, wording - LIST, seat))
        return total
    if wording == CARD:
        return sort_of(card_at(value)) if knows(seat, card_at(value)) else 0
    if wording == SEAT:
        return from_seat(value, seat)
    return member_keys[value] if wording == MEMBER else fingerprint(value)


def hear(key: int, values: list[int], wordings: list[int], seats: int) -> None:
    """News. In a large game cards and numbers are left out, or no piece of it would come twice."""
    for seat in range(1, SEATS + 1):
        if (seats & _present()) >> seat & 1:
            heard, news = key, recalls[seat].news
            for at, wording in enumerate(wordings):
                if (
                    brain.counts_sorts
                    or values[at] == NONE
                    or (wording % LIST != CARD and wording % LIST != NUMBER)
                ):
                    heard = mixed(heard, _token(values[at], wording, seat))
            for at in reversed(range(1, _NEWS_KEPT)):
                news[at] = news[at - 1]
            news[0] = heard & KEY_BITS


def confide(key: int, values: list[int], wordings: list[int], seats: list[int]) -> None:
    """A line that only some hear. Each keeps what it last said."""
    for seat in seats:
        if seat != NONE and _present() >> seat & 1:
            _keep(recalls[seat], key, 0)
            for at, value in enumerate(values):
                is_named = wordings[at] == CARD and value != NONE
                token = (
                    fingerprint(cast(int, card_at(value).name))
                    if is_named
                    else _token(value, wordings[at], seat)
                )
                _keep(recalls[seat], mixed(key, at) & KEY_BITS, token & KEY_BITS)


def _keep(recall: Recall, key: int, token: int) -> None:
    for at in range(len(recall.told) // 2):
        if recall.told[2 * at] == key:
            recall.told[2 * at + 1] = token
            return
    recall.told = with_room(recall.told, 2)
    recall.told.append(key)
    recall.told.append(token)


def prompt(seat: int, values: list[int]) -> None:
    recalls[seat].prompt = values
