"""The evaluator for a match, which works out the same few expressions thousands of times.

Each becomes a closure, once for its program. A closure does only the usual case, and leaves the rest, with
every check and message, to the `Evaluator`.
"""

from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

from superclub_dsl.base import Fault
from superclub_dsl.engine.stepper.errors import PlayError, none_error
from superclub_dsl.engine.stepper.evaluator import UNDECIDED, Evaluator, Locals, within_call
from superclub_dsl.engine.stepper.operations import MEANINGS, join_text
from superclub_dsl.kernel import State
from superclub_dsl.program import TEXT, Apply, Call, Const, Expr, Local, Op, Program, Read, Settings, Value

_Work = Callable[[Evaluator, Locals], Any]


class _Closures:
    def __init__(self) -> None:
        self.by_id: dict[int, _Work] = {}
        self._kept: list[Expr] = []  # so that no other gets the same id

    def add(self, expr: Expr) -> _Work:
        self._kept.append(expr)
        return self.by_id.setdefault(id(expr), _closure(expr))


_CLOSURES: WeakKeyDictionary[Program, _Closures] = WeakKeyDictionary()


class QuickEvaluator(Evaluator):
    def __init__(self, program: Program, state: State, settings: Settings) -> None:
        super().__init__(program, state, settings)
        closures = _CLOSURES.setdefault(program, _Closures())
        self._find, self._add = closures.by_id.get, closures.add

    def evaluate(self, expr: Expr, scope: Locals) -> Any:
        return (self._find(id(expr)) or self._add(expr))(self, scope)

    def holds(self, condition: Expr | None, scope: Locals) -> bool:
        if condition is None:
            return True
        if (value := (self._find(id(condition)) or self._add(condition))(self, scope)) is None:
            raise none_error(condition, UNDECIDED)
        return bool(value)

    decides = holds

    def formula(self, value: Value, scope: Locals) -> Any:
        return (self._find(id(value.formula)) or self._add(value.formula))(self, scope)


def _closure(expr: Expr) -> _Work:
    match expr:
        case Local(key=key):
            return lambda evaluator, scope: scope[key]
        case Const(value=value):
            return lambda evaluator, scope: value
        case Read():
            return _read(expr)
        case Call():
            return _call(expr)
        case Apply(operation=Op.IF | Op.AND | Op.OR):
            return _branch(expr)
        case Apply(operation=Op.TEXT):
            return _text(expr)
        case Apply() if not expr.operation.is_lazy:
            return _apply(expr)
    return lambda evaluator, scope: Evaluator.evaluate(evaluator, expr, scope)


def _part(expr: Expr) -> tuple[_Work, int | None]:
    """With its key if it is a local, which is so common that it pays to read it without a call."""
    return _closure(expr), expr.key if isinstance(expr, Local) else None


def _read(expr: Read) -> _Work:
    (subject, key), column = _part(expr.subject), expr.field.column
    is_open = expr.field.holder != "card" and not expr.field.is_private

    def work(evaluator: Evaluator, scope: Locals) -> Any:
        holder = subject(evaluator, scope) if key is None else scope[key]
        if holder is not None and (is_open or evaluator.viewer is None):
            return evaluator.state.columns[column][holder]
        try:
            return evaluator.field_of(expr, holder)
        except Fault as fault:
            raise PlayError(fault, expr.site) from None

    return work


def _call(expr: Call) -> _Work:
    value, parts = expr.value, [*map(_part, expr.arguments)]

    def work(evaluator: Evaluator, scope: Locals) -> Any:
        arguments = []
        for part, key in parts:  # quicker than a comprehension, for so few
            arguments.append(part(evaluator, scope) if key is None else scope[key])
        try:
            return evaluator.read(value, arguments)
        except PlayError as error:
            within_call(error, expr)
            raise
        except Fault as fault:
            raise PlayError(fault, expr.site) from None

    return work


def _branch(expr: Apply) -> _Work:
    conditions, ends_at = expr.arguments, expr.operation is Op.OR
    first, second, *third = map(_closure, conditions)

    def choose(evaluator: Evaluator, scope: Locals) -> Any:
        if (held := first(evaluator, scope)) is None:
            raise none_error(conditions[0], UNDECIDED)
        return (second if held else third[0])(evaluator, scope)

    def connect(evaluator: Evaluator, scope: Locals) -> bool:
        if (held := first(evaluator, scope)) is None:
            raise none_error(conditions[0], UNDECIDED)
        if bool(held) is not ends_at and (held := second(evaluator, scope)) is None:
            raise none_error(conditions[1], UNDECIDED)
        return bool(held)

    return choose if expr.operation is Op.IF else connect


def _text(expr: Apply) -> _Work:
    parts = [(_closure(part), part.type, part.type == TEXT) for part in expr.arguments]

    def work(evaluator: Evaluator, scope: Locals) -> str:
        pieces = []
        try:
            for part, of, is_text in parts:
                value = part(evaluator, scope)
                pieces.append(value if is_text and value is not None else evaluator.text(of, value))
            return join_text(evaluator.state, *pieces)
        except Fault as fault:
            raise PlayError(fault, expr.site) from None

    return work


def _apply(expr: Apply) -> _Work:
    operation, parts = expr.operation, [*map(_part, expr.arguments)]
    function, takes_state = MEANINGS[operation]

    def any_operation(evaluator: Evaluator, scope: Locals) -> Any:
        arguments = []
        for part, key in parts:
            arguments.append(part(evaluator, scope) if key is None else scope[key])
        try:
            return evaluator.operate(expr, arguments)
        except Fault as fault:
            raise PlayError(fault, expr.site) from None

    if len(parts) != 2 or operation.reads_table:
        return any_operation
    (first, first_key), (second, second_key) = parts
    needs_both, last = bool(operation.on_none), expr.arguments[1]
    is_fixed, fixed = (True, last.value) if isinstance(last, Const) else (False, None)
    charged = (list, str) if operation in (Op.EQUAL, Op.UNEQUAL) else ()

    def on_two(evaluator: Evaluator, scope: Locals) -> Any:
        left = first(evaluator, scope) if first_key is None else scope[first_key]
        right = fixed if is_fixed else second(evaluator, scope) if second_key is None else scope[second_key]
        try:
            if (needs_both and (left is None or right is None)) or type(left) in charged:
                return evaluator.operate(expr, [left, right])
            return function(evaluator.state, left, right) if takes_state else function(left, right)
        except Fault as fault:
            raise PlayError(fault, expr.site) from None

    return on_two
