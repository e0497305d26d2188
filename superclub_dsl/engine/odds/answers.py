"""Every answer that dice, shuffles and bots may give to a request, and the world that each leads to."""

from functools import cached_property
from typing import Any

from superclub_dsl.bots import Answer, Counsel, advised_answer, bot_number, would_think
from superclub_dsl.engine.odds.experiment import Experiment
from superclub_dsl.engine.odds.forks import Fork, TooMany, bot_fork, die_fork, shuffle_fork
from superclub_dsl.engine.odds.reading import ExpressionReader
from superclub_dsl.engine.odds.worlds import DICE_USED, World
from superclub_dsl.engine.stepper.given_dice import given_face
from superclub_dsl.engine.stepper.stepper import Stepper
from superclub_dsl.kernel import ArrangeRequest, ChooseRequest, Request, Roll, Shuffle

# Arranging more cards than this takes Python longer than the native engine needs to start.
_MOST_ARRANGED_HERE = 7


class Answers:
    def __init__(
        self, experiment: Experiment, bots: dict[int, str], stepper: Stepper, reader: ExpressionReader
    ) -> None:
        self._experiment, self._state, self._bots = experiment, experiment.state, bots
        self._stepper, self._reader = stepper, reader
        self._worlds, self._freezer = reader.worlds, reader.freezer
        self._piles, self._orders = reader.piles, reader.orders
        self.native_searches = 0
        self.unadvised: set[int] = set()

    def fork(self, request: Request, room: int) -> Fork:
        if isinstance(request, Roll):
            faces = (
                request.faces if isinstance(request.faces, range) else self._freezer.all_frozen(request.faces)
            )
            return self._scripted(request) or die_fork(faces, room)
        if isinstance(request, Shuffle):
            if self._is_shuffled_at_once(request.place):
                self._piles.require(request.place)
                return shuffle_fork(request.cards, room)
            if self._orders.of_pile(request.place):
                self._piles.prepare_shuffle(request.place)
            return [(request.cards, 1)], 1
        is_open = isinstance(request, ArrangeRequest) or request.has_two_answers
        if is_open and would_think(
            bot_number(self._bots[request.seat]), request.advised, bool(self._state.secrecy)
        ):
            raise TooMany  # its answer rests on the whole game so far, and on its own luck
        if isinstance(request, ArrangeRequest):
            for place in [*request.places, *(self._state.place[card] for card in request.cards)]:
                self._piles.require(place)
        self._reader.imagining = True
        try:
            return bot_fork(self._bots[request.seat], request, room, self.unadvised, self._advice)
        finally:
            self._reader.imagining = False

    def _is_shuffled_at_once(self, place: int) -> bool:
        return bool(self._state.shapes[place].slots or (self._state.secrecy and self._orders.of_pile(place)))

    def _advice(self, request: ChooseRequest | ArrangeRequest) -> Answer:
        is_big = isinstance(request, ArrangeRequest) and len(request.cards) > _MOST_ARRANGED_HERE
        if is_big and not self._worlds.unplaced:  # the native engine can't tell when it looks at one
            self.native_searches += 1
            return self._native_advice(request)
        return advised_answer(request)

    @cached_property
    def _native_advice(self) -> Counsel:
        from superclub_dsl.engine.native.advising import NativeAdvice

        return NativeAdvice(self._stepper, self._experiment.script.procedure)

    def give(self, world: World, request: Request, answer: Any) -> World:
        if isinstance(request, Roll | ChooseRequest):
            self._stepper.answer(request, answer)
            return world
        worlds = self._worlds
        worlds.load(world)
        self._stepper.answer(request, answer)
        if isinstance(request, ArrangeRequest) or self._state.secrecy:
            worlds.changed_anything()
        if isinstance(request, Shuffle):
            if self._orders.of_pile(request.place) and not self._is_shuffled_at_once(request.place):
                self._piles.shuffle(request.cards)
            worlds.changed(worlds.place_bits[request.place])
            for card in request.cards:
                worlds.changed_card(card)
        return worlds.here()

    def _scripted(self, roll: Roll) -> Fork | None:
        worlds, dice = self._worlds, self._experiment.dice
        worlds.footprint |= bool(dice) << DICE_USED
        if worlds.dice_used == len(dice):
            return None
        face = given_face(roll, *dice[worlds.dice_used])
        worlds.dice_used += 1
        worlds.changed(1 << DICE_USED)
        return [(face, 1)], 1
