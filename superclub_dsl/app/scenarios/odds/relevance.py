"""Which fields, and the order of which piles, can bear on a table's outcome or on a mistake in play.

Every statement is still run, so no mistake goes unseen. An expression is *needed* when its value
matters, and only *checked* when all that matters is whether it fails or is none: a message, or what is
written to a field that nothing needs. Of such a field, only whether it is none has to be kept.
"""

from superclub_dsl.checker.lowering.scripts import Script
from superclub_dsl.kernel.layout import STRIDE, TRAITS
from superclub_dsl.program import code
from superclub_dsl.program.analysis import known_zone, statement_parts, statements, value_parts, walk
from superclub_dsl.program.code import Apply, Call, Const, Expr, Local, Read, Stmt
from superclub_dsl.program.model import Procedure, Value
from superclub_dsl.program.operations import Op
from superclub_dsl.program.types import Tag, innermost


class Relevance:
    def __init__(self, script: Script, cards: list[int], advised: bool) -> None:
        """`cards` are the script's arguments. `advised` says whether any seat follows the rules' advice."""
        # By column, the cards or seats whose field is needed; none is all of them. The kernel reads traits.
        self._holders: dict[int, set[int] | None] = {TRAITS: None}
        self._ordered: set[int] | None = set()  # zones; none is all of them
        self._advised = advised
        self._needed: set[Value] = set()
        self._checked: set[Value] = set()
        self._writes: list[code.Write] = []
        assigned = {getattr(statement, "key", None) for statement in statements(script.procedure.body)}
        named = {key: card for key, card in enumerate(cards) if key not in assigned}
        self._need(list(script.show.values()), named)
        self._visit(script.procedure)
        while due := [each for each in self._writes if each.target.field.column in self._holders]:
            self._writes = [each for each in self._writes if each.target.field.column not in self._holders]
            self._need([each.value for each in due])

    def field_matters(self, column: int, holder: int) -> bool:
        holders = self._holders.get(column, ())
        return holders is None or holder in holders

    def order_matters(self, place: int) -> bool:
        return self._ordered is None or place - place % STRIDE in self._ordered

    def _visit(self, script: Procedure) -> None:
        seen, waiting = {script}, [script]
        while waiting:
            for statement in statements(waiting.pop().body):
                self._statement(statement)
                if isinstance(statement, code.Invoke) and statement.procedure not in seen:
                    seen.add(statement.procedure)
                    waiting.append(statement.procedure)

    def _statement(self, statement: Stmt) -> None:
        if isinstance(statement, code.Write):
            self._need([statement.target.subject])
            self._check(statement.value)
            self._writes.append(statement)
        elif isinstance(statement, code.Say):
            self._check(statement.message)
        elif isinstance(statement, code.Decide):
            self._need(statement_parts(statement if self._advised else statement._replace(advice=None)))
        else:
            self._need(statement_parts(statement))

    def _need(self, roots: list[Expr], known_locals: dict[int, int] | None = None) -> None:
        for expr in walk(roots):
            if isinstance(expr, Read):
                self._need_field(expr, known_locals or {})
            elif isinstance(expr, Call) and expr.value not in self._needed:
                self._needed.add(expr.value)
                if any(each.carrier and each.carrier.parameter is None for each in expr.value.modifiers):
                    self._ordered = None  # carriers go by slot
                self._need(value_parts(expr.value))
            elif isinstance(expr, Apply) and expr.operation in (Op.CARRIERS, Op.SLOT):
                self._ordered = None
            elif isinstance(expr, Apply) and expr.operation in (Op.CONTENTS, Op.CARD_AT):
                self._look_into(expr.arguments[0])

    def _need_field(self, read: Read, known_locals: dict[int, int]) -> None:
        subject, holders = read.subject, self._holders.setdefault(read.field.column, set())
        if isinstance(subject, Apply) and subject.operation == Op.SEAT:
            subject = subject.arguments[0]
        if holders is not None and isinstance(subject, Const):
            holders.add(subject.value)
        elif holders is not None and isinstance(subject, Local) and subject.key in known_locals:
            holders.add(known_locals[subject.key])
        else:
            self._holders[read.field.column] = None

    def _look_into(self, place: Expr) -> None:
        zone = known_zone(place)
        if zone is None:
            self._ordered = None
        elif self._ordered is not None:
            self._ordered.add(zone - zone % STRIDE)

    def _check(self, expr: Expr) -> None:
        if innermost(expr.type).tag == Tag.CARD:
            self._need([expr])  # a stand-in for a card might not exist
        elif isinstance(expr, Read):
            self._need([expr.subject])
        elif isinstance(expr, Call) and not expr.value.modifiers:
            self._need(expr.arguments)
            if expr.value not in self._checked:
                self._checked.add(expr.value)
                self._check(expr.value.formula)
        elif isinstance(expr, Apply) and (expr.operation.is_forgiving or _picks_a_constant(expr)):
            for argument in expr.arguments:
                self._check(argument)
        elif isinstance(expr, Apply) and expr.operation in (Op.IF, Op.AND, Op.OR):
            self._need(expr.arguments[:1])
            for argument in expr.arguments[1:]:
                self._check(argument)
        else:
            self._need([expr])


def _picks_a_constant(expr: Apply) -> bool:
    return expr.operation == Op.IF and all(
        isinstance(side, Const) and side.value is not None for side in expr.arguments[1:]
    )
