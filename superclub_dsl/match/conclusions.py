"""Why a game ended as it did."""

from collections.abc import Sequence

from superclub_dsl.base import numbers
from superclub_dsl.match.timeline import Timeline
from superclub_dsl.match.viewer import Viewer
from superclub_dsl.match.views import Conclusion, SeatFigures
from superclub_dsl.program import Field, Value
from superclub_dsl.publish import capitalised, spaced

_MOST_FIGURES = 3


def conclusion_of(timeline: Timeline, seat: int | None) -> Conclusion:
    """The rules' last word, if they had one; and what `end game` went by, as far as the seat sees it."""
    teacher, desk, viewer = timeline.teacher, timeline.desk, timeline.viewer(seat)
    ending = next((each for each in teacher.endings if each.statement is desk.ending), None)
    reason, figures = desk.last_word, list[Field | Value]()
    if ending:
        cause = teacher.why_it_ends(ending)
        reason = reason or teacher.rule_of(ending) or (cause and f"It ended because {cause}.")
        if ending.best and not desk.last_word and len(timeline.state.winners) != 1:
            reason += " Here it is a tie."
        figures = ending.figures[:_MOST_FIGURES]
    payoff = [viewer.program.payoff] * bool(viewer.program.payoff.modifiers)
    return Conclusion(reason, (*_seen(viewer, figures), *_seen(viewer, payoff)))


def _seen(viewer: Viewer, figures: Sequence[Field | Value]) -> list[SeatFigures]:
    """All or none, as a tie-break would mislead without the secret score that it follows."""
    read = {each.name: [viewer.figure(each, seat) for seat in viewer.state.seats] for each in figures}
    return [
        SeatFigures(capitalised(spaced(name)), tuple(numbers.to_text(each or 0) for each in amounts))
        for name, amounts in read.items()
        if not any(None in each for each in read.values())
    ]
