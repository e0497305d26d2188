"""Reads an arrangement's advice for how cards act on one another, to steer the bots' search."""

from superclub_dsl.kernel import NAME, OWNER, TRAITS, ZONE
from superclub_dsl.program import (
    Apply,
    Call,
    Comprehension,
    Expr,
    Local,
    Read,
    Tag,
    Value,
    free_locals,
    innermost,
    modifier_parts,
    parts,
    reach,
)

_MOST_VISITS = 10_000


class AdviceAnalysis:
    """One pass over the advice and the values that it reads."""

    def __init__(self, advice: Expr) -> None:
        self._edges: set[int] = set()
        self.far_reaching: set[int] = set()  # traits that act on other cards, or look at their neighbours
        self._seen: set[tuple[Value, frozenset[int], int | None]] = set()
        self._visit(advice, set(), None)
        read = [part for part in reach([advice]) if isinstance(part, Read)]
        faces = {part.field.column for part in read if part.field.holder == "card"} | {TRAITS}
        if any(isinstance(part, Apply) and part.operation.reads_names for part in reach([advice])):
            faces.add(NAME)
        self.edge_columns = sorted(self._edges & faces)  # the fields read from neighbours, outside traits
        self.face_columns = sorted(faces - {ZONE, OWNER, *self._edges})  # and the others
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
            self._edges.add(expr.field.column) if trait is None else self.far_reaching.add(trait)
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
