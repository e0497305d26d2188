"""`names`."""

import click

from superclub_dsl.frontends.cli.common import (
    Output,
    with_choice,
    with_output,
)
from superclub_dsl.rulesets import RuleChoice, load, names_mentioning
from superclub_dsl.workspace import stem


@click.command()
@click.argument("game")
@click.argument("word", required=False)
@with_output
@with_choice
def command(word: str | None, choice: RuleChoice, output: Output) -> None:
    """List what a rule can hook, modify or read, and what a card can say.

    With WORD, only what mentions it; with `sentences`, only what a card can say.
    """
    rules, paint = load(choice), output.paint
    output.warn(rules.warnings)
    names, close = names_mentioning(rules, word or "")
    for entry in names:
        output.line(
            f"{paint(entry.kind, 'dim')} "
            f"{paint(entry.signature, 'bold')}{paint('  (assumed)' * entry.assumed, 'dim')}"
        )
        output.paragraph(entry.description, 4)
        for clause in entry.rules:
            where = f"  [{stem(clause.file or '')}.rules:{clause.line}]"
            output.line(f"    {paint(clause.name, 'cyan')}: {paint(clause.text)}{paint(where, 'dim')}")
    if not names:
        output.line(paint(f"Nothing mentions `{word}`{'; ' + close if close else '.'}"))
    output.json({"names": names})
