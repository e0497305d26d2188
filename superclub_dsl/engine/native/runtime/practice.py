"""What the host calls to train a bot: policy gradient on games against itself, and merging lessons."""

from typing import cast

from superclub_dsl.base import ONE, limits, room_for
from superclub_dsl.engine.native.runtime import exports, generated
from superclub_dsl.engine.native.runtime.learning import network
from superclub_dsl.engine.native.runtime.learning.diary import has_filled, write_end
from superclub_dsl.engine.native.runtime.learning.picking import MOST_PICKS
from superclub_dsl.engine.native.runtime.learning.recall import sort_of
from superclub_dsl.engine.native.runtime.learning.restraints import restrain_game, restraints
from superclub_dsl.engine.native.runtime.learning.school import LEARNING, SURVEYING, school, taped
from superclub_dsl.engine.native.runtime.learning.terms import (
    add_term,
    amount_in,
    clear_notes,
    noted,
    notes,
    row_in,
)
from superclub_dsl.engine.native.runtime.learning.trail import KeptPick, credit_all, heeds_prospects, trail
from superclub_dsl.engine.native.runtime.learning.view import shelf
from superclub_dsl.engine.native.runtime.machine import square_root
from superclub_dsl.engine.native.runtime.numbers import present
from superclub_dsl.engine.native.runtime.orders import orders
from superclub_dsl.engine.native.runtime.position import (
    ITEM_LIMIT,
    ITEMS_PER_STEP,
    SEATS,
    card_at,
    game,
    work_left,
)
from superclub_dsl.engine.native.runtime.rows import (
    BRAIN,
    GRADIENT,
    INBOX,
    OWN,
    PAYOFF,
    SLOW,
    Brain,
    WeightRow,
    brain,
    found_row,
    new_row,
    row_at,
    weights,
)

_TRACE = 0.9  # how far credit reaches back along a seat's picks: the λ of generalised advantage
_PAYOFF_SHARE = 0.2  # beside prospects, where it heeds those
_PAYOFF_WEIGHT = 0.5  # of learning the expected payoff, against learning to choose
_LARGEST_GAIN = 1.5
_LEAST_SURPRISE = 0.01
_SETTLING = 0.002  # how fast, for each game, the running means follow
_ENDLESS_PAYOFF = -2.0  # in spreads from the usual, so that stalling never pays
_MOST_SORTS = 100
_STEP_WORK, _ADVICE_WORK, _NOTE_WORK, _GAME_WORK = 64, 5, 4, 300  # as timed, against an item of a formula
_WORK_PER_CALL = 50_000_000


def practise() -> None:
    """Goes on from `games_done`. After a trap the host calls it again."""
    if orders.games_done == 0 and not school.is_playing:
        network.clear_changes()
    enough = school.work + _WORK_PER_CALL
    while orders.games_done < orders.games and school.work < enough and not has_filled(2):
        if school.is_playing:
            _end_failed_game()
        else:
            _play()
        school.is_playing, school.kept = False, 0
        school.picks += school.game_picks
        school.decisions += game.decisions
        school.work += _work_done()
        notes.work = 0
        orders.games_done += 1
        if school.mode == LEARNING and (
            orders.games_done % school.batch == 0 or orders.games_done == orders.games
        ):
            network.learn(school.rate)


def _work_done() -> int:
    """In this game. It stands for time, but is the same on every machine."""
    steps = orders.first_steps - game.steps_left
    advice = ITEM_LIMIT * limits.ADVICE_BUDGETS - game.advice_left
    items = orders.first_work - work_left() - steps * ITEMS_PER_STEP - advice
    return items + steps * _STEP_WORK + advice * _ADVICE_WORK + notes.work * _NOTE_WORK + _GAME_WORK


def _play() -> None:
    school.is_playing, school.game_picks, school.kept, trail.last = True, 0, 0, None
    trail.stage = 0
    school.odd_seat = school.odd_seat and (orders.seed_end + orders.games_done) % SEATS + 1
    if restraints.is_on:
        restrain_game()
    exports.start()
    left, game.items_left = game.items_left, ITEM_LIMIT
    payoffs = [present(generated.payoff(seat)) / ONE if seat else 0.0 for seat in range(SEATS + 1)]
    game.items_left = left
    write_end(payoffs)
    for seat in range(1, SEATS + 1):
        if seat == school.odd_seat or not school.odd_seat:
            school.payoffs += 1
            school.payoff_total += payoffs[seat]
            school.payoff_squares += payoffs[seat] * payoffs[seat]
    if school.mode == SURVEYING and brain.payoff_spread == 0 and orders.seed_end + orders.games_done == 0:
        brain.counts_sorts = _has_few_sorts()
    if heeds_prospects():
        credit_all()
    if school.mode == LEARNING:
        _learn_from([(payoff - brain.usual_payoff) / brain.payoff_spread for payoff in payoffs])
        _follow_payoffs(payoffs)


def _end_failed_game() -> None:
    """A mistake in the rules teaches nothing, or the bot would learn to hide it."""
    school.failures += 1
    write_end([0.0])
    if school.mode == LEARNING and (
        school.game_picks > MOST_PICKS or game.steps_left < 0 or game.advice_left < 0
    ):
        _learn_from([_ENDLESS_PAYOFF] * (SEATS + 1))


def _has_few_sorts() -> bool:
    sorts: list[int] = room_for(_MOST_SORTS + 1)
    for card in range(1, game.cards + 1):
        if len(sorts) <= _MOST_SORTS and sort_of(card_at(card)) not in sorts:
            sorts.append(sort_of(card_at(card)))
    return len(sorts) <= _MOST_SORTS


def _follow_payoffs(payoffs: list[float]) -> None:
    """Good play may score far outside what the survey saw."""
    for seat in range(1, SEATS + 1):
        off, spread = payoffs[seat] - brain.usual_payoff, brain.payoff_spread
        brain.usual_payoff += _SETTLING * off / 4
        brain.payoff_spread = square_root(
            spread * spread + _SETTLING * max(off * off - 9 * spread * spread, 0)
        )
    brain.usual_decisions += _SETTLING * (game.decisions / SEATS - brain.usual_decisions)


def _learn_from(later: list[float]) -> None:
    """`later` starts as each seat's payoff, and goes back along its picks."""
    step, squares, steps = trail.last, 0.0, 0
    while step is not None:
        advantage = later[step.seat] - step.expected
        later[step.seat] = step.expected + _TRACE * advantage
        school.top = school.kept
        network.backward(step.layers, step.view, step.piece, _wishes(step, advantage))
        squares, steps, step = squares + advantage * advantage, steps + 1, step.earlier
    part = shelf.last if steps else None
    while part is not None:
        network.add_gradients(part.terms, part.gradient)
        part = part.earlier
    if steps:
        brain.surprise += min(_SETTLING * steps, 0.02) * (squares / steps - brain.surprise)


def _scaled_gain(gain: float) -> float:
    """The end of a game dwarfs every other change in prospects, so the largest are cut short."""
    if gain == 0:
        return 0.0
    usual = square_root(brain.usual_gain) if brain.usual_gain > 0 else abs(gain)
    scaled = max(-_LARGEST_GAIN, min(gain / usual, _LARGEST_GAIN))
    brain.usual_gain = usual * usual * (1 + 10 * _SETTLING * (scaled * scaled - 1))
    return scaled


def _wishes(step: KeptPick, advantage: float) -> list[int]:
    """The gradient at the outputs, as terms."""
    usual, surprise = 0.0, advantage / square_root(max(brain.surprise, _LEAST_SURPRISE))
    gain = _PAYOFF_SHARE * surprise + _scaled_gain(step.gain) if heeds_prospects() else surprise
    for at, chance in enumerate(step.chances):
        usual += chance * step.restraints[at]
    clear_notes()
    for at, option in enumerate(step.options):
        chance = step.chances[at]
        wish = gain * (int(at == step.chosen) - chance) - chance * (step.restraints[at] - usual)
        for term in range(len(option) // 2):
            row = row_in(option, term)
            if row.stamp != notes.stamp:
                row.stamp, row.amount = notes.stamp, 0.0
                noted.append(row)
            row.amount += wish * amount_in(option, term)
    wishes = taped(0, 2 * len(noted) + 2)
    for row in noted:
        # What all the options share comes to nothing, but for rounding.
        add_term(wishes, row, row.amount if abs(row.amount) > 1e-9 else 0.0)
    add_term(wishes, row_at(PAYOFF), _PAYOFF_WEIGHT * surprise)
    return wishes


def take_lesson() -> None:
    """Notes how the bot in the inbox differs from this one, from which it started."""
    theirs, totals = cast(Brain, BRAIN + INBOX), cast(Brain, BRAIN + GRADIENT)
    totals.rows += 1
    totals.usual_payoff += theirs.usual_payoff
    totals.payoff_spread += theirs.payoff_spread
    totals.surprise += theirs.surprise
    totals.usual_decisions += theirs.usual_decisions
    totals.usual_gain += theirs.usual_gain
    for number in range(theirs.rows):
        taught = cast(WeightRow, cast(int, row_at(number)) + INBOX)
        row = found_row(taught.key)
        if taught.uses and row is None:
            row = new_row(taught.key)
        if row is not None and taught.uses > row.uses:
            network.add_to(weights(row, GRADIENT), weights(taught, OWN), 1.0)
            network.add_to(weights(row, GRADIENT), weights(row, OWN), -1.0)
            row.shares += 1
            row.amount += taught.square
            row.stamp = max(row.stamp, taught.uses)


def merge_lessons() -> None:
    """Each row moves as the lessons that used it did on average, and the slow copy drifts after."""
    totals = cast(Brain, BRAIN + GRADIENT)
    brain.usual_payoff, brain.payoff_spread = (
        totals.usual_payoff / totals.rows,
        totals.payoff_spread / totals.rows,
    )
    brain.surprise, brain.usual_decisions = (
        totals.surprise / totals.rows,
        totals.usual_decisions / totals.rows,
    )
    brain.usual_gain = totals.usual_gain / totals.rows
    totals.rows, totals.usual_payoff, totals.payoff_spread = 0, 0.0, 0.0
    totals.surprise = totals.usual_decisions = totals.usual_gain = 0.0
    for number in range(brain.rows):
        row = row_at(number)
        if row.shares:
            network.add_to(weights(row, OWN), weights(row, GRADIENT), 1 / row.shares)
            network.clear(weights(row, GRADIENT))
            row.square, row.uses = row.amount / row.shares, row.stamp
        network.add_to(weights(row, SLOW), weights(row, SLOW), -school.drift)
        network.add_to(weights(row, SLOW), weights(row, OWN), school.drift)
