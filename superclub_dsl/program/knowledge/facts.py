"""What a value may give away, and who is sure to know it already."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from superclub_dsl.base import Source
from superclub_dsl.kernel import OWNER
from superclub_dsl.program.code import Site
from superclub_dsl.program.knowledge.terms import EVERYONE, LOST, Term, may_hear, rewritten

Terms = frozenset[Term]
NOBODY: Terms = frozenset()
ALL: Terms = frozenset([EVERYONE])
_MOST_SECRETS = 12  # in one value, before those from one place in the text are taken together


class Sort(Enum):
    CARD = auto()
    FIELD = auto()
    DIE = auto()
    CHOICE = auto()
    ARGUMENT = auto()  # inside a value, whatever that argument brings

    __hash__ = object.__hash__


class Secret(NamedTuple):
    """Something that not every seat need know."""

    sort: Sort
    site: Site  # where it was read, rolled or chosen
    origin: Term
    via: Terms  # the values that it came through: to learn one of them is to learn this much of it
    knowers: Terms = NOBODY  # seats that surely know it
    hinted: Terms = NOBODY  # seats that may
    store: int = 0  # the zone that it was read from, or minus the column
    owner: Term | None = None  # of that zone or field, while the card still lies there
    is_sure: bool = True  # the rules mean to keep it from someone. Without that it is never a mistake
    is_plain: bool = True  # the value shows it as it is, not summed or compared
    is_fresh: bool = False  # a die, with no decision since
    is_picked: bool = False  # a card that a seat has chosen

    def is_known_to(self, seat: Term) -> bool:
        return EVERYONE in self.knowers or seat in self.knowers

    def may_be_known_to(self, seat: Term) -> bool:
        is_owner = seat.head == OWNER and seat.parts[0] in self.via
        audiences = (*self.hinted, *(each for each in self.knowers if not each.is_seat))
        return self.is_known_to(seat) or is_owner or any(may_hear(seat, each) for each in audiences)

    def renamed(self, name: Callable[[Term], Term]) -> "Secret":
        knowers = frozenset(map(name, self.knowers))
        return self._replace(
            origin=name(self.origin),
            via=frozenset(map(name, self.via)) - {LOST},
            knowers=knowers - {LOST},
            hinted=frozenset(map(name, self.hinted)),
            owner=self.owner and name(self.owner),
        )


Secrets = frozenset[Secret]
NO_SECRETS: Secrets = frozenset()
DOUBT = Secret(Sort.CARD, (Source("", ""), (0, 0)), LOST, NOBODY, is_sure=False)
"""Only play can tell who knows it."""
DOUBTS: Secrets = frozenset([DOUBT])
FOLDED = Secret(Sort.DIE, (Source("", ""), (0, 1)), LOST, NOBODY, is_sure=False, is_plain=False)
"""It stands for many dice and choices, and what is found of it holds of them all."""


class Facts(NamedTuple):
    term: Term
    faces: Secrets = NO_SECRETS  # what looking at it would show, if it is cards or a zone
    secrets: Secrets = NO_SECRETS  # what it was worked out from

    def changed(self, change: Callable[[Secret], Secret]) -> "Facts":
        if not (self.faces or self.secrets):
            return self
        return Facts(self.term, each_of(self.faces, change), each_of(self.secrets, change))

    def renamed(self, change: Callable[[Term], Term | None], seats: int | None) -> "Facts":
        if not (self.faces or self.secrets):
            return Facts(rewritten(self.term, change, seats))
        names: dict[Term, Term] = {}

        def name(term: Term) -> Term:
            return names.get(term) or names.setdefault(term, rewritten(term, change, seats))

        return Facts(name(self.term), *self.changed(lambda each: each.renamed(name))[1:])

    def terms(self) -> Iterator[Term]:
        yield self.term
        for each in self.faces | self.secrets:
            yield from (each.origin, *each.via, *each.knowers, *each.hinted, each.owner or LOST)

    def named(self, term: Term) -> "Facts":
        """The same under a new name, by which it can then be told."""
        return Facts(
            term,
            *self.changed(lambda each: each if term in each.via else each._replace(via=each.via | {term}))[
                1:
            ],
        )

    def resting_on(self, tested: Secrets) -> "Facts":
        return Facts(self.term, self.faces, merged(self.secrets | blurred(tested))) if tested else self

    def told(self, terms: set[Term], seats: Terms) -> "Facts":
        return self.changed(
            lambda each: each._replace(knowers=each.knowers | seats) if terms & each.via else each
        )


Known = dict[Hashable, Facts]


def each_of(secrets: Secrets, change: Callable[[Secret], Secret]) -> Secrets:
    """What everyone comes to know is a secret no longer."""
    if not secrets:
        return secrets
    changed = (each if each is DOUBT else change(each) for each in secrets)
    return frozenset(each for each in changed if EVERYONE not in each.knowers)


def blurred(secrets: Secrets) -> Secrets:
    return each_of(secrets, lambda each: each._replace(is_plain=False) if each.is_plain else each)


def merged(secrets: Secrets) -> Secrets:
    """Keeps the number of them small."""
    return secrets if len(secrets) <= _MOST_SECRETS else joined(secrets, lambda each: each.site)


def joined(secrets: Iterable[Secret], key: Callable[[Secret], Hashable]) -> Secrets:
    """Those with one key become one, of which holds only what held of all."""
    found: dict[Hashable, Secret] = {}
    for each in secrets:
        other = found.setdefault((each.sort, each.store, key(each)), each)
        if other != each:
            found[each.sort, each.store, key(each)] = each._replace(
                origin=each.origin if each.origin == other.origin else LOST,
                via=each.via & other.via,
                knowers=each.knowers & other.knowers,
                hinted=each.hinted | other.hinted,
                owner=each.owner if each.owner == other.owner else None,
                is_sure=each.is_sure or other.is_sure,
                is_plain=each.is_plain or other.is_plain,
                is_fresh=each.is_fresh and other.is_fresh,
                is_picked=each.is_picked and other.is_picked,
            )
    return frozenset(found.values())


def either(term: Term, options: Iterable[Facts]) -> Facts:
    """A value that is one of these, or holds them all."""
    faces = secrets = NO_SECRETS
    for each in options:
        if each.faces or each.secrets:
            faces, secrets = faces | each.faces, secrets | each.secrets
    return Facts(term, merged(faces), merged(secrets))


def generalised(
    arguments: list[Facts], callee: Hashable, seats: int | None
) -> tuple[tuple[Facts, ...], dict[Term, Term]]:
    """Arguments under names of the callee's own, so that calls which are alike share one reading; and the
    way back to the caller's."""
    own: dict[Term, Term] = {}

    def name(term: Term) -> Term:
        return own.setdefault(term, Term((callee, len(own)), (), term.is_seat))

    if any(each.faces - DOUBTS or each.secrets - DOUBTS for each in arguments):
        whole = {each.term for each in arguments if not (each.term.is_seat or each.term.reads)}
        general = [
            each.renamed(
                lambda term: name(term) if (term.is_atom or term in whole) and term != LOST else None, seats
            )
            for each in arguments
        ]
    else:
        general = [
            each if each.term.is_fixed and each.term.is_seat else Facts(name(each.term), *each[1:])
            for each in arguments
        ]
    return tuple(general), {inner: outer for outer, inner in own.items()}


def folded(argument: Facts, name: Term, sites: set[Site]) -> Facts:
    """With `FOLDED` for the dice and choices that nothing yet marks as secret. Their sites are noted."""
    loose = {each for each in argument.secrets if each.sort in (Sort.DIE, Sort.CHOICE) and not each.is_sure}
    sites.update(each.site for each in loose)
    kept = argument.secrets - loose
    if argument.term.is_seat or argument.faces - DOUBTS or kept - DOUBTS:
        name = argument.term
    return Facts(name, argument.faces, kept | {FOLDED._replace(via=frozenset([name])) for _ in loose})
