"""The smallest change to one of a card's own numbers that clears a finding."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from math import ceil
from typing import TypeVar

from superclub_dsl.base import GameFailed, RulesError
from superclub_dsl.cards import CardNumber, card_numbers, with_card_number
from superclub_dsl.lab.playtest.bench import Bench
from superclub_dsl.lab.playtest.inquiry import CureTest, Inquiry
from superclub_dsl.lab.playtest.results import Cure

_MOST_STEPS, _MOST_NUMBERS, _MOST_PROOFS = 15, 6, 4
_Outcome = TypeVar("_Outcome")


def cure(inquiry: Inquiry, remedy: CureTest) -> Cure | None:
    """Quick looks find how far each number must go. The nearest are then tried in earnest, on other games."""
    bench, prices = inquiry.bench, {each.name for each in inquiry.printed.costs}

    def tried(number: CardNumber, value: str, test: Callable[[Bench], _Outcome]) -> _Outcome | None:
        inquiry.doing(f"trying {number.card} with {_changed(number, value)}")
        try:
            changed = with_card_number(bench.rules, number.key, value)
            changed.new_state(bench.seats)
        except RulesError:  # the rules may refuse that number
            return None
        with closing(Bench(changed, bench.tracker, bench)) as trial, suppress(GameFailed):
            outcome = test(trial)
            return None if trial.failures and not inquiry.has("endless") else outcome
        return None

    hopes: list[tuple[float, bool, CardNumber, str]] = []
    numbers = [each for card in remedy.cards for each in card_numbers(bench.rules, card) if each.own]
    ways = [(each, (each.field in prices) == remedy.weakens) for each in numbers[:_MOST_NUMBERS]]
    # A number may be a drawback, as in "Discard 2 cards", so the other way is tried where none will do.
    against = [(number, not rises) for number, rises in ways if number.field not in prices]
    for at, (number, rises) in enumerate(ways + against):
        if hopes and at >= len(ways):
            break
        values = [*_steps(number.value, rises)][: remedy.price_steps if number.field in prices else None]

        def looks_cured(value: str, number: CardNumber = number) -> bool:
            return bool(tried(number, value, remedy.looks_cured))

        if values and looks_cured(values[-1]):
            first = bisect_left(values, True, hi=len(values) - 1, key=looks_cured)
            further = (values[first + each] for each in (0, 2) if first + each < len(values))
            hopes += [(_distance(number, it), number.field not in prices, number, it) for it in further]
    for _, _, number, value in sorted(hopes, key=lambda each: each[:2])[:_MOST_PROOFS]:
        if proved := tried(number, value, remedy.proof):
            says = f"Give {number.card} {_changed(number, value)}, in place of {number.value:g}: {proved[0]}."
            return Cure(says, number.key, number.card, number.field, f"{number.value:g}", value, proved[1])
    return None


def _distance(number: CardNumber, value: str) -> float:
    """As a ratio. To make it 0 takes something away, which is a larger change than it looks."""
    return abs(float(value) - number.value) / (max(min(number.value, float(value)), 0) + 0.5)


def _steps(value: float, rises: bool) -> Iterator[str]:
    """Nearest first: down to 0, or up by twice its size and 2. One below 0 can only rise."""
    far = 2 * abs(value) + 2 if rises else max(value, 0)
    step = ceil(far / _MOST_STEPS) if value == int(value) else far / _MOST_STEPS
    for at in range(1, ceil(far / step) + 1 if far else 0):
        yield f"{round(value + at * step if rises else max(value - at * step, 0), 2) + 0:.14g}"


def _changed(number: CardNumber, value: str) -> str:
    if number.label == number.field:
        return f"{number.field.replace('_', ' ')} {value}"
    return "“" + number.label.replace(f"[{number.value:g}]", value) + "”"
