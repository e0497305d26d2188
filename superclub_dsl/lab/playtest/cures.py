"""The smallest change to one of a card's own numbers that clears a finding."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import TypeVar

from superclub_dsl.base import RulesError
from superclub_dsl.cards import CardNumber, card_numbers, with_card_number
from superclub_dsl.lab.playtest.bench import Bench
from superclub_dsl.lab.playtest.inquiry import CureTest, Inquiry
from superclub_dsl.lab.playtest.results import Cure

_MOST_STEPS, _MOST_NUMBERS, _MOST_PROOFS = 8, 6, 3
_Outcome = TypeVar("_Outcome")


def cure(inquiry: Inquiry, remedy: CureTest) -> Cure | None:
    """Quick looks find how far each number must go. The nearest are then tried in earnest, on other games."""
    bench, prices = inquiry.bench, {each.name for each in inquiry.printed.costs}

    def tried(number: CardNumber, value: str, test: Callable[[Bench], _Outcome]) -> _Outcome | None:
        inquiry.doing(f"trying {number.card} with {_changed(number, value)}")
        try:
            trial = Bench(with_card_number(bench.rules, number.key, value), bench.tracker, bench)
        except RulesError:  # the rules may refuse that number
            return None
        with closing(trial):
            return test(trial)

    hopes: list[tuple[int, bool, CardNumber, list[str]]] = []
    numbers = [
        each for card in remedy.cards for each in card_numbers(bench.rules, card) if each.own and each.value
    ]
    for number in numbers[:_MOST_NUMBERS]:
        values = [*_steps(number.value, rises=(number.field in prices) == remedy.weakens)]

        def looks_cured(value: str, number: CardNumber = number) -> bool:
            return bool(tried(number, value, remedy.looks_cured))

        # No further than a hope that there is already.
        reach = min(len(values), min((each[0] for each in hopes), default=len(values)) + 2)
        if reach and looks_cured(values[reach - 1]):
            first = bisect_left(values, True, hi=reach - 1, key=looks_cured)
            hopes += [(at, number.field not in prices, number, values) for at in range(first, len(values))]
    for at, _, number, values in sorted(hopes, key=lambda each: each[:2])[:_MOST_PROOFS]:
        if proved := tried(number, values[at], remedy.proof):
            change = f"{_changed(number, values[at])}, in place of {number.value:g}"
            says = f"Give {number.card} {change}: {proved[0]}."
            return Cure(
                says, number.key, number.card, number.field, f"{number.value:g}", values[at], proved[1]
            )
    return None


def _steps(value: float, rises: bool) -> Iterator[str]:
    """Nearest first: down to 0, or up to about three times as much."""
    size = abs(value)
    far = 2 * size + 2 if rises else size
    step = max(1, round(far / _MOST_STEPS)) if size == int(size) else far / _MOST_STEPS
    for at in range(1, int(-(-far // step)) + 1):
        moved = size + at * step if rises else max(size - at * step, 0)
        yield f"{round(moved if value > 0 else -moved, 2) + 0:.14g}"


def _changed(number: CardNumber, value: str) -> str:
    if number.label == number.field:
        return f"{number.field.replace('_', ' ')} {value}"
    return "“" + number.label.replace(f"[{number.value:g}]", value) + "”"
