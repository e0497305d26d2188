"""Arithmetic that can be done, or made cheaper, before the module runs."""

import operator
from collections.abc import Callable

from superclub_dsl.base import wrapped
from superclub_dsl.engine.native.ir import OPPOSITE, Binary, Choose, Expr, Get, Immediate, Load, Opcode
from superclub_dsl.engine.native.runtime import machine
from superclub_dsl.engine.native.runtime.machine import LOW_HALF

MEANINGS: dict[Opcode, Callable[[int, int], int]] = {
    Opcode.ADD: operator.add,
    Opcode.SUBTRACT: operator.sub,
    Opcode.MULTIPLY: operator.mul,
    Opcode.DIVIDE: machine.truncating_quotient,
    Opcode.DIVIDE_UNSIGNED: machine.quotient,
    Opcode.REMAINDER: machine.truncating_remainder,
    Opcode.AND: operator.and_,
    Opcode.OR: operator.or_,
    Opcode.XOR: operator.xor,
    Opcode.SHIFT_LEFT: lambda left, right: left << right % 64,
    Opcode.SHIFT_RIGHT: lambda left, right: left >> right % 64,
    Opcode.ROTATE_HALF: machine.rotate_half,
    Opcode.EQUAL: operator.eq,
    Opcode.UNEQUAL: operator.ne,
    Opcode.LESS: operator.lt,
    Opcode.AT_MOST: operator.le,
    Opcode.GREATER: operator.gt,
    Opcode.AT_LEAST: operator.ge,
    Opcode.BELOW: machine.is_below,
    Opcode.NOT_BELOW: lambda left, right: not machine.is_below(left, right),
}
_DIVISIONS = (Opcode.DIVIDE, Opcode.DIVIDE_UNSIGNED, Opcode.REMAINDER)
_UNCHANGED_BY_ZERO = (
    Opcode.ADD,
    Opcode.SUBTRACT,
    Opcode.OR,
    Opcode.XOR,
    Opcode.SHIFT_LEFT,
    Opcode.SHIFT_RIGHT,
)


def fold(op: Opcode, left: Expr, right: Expr) -> Expr:
    if not isinstance(right, Immediate):
        return (
            fold(op, right, left)
            if op is Opcode.ADD and isinstance(left, Immediate)
            else Binary(op, left, right)
        )
    amount = right.value
    if isinstance(left, Immediate) and (amount or op not in _DIVISIONS):
        return Immediate(wrapped(MEANINGS[op](left.value, amount)))
    if (amount == 0 and op in _UNCHANGED_BY_ZERO) or (amount == 1 and op is Opcode.MULTIPLY):
        return left
    if isinstance(left, Binary):
        if op is left.op is Opcode.ADD and isinstance(left.right, Immediate):
            return fold(op, left.left, Immediate(wrapped(left.right.value + amount)))
        if amount == 0 and left.op in OPPOSITE and op in (Opcode.EQUAL, Opcode.UNEQUAL):
            return left if op is Opcode.UNEQUAL else Binary(OPPOSITE[left.op], left.left, left.right)
    if op is Opcode.MULTIPLY and amount > 0 and amount.bit_count() == 1:
        return Binary(Opcode.SHIFT_LEFT, left, Immediate(amount.bit_length() - 1))
    return Binary(op, left, right)


def fold_address(address: Expr, offset: int) -> tuple[Expr, int]:
    """Moves what is constant in an address into the instruction's own offset."""
    if isinstance(address, Immediate):
        return Immediate(0), address.value + offset & LOW_HALF
    if isinstance(address, Binary) and address.op is Opcode.ADD and isinstance(address.right, Immediate):
        return (
            (address, offset)
            if address.right.value < 0
            else (address.left, address.right.value + offset & LOW_HALF)
        )
    return address, offset


def is_idle(expr: Expr) -> bool:
    """Whether working it out changes nothing and can't fail, so that it may be left out."""
    match expr:
        case Immediate() | Get():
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
        isinstance(then, Immediate)
        and isinstance(otherwise, Immediate)
        and then.value == otherwise.value
        and is_idle(test)
    ):
        return then
    gives_the_test = (
        isinstance(then, Immediate)
        and isinstance(otherwise, Immediate)
        and (then.value, otherwise.value) == (1, 0)
    )
    if gives_the_test and isinstance(test, Binary) and test.op in OPPOSITE:
        return test
    return Choose(test, then, otherwise)
