"""Runs procedures one instruction at a time, stopping for every die, shuffle and decision."""

from collections.abc import Callable
from functools import cache
from typing import Any

from superclub_dsl.base import limits
from superclub_dsl.base.diagnostics import where_text
from superclub_dsl.base.faults import Fault
from superclub_dsl.base.numbers import ONE, whole
from superclub_dsl.engine.stepper.advice import Adviser, Captured
from superclub_dsl.engine.stepper.errors import PlayError
from superclub_dsl.engine.stepper.evaluator import Evaluator, Locals
from superclub_dsl.engine.stepper.instructions import Instruction, flatten
from superclub_dsl.kernel import secrecy
from superclub_dsl.kernel.arrangement import Arrangement
from superclub_dsl.kernel.layout import GAME_OVER
from superclub_dsl.kernel.requests import Request, Roll, Shuffle
from superclub_dsl.program import code
from superclub_dsl.program.code import Const, Expr, Site, locate
from superclub_dsl.program.model import Procedure
from superclub_dsl.program.types import RAW, SEAT


class Frame:
    __slots__ = ("depth", "instructions", "next", "procedure", "scope")

    def __init__(
        self, procedure: Procedure, instructions: list[Instruction], scope: Locals, depth: int
    ) -> None:
        self.procedure = procedure
        self.instructions = instructions
        self.scope = scope
        self.depth = depth  # in phase calls
        self.next = 0

    def copy(self) -> "Frame":
        twin = Frame(self.procedure, self.instructions, self.scope.copy(), self.depth)
        twin.next = self.next
        return twin

    @property
    def current(self) -> Instruction:
        return self.instructions[self.next - 1]


def _ignore(*_: Any) -> None:
    pass


class Stepper:
    """`start`, then `advance` and `answer` by turns. The frames and the state are all that changes."""

    def __init__(self, evaluator: Evaluator, adviser: Adviser | None = None) -> None:
        self.evaluator = evaluator
        self.state = evaluator.state
        self.adviser = adviser or Adviser(evaluator)
        self.frames: list[Frame] = []
        self.result: Any = None  # of the procedure that was started, once it has ended
        self.last_scope: Locals = {}  # and its locals
        self.on_say: Callable[[str], None] = _ignore
        self.on_script: Callable[[code.Act, Locals], None] = _ignore  # `expect`, `dice` and `answers`
        self.outlives_game = False  # an example goes on after `end game`, to test how it ended
        self._outlived = False  # and has done so, which lets seats decide again
        self.instructions: Callable[[Procedure], list[Instruction]] = cache(flatten)
        self._steps: dict[str, Callable[[Any, Frame], Request | None]] = {
            name.removeprefix("_do_"): getattr(self, name) for name in dir(self) if name.startswith("_do_")
        }

    def start(self, procedure: Procedure, arguments: list[Any] | None = None) -> None:
        self.frames, self.result = [], None
        self.enter(procedure, arguments or [], procedure.site)

    def advance(self) -> Request | None:
        """Run up to the next request, or with none to the end. Raises PlayError."""
        steps, frames = self._steps, self.frames
        try:
            while frames:
                frame = frames[-1]
                instruction = frame.instructions[frame.next]
                frame.next += 1
                request = steps[instruction.step](instruction.statement, frame)
                if request is not None:
                    return request
        except (Fault, PlayError) as error:
            raise self.located(error) from None
        return None

    def answer(self, request: Request, answer: Any) -> None:
        """Apply a legal answer to the request that `advance` last gave."""
        frame = self.frames[-1]
        step, statement, _ = frame.current
        if isinstance(request, Shuffle | Arrangement):
            try:
                request.apply(answer) if isinstance(request, Arrangement) else self.state.reorder(
                    request.place, answer
                )
            except Fault as fault:
                raise self.located(fault) from None
        elif step == "another_die":
            frame.scope[statement.key] += answer
        else:
            frame.scope[statement.key] = answer

    def located(self, error: Fault | PlayError) -> PlayError:
        """Add the running phases and rules to an error met at the current instruction."""
        if isinstance(error, Fault):
            error = PlayError(error, self.frames[-1].current.statement.site)
        if (
            error.fault.code == "peeking"
            and self.frames
            and not self.frames[-1].current.statement.site[0].bundled
        ):
            error.fault.help = "advice may use only what a person in that seat would know"
        for frame in reversed(self.frames):
            procedure, site = frame.procedure, frame.current.statement.site
            error.sites.append(site)
            if procedure.rule:
                error.chain.append(
                    f"{procedure.rule.role} {procedure.name} "
                    f"({where_text(locate(procedure.site)._replace(column=None))})"
                )
            elif procedure.role == "phase":
                error.chain.append(f"phase {procedure.name}")
        return error

    def enter(self, procedure: Procedure, arguments: list[Any], site: Site) -> None:
        depth = self.frames[-1].depth if self.frames else 0
        if procedure.role == "phase":
            depth += 1
            self.state.step()
            if depth > limits.CALL_DEPTH:
                raise self._too_deep(procedure)
        elif procedure.rule:
            self.evaluator.applied[procedure.rule.number] += 1
        self.frames.append(Frame(procedure, self.instructions(procedure), dict(enumerate(arguments)), depth))

    def _too_deep(self, phase: Procedure) -> Fault:
        rules = dict.fromkeys(
            f"`{frame.procedure.name}`" for frame in self.frames[-20:] if frame.procedure.rule
        )
        cause = (
            f"{' and '.join(rules)} {'keep' if len(rules) > 1 else 'keeps'} setting off `{phase.name}`: "
            if rules
            else ""
        )
        message = f"{cause}phases call one another past the limit of {limits.CALL_DEPTH} deep"
        return Fault("limit", message, "add a `when` or an `if` that stops it the second time")

    def leave(self, result: Any) -> None:
        ended = self.frames.pop()
        if not self.frames:
            self.result, self.last_scope = result, ended.scope
        elif (key := self.frames[-1].current.statement.key) is not None:
            self.frames[-1].scope[key] = result

    def _slot(self, expr: Expr | None, frame: Frame) -> int | None:
        return expr and whole(self.evaluator.present(expr, frame.scope, "it is no slot"), "a slot") - 1

    def _place(self, expr: Expr, frame: Frame) -> int:
        place: int = self.evaluator.present(expr, frame.scope, "it is no zone")
        return place

    # One method for each instruction

    def _do_assign(self, statement: code.Assign, frame: Frame) -> None:
        frame.scope[statement.key] = self.evaluator.evaluate(statement.value, frame.scope)

    def _do_write(self, statement: code.Write, frame: Frame) -> None:
        field = statement.target.field
        holder = self.evaluator.present(statement.target.subject, frame.scope, f"it has no `{field.name}`")
        self.write(statement, holder, self.evaluator.evaluate(statement.value, frame.scope))

    def write(self, statement: code.Write, holder: int, value: Any) -> None:
        self.state.write(statement.target.field.column, holder, value)

    def _do_invoke(self, statement: code.Invoke, frame: Frame) -> None:
        arguments = [self.evaluator.evaluate(argument, frame.scope) for argument in statement.arguments]
        self.enter(statement.procedure, arguments, statement.site)

    def _do_return(self, statement: code.Act, frame: Frame) -> None:
        self.leave(
            self.evaluator.evaluate(statement.arguments[0], frame.scope) if statement.arguments else None
        )

    def _do_end(self, statement: code.Act, frame: Frame) -> None:
        self.state.end(self.evaluator.evaluate(statement.arguments[0], frame.scope))
        self._outlived = False
        while len(self.frames) > self.outlives_game:
            result, caller = self.frames[-1].procedure.type, self.frames[-2:-1]
            if caller and (call := caller[0].current.statement).ended_key is not None:
                self.leave(caller[0].scope.get(call.key))
                caller[0].scope[call.ended_key] = True
                return
            self.leave([] if result.tag == "list" else self.state.winner if result == SEAT else None)
        self._outlived = True

    def _do_create(self, statement: code.Create, frame: Frame) -> None:
        fields = {
            field.column: self.evaluator.evaluate(value, frame.scope) for field, value in statement.fields
        }
        place, slot = self._place(statement.place, frame), self._slot(statement.slot, frame)
        frame.scope[statement.key] = self.state.add_card(statement.card_type, fields, place, slot)

    def _do_move(self, statement: code.Act, frame: Frame) -> None:
        card, place, *slot = statement.arguments
        moved = self.evaluator.present(card, frame.scope, "there is no card to move")
        self.move(statement, moved, self._place(place, frame), self._slot(slot[0] if slot else None, frame))

    def move(self, statement: code.Act, card: int, place: int, slot: int | None) -> None:
        self.state.move(card, place, slot)

    def _do_shuffle(self, statement: code.Act, frame: Frame) -> Shuffle:
        place = self._place(statement.arguments[0], frame)
        cards = self.state.contents(place)
        self.state.spend(len(cards))
        return Shuffle(place, cards)

    def _do_say(self, statement: code.Act, frame: Frame) -> None:
        message = self.evaluator.present(statement.arguments[0], frame.scope, "there is nothing to say")
        if self.state.secrecy:
            self.state.secrecy.messages += (message,)
        else:
            self.on_say(message)

    def _do_script(self, statement: code.Act, frame: Frame) -> None:
        self.on_script(statement, frame.scope)

    def _do_first_die(self, statement: code.Throw, frame: Frame) -> Roll:
        faces = statement.faces
        if isinstance(faces, Const) and faces.type == RAW:
            return Roll(numbered_faces(faces.value))
        return Roll(checked_faces(self.evaluator.evaluate(faces, frame.scope)))

    _do_another_die = _do_first_die

    def _do_test(self, statement: code.Branch, frame: Frame) -> None:
        if not self.evaluator.holds(statement.condition, frame.scope):
            frame.next = frame.current.target

    def _do_jump(self, statement: code.Stmt, frame: Frame) -> None:
        frame.next = frame.current.target

    def _do_turn(self, statement: code.Loop, frame: Frame) -> None:
        self.state.step()
        frame.next = frame.current.target

    def _do_first_item(self, statement: code.Loop, frame: Frame) -> None:
        assert statement.items
        frame.scope[~statement.key] = self.evaluator.evaluate(statement.items, frame.scope), 0
        if statement.secretly:
            secrecy.begin(self.state)

    def _do_next_item(self, statement: code.Loop, frame: Frame) -> None:
        items, done = frame.scope[~statement.key]
        if done < len(items):
            frame.scope[statement.key], frame.scope[~statement.key] = items[done], (items, done + 1)
            if statement.secretly:
                secrecy.next_turn(self.state, items[done])
            return
        del frame.scope[~statement.key]
        frame.next = frame.current.target
        for message in secrecy.reveal(self.state) if statement.secretly else ():
            self.on_say(message)

    def _asked(self, decision: code.Decide, scope: Locals) -> tuple[int, list[Any], Captured]:
        if self.state.columns[GAME_OVER][0] and not self._outlived:
            return 0, [], ()  # a `finally` hook is running, and nobody is left to ask
        seat = self.evaluator.present(decision.seat, scope, "nobody is there to decide")
        captured = tuple(scope[local.key] for local in self.adviser.captures(decision.number))
        return seat, self.evaluator.evaluate(decision.options, scope), captured

    def _prompt(self, decision: code.Decide, scope: Locals) -> str:
        return str(self.evaluator.evaluate(decision.prompt, scope)) if decision.prompt else ""

    def _do_choose(self, decision: code.Decide, frame: Frame) -> Request | None:
        seat, options, captured = self._asked(decision, frame.scope)
        if not options:
            frame.scope[decision.key] = None
            return None
        return self.adviser.choice(decision, seat, options, captured, self._prompt(decision, frame.scope))

    def _do_arrange(self, decision: code.Decide, frame: Frame) -> Request | None:
        assert decision.zones
        seat, cards, captured = self._asked(decision, frame.scope)
        if not cards:
            return None
        zones = self.evaluator.evaluate(decision.zones, frame.scope)
        counts = decision.counts and self.evaluator.evaluate(decision.counts, frame.scope)
        return self.adviser.arrangement(
            decision, seat, cards, zones, counts, captured, self._prompt(decision, frame.scope)
        )


def numbered_faces(sides: int) -> range:
    return range(ONE, sides * ONE + 1, ONE)


def checked_faces(faces: list[int]) -> list[int]:
    if not faces or None in faces:
        raise Fault("no-faces", "a face of this die is none" if faces else "this die has no faces")
    return faces
