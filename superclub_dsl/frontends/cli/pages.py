"""What `cards` and `rulebook` share: writing a page from a template."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from superclub_dsl.app.rulesets.loading import Ruleset
from superclub_dsl.app.rulesets.references import refuse_to_overwrite, template_folders
from superclub_dsl.files.library import file_key
from superclub_dsl.files.writing import write_atomically

HTML_SUFFIXES = (".html", ".htm")

template_option = click.option(
    "--template", type=click.Path(path_type=Path), metavar="FILE.html", help="Use your own Jinja template."
)
mine_option = click.option("--mine", is_flag=True, help="Only what your own files add to the bundled ones.")


def house_file() -> str | None:
    return click.get_current_context().params.get("house")


def write_page(out: Path, rules: Ruleset, name: str, chosen: Path | None, data: Mapping[str, Any]) -> None:
    """From the chosen template, or the one called `name` beside the game, or the plain one."""
    from superclub_dsl.app.publish.templating import Template, beside_game

    folders = template_folders(rules)
    if chosen:
        chosen = Path(file_key(chosen.parent), chosen.name)  # links on the way there are the user's own
    template = Template(chosen or beside_game(folders, name), [folder.parent for folder in folders])
    page = template.render(data)
    refuse_to_overwrite(out, rules, [house_file(), beside_game(folders, name), *template.files])
    write_atomically(out, page)
