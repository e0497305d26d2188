"""The trained bot for some rules and seats: carried, cached, or trained now."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import closing
from hashlib import sha256
from typing import TYPE_CHECKING, Any

from superclub_dsl.base import UNWATCHED, Watch, cache
from superclub_dsl.bots import LEARNER, TRAINED, TrainedBot, bot_number
from superclub_dsl.executors import Executor, Rounds, serially
from superclub_dsl.program import decisions_from
from superclub_dsl.rulesets import Ruleset
from superclub_dsl.seating.names import HUMAN, training_games

if TYPE_CHECKING:
    from superclub_dsl.engine import Sides
    from superclub_dsl.seating.self_play import Milestone, PracticeTable, Schooling

_CACHED_BOTS = 256
_at_hand: deque[TrainedBot] = deque(maxlen=16)
_carried: list[TrainedBot] = []


def carry(bot: TrainedBot) -> None:
    """From now on `trained` finds it, for the rules that it was trained on."""
    _carried.append(bot)


def trained(
    rules: Ruleset,
    seats: Sequence[str],
    watch: Watch = UNWATCHED,
    executor: Executor = serially,
    start: TrainedBot | None = None,
    table: "PracticeTable | None" = None,
    attempt: int = 0,
) -> TrainedBot | None:
    """None if no seat needs one. From a `start`, which may be of other rules, it trains a tenth as long.
    Another `attempt` trains on other games.

    A broken game is for the caller's own games to report. Raises RulesError if the rules refuse the seats."""
    training = Training.of(rules, seats, start, table, attempt)
    if training is None:
        return None
    return training.found() or training.kept(
        deque(training.milestones(serially if table else executor, watch), maxlen=1)[0]
    )


class Training:
    def __init__(
        self,
        course: "Schooling",
        games: int | None,
        start: TrainedBot | None,
        attempt: int,
        sides: "Sequence[Sides]" = (),
    ) -> None:
        from superclub_dsl.seating import self_play

        self.course, self._games, self._attempt, self._sides = course, games, attempt, sides
        self._start = start.weights if start and start.games else None
        constants = [each for each in vars(self_play).items() if isinstance(each[1], int | float)]
        how = repr((course.pupil.digest, course.work, games, attempt, constants)).encode()
        for each in sides:
            how += repr(each._replace(rival=b"")).encode() + each.rival
        self.key = sha256(how + (self._start or b"")).hexdigest()
        self._file = f"{'further' if self._start else 'bot'}-{int(self.key, 16) % _CACHED_BOTS}"

    @classmethod
    def of(
        cls,
        rules: Ruleset,
        seats: Sequence[str],
        start: TrainedBot | None = None,
        table: "PracticeTable | None" = None,
        attempt: int = 0,
    ) -> "Training | None":
        """One bot serves every seat. It learns all choices if any seat is a `learner`."""
        bots = {bot_number(name) for name in seats if name != HUMAN}
        entry = table.entry if table else rules.program.main
        if entry is None or not bots.intersection(TRAINED):
            return None
        is_advised = [each.advice is not None for each in decisions_from(entry)]
        learns_all = LEARNER in bots or not any(is_advised)
        if not is_advised or (all(is_advised) and not learns_all):
            return None
        from superclub_dsl.seating.self_play import Schooling

        course = Schooling(rules, "learner" if learns_all else "guided", len(seats), table)
        return cls(course, training_games(seats), start, attempt)

    def found(self) -> TrainedBot | None:
        for bot in (*_carried, *_at_hand):
            if bot.key == self.key:
                return bot
        stored = cache.load(self._file, self.key)
        return TrainedBot.from_bytes(stored) if stored else None

    def milestones(self, executor: Executor, watch: Watch) -> "Iterator[Milestone]":
        with closing(Rounds(self.course, executor, watch.on_problem)) as rounds:
            yield from self.milestones_in(rounds, watch)

    def milestones_in(self, rounds: Rounds[Any], watch: Watch) -> "Iterator[Milestone]":
        from superclub_dsl.seating.self_play import self_play

        return self_play(self.course, self._games, self._start, self._attempt, self._sides, rounds, watch)

    def kept(self, last: "Milestone") -> TrainedBot:
        bot = TrainedBot(self.key, last.games, last.weights, is_finished=last.share == 1)
        if bot.is_finished:
            _at_hand.extend([] if self._sides else [bot])
            cache.store(self._file, self.key, bot.to_bytes())
        return bot
