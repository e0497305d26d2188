"""Which lists and piles have an order that can bear on an outcome.

Each list flows into a *use*: a local, a result, or an operation. Its order matters if that of its use does.
Only the outermost list is ever found free: the items of a list always count as ordered.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import assert_never

from superclub_dsl.kernel import STRIDE
from superclub_dsl.program import (
    Apply,
    Call,
    Comprehension,
    Const,
    Expr,
    Local,
    Op,
    Procedure,
    Read,
    Script,
    Stmt,
    Suppose,
    Value,
    code,
    known_zone,
    modifier_parts,
    parts,
    statement_parts,
    statements,
)

Owner = Procedure | Value

_ORDERED, _FREE, _RESULT, _EVERY_ZONE = "ordered", "free", "result", "every zone"
_IGNORING_ORDER = frozenset({Op.COUNT, Op.SUM, Op.LEAST, Op.MOST, Op.SOME, Op.EVERY})


class OrderNeeds:
    def __init__(
        self, script: Script, procedures: Iterable[Procedure], implied: list[Expr], advised: bool
    ) -> None:
        """`implied` is what the engine may work out unasked."""
        self._advised = advised
        self._sources: defaultdict[Hashable, set[Hashable]] = defaultdict(set)  # by use
        self._values: set[Value] = set()
        self._waiting: list[tuple[Expr, Hashable, Owner]] = []
        self._flow([*script.show.values(), *implied], _ORDERED, script.procedure)
        self._sources[_ORDERED].add((script.procedure, _RESULT))
        for procedure in procedures:
            for statement in statements(procedure.body):
                self._statement(statement, procedure)
        while self._waiting:
            self._expression(*self._waiting.pop())
        self._ordered: set[Hashable] = set()
        found: set[Hashable] = {_ORDERED}
        while found:
            self._ordered |= found
            found = {source for use in found for source in self._sources[use]} - self._ordered

    def of_pile(self, place: int) -> bool:
        return _EVERY_ZONE in self._ordered or ("zone", place - place % STRIDE) in self._ordered

    def of_contents(self, contents: Apply) -> bool:
        return id(contents) in self._ordered

    def of_local(self, procedure: Procedure, key: int) -> bool:
        return (procedure, key) in self._ordered

    def of_result(self, procedure: Procedure) -> bool:
        return (procedure, _RESULT) in self._ordered

    def _flow(self, exprs: Iterable[Expr], use: Hashable, owner: Owner) -> None:
        self._waiting += [(expr, use, owner) for expr in exprs]

    def _pass(self, arguments: list[Expr], callee: Owner, use: Hashable, owner: Owner) -> None:
        self._waiting += [(argument, (callee, key), owner) for key, argument in enumerate(arguments)]
        self._sources[use].add((callee, _RESULT))

    def _statement(self, statement: Stmt, owner: Procedure) -> None:
        exprs = statement_parts(statement)
        match statement:
            case code.Assign():
                self._flow(exprs, (owner, statement.key), owner)
            case code.Return():
                self._flow(exprs, (owner, _RESULT), owner)
            case code.Invoke():
                self._pass(exprs, statement.procedure, (owner, statement.key), owner)
            case code.RollDice() | code.Say():
                self._flow(exprs, _FREE, owner)
            case code.Decide() if not statement.zones and not (self._advised and statement.advice):
                self._flow([statement.options], (owner, statement.key) if statement.taking else _FREE, owner)
                self._flow([each for each in exprs if each is not statement.options], _ORDERED, owner)
            case _:
                self._flow(exprs, _ORDERED, owner)

    def _expression(self, expr: Expr, use: Hashable, owner: Owner) -> None:
        match expr:
            case Local():
                self._sources[use].add((owner, expr.key))
            case Apply():
                self._operation(expr, use, owner)
            case Call():
                self._pass(expr.arguments, expr.value, use, owner)
                self._value(expr.value)
            case Comprehension():
                sources = [each.items for each in expr.passes]
                self._flow(sources, _FREE if _sorts_fully(expr) else use, owner)
                others = [part for part in parts(expr) if all(part is not each for each in sources)]
                self._flow(others, _ORDERED, owner)
            case Const() | Read() | Suppose():
                self._flow(parts(expr), _ORDERED, owner)
            case _:
                assert_never(expr)

    def _value(self, value: Value) -> None:
        if value in self._values:
            return
        self._values.add(value)
        self._flow([value.formula], _ORDERED if value.modifiers else (value, _RESULT), value)
        for modifier in value.modifiers:
            self._flow(modifier_parts(modifier), _ORDERED, value)
            if modifier.carrier and modifier.carrier.parameter is None:
                self._sources[_ORDERED].add(_EVERY_ZONE)  # carriers go by slot

    def _operation(self, expr: Apply, use: Hashable, owner: Owner) -> None:
        operation, arguments = expr.operation, expr.arguments
        uses: list[Hashable] = [_ORDERED] * len(arguments)
        if operation in _IGNORING_ORDER:
            uses[0] = _FREE
        elif operation is Op.IN:
            uses[1] = _FREE
        elif operation is Op.WITHOUT:
            uses = [use, _FREE]
        elif operation in (Op.DISTINCT, Op.PILE):
            uses[0] = use
        elif operation is Op.IF:
            uses[1:] = use, use
        elif operation in (Op.JOIN, Op.TEXT, Op.JOIN_TEXT) and (operation is Op.JOIN or use == _FREE):
            uses = [use] * len(arguments)
        elif operation in (Op.CONTENTS, Op.CARD_AT):
            zone = known_zone(arguments[0])
            self._sources[use if operation is Op.CONTENTS else _ORDERED] |= {
                id(expr),
                _EVERY_ZONE if zone is None else ("zone", zone - zone % STRIDE),
            }
        elif operation in (Op.CARRIERS, Op.SLOT):
            self._sources[_ORDERED].add(_EVERY_ZONE)
        self._waiting += [(argument, each, owner) for argument, each in zip(arguments, uses, strict=True)]


def _sorts_fully(expr: Comprehension) -> bool:
    """Whether only equal items can tie, so that no trace of the first order is left."""
    order = expr.order
    if isinstance(order, Apply) and order.operation is Op.NEGATE and _same(order.arguments[0], expr.item):
        return True
    return order is not None and _same(order, expr.item)


def _same(first: Expr, second: Expr) -> bool:
    if isinstance(first, Read) and isinstance(second, Read):
        return first.field is second.field and _same(first.subject, second.subject)
    return isinstance(first, Local) and isinstance(second, Local) and first.key == second.key
