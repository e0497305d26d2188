"""Follows play depth first, where phase after phase leaves its mark on the table by chance.

Going forward together, states would multiply with every such mark, though most marks are never read again.
Here all that is still to come is worked out for one state. Its footprint then shows which other states have
the same future.
"""

from collections.abc import Callable, Generator
from functools import cache
from math import lcm
from typing import Any, NamedTuple

from superclub_dsl.engine.odds.forks import Fork, in_lowest_terms
from superclub_dsl.engine.odds.likeness import NO_PINS, Look, Pins
from superclub_dsl.engine.odds.piles import Unsettled
from superclub_dsl.engine.odds.plans import forks
from superclub_dsl.engine.odds.reading import FootprintIndex
from superclub_dsl.engine.odds.walker import ProcedureRun, Values, Walker
from superclub_dsl.engine.odds.worlds import SECRECY, World
from superclub_dsl.engine.stepper.instructions import Step
from superclub_dsl.engine.stepper.stepper import Activation
from superclub_dsl.program import Procedure, Role, code, statements

# Adding so many chances takes about as long as one state.
_SUMS_PER_STATE = 40


class _Stack:
    """A procedure under way, and where each of its callers stands. Equal ones are the same object."""

    def __init__(self, frames: list[Activation], held: Pins, caller: "_Caller | None") -> None:
        self.frames = frames
        self.held = held
        self.caller = caller


class _Caller(NamedTuple):
    stack: _Stack
    at: int
    values: Values


class _Branching(NamedTuple):
    stack: _Stack
    at: int
    values: Values
    world: World
    look: Look


_Future = tuple[Fork, int]
"""The chances of the endings, and the footprint of all the ways to them."""


class Futures:
    def __init__(self, walker: Walker) -> None:
        self._walker = walker
        self._known = FootprintIndex()
        self._stacks: dict[_Caller, _Stack] = {}
        self.suited, self._rolling = _survey(walker.relevance.procedures)
        self._stops = cache(self._stopping_after_calls)

    def _stopping_after_calls(self, procedure: Procedure) -> list[bool]:
        """Wherever states may fork, and just after a roll of some call, unless another call is next."""
        instructions = self._walker.plan(procedure).instructions
        stops = [forks(each.step) for each in instructions] + [True, True]
        for at, (step, statement, _) in enumerate(instructions):
            if step is Step.INVOKE and statement.procedure in self._rolling and not stops[at + 2]:
                stops[at + 1] = True
        return stops

    def follow(self) -> Fork:
        """Every way that the script just started can end."""
        walker = self._walker
        stack = _Stack(walker.stepper.frames[:], NO_PINS, None)
        call = self._call(stack)
        walker.run_on(call, walker.worlds.here(), 1)
        # A stack of generators stands in for recursion, as a future may be long.
        working = [self._combined(stack, call)]
        found: Any = None
        while working:
            try:
                working.append(self._future(working[-1].send(found)))
                found = None
            except StopIteration as done:
                working.pop()
                found = done.value
        fork: Fork = found[0]
        return fork

    def _call(self, stack: _Stack) -> ProcedureRun:
        frame = stack.frames[-1]
        frames = self._walker.stepper.frames = stack.frames[:]
        caller = stack.caller
        for outer in reversed(frames[:-1]):  # for the report of a mistake
            assert caller
            outer.next, caller = caller.at + 1, caller.stack.caller
        call = ProcedureRun(frame, self._walker.plan(frame.procedure), 1.0, stack.held)
        call.stops = self._stops(frame.procedure)
        return call

    def _future(self, state: _Branching) -> Generator[_Branching, _Future, _Future]:
        walker, (stack, at, values, world, look) = self._walker, state
        walker.worlds.load(world)
        walker.worlds.footprint = walker.worlds.everything if world[SECRECY].content else 1 << SECRECY
        call = self._call(stack)
        if entered := self._enter(call, state):
            stack, call = entered
        else:
            walker.move_on(call, at, {(look, values): [world, 1]})
        fork, footprint = yield from self._combined(stack, call)
        self._known.add(state[:3], look, footprint, fork)
        return fork, footprint

    def _enter(self, call: ProcedureRun, state: _Branching) -> tuple[_Stack, ProcedureRun] | None:
        """Go into the procedure that is called here, if it is one to follow in this way."""
        walker, frame, (stack, at, values, world, _) = self._walker, call.frame, state
        if at == len(frame.instructions):
            return None
        step, statement, _ = frame.instructions[at]
        if step is not Step.INVOKE or (callee := statement.procedure) not in self.suited:
            return None
        if callee.takes_a_step and any(each.procedure is callee for each in stack.frames):
            return None  # it may go on calling itself for ever
        frame.scope, frame.next = dict(zip(call.plan.live[at], values, strict=True)), at + 1
        try:
            arguments = walker.arguments(statement)
        except Unsettled:
            return None  # the walker draws the card, and comes back here
        walker.stepper.enter(callee, arguments)
        caller, entered = _Caller(stack, at, values), walker.stepper.frames[-1]
        if caller not in self._stacks:
            self._stacks[caller] = _Stack(walker.stepper.frames[:], call.holding(at, values), caller)
        inner = self._stacks[caller]
        call = self._call(inner)
        call.frame.scope, call.frame.next = entered.scope, 0
        walker.run_on(call, world, 1)
        return inner, call

    def _combined(self, stack: _Stack, call: ProcedureRun) -> Generator[_Branching, _Future, _Future]:
        """The futures of all that a call has come to, each by its weight."""
        walker, total = self._walker, call.total
        futures: list[tuple[Fork, int]] = []
        ahead: list[tuple[_Stack, ProcedureRun]] = [(stack, call)]
        while call.returned:
            assert stack.caller
            returned, (stack, at, values) = call.returned, stack.caller
            call = self._call(stack)
            frame, keys = call.frame, call.plan.live[at]
            for (_, (result,)), (world, weight) in returned.items():
                frame.scope, frame.next = dict(zip(keys, values, strict=True)), at + 1
                walker.come_back(call, frame.instructions[at].statement, world, result, weight)
            ahead.append((stack, call))
        footprint, find = walker.worlds.footprint, self._known.find
        for stack, call in ahead:
            futures += [(([(ending, 1)], 1), weight) for ending, weight in call.ended.items()]
            for at, crowd in call.waiting.items():
                for (look, values), (world, weight) in crowd.items():
                    fork, more = find((stack, at, values), look) or (
                        yield _Branching(stack, at, values, world, look)
                    )
                    footprint |= more
                    futures.append((fork, weight))
        if len(futures) == 1:
            return futures[0][0], footprint
        common, sums = lcm(*[ways for (_, ways), _ in futures]), dict[Any, int]()
        for (endings, ways), weight in futures:
            factor = weight * (common // ways)
            for ending, part in endings:
                sums[ending] = sums.get(ending, 0) + part * factor
            walker.visited += len(endings) // _SUMS_PER_STATE
        return in_lowest_terms(sums, total * common), footprint


def _survey(procedures: list[Procedure]) -> tuple[set[Procedure], set[Procedure]]:
    """Which to follow depth first, and which roll dice.

    The first have several calls that both roll dice and change the table, or lead to one that has."""
    inside = {procedure: list(statements(procedure.body)) for procedure in procedures}
    calls = {
        procedure: [each.procedure for each in inside[procedure] if isinstance(each, code.Invoke)]
        for procedure in procedures
    }

    def leading_to(found: set[Procedure], among: set[Procedure]) -> set[Procedure]:
        while more := {each for each in among - found if not found.isdisjoint(calls[each])}:
            found |= more
        return found

    def having(test: Callable[[code.Stmt], bool]) -> set[Procedure]:
        return {procedure for procedure in procedures if any(map(test, inside[procedure]))}

    every = set(procedures)
    rolling = leading_to(having(lambda each: isinstance(each, code.RollDice)), every)
    marking = rolling & leading_to(having(lambda each: isinstance(each, code.Write | code.Move)), every)
    ending = {procedure for procedure in procedures if not may_be_endless(procedure)}
    # A layer's two calls are alternatives.
    several = {
        procedure
        for procedure in ending
        if procedure.role != Role.LAYER and sum(each in marking for each in calls[procedure]) > 1
    }
    return leading_to(several, ending), rolling


def may_be_endless(procedure: Procedure) -> bool:
    """Only going forward can tell when the chance that a `while` goes on is slight."""
    return any(isinstance(each, code.Loop) and each.items is None for each in statements(procedure.body))
