"""Where in a procedure equal states are merged, and which locals still matter there."""

from superclub_dsl.engine.stepper.instructions import Instruction, Step
from superclub_dsl.program.analysis import free_locals, statement_parts

FORKS = frozenset({Step.INVOKE, Step.FIRST_DIE, Step.ANOTHER_DIE, Step.SHUFFLE, Step.CHOOSE, Step.ARRANGE})
"""The steps after which one state may be many."""

_ASSIGNING = frozenset({Step.ASSIGN, Step.INVOKE, Step.CREATE, Step.FIRST_DIE, Step.CHOOSE, Step.NEXT_ITEM})


def stops(instructions: list[Instruction], always_live: set[int]) -> list[tuple[int, ...] | None]:
    """For each instruction, the live locals if states are to meet before it, and otherwise none."""
    live = live_locals(instructions)
    return [
        tuple(live[at] | always_live) if _is_stop(instructions, at) else None
        for at in range(len(instructions))
    ]


def _is_stop(instructions: list[Instruction], at: int) -> bool:
    """Merging pays before a fork or a message. Meeting at a loop's end keeps its turns in step."""
    step, statement, top = instructions[at]
    if step == Step.TURN:
        return statement.items is None or any(each.step in FORKS for each in instructions[top:at])
    return step in FORKS or step == Step.SAY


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
