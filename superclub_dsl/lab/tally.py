"""What some games came to. All of it is whole numbers, so tallies add up the same in any order."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from superclub_dsl.base import ONE
from superclub_dsl.engine import NONE, Machine, tallies
from superclub_dsl.program import BOOL, TEXT, Decide, Tag, innermost

Topic = Literal[
    "wins",  # by the seats that won, a bit for each
    "values",  # by measure and value, cut to its first digits
    "rules",  # by rule number, and "times" or "games"
    "options",  # by decision number and option, and "offered" or "chosen"
    "unadvised",  # by decision number, the games in which a greedy bot left it to chance
    "unthought",  # by decision number, the games in which a bot could not look ahead from it
    "cards",  # by card type and name, and a fate
    "traits",  # by trait number, and a fate
    "winner_pairs",  # by the baseline's winners and this trial's
    "changed",  # by measure, the games in which it differs from the baseline's; by None, anything does
]
# Cards have figures of their own, so among a decision's options they all count as this one.
ANY_CARD = "any card"
_HISTOGRAM_DIGITS = 4

# Rules can make up names without end. Keeping the first keys in sorted order bounds the memory, and
# what is kept is still exact, since no part of a run can have dropped it.
MOST_KEYS = 100_000


class Moments(NamedTuple):
    """Enough about some numbers to give their mean and its interval."""

    size: int
    total: int
    squares: int
    least: int
    most: int

    @classmethod
    def of(cls, times: Mapping[int, int]) -> "Moments":
        return cls(
            sum(times.values()),
            sum(value * count for value, count in times.items()),
            sum(value * value * count for value, count in times.items()),
            min(times),
            max(times),
        )

    @property
    def mean(self) -> float:
        return self.total / (self.size * ONE)

    def plus(self, other: "Moments") -> "Moments":
        return Moments(
            self.size + other.size,
            self.total + other.total,
            self.squares + other.squares,
            min(self.least, other.least),
            max(self.most, other.most),
        )


class Tally:
    def __init__(self) -> None:
        self.counts: defaultdict[Topic, Counter[Any]] = defaultdict(Counter)
        self.measures: dict[str, Moments] = {}
        self.differences: dict[str, Moments] = {}  # of each measure from the baseline's, game by game

    @property
    def games(self) -> int:
        return self.counts["wins"].total()

    def plus(self, other: "Tally") -> "Tally":
        """A new tally, so that an interruption can't leave one half added."""
        both = Tally()
        for part in (self, other):
            for topic, counter in part.counts.items():
                both.counts[topic].update(counter)
        for topic, counter in both.counts.items():
            if len(counter) > MOST_KEYS:
                both.counts[topic] = Counter(dict(sorted(counter.items(), key=repr)[:MOST_KEYS]))
        both.measures = _added(self.measures, other.measures)
        both.differences = _added(self.differences, other.differences)
        return both


def _added(first: dict[str, Moments], second: dict[str, Moments]) -> dict[str, Moments]:
    return first | {name: first[name].plus(each) if name in first else each for name, each in second.items()}


def offers_cards(decision: Decide) -> bool:
    offered = innermost(decision.options.type)
    return any(
        innermost(each).tag == Tag.CARD for each in (offered.of if offered.tag == Tag.PARTS else [offered])
    )


def take_tally(machine: Machine, measures: list[str]) -> Tally:
    """`measures` names the machine's readings, in order."""
    tally, decode, program = Tally(), machine.decoder.value, machine.instance.program
    counts, values = tally.counts, defaultdict[str, Counter[int]](Counter)
    for topic, number, key, figures in machine.take_counts():
        times, picked = figures[:2]
        if topic == tallies.WIN:
            counts["wins"][key] = times
        elif topic == tallies.READING and key != NONE:
            values[measures[number]][key * ONE if machine.readings[number].type == BOOL else key] = times
        elif topic == tallies.RULE:
            counts["rules"].update({(key, "times"): times, (key, "games"): picked})
        elif topic in (tallies.GUESS, tallies.UNTHOUGHT):
            counts["unadvised" if topic == tallies.GUESS else "unthought"][key] = times
        elif topic == tallies.OPTION:
            decision = program.decisions[number]
            is_card = offers_cards(decision) and key != NONE
            option = ANY_CARD if is_card else _frozen(decode(key, decision.options.type.of))
            counts["options"].update({(number, option, "offered"): times, (number, option, "chosen"): picked})
        elif topic in (tallies.CARD, tallies.TRAIT):
            kind, way = divmod(number, tallies.WAYS)
            subject = (kind, decode(key, TEXT)) if topic == tallies.CARD else (key,)
            had = ("held", "drawn", "played")[way]
            names = "offered", "picked", "at_hand", "used", had, f"won {had}"
            fates = {(*subject, fate): figure for fate, figure in zip(names, figures, strict=True) if figure}
            counts["cards" if topic == tallies.CARD else "traits"].update(fates)
    for name, found in values.items():
        tally.measures[name] = Moments.of(found)
        for value, times in found.items():
            counts["values"][name, round(value, _HISTOGRAM_DIGITS - len(str(abs(value))))] += times
    return tally


def _frozen(option: Any) -> Any:
    return tuple(map(_frozen, option)) if isinstance(option, list | tuple) else option
