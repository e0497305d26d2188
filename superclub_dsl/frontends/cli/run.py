"""`run`."""

import click

from superclub_dsl.frontends.cli.common import Output, with_choice, with_output, with_step_limit
from superclub_dsl.frontends.cli.display.explanations import explanation_lines
from superclub_dsl.rulesets import RuleChoice
from superclub_dsl.scenarios import load_scenario, play_once
from superclub_dsl.workspace import Workspace


@click.command()
@click.argument("path", type=click.Path(), metavar="TABLE")
@click.option("--explain", is_flag=True, help="Show each value's arithmetic, and why a trait was off.")
@with_output
@with_step_limit
@with_choice
def command(path: str, explain: bool, choice: RuleChoice, output: Output) -> None:
    """Play out the situation in a table file."""
    workspace, paint = Workspace(), output.paint
    played = play_once(load_scenario(path, choice, workspace), explain)
    output.problems(played.diagnostics)
    story = [*map(paint, played.messages)]
    if played.explanation is not None:
        story = [*explanation_lines(played.explanation, workspace.is_shipped, paint)]
    for line in [*story, ""] if story else []:
        output.line(line)
    for text, written in played.written:
        output.line(paint(f"{text}: {written}", "bold" if text == "result" else None))
    output.json(played)
