"""`play`."""

from contextlib import closing

import click

from superclub_dsl.frontends.cli.common import (
    FILE,
    Command,
    Output,
    chosen_step_limit,
    with_choice,
    with_output,
    with_step_limit,
)
from superclub_dsl.frontends.cli.seats import seat_names
from superclub_dsl.rulesets import RuleChoice, load
from superclub_dsl.workspace import Workspace


def with_match(command: Command) -> Command:
    """The options that begin a game or go on with one. It goes above `with_output`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


_OPTIONS = [
    click.argument("game", required=False),
    click.option(
        "--seats",
        metavar="WHO,...",
        callback=lambda context, option, written: seat_names(written, people=True),
        help="Who sits in each seat: human, or a bot such as greedy, learner or expert.",
    ),
    click.option(
        "--seed", type=int, metavar="N", help="The same seed and choices give the same game [random]."
    ),
    click.option("--save", type=FILE, metavar="FILE", help="Keep the game in a new file."),
    click.option("--resume", type=FILE, metavar="FILE", help="Go on with a saved game."),
]


def check_match(choice: RuleChoice, seed: int | None, save: str | None, resume: str | None) -> None:
    if resume is None:
        if not choice.game:
            raise click.UsageError("name a GAME, or give --resume FILE")
    elif seed is not None or save is not None or choice != RuleChoice(max_steps=choice.max_steps):
        raise click.UsageError(
            "a saved game has its own rules, seed and file, so --resume takes only --seats and --max-steps"
        )


@click.command()
@with_match
@with_output
@with_step_limit
@with_choice
def command(
    choice: RuleChoice,
    seats: list[str] | None,
    seed: int | None,
    save: str | None,
    resume: str | None,
    output: Output,
) -> None:
    """Play one game, with people or bots in its seats. By default, a person plays bots."""
    from superclub_dsl.frontends.cli.terminal_play.game import play
    from superclub_dsl.match import Match, SaveFile, caught_up, reopened, write_save

    check_match(choice, seed, save, resume)
    workspace = Workspace()
    if resume is None:
        match = Match(load(choice, workspace), seats or (), seed)
        if save:
            write_save(workspace, save, match)
        play(match, workspace, SaveFile(workspace, save) if save else None, output)
    else:
        with closing(SaveFile(workspace, resume)) as file:
            match = caught_up(reopened(workspace, file.save, seats, chosen_step_limit()), file.save)
            play(match, workspace, file, output)
