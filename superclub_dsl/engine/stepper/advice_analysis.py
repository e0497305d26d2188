"""Reads an arrangement's advice for how cards act on one another, to steer the bots' search."""

from collections.abc import Hashable
from typing import Any

from superclub_dsl.kernel.arrangement import Texture
from superclub_dsl.kernel.layout import OWNER, TRAITS, TYPE, ZONE
from superclub_dsl.kernel.state import State
from superclub_dsl.program.analysis import free_locals, modifier_parts, parts, reach
from superclub_dsl.program.code import Apply, Call, Comprehension, Decide, Expr, Local, Read, Suppose
from superclub_dsl.program.model import Value
from superclub_dsl.program.operations import Op
from superclub_dsl.program.types import Tag, innermost

_MOST_VISITS = 10_000


class _Reading:
    """One pass over the advice and the values that it reads."""

    def __init__(self, advice: Expr) -> None:
        self.edge_columns: set[int] = set()  # the fields read from neighbours, outside traits
        self.far_reaching: set[int] = set()  # traits that act on other cards, or look at their neighbours
        self._seen: set[tuple[Value, frozenset[int], int | None]] = set()
        self._visit(advice, set(), None)
        read = [part for part in reach([advice]) if isinstance(part, Read)]
        self.face_columns = {part.field.column for part in read if part.field.holder == "card"} | {TRAITS}
        self.face_columns -= {ZONE, OWNER, *self.edge_columns}
        named: list[Expr] = [*read, *free_locals(advice)]
        self.names_cards = any(innermost(part.type).tag == Tag.CARD for part in named)

    def _visit(self, expr: Expr, neighbours: set[int], trait: int | None) -> bool:
        """Whether the expression may give a neighbour, where those locals hold one."""
        if isinstance(expr, Local):
            return expr.key in neighbours
        if isinstance(expr, Comprehension):
            for each in expr.passes:
                if self._visit(each.items, neighbours, trait):
                    neighbours = neighbours | {each.key}
            sources = [each.items for each in expr.passes]
            found = [
                self._visit(part, neighbours, trait)
                for part in parts(expr)
                if all(part is not each for each in sources)
            ]
        else:
            found = [self._visit(part, neighbours, trait) for part in parts(expr)]
        if isinstance(expr, Call):
            self._visit_value(expr.value, frozenset(key for key, holds in enumerate(found) if holds), trait)
        elif isinstance(expr, Read) and found[0]:
            self.edge_columns.add(expr.field.column) if trait is None else self.far_reaching.add(trait)
        is_cards = innermost(expr.type).tag == Tag.CARD
        return is_cards and (any(found) or (isinstance(expr, Apply) and expr.operation.gives_neighbours))

    def _visit_value(self, value: Value, neighbours: frozenset[int], trait: int | None) -> None:
        if (value, neighbours, trait) in self._seen or len(self._seen) > _MOST_VISITS:
            return
        self._seen.add((value, neighbours, trait))
        self._visit(value.formula, set(neighbours), trait)
        for modifier in value.modifiers:
            carrier = modifier.carrier
            if carrier and carrier.parameter is None:
                self.far_reaching.add(carrier.trait.trait_number)
            for part in modifier_parts(modifier):
                self._visit(part, set(neighbours), carrier.trait.trait_number if carrier else trait)


class Textures:
    def __init__(self, state: State) -> None:
        self.state = state
        self._readings: dict[int, _Reading] = {}
        self._memories: dict[int, tuple[list[list[Any]] | None, dict[Hashable, int]]] = {}

    def _reading(self, decision: Decide) -> _Reading:
        assert decision.advice
        if decision.number not in self._readings:
            self._readings[decision.number] = _Reading(decision.advice)
        return self._readings[decision.number]

    def reaches_far(self, decision: Decide, cards: list[int]) -> bool:
        """Whether a trait on one of the cards reaches beyond its own card."""
        reading, traits = self._reading(decision), self.state.traits
        return any(trait[0] in reading.far_reaching for card in cards for trait in traits[card])

    def of(self, decision: Decide, cards: list[int]) -> Texture:
        reading = self._reading(decision)
        tangled = self.reaches_far(decision, cards)
        faces = (
            {card: card for card in cards}
            if reading.names_cards
            else self._seen_as(cards, reading.face_columns)
        )
        return Texture(self._seen_as(cards, reading.edge_columns), dict(faces), tangled)

    def _seen_as(self, cards: list[int], numbers: set[int]) -> dict[int, Hashable]:
        columns = [self.state.columns[number] for number in sorted(numbers)]
        return {
            card: tuple([repr(seen) if type(seen := column[card]) is list else seen for column in columns])
            for card in cards
        }

    def memory(self, decision: Decide) -> tuple[list[list[Any]] | None, dict[Hashable, int]]:
        """The columns that settle a `where`, if it reads only its own card, and its verdicts so far."""
        if decision.number not in self._memories:
            assert decision.condition
            read = list(reach([decision.condition]))
            own = all(local.key == decision.key for local in free_locals(decision.condition)) and all(
                map(_stays_on_card, read)
            )
            numbers = {
                part.field.column for part in read if isinstance(part, Read) and part.field.holder == "card"
            }
            columns = [self.state.columns[number] for number in sorted(numbers - {ZONE, OWNER} | {TYPE})]
            self._memories[decision.number] = columns if own else None, {}
        return self._memories[decision.number]


def _stays_on_card(expr: Expr) -> bool:
    if isinstance(expr, Read):
        return expr.field.holder == "member" or (
            expr.field.holder == "card" and expr.type.tag not in (Tag.CARD, Tag.LIST)
        )
    if isinstance(expr, Call):
        return not any(modifier.carrier for modifier in expr.value.modifiers)
    if isinstance(expr, Apply):
        return expr.operation in (Op.SLOT, Op.IS_TYPE) or not (
            expr.operation.reads_table or expr.operation is Op.TEXT
        )
    return not isinstance(expr, Suppose)
