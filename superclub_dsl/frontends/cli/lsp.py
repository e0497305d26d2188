"""`lsp`."""

from importlib.util import find_spec

import click

from superclub_dsl.frontends.cli.common import Output, missing_extra


@click.command()
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # some editors always pass it
def command() -> None:
    """Serve an editor, over standard input and output.

    Your editor starts this for you; docs/editors.md says how to set it up.
    """
    if find_spec("pygls") is None:
        Output(as_json=False).fail(missing_extra("editor", "the language server").diagnostics)
    from superclub_dsl.frontends.lsp.server import serve

    raise click.exceptions.Exit(serve())
