"""`odds`."""

import sys

import click

from superclub_dsl.base.problems import counted
from superclub_dsl.frontends.cli.common import (
    Output,
    with_output,
    with_selection,
    with_step_limit,
    with_sweep,
)
from superclub_dsl.frontends.cli.display.bars import bar_lines, can_draw_blocks
from superclub_dsl.frontends.cli.seats import seat_names
from superclub_dsl.rulesets.leaving import Selection
from superclub_dsl.scenarios.odds import MAX_STATES, odds_of
from superclub_dsl.scenarios.outcomes import Odds
from superclub_dsl.scenarios.scenarios import load_scenario
from superclub_dsl.seating.cautions import decimal_commas


@click.command()
@click.argument("path", type=click.Path(), metavar="TABLE")
@click.option(
    "--seats",
    metavar="BOT,…",
    callback=lambda context, option, written: seat_names(written, people=False) or [],
    help="The bot in each seat [all greedy].",
)
@click.option(
    "--max-states",
    type=click.IntRange(min=0),
    default=MAX_STATES,
    metavar="N",
    help=f"Sample if exact odds would take more states than this [{MAX_STATES:,}].",
)
@click.option(
    "--samples", type=click.IntRange(min=1), metavar="N", help="How many times to play, if it samples."
)
@with_sweep
@with_output
@with_step_limit
@with_selection
def command(
    path: str,
    seats: list[str],
    max_states: int,
    samples: int | None,
    sweep: str | None,
    selection: Selection,
    output: Output,
) -> None:
    """Work out the chance of each outcome of a table."""
    if sweep is not None:
        from superclub_dsl.frontends.cli.display.worth import sweep_lines
        from superclub_dsl.lab.sweeps import sweep_odds

        figures = sweep_odds(path, selection, sweep, seats, max_states, samples, output.watch)
        for line in list(sweep_lines(figures, output.paint))[1:]:
            output.line(line)
        output.json(figures)
        return
    scenario = load_scenario(path, selection, len(seats))
    output.warn([*scenario.rules.warnings, *decimal_commas(scenario.rules, selection)])
    odds = odds_of(scenario, seats, max_states, samples)
    output.warn(odds.warnings)
    charts = list(odds.show.items())
    if list(odds.result) != ["none"] or not charts:
        charts.insert(0, ("result", odds.result))
    blocks = can_draw_blocks(sys.stdout.encoding)
    for title, weights in charts:
        output.line(output.paint(title, "bold"))
        for line in bar_lines(weights, odds.total, odds.exact, output.paint, blocks):
            output.line(line)
        output.line()
    output.paragraph(_accuracy(odds, max_states), 0)
    if scenario.dice:
        fixed = counted(len(scenario.dice), "die", "dice")
        output.paragraph(f"The table fixes the first {fixed}. Take out `dice:` to leave all to chance.", 0)
    output.json(odds.to_plain())


def _accuracy(odds: Odds, max_states: int) -> str:
    if not odds.exact:
        return (
            f"Not exact: that would take more than {max_states:,} states (--max-states). These figures "
            f"come from {counted(odds.total, 'sample', 'samples')} (--samples), and each is within "
            f"{100 * odds.margin:.2g} percentage points, 19 times in 20."
        )
    if odds.cut:
        return f"Exact, but for endless play, which was cut off at a chance of {odds.cut / odds.total:.1g}."
    return "Exact."
