"""`run`."""

import click

from superclub_dsl.app.rulesets.loading import Selection
from superclub_dsl.app.scenarios.scenarios import load_table, run_table
from superclub_dsl.frontends.cli.common import Output, with_output, with_selection, with_step_limit
from superclub_dsl.frontends.cli.display.explanations import explanation_lines
from superclub_dsl.program.showing import as_code, as_plain
from superclub_dsl.program.types import NONE


@click.command()
@click.argument("path", type=click.Path(), metavar="TABLE")
@click.option("--explain", is_flag=True, help="Show each value's arithmetic, and why a trait was off.")
@with_output
@with_step_limit
@with_selection
def command(path: str, explain: bool, selection: Selection, output: Output) -> None:
    """Play out the situation in a table file."""
    table = load_table(path, selection)
    output.problems(table.rules.warnings)
    outcome = run_table(table, explain)
    program, state, paint = table.rules.program, table.state, output.paint
    for line in explanation_lines(outcome.story, paint) if explain else map(paint, outcome.said):
        output.line(line)
    if outcome.story or outcome.said:
        output.line()
    if outcome.result.type != NONE or not outcome.show:
        output.line(paint(f"result: {as_code(program, state, *outcome.result)}", "bold"))
    for text, shown in outcome.show.items():
        output.line(paint(f"{text}: {as_code(program, state, *shown)}"))
    data = {
        "result": as_plain(program, state, *outcome.result),
        "show": {text: as_plain(program, state, *shown) for text, shown in outcome.show.items()},
        "messages": outcome.said,
    }
    if explain:
        data["explanation"] = [note.to_json() for note in outcome.story]
    output.json(data, table.rules.warnings)
