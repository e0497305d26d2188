"""`run`."""

import click

from superclub_dsl.frontends.cli.common import Output, with_output, with_selection, with_step_limit
from superclub_dsl.frontends.cli.display.explanations import explanation_lines
from superclub_dsl.rulesets.leaving import Selection
from superclub_dsl.scenarios.scenarios import load_scenario, run_scenario


@click.command()
@click.argument("path", type=click.Path(), metavar="TABLE")
@click.option("--explain", is_flag=True, help="Show each value's arithmetic, and why a trait was off.")
@with_output
@with_step_limit
@with_selection
def command(path: str, explain: bool, selection: Selection, output: Output) -> None:
    """Play out the situation in a table file."""
    scenario, paint = load_scenario(path, selection), output.paint
    output.problems(scenario.rules.warnings)
    played = run_scenario(scenario, explain)
    said, story = played.report["messages"], played.report.get("explanation", [])
    for line in explanation_lines(story, played.bundled, paint) if explain else map(paint, said):
        output.line(line)
    if story or said:
        output.line()
    if played.result or not played.show:
        output.line(paint(f"result: {played.result or 'none'}", "bold"))
    for text, shown in played.show.items():
        output.line(paint(f"{text}: {shown}"))
    output.json(played.report, scenario.rules.warnings)
