"""`simulate`."""

import click

from superclub_dsl.app.lab.simulation import summary
from superclub_dsl.app.rulesets.loading import Selection, load
from superclub_dsl.frontends.cli.common import Output, with_output, with_selection, with_step_limit
from superclub_dsl.frontends.cli.display.simulation import simulation_lines
from superclub_dsl.frontends.cli.runs import Runner, with_runner


@click.command()
@click.argument("game")
@click.option("--all", "everything", is_flag=True, help="List every rule, trait and card.")
@with_output
@with_runner
@with_step_limit
@with_selection
def command(game: str, everything: bool, selection: Selection, runner: Runner, output: Output) -> None:
    """Let bots play many games, and see who wins and with what."""
    rules = load(game, selection)
    run = runner.play([rules], selection)
    figures = summary(rules, run, run.tallies[0])

    def page() -> str:
        from superclub_dsl.app.lab.report.pages import simulation_page

        return simulation_page(figures, run.warnings)

    runner.finish(run, figures, simulation_lines(figures, output.paint, everything), page)
