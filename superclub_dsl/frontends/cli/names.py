"""`names`."""

import click

from superclub_dsl.frontends.cli.common import (
    Output,
    with_choice,
    with_output,
)
from superclub_dsl.rulesets.catalogue import names, stem
from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.rulesets.loading import load


@click.command()
@click.argument("game")
@click.argument("word", required=False)
@with_output
@with_choice
def command(word: str | None, choice: RuleChoice, output: Output) -> None:
    """List what a rule can hook, modify or read; with WORD, only what mentions it."""
    result, paint = names(load(choice), word, output.watch), output.paint
    close = result.pop("suggestion")
    for entry in result["names"]:
        output.line(
            f"{paint(entry['kind'], 'dim')} "
            f"{paint(entry['signature'], 'bold')}{paint('  (assumed)' * entry['assumed'], 'dim')}"
        )
        output.paragraph(entry["description"], 4)
        for clause in entry["rules"]:
            where = f"  [{stem(clause['file'])}.rules:{clause['line']}]"
            output.line(f"    {paint(clause['name'], 'cyan')}: {paint(clause['text'])}{paint(where, 'dim')}")
    if not result["names"]:
        output.line(paint(f"Nothing mentions `{word}`{'; ' + close if close else '.'}"))
    output.json(result)
