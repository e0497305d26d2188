"""`workshop`."""

import json
import threading
import webbrowser
from importlib.util import find_spec
from pathlib import Path

import click

from superclub_dsl.frontends.cli.common import Output, missing_extra, with_output

SERVER_PACKAGES = ["ifaddr", "segno", "starlette", "uvicorn", "websockets"]


@click.command()
@click.argument("folder", default=".", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="0 picks a free one. By default, the one that this folder had last time.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@with_output
def command(folder: Path, port: int | None, no_browser: bool, output: Output) -> None:
    """Design, check and play in the browser, on the files in FOLDER.

    FOLDER is the current one by default, and is made if it isn't there.
    """
    if not all(map(find_spec, SERVER_PACKAGES)):
        raise missing_extra("workshop", "the workshop")
    from superclub_dsl.frontends.web.server import serve

    def announce(url: str, once: str) -> None:
        if output.as_json:
            click.echo(json.dumps({"url": url}))
        output.line(output.paint(f"The workshop is open on {root}, at"))
        output.line(f"  {output.paint(url, 'cyan')}")
        output.line("Keep this window open while you work. Ctrl-C closes the workshop.")
        if not no_browser:  # some browsers don't return until they are closed
            threading.Thread(target=webbrowser.open, args=[once], daemon=True).start()

    folder.mkdir(parents=True, exist_ok=True)
    root = folder.resolve()
    serve(root, port, announce)
