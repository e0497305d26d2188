"""`variants`."""

from itertools import groupby

import click

from superclub_dsl.frontends.cli.common import (
    Output,
    with_choice,
    with_output,
)
from superclub_dsl.rulesets.catalogue import stem, variants
from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.rulesets.loading import load


@click.command()
@click.argument("game")
@with_output
@with_choice
def command(choice: RuleChoice, output: Output) -> None:
    """List a game's settings and house rules."""
    result, paint = variants(load(choice), output.watch), output.paint
    for file, group in groupby(result["variants"], lambda each: each["file"]):
        output.line(paint(stem(file), "dim"))
        for variant in group:
            marks = [
                variant["allowed"] and f"in {variant['allowed']}",
                variant["assumed"] and "assumed",
                variant["chosen"] and "your choice",
            ]
            remarks = f"  ({'; '.join(filter(None, marks))})" if any(marks) else ""
            output.line(
                f"  {paint(variant['name'], 'bold')} = "
                f"{paint(variant['text'], 'green')}{paint(remarks, 'dim')}"
            )
            output.paragraph(variant["description"], 6)
    output.line("Set one with --variant NAME=VALUE." if result["variants"] else "This game has no variants.")
    output.json(result)
