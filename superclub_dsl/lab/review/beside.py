"""People's figures beside the bots', and how little a few games prove."""

import math
from collections.abc import Sequence

from superclub_dsl.base import counted
from superclub_dsl.lab.intervals import RISK, normal_reach, share_interval, student_reach
from superclub_dsl.lab.review.games import PeoplesGame
from superclub_dsl.lab.review.results import BesideBots, Reading
from superclub_dsl.lab.simulation import Measured, Simulation
from superclub_dsl.lab.usage import Holding
from superclub_dsl.lab.wording import decimal, margin_between, win_label

_MOST_CARDS = 10
_FEWEST_FOR_A_MEAN = 5
_EDGE = 0.1


def figures_beside(people: Simulation, bots: Simulation | None) -> list[BesideBots]:
    """The wins and the measures, whose readings share one risk."""
    games, risk = people.run.games, RISK / (len(people.wins) + len(people.measures))
    rows = []
    for name, won in people.wins.items():
        theirs = bots and bots.win_rates[name]
        if name != "none" or won or (theirs and theirs.rate):
            ours = f"{won:,} of {games:,} ({won / games:.0%})"
            if not theirs:
                rows.append(BesideBots(win_label(name), ours, "-", ""))
            else:
                is_more = _at_least(won, games, theirs.high) < risk / 2
                is_less = _at_least(games - won, games, 1 - theirs.low) < risk / 2
                reading: Reading = "higher" if is_more else "lower" if is_less else "noise"
                rows.append(BesideBots(win_label(name), ours, f"{theirs.rate:.0%}", reading))
    for name, mean in people.measures.items():
        other = bots.measures[name] if bots else Measured("")
        rows.append(BesideBots(name, decimal(mean.mean), decimal(other.mean), _reading(mean, other, risk)))
    return rows


def _at_least(hits: int, tries: int, chance: float) -> float:
    """The binomial's upper tail."""
    if not 0 < chance < 1:
        return float(chance >= 1 or not hits)
    return sum(
        math.exp(math.log(math.comb(tries, it)) + it * math.log(chance) + (tries - it) * math.log1p(-chance))
        for it in range(hits, tries + 1)
    )


def _reading(people: Measured, bots: Measured, risk: float) -> Reading:
    """A few games can look alike by luck, so the wider of the two spreads serves for both."""
    if people.mean is None or bots.mean is None:
        return ""
    if min(people.games, bots.games) < _FEWEST_FOR_A_MEAN:
        return "noise"
    error = max(map(_spread, (people, bots))) * math.sqrt(1 / people.games + 1 / bots.games)
    if abs(people.mean - bots.mean) <= student_reach(min(people.games, bots.games) - 1, risk) * error:
        return "noise"
    return "higher" if people.mean > bots.mean else "lower"


def _spread(measure: Measured) -> float:
    mean = measure.mean or 0
    margin = max((measure.high or 0) - mean, mean - (measure.low or 0))  # one end may have been cut short
    return margin / student_reach(measure.games - 1, RISK) * math.sqrt(measure.games)


def cards_beside(people: Simulation, bots: Simulation | None) -> list[BesideBots]:
    """Those that people took or used most unlike the bots, for how often they could have."""
    theirs = {(each.type, each.name): each for each in (bots.cards if bots else ())}
    rows = []
    for card in people.cards:
        other = theirs.get((card.type, card.name))
        for verb, times, chances, rate in _ways(card, other):
            gap = abs(times / chances - (rate or 0)) * math.sqrt(chances)
            ours = f"{times:,} of {chances:,} ({times / chances:.0%})"
            rows.append(
                (gap, BesideBots(f"{card.name}, {verb}", ours, "-" if rate is None else f"{rate:.0%}", ""))
            )
    return [row for _, row in sorted(rows, key=lambda each: -each[0])[:_MOST_CARDS]]


def _ways(card: Holding, bots: Holding | None) -> list[tuple[str, int, int, float | None]]:
    ways = [
        ("taken", card.picked, card.offered, bots.pick_rate if bots else None),
        ("used", card.used, card.at_hand, bots.use_rate if bots else None),
    ]
    return [each for each in ways if each[2]]


def caution(finished: int) -> str:
    if not finished:
        return "No game was finished, so there are no figures."
    margin = margin_between(*share_interval(finished // 2, finished))
    sentence = (
        f"{counted(finished, 'game')} can place a share of the wins only to about ±{100 * margin:.0f} points."
    )
    enough = round((normal_reach(RISK) / 2 / _EDGE) ** 2, -1)
    if margin > _EDGE:
        sentence += (
            f" It takes about {enough:.0f} to reach ±{100 * _EDGE:.0f}, so go by the notes, not the figures."
        )
    return sentence + " The same few people may also play alike."


def against_bots(games: Sequence[PeoplesGame]) -> str:
    mixed = [each for each in games if each.winners is not None and 0 < len(each.people) < each.seats]
    mixed = [each for each in mixed if any(not made.is_persons for made in each.decisions)]
    won = sum(bool(each.people.intersection(each.winners or ())) for each in mixed)
    return f"A person won {won:,} of {counted(len(mixed), 'game')} against bots." if mixed else ""
