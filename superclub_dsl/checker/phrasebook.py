"""What a check knows of sentences: those that are declared, and those that its cards say."""

from collections.abc import Callable
from copy import copy
from typing import Any, NamedTuple

from superclub_dsl.base import Fault
from superclub_dsl.checker.units import Unit
from superclub_dsl.files import Cell
from superclub_dsl.program import (
    CARD,
    UNKNOWN,
    Gap,
    Member,
    Parameter,
    Procedure,
    Program,
    Role,
    Sayable,
    Site,
    Tag,
    Trait,
    Type,
    Value,
    described,
    fits,
    list_of,
)
from superclub_dsl.syntax import nodes

SayableNode = nodes.TraitDeclaration | nodes.EffectDeclaration | nodes.PhraseDeclaration
THEM = list_of(CARD)


class Filling(NamedTuple):
    """A declaration with a value for each of its parameters. That of a gap is a member's number."""

    declared: Sayable
    values: tuple[Any, ...]


def gap_of(of: Type) -> Gap | None:
    return of.of if isinstance(of.of, Gap) else None


class Phrasebook:
    def __init__(self, program: Program, nowhere: Site) -> None:
        self.program = program
        self.effect = Gap(Role.GAP, "Effect", nowhere, "A gap for what a card does. `do` runs it.")
        self.effect.type, self.effect.members = Type(Tag.KIND, self.effect), []
        self.effect.parameters, self.effect.result, self.effect.asks = [], THEM, True
        self.declared: dict[Sayable, tuple[Unit, SayableNode]] = {}
        self.card_names: dict[int, dict[str, set[Type]]] = {}  # what listed cards hold, by column
        self.read_traits: Callable[[Unit, Cell, Type], list[Any]]  # for a cell that stands in the rules
        self.used: dict[Sayable, None] = {}
        self.played: set[Sayable] = set()  # those of them that are not only in examples
        self.fillings: dict[int, list[Filling]] = {}  # by member; several are effects in turn
        self.flows: dict[Parameter, dict[int, None]] = {}  # the members that cards put in each gap
        self.carried: dict[Trait, dict[Type, Cell | None]] = {}  # effects that are a card's own, by its type
        self.repeats: dict[Trait, Trait] = {}  # stand-ins, since a card has each trait only once
        self.callees: dict[Parameter, Value | Procedure] = {}  # what reads or runs each gap
        self.runners: dict[Type, Procedure] = {}  # what `do` calls for a card of each type
        self.doers: set[tuple[Type, Sayable | None]] = set()  # and the effects, if any, that have a `do`
        self.has_effects: Value
        self.finish_runner: Callable[[Type], None]
        self.is_closed = False  # the program is made, so that no more can be said
        self.is_rehearsing = False  # what is said now may never be played, or is judged later
        self._members: dict[tuple[Gap, tuple[Filling, ...]], Member] = {}

    def enter(self, declared: Sayable) -> None:
        """Give it a place in the program, if it has none."""
        if isinstance(declared, Trait) and not hasattr(declared, "trait_number"):
            declared.trait_number = len(self.program.traits)
            self.program.traits.append(declared)

    def use(self, declared: Sayable) -> None:
        self.enter(declared)
        self.used[declared] = None
        if not (self.is_rehearsing or self.is_closed):
            self.played.add(declared)

    def has(self, filling: Filling) -> bool:
        """Whether the program can play it as it stands."""
        declared, values = filling
        rated = zip(declared.parameters, values, strict=True)
        return (declared in self.used or not declared.is_spare) and all(
            value in self.flows.get(each, ()) for each, value in rated if gap_of(each.type)
        )

    def note(self, filling: Filling) -> None:
        self.use(filling.declared)
        for parameter, value in zip(filling.declared.parameters, filling.values, strict=True):
            if gap_of(parameter.type):
                self.flows.setdefault(parameter, {})[value] = None

    def never_done(self, card: Type) -> Fault | None:
        """What is wrong with an effect of its own on a card of this type."""
        done = (of for of, doer in self.doers if doer is None or doer in self.used)
        if card is UNKNOWN or any(fits(card, each) for each in done):
            return None
        message = f"this says what {described(card)} does, but not when"
        return Fault("never-done", message, "put a trigger before it, or have the rules `do` such a card")

    def find(self, gap: Gap, fillings: list[Filling]) -> Member | None:
        return self._members.get((gap, tuple(fillings)))

    def add(self, gap: Gap, fillings: list[Filling], words: str, site: Site) -> Member:
        member = self._members[gap, tuple(fillings)] = Member(Role.MEMBER, words, site)
        self.program.members.append(member)
        member.type, member.number, member.values = gap.type, len(self.program.members), []
        self.fillings[member.number] = fillings
        return member

    def repeat(self, effect: Trait) -> Trait:
        if effect not in self.repeats:
            again = self.repeats[effect] = copy(effect)
            del again.trait_number
            self.enter(again)
        return self.repeats[effect]
