"""What one playing of a table comes to, and the odds over all of them."""

from collections.abc import Iterable, Mapping, Sequence
from math import sqrt
from typing import Any, NamedTuple

from superclub_dsl.base.diagnostics import Diagnostic
from superclub_dsl.engine.odds.experiment import Ending
from superclub_dsl.scenarios.scenarios import Scenario
from superclub_dsl.seating.cautions import poor_choices

Weights = dict[str, int]

# Half the width of a 95% interval for an even chance, which is the widest, from one sample.
_MARGIN_OF_ONE = 1.96 / 2


class Odds(NamedTuple):
    """An outcome's chance is its weight over `total`."""

    exact: bool
    total: int  # if not exact, the number of samples
    result: Weights
    show: dict[str, Weights]
    cut: int = 0  # the weight of the endless loops that were not followed further
    warnings: Sequence[Diagnostic] = ()  # about how the bots played

    @property
    def margin(self) -> float:
        return _MARGIN_OF_ONE / sqrt(self.total)

    def to_plain(self) -> dict[str, Any]:
        def chances(weights: Weights) -> dict[str, float]:
            return {outcome: weight / self.total for outcome, weight in weights.items()}

        accuracy = (
            {"cut_off": self.cut / self.total}
            if self.exact
            else {"margin": self.margin, "samples": self.total}
        )
        return {
            "exact": self.exact,
            **accuracy,
            "result": chances(self.result),
            "show": {text: chances(weights) for text, weights in self.show.items()},
        }


def tally(
    scenario: Scenario,
    endings: Mapping[Ending, int],
    exact: bool,
    unadvised: set[int],
    cut: int = 0,
    unthought: Iterable[int] = (),
) -> Odds:
    columns: list[Weights] = []
    for column in range(1 + len(scenario.script.show)):
        weights: Weights = {}
        for (_, text), weight in sorted((each[column], weight) for each, weight in endings.items()):
            weights[text] = weights.get(text, 0) + weight
        columns.append(weights)
    show = dict(zip(scenario.script.show, columns[1:], strict=True))
    warnings = poor_choices(scenario.rules.program, unadvised, unthought)
    return Odds(exact, sum(endings.values()) + cut, columns[0], show, cut, warnings)
