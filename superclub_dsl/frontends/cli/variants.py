"""`variants`."""

from itertools import groupby

import click

from superclub_dsl.app.rulesets.catalogue import list_variants
from superclub_dsl.app.rulesets.loading import Selection, load
from superclub_dsl.files.library import stem
from superclub_dsl.frontends.cli.common import Output, with_output, with_selection


@click.command()
@click.argument("game")
@with_output
@with_selection
def command(game: str, selection: Selection, output: Output) -> None:
    """List a game's settings and house rules."""
    rules = load(game, selection)
    output.problems(rules.warnings)
    variants, paint = list_variants(rules), output.paint
    for file, group in groupby(variants, lambda each: each["file"]):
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
    output.line("Set one with --variant NAME=VALUE." if variants else "This game has no variants.")
    output.json({"variants": variants}, rules.warnings)
