"""Exact odds. All the states that a procedure can be in go through it together, and equal ones merge.
What a call comes to is worked out once for each world and list of arguments."""

from collections import deque
from collections.abc import Iterator
from math import gcd, inf
from typing import Any, NamedTuple

from superclub_dsl.app.play.host import Host
from superclub_dsl.app.scenarios.odds.forks import Fork, TooMany, bot_fork, die_fork, shuffle_fork
from superclub_dsl.app.scenarios.odds.liveness import stops
from superclub_dsl.app.scenarios.odds.outcomes import Odds, ending, tally
from superclub_dsl.app.scenarios.odds.relevance import Relevance
from superclub_dsl.app.scenarios.odds.worlds import RememberingEvaluator, World, Worlds
from superclub_dsl.app.scenarios.scenarios import Scenario as LoadedTable
from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.base.faults import Fault
from superclub_dsl.engine.stepper import events
from superclub_dsl.engine.stepper.errors import PlayError
from superclub_dsl.engine.stepper.evaluator import Locals
from superclub_dsl.engine.stepper.instructions import Step
from superclub_dsl.engine.stepper.stepper import Frame, Stepper, cut_short
from superclub_dsl.kernel.requests import Choice, Request, Roll, Shuffle
from superclub_dsl.program import code
from superclub_dsl.program.analysis import free_locals
from superclub_dsl.program.model import Procedure
from superclub_dsl.program.operations import Op

CUT_OFF = 1e-12
"""A loop, or a phase that calls itself, is followed until going on is less likely than this."""

# So many list items visited, or values worked out, take about as long as one state.
_ITEMS_PER_STATE = 10
_VALUES_PER_STATE = 2
# And so many items of stored lists take about as much memory.
_STORED_PER_STATE = 40
# After so many states at one place, the cost of the rest is judged from theirs.
_FORECAST_AFTER = 16

_UNSET = object()  # a `let` that has not been reached
_GAME_ENDED = object()  # the result of a call that the game ended in
_CUT = None  # the ending of whatever was cut off

Crowd = dict[tuple[World, tuple[Any, ...]], int]
"""The weight of each world and values of the live locals."""


class _Summary(NamedTuple):
    fork: Fork  # of (world, result), or _CUT
    good_for: float  # it is precise enough for a call with up to this chance


class _Call:
    """One procedure under way. A chance is a weight over `total`."""

    def __init__(self, frame: Frame, live: list[tuple[int, ...] | None], reach: float) -> None:
        self.frame = frame
        self.live = live
        self.reach = reach  # the chance of this call
        self.waiting: dict[int, Crowd] = {}  # by instruction
        self.ended: dict[Any, int] = {}
        self.total = 1

    def scale(self, factor: int) -> None:
        self.total *= factor
        groups: list[dict[Any, int]] = [self.ended, *self.waiting.values()]
        for weights in groups:
            for key in weights:
                weights[key] *= factor

    def end(self, ending: Any, weight: int) -> None:
        self.ended[ending] = self.ended.get(ending, 0) + weight


def exact_odds(table: LoadedTable, bots: dict[int, str], max_states: int) -> Odds:
    """Raises TooMany, and RulesError if any rolls or choices lead to a mistake."""
    walker = _Walker(table, bots, max_states)
    try:
        walker.stepper.start(table.script.procedure, table.cards)
        endings = dict(walker.follow(1.0)[0])
    except (Fault, PlayError) as error:
        raise RulesError(walker.stepper.located(error).diagnostic()) from None
    cut = endings.pop(_CUT, 0)
    return tally(table, endings, True, walker.unadvised, cut)


class _Walker:
    def __init__(self, table: LoadedTable, bots: dict[int, str], max_states: int) -> None:
        self.table = table
        self.bots = bots
        self.unadvised: set[int] = set()
        self.relevance = Relevance(table.script, table.cards, advised=set(bots.values()) != {"random"})
        self.worlds = Worlds(table, self.relevance)
        self.reader = RememberingEvaluator(table, self.worlds)
        self.stepper, self.state = Stepper(self.reader, self._observe), table.state
        self._max_states = max_states
        self._visited = 0
        self.state.refuel()
        self._items_allowed = self.state.items_left
        self._stops: dict[Procedure, list[tuple[int, ...] | None]] = {}
        self._summaries: dict[tuple[Any, ...], _Summary] = {}
        self._shortened = 0  # how often a call has been cut off, or has used a summary with one that was
        self._pieces: dict[int, list[tuple[code.Expr, bool]]] = {}
        self._stand_ins: dict[int, Any] = {}
        self._shown = {local.key for expr in table.script.show.values() for local in free_locals(expr)}

    @property
    def room(self) -> int:
        extra = self.reader.worked_out // _VALUES_PER_STATE + self.worlds.stored // _STORED_PER_STATE
        return self._max_states - self._visited - extra

    def follow(self, reach: float) -> Fork:
        """Every way that the procedure just entered can end."""
        frame = self.stepper.frames[-1]
        procedure = frame.procedure
        if procedure not in self._stops:
            shown = self._shown if len(self.stepper.frames) == 1 else set()
            self._stops[procedure] = stops(frame.instructions, shown)
        call = _Call(frame, self._stops[procedure], reach)
        self._run_on(call, 1)
        while call.waiting:
            at = min(call.waiting)
            self._move_on(call, at, call.waiting.pop(at))
        common = gcd(*call.ended.values())
        return [(each, weight // common) for each, weight in call.ended.items()], call.total // common

    def _run_on(self, call: _Call, weight: int) -> None:
        """Take the state on the table to the next place where states meet, or to the procedure's end."""
        frame, live, worlds = call.frame, call.live, self.worlds
        self._visited += 1
        self._take_stock()
        while (keys := live[frame.next]) is None:
            step, statement, _ = frame.instructions[frame.next]
            if step is Step.RETURN or step is Step.END:
                frame.next += 1
                given = statement.value if step is Step.RETURN else statement.winner
                result = given and self.reader.evaluate(given, frame.scope)
                if step is Step.END:
                    self.state.end(result)
                    worlds.current = None
                self._finish(call, result, weight, step is Step.END)
                return
            self.stepper.execute(frame)
        scope = frame.scope
        key = worlds.here(), worlds.all_frozen([scope.get(each, _UNSET) for each in keys])
        crowd = call.waiting.setdefault(frame.next, {})
        crowd[key] = crowd.get(key, 0) + weight

    def _finish(self, call: _Call, result: Any, weight: int, game_ended: bool) -> None:
        if len(self.stepper.frames) == 1:
            scope = {key: value for key, value in call.frame.scope.items() if value is not _UNSET}
            call.end(ending(self.table, self.reader, result, scope), weight)
            return
        call.end((self.worlds.here(), _GAME_ENDED if game_ended else self.worlds.frozen(result)), weight)

    def _move_on(self, call: _Call, at: int, crowd: Crowd) -> None:
        """Take each state that waits at an instruction through it, in every way that it can go."""
        frame, worlds, keys = call.frame, self.worlds, call.live[at] or ()
        step, statement, _ = frame.instructions[at]
        if step == Step.TURN and statement.items is None and sum(crowd.values()) / call.total < CUT_OFF:
            call.end(_CUT, sum(crowd.values()))
            return
        total, scale, room_at_first = call.total, 1, 0
        for done, ((world, values), weight) in enumerate(crowd.items()):
            room = self._take_stock()
            if done == _FORECAST_AFTER:
                room_at_first = room  # the first few also fill the memos that the rest use
            elif done >= 2 * _FORECAST_AFTER:
                forecast = (room_at_first - room) / (done - _FORECAST_AFTER) * (len(crowd) - done)
                if forecast > 2 * room:
                    raise TooMany
            if worlds.current is not world:
                worlds.load(world)
            scope = frame.scope = dict(zip(keys, values, strict=True))
            frame.next = at + 1
            if step == Step.INVOKE:
                request = None
                answers, ways = self._summary(statement, scope, call.reach * (weight / total))
            elif request := self._execute(frame, at):
                answers, ways = self._answers(request)
                world = worlds.here()
            else:
                self._run_on(call, weight * scale)
                continue
            if scale % ways:
                call.scale(factor := ways // gcd(scale, ways))
                scale *= factor
            share = weight * (scale // ways)
            for answer, part in answers:
                frame.scope, frame.next = scope.copy(), at + 1
                if request is None:
                    self._come_back(call, statement, answer, share * part)
                    continue
                if worlds.current is not world:
                    worlds.load(world)
                self.stepper.answer(request, answer)
                if not isinstance(request, Roll | Choice):
                    worlds.current = None
                self._run_on(call, share * part)

    def _execute(self, frame: Frame, at: int) -> Request | None:
        step, statement, _ = frame.instructions[at]
        if step is Step.SAY:
            self._check_message(statement, frame)
            return None
        frame.next = at
        request = self.stepper.execute(frame)
        if step is Step.ARRANGE:
            self.worlds.current = None  # in secret, merely asking claims the zones
        return request

    def _take_stock(self) -> int:
        """How many more states there is room for. Each gets the whole of a game's budgets."""
        state = self.state
        self._visited += (self._items_allowed - state.items_left) // _ITEMS_PER_STATE
        self._visited += state.step_limit - state.steps_left
        state.items_left, state.steps_left = self._items_allowed, state.step_limit
        room = self.room
        if room <= 0:
            raise TooMany
        return room

    def _summary(self, statement: code.Invoke, scope: Locals, reach: float) -> Fork:
        procedure = statement.procedure
        arguments = [self.reader.evaluate(argument, scope) for argument in statement.arguments]
        key = procedure, self.stepper.frames[-1].depth, self.worlds.here(), self.worlds.all_frozen(arguments)
        summary = self._summaries.get(key)
        if summary is None or summary.good_for < reach:
            if reach < CUT_OFF and any(frame.procedure is procedure for frame in self.stepper.frames):
                summary = _Summary(([(_CUT, 1)], 1), reach)
            else:
                shortened = self._shortened
                self.stepper.enter(procedure, arguments)
                fork = self.follow(reach)
                self.stepper.frames.pop()
                summary = _Summary(fork, inf if self._shortened == shortened else 2 * reach)
                self._summaries[key] = summary
        self._shortened += summary.good_for < inf
        return summary.fork

    def _come_back(self, call: _Call, statement: code.Invoke, ended: Any, weight: int) -> None:
        if ended is _CUT:
            call.end(_CUT, weight)
            return
        world, result = ended
        if self.worlds.current is not world:
            self.worlds.load(world)
        scope, game_ended = call.frame.scope, result is _GAME_ENDED
        if game_ended and statement.ended_key is not None:
            scope[statement.ended_key], game_ended = True, False
        elif statement.key is not None:
            scope[statement.key] = cut_short(self.state, statement.procedure.type) if game_ended else result
        if game_ended:
            self._finish(call, None, weight, True)
        else:
            self._run_on(call, weight)

    def _answers(self, request: Request) -> Fork:
        if isinstance(request, Roll):
            return self._scripted(request) or die_fork(request.faces, self.room)
        if isinstance(request, Shuffle):
            if self.state.shapes[request.place].slots or self.relevance.order_matters(request.place):
                return shuffle_fork(request.cards, self.room)
            return [(request.cards, 1)], 1
        self.reader.imagining = True
        fork = bot_fork(self.bots[request.seat], request, self.room, self.unadvised)
        self.reader.imagining = False
        return fork

    def _scripted(self, roll: Roll) -> Fork | None:
        used = self.worlds.dice_used
        if used[0] == len(self.table.dice or ()):
            return None
        host = Host(self.stepper, self.table.seed)
        host.dice = deque((self.table.dice or [])[used[0] : used[0] + 1])
        used[0] += 1
        self.worlds.current = None
        return [(host.reply(roll), 1)], 1

    def _observe(self, event: events.Event) -> None:
        """Whatever changes the table makes it another world."""
        if isinstance(event, events.Wrote):
            column, (_, holder, before, value) = event.statement.target.field.column, event
            if value is not None and not self.relevance.field_matters(column, holder):
                # It would tell states apart for nothing.
                value = self._stand_ins.setdefault(column, value) if before is None else before
                self.state.store(column, holder, value)
            if value != before or self.state.secrecy:
                self.worlds.current = None
        elif isinstance(event, events.Moved | events.SecretTurn | events.Revealed):
            self.worlds.current = None

    def _check_message(self, statement: code.Say, frame: Frame) -> None:
        """Nobody is listening, so the message is put together only to tell what is wrong with it."""
        message, evaluate = statement.message, self.reader.evaluate
        if id(message) not in self._pieces:
            self._pieces[id(message)] = list(_pieces(message))
        for piece, may_be_none in self._pieces[id(message)]:
            if evaluate(piece, frame.scope) is None and not may_be_none:
                self.reader.present(message, frame.scope, "there is nothing to say")


def _pieces(text: code.Expr, may_be_none: bool = False) -> Iterator[tuple[code.Expr, bool]]:
    """The parts of a text that could go wrong."""
    if isinstance(text, code.Apply) and text.operation in (Op.TEXT, Op.JOIN_TEXT):
        for part in text.arguments:
            yield from _pieces(part, text.operation == Op.TEXT)
    elif not may_be_none or not isinstance(text, code.Const | code.Local):
        yield text, may_be_none
