"""`chooses`."""

from typing import cast

from superclub_dsl.bots.choosing import any_option, best_option
from superclub_dsl.bots.registry import GREEDY
from superclub_dsl.engine.native.runtime import generated, tallies
from superclub_dsl.engine.native.runtime.chance import streams
from superclub_dsl.engine.native.runtime.decisions import (
    Decision,
    begin_judging,
    end_judging,
    follows_advice,
    hosts_answer,
    keep_answer,
    pauses,
)
from superclub_dsl.engine.native.runtime.lists import same
from superclub_dsl.engine.native.runtime.memory import heap, release
from superclub_dsl.engine.native.runtime.numbers import NONE
from superclub_dsl.engine.native.runtime.orders import orders
from superclub_dsl.engine.native.runtime.position import card_at, game


class Options:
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
    at = best_option(Options(decision.number, frame, options), len(options), decision.optional)
    end_judging(budget)
    return at


def choose(decision: Decision, frame: int, frame_top: int, seat: int, options: list[int]) -> int:
    if pauses(decision, seat, options, frame_top):
        return NONE
    given = hosts_answer()
    if given is not None:
        at = given[0]
    elif follows_advice(decision, seat):
        at = advised_choice(decision, frame, seat, options)
    else:
        at = any_option(streams[seat], len(options), decision.optional)
        if orders.bots[seat] == GREEDY and _has_two_answers(decision, options):
            tallies.note_guess(decision.number)
    if game.answers is not None:
        keep_answer([at])
    answer = options[at] if at < len(options) else NONE
    if orders.tallies:
        _note(decision, seat, options, answer)
    return answer


def _has_two_answers(decision: Decision, options: list[int]) -> bool:
    return (decision.optional and options[0] != NONE) or any(not same(each, options[0]) for each in options)


def _note(decision: Decision, seat: int, options: list[int], answer: int) -> None:
    if decision.card_depth < 0:
        tallies.note_options(decision.number, options, decision.optional, answer)
        return
    tallies.note_card_options(decision.number, decision.optional, answer)
    tallies.note_cards(seat, options, decision.card_depth, False)
    if answer != NONE and decision.card_depth:
        tallies.note_cards(seat, cast(list[int], answer), decision.card_depth - 1, True)
    elif answer != NONE:
        tallies.note_taking(seat, card_at(answer), card_at(answer).owner)
