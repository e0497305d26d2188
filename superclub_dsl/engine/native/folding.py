"""Arithmetic that can be done, or made cheaper, before the module runs."""

import operator
from collections.abc import Callable

from superclub_dsl.engine.native.ir import OPPOSITE, Binary, Choose, Const, Expr, Get, Load, Op

_ALL_BITS = (1 << 64) - 1
LOW_HALF = (1 << 32) - 1


def _truncated(left: int, right: int) -> int:
    return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)


_MEANINGS: dict[Op, Callable[[int, int], int]] = {
    Op.ADD: operator.add,
    Op.SUBTRACT: operator.sub,
    Op.MULTIPLY: operator.mul,
    Op.DIVIDE: _truncated,
    Op.DIVIDE_UNSIGNED: lambda left, right: (left & _ALL_BITS) // (right & _ALL_BITS),
    Op.REMAINDER: lambda left, right: left - right * _truncated(left, right),
    Op.AND: operator.and_,
    Op.OR: operator.or_,
    Op.XOR: operator.xor,
    Op.SHIFT_LEFT: lambda left, right: left << right % 64,
    Op.SHIFT_RIGHT: lambda left, right: left >> right % 64,
    Op.ROTATE_HALF: lambda left, right: ((left & LOW_HALF) * (LOW_HALF + 2)) >> right % 32 & LOW_HALF,
    Op.EQUAL: operator.eq,
    Op.UNEQUAL: operator.ne,
    Op.LESS: operator.lt,
    Op.AT_MOST: operator.le,
    Op.GREATER: operator.gt,
    Op.AT_LEAST: operator.ge,
    Op.BELOW: lambda left, right: left & _ALL_BITS < right & _ALL_BITS,
    Op.NOT_BELOW: lambda left, right: left & _ALL_BITS >= right & _ALL_BITS,
}
_DIVISIONS = (Op.DIVIDE, Op.DIVIDE_UNSIGNED, Op.REMAINDER)
_UNCHANGED_BY_ZERO = (Op.ADD, Op.SUBTRACT, Op.OR, Op.XOR, Op.SHIFT_LEFT, Op.SHIFT_RIGHT)


def signed(value: int) -> int:
    return (value + (1 << 63) & _ALL_BITS) - (1 << 63)


def fold(op: Op, left: Expr, right: Expr) -> Expr:
    if not isinstance(right, Const):
        return fold(op, right, left) if op is Op.ADD and isinstance(left, Const) else Binary(op, left, right)
    amount = right.value
    if isinstance(left, Const) and (amount or op not in _DIVISIONS):
        return Const(signed(_MEANINGS[op](left.value, amount)))
    if (amount == 0 and op in _UNCHANGED_BY_ZERO) or (amount == 1 and op is Op.MULTIPLY):
        return left
    if isinstance(left, Binary):
        if op is left.op is Op.ADD and isinstance(left.right, Const):
            return fold(op, left.left, Const(signed(left.right.value + amount)))
        if amount == 0 and left.op in OPPOSITE and op in (Op.EQUAL, Op.UNEQUAL):
            return left if op is Op.UNEQUAL else Binary(OPPOSITE[left.op], left.left, left.right)
    if op is Op.MULTIPLY and amount > 0 and amount.bit_count() == 1:
        return Binary(Op.SHIFT_LEFT, left, Const(amount.bit_length() - 1))
    return Binary(op, left, right)


def fold_address(address: Expr, offset: int) -> tuple[Expr, int]:
    """Moves what is constant in an address into the instruction's own offset."""
    if isinstance(address, Const):
        return Const(0), address.value + offset & LOW_HALF
    if isinstance(address, Binary) and address.op is Op.ADD and isinstance(address.right, Const):
        return (
            (address, offset)
            if address.right.value < 0
            else (address.left, address.right.value + offset & LOW_HALF)
        )
    return address, offset


def is_idle(expr: Expr) -> bool:
    """Whether working it out changes nothing and can't fail, so that it may be left out."""
    match expr:
        case Const() | Get():
            return True
        case Load():
            return is_idle(expr.address)
        case Binary():
            return expr.op not in _DIVISIONS and is_idle(expr.left) and is_idle(expr.right)
        case Choose():
            return all(map(is_idle, expr))
    return False


def fold_choice(test: Expr, then: Expr, otherwise: Expr) -> Expr:
    if (
        isinstance(then, Const)
        and isinstance(otherwise, Const)
        and then.value == otherwise.value
        and is_idle(test)
    ):
        return then
    gives_the_test = (
        isinstance(then, Const) and isinstance(otherwise, Const) and (then.value, otherwise.value) == (1, 0)
    )
    if gives_the_test and isinstance(test, Binary) and test.op in OPPOSITE:
        return test
    return Choose(test, then, otherwise)
