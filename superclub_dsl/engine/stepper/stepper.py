"""Runs procedures one instruction at a time, stopping for every die, shuffle and decision."""

from collections.abc import Callable
from functools import cache
from typing import Any, assert_never, final

from superclub_dsl import kernel
from superclub_dsl.base import ONE, Fault, limits, where_text, whole
from superclub_dsl.engine.stepper import events
from superclub_dsl.engine.stepper.advice import Adviser
from superclub_dsl.engine.stepper.errors import PlayError
from superclub_dsl.engine.stepper.evaluator import Evaluator, Locals
from superclub_dsl.engine.stepper.events import Observer
from superclub_dsl.engine.stepper.instructions import Instruction, Step, flatten
from superclub_dsl.kernel import GAME_OVER, ArrangeRequest, Request, Roll, Shuffle, State
from superclub_dsl.program import RAW, SEAT, Const, Expr, Procedure, Role, Tag, Type, code, locate, saying_of

_FINISHED = events.Finished()


class Activation:
    __slots__ = ("depth", "instructions", "next", "procedure", "scope")

    def __init__(
        self, procedure: Procedure, instructions: list[Instruction], scope: Locals, depth: int
    ) -> None:
        self.procedure = procedure
        self.instructions = instructions
        self.scope = scope
        self.depth = depth  # in phase calls
        self.next = 0

    def copy(self) -> "Activation":
        twin = Activation(self.procedure, self.instructions, self.scope.copy(), self.depth)
        twin.next = self.next
        return twin

    @property
    def current(self) -> Instruction:
        return self.instructions[self.next - 1]


WAIT = object()
"""A reply that leaves its request open."""

Reply = Callable[[Request], Any]


@final
class Stepper:
    """`start`, then `run`. The frames and the state are all that changes."""

    def __init__(
        self, evaluator: Evaluator, observer: Observer | None = None, adviser: Adviser | None = None
    ) -> None:
        self.evaluator = evaluator
        self.state = evaluator.state
        self.observer = observer
        self.adviser = adviser or Adviser(evaluator)
        self.frames: list[Activation] = []
        self.request: Request | None = None  # the one that is open
        self.result: Any = None  # of the procedure that was started, once it has ended
        self.last_scope: Locals = {}  # and its locals
        self.outlives_game = False  # an example goes on after `end game`, to test how it ended
        self._outlived = False  # and has done so, which lets seats decide again
        self.instructions: Callable[[Procedure], list[Instruction]] = cache(flatten)
        self._methods = {step: self._method(step) for step in Step}

    def _method(self, step: Step) -> Callable[[Any, Activation], Request | None]:
        match step:
            case Step.ASSIGN:
                return self._do_assign
            case Step.WRITE:
                return self._do_write
            case Step.RESET:
                return self._do_reset
            case Step.INVOKE:
                return self._do_invoke
            case Step.RETURN:
                return self._do_return
            case Step.END:
                return self._do_end
            case Step.CREATE:
                return self._do_create
            case Step.MOVE:
                return self._do_move
            case Step.SHUFFLE:
                return self._do_shuffle
            case Step.SAY:
                return self._do_say
            case Step.DIRECT:
                return self._do_direct
            case Step.CHOOSE | Step.ARRANGE:
                return self._do_decide
            case Step.TEST:
                return self._do_test
            case Step.JUMP:
                return self._do_jump
            case Step.FIRST_ITEM:
                return self._do_first_item
            case Step.NEXT_ITEM:
                return self._do_next_item
            case Step.TURN:
                return self._do_turn
            case Step.FIRST_DIE | Step.ANOTHER_DIE:
                return self._do_roll
            case _:
                assert_never(step)

    @property
    def scope(self) -> Locals:
        return self.frames[-1].scope

    def start(self, procedure: Procedure, arguments: list[Any] | None = None) -> None:
        self.frames, self.result, self.request = [], None, None
        self.enter(procedure, arguments or [])

    def run(self, reply: Reply = lambda request: WAIT) -> Request | None:
        """Play on with legal replies, to the end or to a request that is left open. Raises PlayError."""
        try:
            while self.frames:
                if self.request is None:
                    self.request = self.execute(self.frames[-1])
                elif (answer := reply(self.request)) is WAIT:
                    break
                else:
                    self.answer(self.request, answer)
        except (Fault, PlayError) as error:
            raise self.located(error) from None
        return self.request

    def execute(self, frame: Activation) -> Request | None:
        """The next instruction alone. Exact odds use this, to follow every answer."""
        step, statement, _ = frame.instructions[frame.next]
        frame.next += 1
        request = self._methods[step](statement, frame)
        if self.observer and request is None:
            self.observer(_FINISHED)
        return request

    def answer(self, request: Request, answer: Any) -> None:
        frame, self.request = self.frames[-1], None
        step, statement, _ = frame.current
        if isinstance(request, ArrangeRequest):
            request.apply(answer)
        elif isinstance(request, Shuffle):
            self.state.reorder(request.place, answer)
        elif step is Step.ANOTHER_DIE:
            frame.scope[statement.key] += answer
        else:
            frame.scope[statement.key] = answer
        self._tell(events.Answered, statement, request, answer)

    def _tell(self, event: Callable[..., events.Event], *facts: Any) -> None:
        if self.observer:
            self.observer(event(*facts))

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
            arguments = [frame.scope.get(key) for key in range(len(procedure.parameters))]
            if saying := saying_of(self.evaluator.program, self.state, procedure, arguments):
                error.on_card(saying)
            elif procedure.rule:
                error.chain.append(
                    f"{procedure.rule.role} {procedure.name} "
                    f"({where_text(locate(procedure.site)._replace(column=None))})"
                )
            elif procedure.role == Role.PHASE:
                error.chain.append(f"phase {procedure.name}")
        return error

    def enter(self, procedure: Procedure, arguments: list[Any]) -> None:
        depth = self.frames[-1].depth if self.frames else 0
        if procedure.takes_a_step:
            depth += 1
            self.state.step()
            if depth > limits.CALL_DEPTH:
                raise self._too_deep(procedure)
        if procedure.rule:
            self.evaluator.applied[procedure.rule.number] += 1
        self.frames.append(
            Activation(procedure, self.instructions(procedure), dict(enumerate(arguments)), depth)
        )
        self._tell(events.Entered, procedure, arguments)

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
        self._tell(events.Left, ended.procedure, result)

    def _slot(self, expr: Expr | None, frame: Activation) -> int | None:
        return expr and whole(self.evaluator.present(expr, frame.scope, "it is no slot"), "a slot") - 1

    def _place(self, expr: Expr, frame: Activation) -> int:
        place: int = self.evaluator.present(expr, frame.scope, "it is no zone")
        return place

    # One method for each instruction

    def _do_assign(self, statement: code.Assign, frame: Activation) -> None:
        frame.scope[statement.key] = self.evaluator.evaluate(statement.value, frame.scope)

    def _do_write(self, statement: code.Write, frame: Activation) -> None:
        field = statement.target.field
        holder = self.evaluator.present(statement.target.subject, frame.scope, f"it has no `{field.name}`")
        value, before = (
            self.evaluator.evaluate(statement.value, frame.scope),
            self.state.columns[field.column][holder],
        )
        (self.state.store if field.is_scratch else self.state.write)(field.column, holder, value)
        self._tell(events.Wrote, statement, holder, before, value)

    def _do_reset(self, statement: code.ResetCards, frame: Activation) -> None:
        self.state.reset(statement.field.column)

    def _do_invoke(self, statement: code.Invoke, frame: Activation) -> None:
        arguments = [self.evaluator.evaluate(argument, frame.scope) for argument in statement.arguments]
        self.enter(statement.procedure, arguments)

    def _do_return(self, statement: code.Return, frame: Activation) -> None:
        self.leave(statement.value and self.evaluator.evaluate(statement.value, frame.scope))

    def _do_end(self, statement: code.EndGame, frame: Activation) -> None:
        named = self.evaluator.evaluate(statement.winner, frame.scope)
        self.state.end(named if isinstance(named, list) else [named])
        self._tell(events.Ended, statement)
        self._outlived = False
        while len(self.frames) > self.outlives_game:
            result, caller = self.frames[-1].procedure.type, self.frames[-2:-1]
            if caller and (call := caller[0].current.statement).ended_key is not None:
                self.leave(caller[0].scope.get(call.key))
                caller[0].scope[call.ended_key] = True
                return
            self.leave(cut_short(self.state, result))
        self._outlived = True

    def _do_create(self, statement: code.Create, frame: Activation) -> None:
        fields = {
            field.column: self.evaluator.evaluate(value, frame.scope) for field, value in statement.fields
        }
        place, slot = self._place(statement.place, frame), self._slot(statement.slot, frame)
        card = frame.scope[statement.key] = self.state.add_card(statement.card_type, fields, place, slot)
        self._tell(events.Moved, statement, card, place)

    def _do_move(self, statement: code.Move, frame: Activation) -> None:
        card = self.evaluator.present(statement.card, frame.scope, "there is no card to move")
        place = self._place(statement.place, frame)
        slot, other = self._slot(statement.slot, frame), None
        if statement.swaps and slot is not None:
            other = self.state.swap_in(card, place, slot)
        else:
            self.state.move(card, place, slot)
        self._tell(events.Moved, statement, card, place)
        if other:
            self._tell(events.Moved, statement, other, self.state.place[other])

    def _do_shuffle(self, statement: code.ShufflePlace, frame: Activation) -> Shuffle:
        place = self._place(statement.place, frame)
        cards = self.state.contents(place)
        self.state.spend(len(cards))
        return Shuffle(place, cards)

    def _do_say(self, statement: code.Say, frame: Activation) -> None:
        text = self.evaluator.present(statement.message, frame.scope, "there is nothing to say")
        audience = statement.audience and tuple(self.evaluator.evaluate(statement.audience, frame.scope))
        message = kernel.Message(text, audience)
        turns = self.state.secrecy
        # What only the acting seat hears can give nothing away, so it needn't wait.
        waits = turns is not None and audience != turns.seats[-1:]
        if turns and waits:
            turns.messages += (message,)
        self._tell(events.Said, statement, message, waits)

    def _do_direct(self, statement: code.Direction, frame: Activation) -> None:
        self._tell(events.Directed, statement)

    def _do_roll(self, statement: code.RollDice, frame: Activation) -> Roll:
        self.state.toil(limits.DIE_WORK)
        faces = statement.faces
        if isinstance(faces, Const) and faces.type == RAW:
            return Roll(numbered_faces(faces.value))
        listed = self.evaluator.evaluate(faces, frame.scope)
        self.state.toil(len(listed))
        return Roll(checked_faces(listed))

    def _do_test(self, statement: code.Branch, frame: Activation) -> None:
        held = self.evaluator.holds(statement.condition, frame.scope)
        if not held:
            frame.next = frame.current.target
        self._tell(events.Tested, statement, held)

    def _do_jump(self, statement: code.Stmt, frame: Activation) -> None:
        frame.next = frame.current.target

    def _do_turn(self, statement: code.Loop, frame: Activation) -> None:
        self.state.step()
        frame.next = frame.current.target

    def _do_first_item(self, statement: code.Loop, frame: Activation) -> None:
        assert statement.items
        frame.scope[~statement.key] = self.evaluator.evaluate(statement.items, frame.scope), 0
        if statement.secretly:
            kernel.begin(self.state)
            self._tell(events.SecretTurn)

    def _do_next_item(self, statement: code.Loop, frame: Activation) -> None:
        items, done = frame.scope[~statement.key]
        if done < len(items):
            frame.scope[statement.key], frame.scope[~statement.key] = items[done], (items, done + 1)
            if statement.secretly:
                kernel.next_turn(self.state, items[done])
                self._tell(events.SecretTurn)
            return
        del frame.scope[~statement.key]
        frame.next = frame.current.target
        if statement.secretly and self.state.secrecy:
            self._tell(events.Revealed, self.state.secrecy.seats, kernel.reveal(self.state))

    def _do_decide(self, decision: code.Decide, frame: Activation) -> Request | None:
        evaluator, scope, options = self.evaluator, frame.scope, []
        # Once the game has ended only `finally` hooks run, and nobody is left to ask.
        if self._outlived or not self.state.columns[GAME_OVER][0]:
            seat = evaluator.present(decision.seat, scope, "nobody is there to decide")
            options = evaluator.evaluate(decision.options, scope)
        if not options:
            scope[decision.key] = [] if decision.taking else None
            return None
        self.state.toil(len(options) * (limits.LAYOUT_WORK if decision.zones else 1))
        prompt = str(evaluator.evaluate(decision.prompt, scope)) if decision.prompt else ""
        ask = self.adviser.arrangement if decision.zones else self.adviser.choice
        return ask(decision, seat, options, scope, prompt)


def cut_short(state: State, of: Type) -> Any:
    """What a phase of this type gives when the game ends inside it."""
    return [] if of.tag == Tag.LIST else state.winner if of == SEAT else None


def numbered_faces(sides: int) -> range:
    return range(ONE, sides * ONE + 1, ONE)


def checked_faces(faces: list[int]) -> list[int]:
    if not faces or None in faces:
        raise Fault("no-faces", "a face of this die is none" if faces else "this die has no faces")
    return faces
