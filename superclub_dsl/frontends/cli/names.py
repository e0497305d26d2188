"""`names`."""

import click

from superclub_dsl.app.rulesets.catalogue import list_names
from superclub_dsl.app.rulesets.loading import Selection, load
from superclub_dsl.base.diagnostics import did_you_mean
from superclub_dsl.files.library import stem
from superclub_dsl.frontends.cli.common import Output, with_output, with_selection


@click.command()
@click.argument("game")
@click.argument("word", required=False)
@with_output
@with_selection
def command(game: str, word: str | None, selection: Selection, output: Output) -> None:
    """List what a rule can hook, modify or read; with WORD, only what mentions it."""
    rules = load(game, selection)
    output.problems(rules.warnings)
    every, paint = list_names(rules), output.paint
    wanted = (word or "").casefold()
    names = [each for each in every if wanted in f"{each['signature']} {each['description']}".casefold()]
    for entry in names:
        output.line(
            f"{paint(entry['kind'], 'dim')} "
            f"{paint(entry['signature'], 'bold')}{paint('  (assumed)' * entry['assumed'], 'dim')}"
        )
        output.paragraph(entry["description"], 4)
        for clause in entry["rules"]:
            where = f"  [{stem(clause['file'])}.rules:{clause['line']}]"
            output.line(f"    {paint(clause['name'], 'cyan')}: {paint(clause['text'])}{paint(where, 'dim')}")
    if not names:
        close = did_you_mean(wanted, (each["name"] for each in every))
        output.line(paint(f"Nothing mentions `{word}`{'; ' + close if close else '.'}"))
    output.json({"names": names}, rules.warnings)
