"""`play`."""

from pathlib import Path

import click

from superclub_dsl.app.rulesets.loading import Selection, load
from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.frontends.cli.common import (
    Output,
    chosen_step_limit,
    with_output,
    with_selection,
    with_step_limit,
)


def _seats(context: click.Context, option: click.Parameter, written: str | None) -> list[str] | None:
    from superclub_dsl.app.play.session import check_sitters

    seats = None if written is None else [name.strip().lower() for name in written.split(",")]
    try:
        check_sitters(seats or [])
    except RulesError as error:
        raise click.BadParameter(f"{error}; {error.diagnostics[0].help}") from None
    return seats


@click.command()
@click.argument("game", required=False)
@click.option(
    "--seats",
    metavar="WHO,...",
    callback=_seats,
    help="Who sits in each seat: human, greedy or random [a human against greedy bots].",
)
@click.option("--seed", type=int, metavar="N", help="The same seed and choices give the same game [random].")
@click.option("--save", type=click.Path(path_type=Path), metavar="FILE", help="Keep the game in a new file.")
@click.option("--resume", type=click.Path(path_type=Path), metavar="FILE", help="Go on with a saved game.")
@with_output
@with_step_limit
@with_selection
def command(
    game: str | None,
    seats: list[str] | None,
    seed: int | None,
    save: Path | None,
    resume: Path | None,
    selection: Selection,
    output: Output,
) -> None:
    """Play one game, with people or bots in its seats."""
    from superclub_dsl.frontends.cli.terminal_play import game as sitting

    if resume is None:
        if game is None:
            raise click.UsageError("name a GAME, or give --resume FILE")
        sitting.start(load(game, selection), seats, seed, save, output)
    elif (
        game is not None or seed is not None or save is not None or selection.expansions or selection.variants
    ):
        raise click.UsageError(
            "a saved game has its own rules, seed and file, so --resume takes only --seats and --max-steps"
        )
    else:
        sitting.resume(resume, seats, chosen_step_limit(), output)
