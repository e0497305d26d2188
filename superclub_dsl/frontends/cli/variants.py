"""`variants`."""

from itertools import groupby

import click

from superclub_dsl.frontends.cli.common import (
    Output,
    with_choice,
    with_output,
)
from superclub_dsl.rulesets import RuleChoice, list_variants, load
from superclub_dsl.workspace import stem


@click.command()
@click.argument("game")
@with_output
@with_choice
def command(choice: RuleChoice, output: Output) -> None:
    """List a game's settings and house rules."""
    rules, paint = load(choice), output.paint
    output.warn(rules.warnings)
    variants = list_variants(rules)
    for file, group in groupby(variants, lambda each: each.file):
        output.line(paint(stem(file), "dim"))
        for variant in group:
            marks = [
                variant.allowed and f"in {variant.allowed}",
                "assumed" * variant.assumed,
                "your choice" * variant.chosen,
            ]
            remarks = f"  ({'; '.join(filter(None, marks))})" if any(marks) else ""
            output.line(
                f"  {paint(variant.name, 'bold')} = {paint(variant.text, 'green')}{paint(remarks, 'dim')}"
            )
            output.paragraph(variant.description, 6)
    output.line("Set one with --variant NAME=VALUE." if variants else "This game has no variants.")
    output.json({"variants": variants})
