"""What a bot earns in one seat."""

from statistics import fmean, stdev

from benchmarks.timing import Figure
from superclub_dsl.base.numbers import ONE
from superclub_dsl.bots.trained import TrainedBot
from superclub_dsl.rulesets.ruleset import Ruleset
from superclub_dsl.seating.bot_games import Games


def payoffs(
    rules: Ruleset, bots: list[str], seat: int, games: int, bot: TrainedBot | None = None
) -> list[float]:
    """Unless the rules set them, 1 for a win and a half where nobody wins."""
    played, words = Games(rules, bots, bot), list[int]()
    played.play_all(range(1, games + 1), words)
    rows = zip(*[iter(words)] * (1 + len(played.machine.readings)), strict=True)
    if rules.program.payoff.modifiers:
        return [row[seat - len(bots) - 1] / ONE for row in rows]
    return [row[0] >> seat & 1 if row[0] else 0.5 for row in rows]


def margin(found: list[float]) -> float:
    return 1.96 * stdev(found) / len(found) ** 0.5


def mean(found: list[float]) -> str:
    return f"{fmean(found):.2f} ±{margin(found):.2f}"


def share(title: str, against: str, wins: list[float], least: int) -> Figure:
    measured = f"wins {fmean(wins):.1%} ±{100 * margin(wins):.1f}"
    return Figure(title, against, measured, f"at least {least}%", 100 * fmean(wins) >= least)
