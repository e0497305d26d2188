"""`play`."""

from pathlib import Path

import click

from superclub_dsl.frontends.cli.common import (
    Output,
    chosen_step_limit,
    with_output,
    with_selection,
    with_step_limit,
)
from superclub_dsl.frontends.cli.seats import seat_names
from superclub_dsl.rulesets.leaving import Selection, load


@click.command()
@click.argument("game", required=False)
@click.option(
    "--seats",
    metavar="WHO,...",
    callback=lambda context, option, written: seat_names(written, people=True),
    help="Who sits in each seat: human, greedy, random, planner or expert [a human against greedy bots].",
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
    from superclub_dsl.frontends.cli.terminal_play.game import play
    from superclub_dsl.match.game import Play

    if resume is None:
        if game is None:
            raise click.UsageError("name a GAME, or give --resume FILE")
        play(Play.start(load(game, selection), seats, seed, save, autosave=True), output)
    elif (
        game is not None or seed is not None or save is not None or selection.expansions or selection.variants
    ):
        raise click.UsageError(
            "a saved game has its own rules, seed and file, so --resume takes only --seats and --max-steps"
        )
    else:
        play(Play.resume(resume, seats, chosen_step_limit()), output)
