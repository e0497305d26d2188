"""One pick among options: drawn from the network's chances, and kept for learning if a game is practice."""

from typing import cast

from superclub_dsl.base import room_for
from superclub_dsl.engine.native.runtime.chance import streams
from superclub_dsl.engine.native.runtime.decisions import Decision
from superclub_dsl.engine.native.runtime.learning.inputs import Clue, clues_for
from superclub_dsl.engine.native.runtime.learning.network import (
    Layers,
    ViewPart,
    expected_payoff,
    forward,
    score,
)
from superclub_dsl.engine.native.runtime.learning.recall import recalls
from superclub_dsl.engine.native.runtime.learning.school import (
    LEARNING,
    PLAYING,
    SURVEYING,
    has_spare_tape,
    school,
    taped,
)
from superclub_dsl.engine.native.runtime.learning.terms import clear_notes, notes, take_terms
from superclub_dsl.engine.native.runtime.learning.trail import KeptPick, keep_pick
from superclub_dsl.engine.native.runtime.learning.view import Look
from superclub_dsl.engine.native.runtime.machine import RuleBroken, read_word, size_of, supplied, write_word
from superclub_dsl.engine.native.runtime.memory import WORD
from superclub_dsl.engine.native.runtime.mind import HAS_SECRETS, is_imagining, mind, mixed
from superclub_dsl.engine.native.runtime.position import game
from superclub_dsl.engine.native.runtime.rows import OWN, SLOW, brain, has_learnt
from superclub_dsl.engine.native.runtime.thought.sight import fingerprint

NO_MORE = -1  # in place of a position
MOST_OPTIONS = 256  # in one pick. Of more, it weighs an even spread.
MOST_PICKS = 20_000  # in a game of practice
SITUATION_BITS = 1 << 12
LONG_GAME = 40  # decisions of a seat
_SLIP, _LONG_GAME_SLIP = 0.07, 0.5  # in a long game one choice gives less away
_PATIENCE = (
    3  # usual games' worth of decisions. After that it plays anything, in case it is going in circles.
)
_PICK_WORK = 500  # in items
_DRAWS = 1 << 30

SITUATIONS = supplied(int, "situations")


class Picker:
    """For one decision, which may take several picks. For each: note what has been picked so far, `begin`,
    note and `offer` each option, and `pick`."""

    seat: int
    key: int
    decision: int
    clues: list[Clue]
    view: list[ViewPart]
    is_trained: bool
    has_guessed: bool
    picks: int
    # The pick in hand
    start: int  # on the tape
    piece: list[int]
    options: list[list[int]]
    marks: list[int]
    positions: list[int]

    def __init__(self, decision: Decision, frame: int, seat: int) -> None:
        self.seat, self.key, self.has_guessed, self.picks = seat, decision.key, False, 0
        self.decision, self.clues = decision.asked_as, clues_for(decision, frame, seat)
        self.view = Look(decision.key, seat, _table_of(seat), self.clues).parts
        self.is_trained = school.mode == LEARNING or (school.mode == PLAYING and has_learnt(decision.key))

    def begin(self, options: int) -> None:
        self.start, room = school.top, min(options, MOST_OPTIONS) + 2
        self.options = cast(list[list[int]], taped(0, room))
        self.marks, self.positions = taped(0, room), taped(0, room)
        if school.mode == SURVEYING:
            mark = notes.mark
            for part in self.view:
                mark = mixed(mark, part.noted)
            _count_situation(mark)
        self.piece = take_terms()

    def offer(self, position: int) -> None:
        """Of options that look alike, only the first counts."""
        if notes.mark in self.marks:
            clear_notes()
        else:
            self.marks.append(notes.mark)
            self.positions.append(position)
            self.options.append(take_terms())

    def pick(self) -> int:
        school.game_picks += int(len(self.options) > 1)
        if school.is_playing and school.game_picks > MOST_PICKS:
            raise RuleBroken
        chosen = self._weigh() if len(self.options) > 1 else 0
        position = self.positions[chosen]
        school.top = max(self.start, school.kept)
        clear_notes()
        return position

    def _weigh(self) -> int:
        if not self.is_trained:
            self.has_guessed = True
            return int(self._draw() * len(self.options))
        layers = forward(self.view, self.piece, _table_of(self.seat), False)
        scores = self._scores(layers)
        chances = school.chances = _chances(scores, self._slip(), NO_MORE in self.positions)
        school.expected_payoff = brain.usual_payoff + brain.payoff_spread * expected_payoff(layers)
        chosen, left = len(chances) - 1, self._draw()
        for at, chance in enumerate(chances):
            left -= chance
            if chance > 0:
                chosen = at
                if left < 0:
                    break
        if self._is_learning() and has_spare_tape():
            self._keep(layers, scores, chosen)
        return chosen

    def _is_learning(self) -> bool:
        return school.mode == LEARNING and _table_of(self.seat) == OWN

    def _slip(self) -> float:
        """It never plays what it likes less than this, against 1 for the best."""
        if self._is_learning() or recalls[self.seat].decisions > _PATIENCE * brain.usual_decisions + 100:
            return 0.0
        if not HAS_SECRETS:
            return 1.0
        return _LONG_GAME_SLIP if game.secrecy is None and brain.usual_decisions > LONG_GAME else _SLIP

    def _scores(self, layers: Layers) -> list[float]:
        scores = cast(list[float], taped(0, len(self.options)))
        for option in self.options:
            scores.append(score(layers, option))
        return scores

    def _draw(self) -> float:
        """From no stream, so that an answer doesn't depend on which earlier ones were worked out here."""
        self.picks += 1
        if is_imagining():
            mind.work += _PICK_WORK
            return streams[self.seat].below(_DRAWS) / _DRAWS
        when = (recalls[self.seat].decisions << 20 | self.picks) << 5 | self.seat
        return (mixed(mixed(fingerprint(cast(int, game.seed)), when), 1) & _DRAWS - 1) / _DRAWS

    def _keep(self, layers: Layers, scores: list[float], chosen: int) -> None:
        step = cast(KeptPick, taped(0, size_of(KeptPick) // WORD))
        step.seat, step.chosen, step.chances = self.seat, chosen, school.chances
        step.view, step.piece, step.options = self.view, self.piece, self.options
        step.layers, step.expected, step.restraints = layers, expected_payoff(layers), scores
        school.kept = school.top
        keep_pick(step)
        slow = self._scores(forward(self.view, self.piece, SLOW, True)) if school.pull > 0 else scores
        for at, own in enumerate(scores):
            scores[at] = school.entropy * own + school.pull * (own - slow[at])


def spread_over(options: int) -> list[int]:
    """The positions that are weighed."""
    weighed: list[int] = room_for(min(options, MOST_OPTIONS))
    for at in range(min(options, MOST_OPTIONS)):
        weighed.append(at if options <= MOST_OPTIONS else at * (options - 1) // (MOST_OPTIONS - 1))
    return weighed


def _table_of(seat: int) -> int:
    return school.odd_table if seat == school.odd_seat else school.usual_table


def _count_situation(mark: int) -> None:
    bit = mixed(mark, 1) & SITUATION_BITS - 1
    address = SITUATIONS + bit // 64 * WORD
    school.situations += 1 - (read_word(address) >> bit % 64 & 1)
    write_word(address, read_word(address) | 1 << bit % 64)


def _chances(scores: list[float], slip: float, may_stop: bool) -> list[float]:
    """To stop, which comes last, starts as likely as all the rest together. Or the bot would dither."""
    best, chances = scores[0], cast(list[float], taped(0, len(scores)))
    for each in scores:
        best = max(best, each)
    for each in scores:
        odds = _exponential(each - best)
        chances.append(odds if odds >= slip else 0.0)
    if may_stop:
        chances[len(chances) - 1] *= len(chances) - 1
    _sum_to_one(chances)
    return chances


def _sum_to_one(chances: list[float]) -> None:
    total = 0.0
    for chance in chances:
        total += chance
    for at in range(len(chances)):
        chances[at] /= total


def _exponential(power: float) -> float:
    """For powers up to 0: a short series for a 64th of it, squared six times."""
    part = max(power, -30) / 64
    result = 1 + part * (1 + part * (0.5 + part * (1 / 6 + part / 24)))
    for _ in range(6):
        result *= result
    return result
