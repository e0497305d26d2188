"""The native bots at a match's table: for their own seats, and as a person's advisers."""

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from superclub_dsl.base.faults import Fault
from superclub_dsl.bots.players import Answer, meaning
from superclub_dsl.bots.registry import BOTS, thinks, would_think
from superclub_dsl.engine.stepper.errors import PlayError
from superclub_dsl.files.saves import LogEntry
from superclub_dsl.kernel.arrangement import Arrangement
from superclub_dsl.kernel.requests import Choice
from superclub_dsl.match.timeline import Timeline
from superclub_dsl.rulesets.ruleset import Ruleset
from superclub_dsl.seating.cautions import no_look_ahead
from superclub_dsl.seating.names import ADVISER, HUMAN
from superclub_dsl.seating.responder import main_phase

if TYPE_CHECKING:
    from superclub_dsl.engine.native.advising import NativeAdvice
    from superclub_dsl.engine.native.shadow import Given, Shadow


class _Modules:
    """Building one takes longer than a whole game, so the matches under one set of rules share them."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.advice: dict[int, NativeAdvice] = {}  # by the number of seats
        self.shadows: dict[tuple[str, ...], Shadow] = {}


_MODULES: WeakKeyDictionary[Ruleset, _Modules] = WeakKeyDictionary()


class Advisers:
    """The native engine is loaded only when it is first needed."""

    def __init__(self, rules: Ruleset, seats: Sequence[str], seed: int) -> None:
        self._rules, self._seed, self._modules = rules, seed, _MODULES.setdefault(rules, _Modules())
        self._bots = tuple(ADVISER if name == HUMAN else name for name in seats)
        self._is_watched = any(map(thinks, seats))

    def advice(self, timeline: Timeline, request: Choice | Arrangement) -> Any:
        """What a greedy bot would answer. The request must have advice."""
        from superclub_dsl.engine.native.advising import NativeAdvice

        with self._modules.lock:
            new = NativeAdvice(timeline.stepper, main_phase(self._rules))
            adviser = self._modules.advice.setdefault(len(self._bots), new)
            adviser.stepper = timeline.stepper
            try:
                return meaning(request, adviser(request))
            finally:
                del adviser.stepper  # or the rules would never be let go

    def would_think(self, timeline: Timeline, request: Choice | Arrangement) -> bool:
        has_a_say = (
            isinstance(request, Arrangement) or request.options[1:] or request.optional or request.taking
        )
        is_secret = timeline.state.secrecy is not None
        return bool(has_a_say) and would_think(BOTS[self._bots[request.seat - 1]], request.advised, is_secret)

    def thought(self, timeline: Timeline, request: Choice | Arrangement) -> "Given | None":
        """None where the seat's bot leaves this to the advice, or couldn't look ahead."""
        if not self.would_think(timeline, request):
            return None
        found = None
        if not timeline.has_left_the_seed:
            real = timeline.answers[: timeline.real_answers]
            early = None if timeline.real_answers is None else timeline.answers[timeline.turn_starts :]
            with self._modules.lock:
                found = self._shadow().think(self._seed, real, request, early)
        if found is None:
            timeline.warn(no_look_ahead(self._rules.program, request.decision))
        return found

    def _shadow(self) -> "Shadow":
        from superclub_dsl.engine.native.build import Recipe
        from superclub_dsl.engine.native.machine import Machine
        from superclub_dsl.engine.native.shadow import Shadow

        rules, shadows = self._rules, self._modules.shadows
        if self._bots not in shadows:
            opening = rules.evaluator(rules.new_state(len(self._bots)))
            shadows[self._bots] = Shadow(Machine(opening, Recipe(main_phase(rules)), self._bots))
        return shadows[self._bots]

    def decide(
        self, timeline: Timeline, request: Choice | Arrangement
    ) -> tuple[Any, LogEntry, Answer | None]:
        """For a bot's seat, what `Timeline.answer` takes."""
        memo: LogEntry = {}
        if thought := self.thought(timeline, request):
            given, is_advised, luck = thought
            if timeline.state.secrecy and is_advised != timeline.follows_advice(request):
                memo["as_advised"] = is_advised
            if luck:
                memo["luck"] = luck
            return meaning(request, given), memo, given
        if timeline.follows_advice(request):
            return self.advice(timeline, request), memo, None
        if self.would_think(timeline, request):
            memo["guessed"] = True
        return timeline.bots[request.seat].decide(request), memo, None

    def memo_on(self, timeline: Timeline, request: Choice | Arrangement, answer: Any) -> LogEntry:
        """Of a person's answer. An expert goes by how often its rivals have followed the advice in secret."""
        if not (self._is_watched and request.advised and timeline.state.secrecy):
            return {}
        try:
            return {"as_advised": True} if answer == self.advice(timeline, request) else {}
        except (Fault, PlayError):  # a person can decide without advice
            return {}
