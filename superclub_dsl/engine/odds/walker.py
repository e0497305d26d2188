"""Takes all the states that a procedure can be in through it together, and merges those that are alike.
What a call comes to is worked out once for all the worlds that agree on what it reads."""

from collections.abc import Callable, Iterator
from functools import cache
from math import gcd, inf
from typing import Any, NamedTuple

from superclub_dsl.engine.odds.answers import Answers
from superclub_dsl.engine.odds.experiment import Experiment, ending
from superclub_dsl.engine.odds.forks import (
    Fork,
    TooMany,
    in_lowest_terms,
)
from superclub_dsl.engine.odds.frozen import Freezer, numbers_in
from superclub_dsl.engine.odds.likeness import NO_PINS, Likeness, Look, Pins
from superclub_dsl.engine.odds.orders import OrderNeeds
from superclub_dsl.engine.odds.piles import Piles, Unsettled
from superclub_dsl.engine.odds.plans import RESULT, Plan
from superclub_dsl.engine.odds.pools import in_any_order
from superclub_dsl.engine.odds.reading import ExpressionReader, FootprintIndex
from superclub_dsl.engine.odds.relevance import Relevance, may_hold_cards
from superclub_dsl.engine.odds.worlds import SECRECY, World, Worlds, with_changes
from superclub_dsl.engine.stepper import events
from superclub_dsl.engine.stepper.instructions import Step
from superclub_dsl.engine.stepper.stepper import Activation, Stepper, cut_short
from superclub_dsl.kernel import Request
from superclub_dsl.program import Op, Procedure, code

CUT_OFF = 1e-12
"""A loop, or a phase that calls itself, is followed until going on is less likely than this."""

# So many list items visited, or values worked out, take about as long as one state.
_ITEMS_PER_STATE = 10
_VALUES_PER_STATE = 2
# And so many items of stored lists take about as much memory.
_STORED_PER_STATE = 40
# After so many states at one place, the cost of the rest is judged from theirs.
_FORECAST_AFTER = 16

_STATES_PER_SEARCH = 1_000  # for an arrangement, in the native engine

_LOOPING = frozenset({Step.FIRST_ITEM, Step.NEXT_ITEM})
_ASKING = frozenset({Step.FIRST_DIE, Step.ANOTHER_DIE, Step.SHUFFLE, Step.CHOOSE, Step.ARRANGE})

_UNSET = object()  # a `let` that has not been reached
_GAME_ENDED = object()  # the result of a call that the game ended in
CUT = None  # the ending of whatever was cut off

Values = tuple[Any, ...]
"""Of the live locals."""

Crowd = dict[tuple[Look, Values], list[Any]]
"""One world of each look, and the weight of them all."""


class _Summary(NamedTuple):
    fork: Fork  # of (changes, result), or CUT
    good_for: float  # it is precise enough for a call with up to this chance


class ProcedureRun:
    """One procedure under way. A chance is a weight over `total`."""

    def __init__(self, frame: Activation, plan: Plan, reach: float, held: Pins) -> None:
        self.frame = frame
        self.plan = plan
        self.stops = plan.stops
        self.reach = reach  # the chance of this call
        self.held = held  # the cards that its callers know
        self.waiting: dict[int, Crowd] = {}  # by instruction
        self.returned: Crowd = {}  # each with just its result
        self.ended: dict[Any, int] = {}  # by the table's ending, or CUT
        self.total = 1

    def scale(self, factor: int) -> None:
        self.total *= factor
        for each in self.ended:
            self.ended[each] *= factor
        for crowd in (self.returned, *self.waiting.values()):
            for member in crowd.values():
                member[1] *= factor

    def end(self, ending: Any, weight: int) -> None:
        self.ended[ending] = self.ended.get(ending, 0) + weight

    def holding(self, at: int, values: Values) -> Pins:
        """The cards that it and its callers know."""
        positions = self.plan.with_cards[at]
        return self.held.union(numbers_in([values[each] for each in positions])) if positions else self.held


class Walker:
    def __init__(
        self, experiment: Experiment, bots: dict[int, str], max_states: int, pause: Callable[[], None]
    ) -> None:
        program, script, advised = experiment.program, experiment.script, set(bots.values()) != {"random"}
        self.experiment, self.state = experiment, experiment.state
        self.relevance = Relevance(program, script, experiment.cards, advised)
        self.orders = OrderNeeds(script, self.relevance.procedures, self.relevance.implied, advised)
        self.freezer = Freezer()
        self.worlds = Worlds(experiment.state, self.relevance.written, self.relevance.resets, self.freezer)
        self.likeness = Likeness(program, self.worlds, self.relevance, self.orders)
        self.piles = Piles(self.worlds, self.likeness, self.relevance.built_in)
        self.reader = ExpressionReader(experiment, self.worlds, self.freezer, self.piles, self.orders)
        self.stepper = Stepper(self.reader, self._observe)
        self.plan = cache(self._plan)
        self.visited = 0
        self._max_states, self._pause = max_states, pause
        self.state.refuel()
        self._budgets = self.state.items_left, self.state.steps_left, self.state.advice_left
        self.answers = Answers(experiment, bots, self.stepper, self.reader)
        self._summaries = FootprintIndex()
        self._shortened = 0  # how often a call has been cut off, or has used a summary with one that was
        self._pieces: dict[int, list[tuple[code.Expr, bool]]] = {}
        self._stand_ins: dict[int, Any] = {}
        self._end_of_game = sum(self.worlds.column_bits[column] for column in self.relevance.built_in)
        shown = [script.procedure.type, *(each.type for each in script.show.values())]
        self._shows_cards = any(may_hold_cards(program, each) for each in shown)

    def _plan(self, procedure: Procedure) -> Plan:
        script = self.experiment.script
        shown = list(script.show.values()) if procedure is script.procedure else []
        instructions = self.stepper.instructions(procedure)
        return Plan(self.experiment.program, procedure, instructions, shown, self.orders)

    def take_stock(self) -> int:
        """How many more states there is room for. Each gets the whole of a game's budgets."""
        self._pause()
        state, (items, steps, advice) = self.state, self._budgets
        self.visited += (items - state.items_left) // _ITEMS_PER_STATE + steps - state.steps_left
        state.items_left, state.steps_left, state.advice_left = items, steps, advice
        stored = self.freezer.stored + self.worlds.stored + self.likeness.stored
        extra = self.reader.worked_out // _VALUES_PER_STATE + stored // _STORED_PER_STATE
        extra += self.answers.native_searches * _STATES_PER_SEARCH
        room = self._max_states - self.visited - extra
        if room <= 0:
            raise TooMany
        return room

    # Going through a procedure

    def follow(self, reach: float, held: Pins = NO_PINS) -> Fork:
        """Every way that the procedure just entered can end."""
        frame, start = self.stepper.frames[-1], self.worlds.here()
        call = ProcedureRun(frame, self.plan(frame.procedure), reach, held)
        self.run_on(call, start, 1)
        while call.waiting:
            at = min(call.waiting)
            self.move_on(call, at, call.waiting.pop(at))
        for (_, (result,)), (world, weight) in call.returned.items():
            call.end((self.worlds.changes(start, world), result), weight)
        return in_lowest_terms(call.ended, call.total)

    def run_on(self, call: ProcedureRun, world: World, weight: int) -> None:
        """Take one state to the next place where states meet, or to the procedure's end."""
        frame, stops = call.frame, call.stops
        self.visited += 1
        if not stops[frame.next]:
            self.take_stock()
            self.worlds.load(world)
            try:
                while not stops[at := frame.next]:
                    if self._step(call, at, weight):
                        return
            except Unsettled:
                frame.next = at
            world = self.worlds.here()
        self._wait(call, world, weight)

    def _wait(self, call: ProcedureRun, world: World, weight: int) -> None:
        scope, at, plan = call.frame.scope, call.frame.next, call.plan
        found = [scope.get(key, _UNSET) for key in plan.live[at]]
        for position, tidied in plan.pools[at]:
            if isinstance(found[position], list):
                found[position] = self.freezer.keep(tidied(found[position]))
        values = self.freezer.all_frozen(found)
        key = self.likeness.look(world, call.holding(at, values)), values
        call.waiting.setdefault(at, {}).setdefault(key, [world, 0])[1] += weight

    def _step(self, call: ProcedureRun, at: int, weight: int) -> bool:
        """One instruction that asks for nothing. Says whether it ended the procedure."""
        frame, stepper = call.frame, self.stepper
        step, statement, _ = frame.instructions[at]
        if step is Step.RETURN:
            frame.next = at + 1
            result = statement.value and self.reader.evaluate(statement.value, frame.scope)
            self._finish(call, self.worlds.here(), result, weight)
            return True
        if step is Step.END:
            frames, stepper.frames = stepper.frames, [frame]  # the callers end in their own time
            try:
                stepper.execute(frame)
            finally:
                stepper.frames = frames
            self.worlds.changed_anything()
            self._finish(call, self.worlds.here(), _GAME_ENDED, weight)
            return True
        if step is Step.SAY:
            frame.next = at + 1
            self._check_message(statement, frame)
            return False
        if step is Step.MOVE and self.worlds.unplaced:
            self._move(call, statement)
            return False
        secrecy = self.state.secrecy
        if step is Step.RESET:
            for card in self.worlds.marked(statement.field.column) if secrecy else ():
                self.piles.require_contents(self.state.place[card])  # it matters whose it is
            self.worlds.resetting(statement.field.column)
            self.worlds.changed(bool(secrecy) << SECRECY)
        stepper.execute(frame)
        if (secrecy := secrecy or self.state.secrecy) and step in _LOOPING and statement.secretly:
            self.worlds.changed_in_secret(secrecy)
        return False

    def _move(self, call: ProcedureRun, statement: code.Move) -> None:
        """Moves a card unseen where it can."""
        frame, at, reader, worlds, lot = call.frame, call.frame.next, self.reader, self.worlds, []
        frame.next += 1  # for the report of a mistake
        is_blind = isinstance(statement.card, code.Apply) and statement.card.operation is Op.CARD_AT
        reader.unseen = statement.card if is_blind else None
        try:
            card = reader.evaluate(statement.card, frame.scope)
            if is_blind and card in worlds.unplaced:
                held = call.holding(at, tuple([frame.scope.get(key) for key in call.plan.live[at]]))
                pins = self.likeness.pins(worlds.here(), held)
                lot = self.piles.lot_to_spread(card, reader.evaluate(statement.place, frame.scope), pins)
            elif card:
                self.piles.release(card)
            reader.unseen, frame.next = reader.unseen if lot else None, at
            self.stepper.execute(frame)
        finally:
            reader.unseen = None
        if lot:
            self.piles.spread(lot)

    def _finish(self, call: ProcedureRun, world: World, result: Any, weight: int) -> None:
        frame, plan = call.frame, call.plan
        if len(self.stepper.frames) == 1:
            frame.scope[RESULT], frame.next = (
                None if result is _GAME_ENDED else result,
                len(plan.instructions),
            )
            self._wait(call, world, weight)
            return
        if isinstance(result, list) and not self.orders.of_result(plan.procedure):
            result = in_any_order(result)
        held = call.held.union(numbers_in([result])) if plan.returns_cards else call.held
        key = self.likeness.look(world, held), (self.freezer.frozen(result),)
        call.returned.setdefault(key, [world, 0])[1] += weight

    def move_on(self, call: ProcedureRun, at: int, crowd: Crowd) -> None:
        """Take each state that waits at an instruction through it, in every way that it can go."""
        frame, keys = call.frame, call.plan.live[at]
        step, statement, _ = frame.instructions[min(at, len(frame.instructions) - 1)]
        if step is Step.TURN and statement.items is None:
            weight = sum(member[1] for member in crowd.values())
            if weight / call.total < CUT_OFF:
                call.end(CUT, weight)
                return
        total, scale, room_at_first = call.total, 1, 0
        for done, ((_, values), (world, weight)) in enumerate(crowd.items()):
            room = self.take_stock()
            if done == _FORECAST_AFTER:
                room_at_first = room  # the first few also fill the memos that the rest use
            elif done >= 2 * _FORECAST_AFTER:
                forecast = (room_at_first - room) / (done - _FORECAST_AFTER) * (len(crowd) - done)
                if forecast > 2 * room:
                    raise TooMany
            self.worlds.load(world)
            scope = frame.scope = dict(zip(keys, values, strict=True))
            frame.next = at
            asked: Request | Unsettled | None = None
            try:
                if at == len(frame.instructions):
                    call.end(self._ending(frame), weight * scale)
                    continue
                if step is Step.INVOKE:
                    frame.next = at + 1
                    held = self.likeness.pins(world, call.holding(at, values))
                    answers, ways = self._summary(statement, world, held, call.reach * (weight / total))
                elif step not in _ASKING:
                    if not self._step(call, at, weight * scale):
                        self.run_on(call, self.worlds.here(), weight * scale)
                    continue
                elif asked := self._ask(frame):
                    answers, ways = self.answers.fork(asked, room)
                    world = self.worlds.here()
                else:
                    self.run_on(call, world, weight * scale)
                    continue
            except Unsettled as wanted:
                asked, scope = wanted, dict(zip(keys, values, strict=True))
                answers, ways = self.piles.draw(world, call.holding(at, values), wanted)
            if scale % ways:
                call.scale(factor := ways // gcd(scale, ways))
                scale *= factor
            share = weight * (scale // ways)
            for answer, part in answers:
                frame.scope, frame.next = scope.copy(), at + 1
                if asked is None:
                    if answer is CUT:
                        call.end(CUT, share * part)
                    else:
                        self.come_back(
                            call, statement, with_changes(world, answer[0]), answer[1], share * part
                        )
                elif isinstance(asked, Unsettled):
                    frame.next = at
                    self.run_on(call, answer, share * part)
                else:
                    self.run_on(call, self.answers.give(world, asked, answer), share * part)

    def _ending(self, frame: Activation) -> Any:
        scope = {key: value for key, value in frame.scope.items() if value is not _UNSET}
        worlds = self.worlds
        worlds.footprint |= self._end_of_game
        if self._shows_cards:
            worlds.footprint = worlds.everything
        return ending(self.experiment.script, self.reader, scope[RESULT], scope)

    # Calls

    def arguments(self, statement: code.Invoke) -> list[Any]:
        return [self.reader.evaluate(argument, self.stepper.scope) for argument in statement.arguments]

    def _summary(self, statement: code.Invoke, world: World, held: Pins, reach: float) -> Fork:
        procedure, stepper, worlds = statement.procedure, self.stepper, self.worlds
        arguments = self.arguments(statement)
        work = procedure, stepper.frames[-1].depth, self.freezer.all_frozen(arguments), held, world[SECRECY]
        for summary, footprint in self._summaries.find_all(work, world):
            if summary.good_for >= reach:
                worlds.footprint |= footprint
                self._shortened += summary.good_for < inf
                fork: Fork = summary.fork
                return fork
        if reach < CUT_OFF and any(frame.procedure is procedure for frame in stepper.frames):
            self._shortened += 1
            return [(CUT, 1)], 1
        shortened, outer = self._shortened, worlds.footprint
        worlds.footprint = worlds.everything if self.state.secrecy else 0
        stepper.enter(procedure, arguments)
        fork = self.follow(reach, held)
        stepper.frames.pop()
        summary = _Summary(fork, inf if self._shortened == shortened else 2 * reach)
        self._summaries.add(work, world, worlds.footprint, summary)
        worlds.footprint |= outer
        return fork

    def come_back(
        self, call: ProcedureRun, statement: code.Invoke, world: World, result: Any, weight: int
    ) -> None:
        scope = call.frame.scope
        if result is not _GAME_ENDED:
            if statement.key is not None:
                scope[statement.key] = result
        elif statement.ended_key is not None:
            scope[statement.ended_key] = True
        else:
            if statement.key is not None:
                self.worlds.load(world)
                scope[statement.key] = cut_short(self.state, statement.procedure.type)
            self._finish(call, world, result, weight)
            return
        self.run_on(call, world, weight)

    # The stepper

    def _ask(self, frame: Activation) -> Request | None:
        step = frame.instructions[frame.next].step
        if step is Step.ARRANGE:
            self.worlds.changed_anything()  # in secret, merely asking claims the zones
        if step is Step.ARRANGE or step is Step.CHOOSE:
            self.worlds.footprint |= self._end_of_game
        request = self.stepper.execute(frame)
        if step is Step.ARRANGE:
            self.worlds.changed_anything()
        return request

    def _observe(self, event: events.Event) -> None:
        """Whatever changes the table makes it another world."""
        worlds = self.worlds
        if type(event) is events.Finished:
            return
        if isinstance(event, events.Wrote):
            field, (_, holder, before, value) = event.statement.target.field, event
            if value is not None and not self.relevance.field_matters(field.column, holder):
                # It would tell states apart for nothing.
                value = self._stand_ins.setdefault(field.column, value) if before is None else before
                self.state.store(field.column, holder, value)
            worlds.changed_field(field.column, holder)
        elif isinstance(event, events.Moved):
            worlds.unplaced.pop(event.card, None)
            worlds.changed_card(event.card)
        else:
            return
        if self.state.secrecy:
            worlds.changed(1 << SECRECY)
            worlds.footprint = worlds.everything

    def _check_message(self, statement: code.Say, frame: Activation) -> None:
        """Nobody is listening, so the message is put together only to tell what is wrong with it."""
        message, evaluate = statement.message, self.reader.evaluate
        if id(message) not in self._pieces:
            self._pieces[id(message)] = list(_pieces(message))
        for piece, may_be_none in self._pieces[id(message)]:
            if evaluate(piece, frame.scope) is None and not may_be_none:
                self.reader.present(message, frame.scope, "there is nothing to say")
        if statement.audience:
            evaluate(statement.audience, frame.scope)


def _pieces(text: code.Expr, may_be_none: bool = False) -> Iterator[tuple[code.Expr, bool]]:
    """The parts of a text that could go wrong."""
    if isinstance(text, code.Apply) and text.operation in (Op.TEXT, Op.JOIN_TEXT):
        for part in text.arguments:
            yield from _pieces(part, text.operation == Op.TEXT)
    elif not may_be_none or not isinstance(text, code.Const | code.Local):
        yield text, may_be_none
