"""`fmt`."""

import click

from superclub_dsl.base import counted, has_errors
from superclub_dsl.frontends.cli.common import Output, with_output
from superclub_dsl.validation import format_files
from superclub_dsl.workspace import Workspace


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(), metavar="PATH...")
@click.option("--check", is_flag=True, help="Change nothing; fail if a file isn't formatted.")
@with_output
def command(paths: tuple[str, ...], check: bool, output: Output) -> None:
    """Lay out rule files or folders in the one style.

    Line breaks and comments are kept, and a file with a syntax error is left alone.
    """
    result = format_files(Workspace(), paths, not check, output.watch)
    changed, unchanged, refused = result.changed, result.unchanged, len(result.refused)
    for file in changed:
        output.line(f"{'Would format' if check else 'Formatted'} {output.paint(file)}")
    parts = [f"{counted(len(changed), 'file')} {'to format' if check else 'formatted'}"]
    parts += [f"{len(unchanged):,} already in style"] if unchanged else []
    parts += [f"{refused:,} left alone"] if refused else []
    output.line(", ".join(parts))
    output.json(result)
    if has_errors(result.diagnostics) or (check and changed):
        raise click.exceptions.Exit(1)
