"""`chooses`."""

from superclub_dsl.base import room_for
from superclub_dsl.bots import any_option, any_several, best_option, best_several
from superclub_dsl.engine.native.runtime import generated, tallies
from superclub_dsl.engine.native.runtime.answering import (
    follows_advice,
    given_answer,
    is_keeping_answers,
    is_learnt,
    is_only_asked,
    keep_answer,
    note_guess,
    note_if_guessed,
    pauses,
    should_know_better,
)
from superclub_dsl.engine.native.runtime.chance import streams
from superclub_dsl.engine.native.runtime.decisions import Decision, begin_judging, end_judging, is_open
from superclub_dsl.engine.native.runtime.learning.answers import learnt_option, learnt_several
from superclub_dsl.engine.native.runtime.learning.picking import Picker
from superclub_dsl.engine.native.runtime.lists import same
from superclub_dsl.engine.native.runtime.machine import RuleBroken
from superclub_dsl.engine.native.runtime.memory import heap, release
from superclub_dsl.engine.native.runtime.mind import THINKS
from superclub_dsl.engine.native.runtime.numbers import NONE, present, whole
from superclub_dsl.engine.native.runtime.orders import orders
from superclub_dsl.engine.native.runtime.position import game


class OptionsOnOffer:
    """The `OptionJudge` of this engine."""

    decision: int
    frame: int
    options: list[int]

    def __init__(self, decision: int, frame: int, options: list[int]) -> None:
        self.decision, self.frame, self.options = decision, frame, options

    def score(self, option: int) -> int:
        mark = heap.top
        score = generated.advice(self.decision, self.frame, self.options[option])
        release(mark)
        return score


def advised_choice(decision: Decision, frame: int, seat: int, options: list[int]) -> int:
    game.viewer = 1 << seat
    budget = begin_judging()
    at = best_option(OptionsOnOffer(decision.number, frame, options), len(options), decision.optional)
    end_judging(budget)
    return at


def choose(decision: Decision, frame: int, frame_top: int, seat: int, options: list[int]) -> int:
    if pauses(decision, seat, options, frame_top):
        return NONE
    given = given_answer(decision, seat, options)
    if given is not None:
        at = given[0]
    elif is_learnt(decision, seat):
        at = _learnt_choice(decision, frame, seat, options)
    elif follows_advice(decision, seat):
        at = advised_choice(decision, frame, seat, options)
    else:
        at = any_option(streams[seat], len(options), decision.optional)
        if should_know_better(seat) and _has_two_answers(decision, options):
            note_guess(decision)
    if is_keeping_answers():
        if is_only_asked([at]):
            return NONE
        keep_answer(decision, seat, options, [at])
    answer = options[at] if at < len(options) else NONE
    if orders.tallies:
        tallies.note_choice(decision, seat, options, [answer])
    return answer


def _learnt_choice(decision: Decision, frame: int, seat: int, options: list[int]) -> int:
    if not is_open(decision, options):
        return 0
    picker = Picker(decision, frame, seat)
    at = learnt_option(picker, decision, options)
    note_if_guessed(picker, decision)
    return at


def advised_several(
    decision: Decision, frame: int, seat: int, options: list[int], counts: list[int]
) -> list[int]:
    game.viewer = 1 << seat
    budget = begin_judging()
    taken = best_several(OptionsOnOffer(decision.number, frame, options), len(options), counts[0], counts[1])
    end_judging(budget)
    return taken


def take(
    decision: Decision, frame: int, frame_top: int, seat: int, options: list[int], bounds: list[int]
) -> list[int]:
    fewest, most = whole(present(bounds[0])), whole(present(bounds[1]))
    if not 0 <= fewest <= most:
        raise RuleBroken
    fewest, most = min(fewest, len(options)), min(most, len(options))
    if pauses(decision, seat, options, frame_top):
        return options
    taken = given_answer(decision, seat, options)
    if THINKS and taken is not None and not fewest <= len(taken) <= most:
        taken = None  # it was given in another deal
    if taken is None and is_learnt(decision, seat):
        picker = Picker(decision, frame, seat)
        taken = learnt_several(picker, decision, options, fewest, most)
        note_if_guessed(picker, decision)
    elif taken is None and follows_advice(decision, seat):
        taken = advised_several(decision, frame, seat, options, [fewest, most])
    elif taken is None:
        taken = any_several(streams[seat], len(options), fewest, most)
        is_free = fewest < most or (0 < fewest < len(options) and _has_two_answers(decision, options))
        if should_know_better(seat) and is_free:
            note_guess(decision)
    if is_only_asked(taken):
        return options
    keep_answer(decision, seat, options, taken)
    answer = _in_order(options, [options[at] for at in taken])
    if orders.tallies:
        tallies.note_choice(decision, seat, options, answer)
    return answer


def _in_order(options: list[int], waiting: list[int]) -> list[int]:
    """Of equal options it is always the first that count as taken, so that a log need hold only values."""
    found: list[int] = room_for(len(waiting))
    for option in options:
        for at, each in enumerate(waiting):
            if same(each, option):
                found.append(option)
                waiting[at] = waiting[len(waiting) - 1]
                waiting.pop()
                break
    return found


def _has_two_answers(decision: Decision, options: list[int]) -> bool:
    return (decision.optional and options[0] != NONE) or any(not same(each, options[0]) for each in options)
