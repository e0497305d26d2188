"""`share`."""

import click

from superclub_dsl.frontends.cli.common import FILE, Output, with_choice, with_output
from superclub_dsl.frontends.cli.display.progress import progress_bar
from superclub_dsl.rulesets import RuleChoice

_KINDS = {"cards": "card list", "house": "house file", "save": "saved game"}


@click.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...", type=click.Path())
@click.option("--out", required=True, type=FILE, metavar="FILE.html", help="The file to write.")
@with_output
@with_choice
def command(paths: tuple[str, ...], out: str, choice: RuleChoice, output: Output) -> None:
    """Write one file that lets a friend play your rules, with nothing to install.

    Each PATH is a rules file, a folder or a bundled name; or a card list, table, house file or save to send
    with them. With none, the file holds just the bundled games. Your friend plays with the expansions that
    you name, and the variants that you set.
    """
    from superclub_dsl.share import share
    from superclub_dsl.workspace import Workspace

    with progress_bar() as advance:
        result = share(paths, choice, Workspace(), out, output.watch._replace(on_progress=advance))
    output.line(output.paint(f"Wrote {out} ({result.bytes / 1e6:.1f} MB). It holds:"))
    width = max((len(each.name) for each in result.files), default=0)
    for each in result.files:
        kind = output.paint(_KINDS.get(each.kind, each.kind), "dim")
        output.line(f"  {output.paint(each.name.ljust(width))}  {kind}")
    output.line("  the workshop, with the bundled games and expansions")
    output.line("Send it to anyone. It opens in a browser, and needs no network.")
    output.json(result)
