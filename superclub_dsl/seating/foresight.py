"""The bots that look ahead, at the stepper's table: for their own seats, and as a person's adviser."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from superclub_dsl.bots.players import Given, as_answer, meaning
from superclub_dsl.bots.registry import BOTS, would_think
from superclub_dsl.kernel.arrangement import Arrangement
from superclub_dsl.kernel.requests import Choice
from superclub_dsl.rulesets.ruleset import Ruleset
from superclub_dsl.seating.names import ADVISER, HUMAN
from superclub_dsl.seating.responder import main_phase

if TYPE_CHECKING:
    from superclub_dsl.engine.native.shadow import Shadow


class Foresight:
    """It must be told every answer. The native engine is loaded only when a seat first thinks."""

    def __init__(self, rules: Ruleset, seats: Sequence[str], seed: int) -> None:
        self._rules, self._seed = rules, seed
        self._bots = [ADVISER if name == HUMAN else name for name in seats]
        self._answers: list[Given] = []
        self._shadow: Shadow | None = None
        self._thought: Given | None = None
        self.has_left_the_seed = False  # a save had other dice, so no record of them can be replayed

    def is_wanted(self, request: Choice | Arrangement, is_secret: bool) -> bool:
        return would_think(BOTS[self._bots[request.seat - 1]], request.advised, is_secret)

    def think(self, request: Choice | Arrangement) -> list[Any]:
        """The one answer, as the stepper takes it; or nothing if the bot couldn't look ahead."""
        if self.has_left_the_seed:
            return []
        if self._shadow is None:
            from superclub_dsl.engine.native.shadow import Shadow

            opening = self._rules.evaluator(self._rules.new_state(len(self._bots)))
            self._shadow = Shadow(opening, main_phase(self._rules), self._bots, self._seed)
        since, self._answers = self._answers, []
        self._thought = self._shadow.think(since, request)
        return [meaning(request, self._thought[0])] if self._thought else []

    def note(self, request: Choice | Arrangement, meant: Any, is_advised: bool) -> None:
        thought, self._thought = self._thought, None
        is_as_thought = thought and meaning(request, thought[0]) == meant
        self._answers.append(
            thought if thought and is_as_thought else (as_answer(request, meant), is_advised)
        )
