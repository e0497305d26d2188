"""Where in a procedure equal states are merged, and what of its locals still matters there."""

from collections.abc import Callable
from typing import Any, assert_never

from superclub_dsl.engine.odds.orders import OrderNeeds
from superclub_dsl.engine.odds.pools import pools
from superclub_dsl.engine.odds.relevance import may_hold_cards
from superclub_dsl.engine.stepper.instructions import Instruction, Step
from superclub_dsl.program import (
    Expr,
    Local,
    Procedure,
    Program,
    expressions,
    free_locals,
    statement_parts,
    walk,
)

_ASSIGNING = frozenset({Step.ASSIGN, Step.INVOKE, Step.CREATE, Step.FIRST_DIE, Step.CHOOSE, Step.NEXT_ITEM})

RESULT = -(1 << 30)
"""The local that holds the script's result while `show` is worked out, one step past its last."""


class Plan:
    """`shown` is what is read of the locals after the procedure's end."""

    def __init__(
        self,
        program: Program,
        procedure: Procedure,
        instructions: list[Instruction],
        shown: list[Expr],
        orders: OrderNeeds,
    ) -> None:
        self.procedure = procedure
        self.instructions = instructions
        lasting = {local.key for expr in shown for local in free_locals(expr)}
        self.live = [tuple(keys | lasting) for keys in [*live_locals(instructions), {RESULT}]]
        self.stops = [*(_is_stop(instructions, at) for at in range(len(instructions))), True]
        read = [each for each in [*expressions(procedure.body), *walk(shown)] if isinstance(each, Local)]
        types = [(each.key, each.type) for each in read] + [(RESULT, procedure.type)]
        types += [(~loop.key, loop.items.type) for step, loop, _ in instructions if step is Step.FIRST_ITEM]
        holding = {key for key, of in types if may_hold_cards(program, of)}
        self.returns_cards = RESULT in holding
        tidiers = pools(procedure, read, shown, orders)
        # For each instruction, by position among its live locals:
        self.with_cards = [[at for at, key in enumerate(keys) if key in holding] for keys in self.live]
        self.pools: list[list[tuple[int, Callable[[list[Any]], list[Any]]]]] = [
            [(at, tidiers[key]) for at, key in enumerate(keys) if key in tidiers] for keys in self.live
        ]


def _is_stop(instructions: list[Instruction], at: int) -> bool:
    """Merging pays before a fork or a message. Meeting at a loop's end keeps its turns in step."""
    step, statement, top = instructions[at]
    if step == Step.TURN:
        # A move may draw a card.
        inside = (each.step for each in instructions[top:at])
        return statement.items is None or any(forks(each) or each is Step.MOVE for each in inside)
    return forks(step) or step == Step.SAY


def forks(step: Step) -> bool:
    """Whether one state may be many after it."""
    match step:
        case Step.INVOKE | Step.FIRST_DIE | Step.ANOTHER_DIE | Step.SHUFFLE | Step.CHOOSE | Step.ARRANGE:
            return True
        # The walker must note what each of these does to the table.
        case Step.WRITE | Step.RESET | Step.CREATE | Step.MOVE | Step.FIRST_ITEM | Step.NEXT_ITEM | Step.END:
            return False
        case Step.ASSIGN | Step.RETURN | Step.SAY | Step.DIRECT | Step.TEST | Step.JUMP | Step.TURN:
            return False
        case _:
            assert_never(step)


def live_locals(instructions: list[Instruction]) -> list[set[int]]:
    """For each instruction, the locals that may be read from there on before they are assigned."""
    live = [_read(each) for each in instructions]
    flow = [(at, _following(each, at), _assigned(each)) for at, each in enumerate(instructions)]
    changed = True
    while changed:
        changed = False
        for at, following, assigned in reversed(flow):
            for successor in following:
                if more := live[successor] - live[at] - assigned:
                    live[at] |= more
                    changed = True
    return live


def _following(instruction: Instruction, at: int) -> tuple[int, ...]:
    if instruction.step in (Step.RETURN, Step.END):
        return ()
    if instruction.step in (Step.JUMP, Step.TURN):
        return (instruction.target,)
    return (at + 1, instruction.target) if instruction.step in (Step.TEST, Step.NEXT_ITEM) else (at + 1,)


def _assigned(instruction: Instruction) -> set[int]:
    step, statement, _ = instruction
    if step == Step.INVOKE and statement.ended_key is not None:
        return set()
    return {~statement.key} if step == Step.FIRST_ITEM else {statement.key} if step in _ASSIGNING else set()


def _read(instruction: Instruction) -> set[int]:
    step, statement, _ = instruction
    if step in (Step.JUMP, Step.TURN):
        return set()
    if step == Step.NEXT_ITEM:
        return {~statement.key}
    keys = {local.key for expr in statement_parts(statement) for local in free_locals(expr)}
    if step == Step.ANOTHER_DIE:
        return keys | {statement.key}
    return keys - {statement.key} if step in (Step.CHOOSE, Step.ARRANGE) else keys
