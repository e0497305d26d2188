"""The options that `cards` and `rulebook` share."""

import click

from superclub_dsl.frontends.cli.common import FILE

template_option = click.option(
    "--template", type=FILE, metavar="FILE.html", help="Use your own Jinja template."
)
mine_option = click.option("--mine", is_flag=True, help="Only what your own files add to the bundled ones.")
