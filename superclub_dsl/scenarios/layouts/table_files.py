"""A layout as a table file, which `odds` and `run` accept."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from superclub_dsl.base.diagnostics import Diagnostic, Location, RulesError
from superclub_dsl.cards.editing import version_of
from superclub_dsl.files.card_lists import YAML_SUFFIXES
from superclub_dsl.files.data import Record, fold
from superclub_dsl.files.list_writing import NUMBER
from superclub_dsl.files.scenarios import read_table
from superclub_dsl.files.text import read_bytes, read_source
from superclub_dsl.files.writing import write_atomically
from superclub_dsl.files.yaml.reader import parse_yaml
from superclub_dsl.files.yaml.repairs import comment_in
from superclub_dsl.program.showing import as_setting
from superclub_dsl.rulesets.leaving import Selection, Spec
from superclub_dsl.rulesets.ruleset import Ruleset
from superclub_dsl.scenarios.layouts.layout import Layout, Vocabulary, ids_of, scenario_of, table_data
from superclub_dsl.scenarios.scenarios import load_scenario
from superclub_dsl.workspace.names import stem


def is_table(file: str) -> bool:
    """House files and card lists are YAML too."""
    with suppress(RulesError):
        whole = parse_yaml(read_source(Path(file)))
        return isinstance(whole, Record) and any(fold(key.text or "") == "game" for key, _ in whole.entries)
    return False


def open_layout(file: str) -> dict[str, Any]:
    """The `layout`, the `spec` of its rules, and the file's `version`. Raises RulesError."""
    path = Path(file)
    version, scenario = version_of(read_bytes(path)), load_scenario(path, Selection())
    written, state = read_table(parse_yaml(read_source(path)), path.parent), scenario.state
    words, ids = Vocabulary(scenario.rules, len(state.seats)), ids_of(scenario)
    layout = Layout(
        sides=[words.side(state, seat, ids) for seat in [0, *state.seats]],
        run=[cell.text or "" for cell in written.run],
        show=[cell.text or "" for cell in written.show],
    )
    if written.dice:
        layout["dice"] = [cell.text or "" for cell in written.dice]
    if written.seed is not None:
        layout["seed"] = written.seed
    chosen = _chosen(scenario.rules, lambda key: key)
    rules = scenario.rules
    variants = [
        (rules.full_name(each), value if isinstance(value, str) else as_setting(rules.program, each, value))
        for each, value in rules.settings.items()
    ]
    options = {"expansions": chosen["with"], "variants": variants}
    return {"layout": layout, "spec": {"game": chosen["game"], "options": options}, "version": version}


def save_layout(file: str, spec: Spec, layout: Layout, version: str | None = None) -> dict[str, Any]:
    """A file that is there is written over only if it is that `version`; if not `saved`, its own is given.
    Its comments are kept, at the top. Raises RulesError."""
    path, comments = Path(file), ""
    if path.suffix.lower() not in YAML_SUFFIXES:
        raise RulesError(Diagnostic("bad-name", "the name of a table ends in `.yaml`", Location(file)))
    if os.path.lexists(path):
        if not is_table(file):
            message = f"`{file}` is there already, and is not a table"
            raise RulesError(Diagnostic("would-overwrite", message, None, "choose another name"))
        if version != (now := version_of(read_bytes(path))):
            return {"saved": False, "version": now}
        comments = "".join(
            f"{each}\n" for each in map(comment_in, read_source(path).text.split("\n")) if each
        )
    rules = scenario_of(spec, layout).rules
    chosen = _chosen(rules, lambda key: Path(os.path.relpath(key, path.parent)).as_posix())
    table = {key: part for key, part in chosen.items() if part} | table_data(layout)
    text = comments + _as_yaml(table)
    with suppress(OSError):  # writing will say what is wrong
        path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, text)
    return {"saved": True, "version": version_of(text.encode())}


def house_text(rules: Ruleset, folder: Path) -> str:
    """A house file, to lie in that folder, with these expansions and variants."""
    chosen = _chosen(rules, lambda key: Path(os.path.relpath(key, folder)).as_posix())
    return _as_yaml({"with": chosen["with"], "variants": chosen["variants"]})


def _as_yaml(data: dict[str, Any]) -> str:
    return yaml.dump(
        data, Dumper=_Dumper, allow_unicode=True, sort_keys=False, default_flow_style=None, width=10**6
    )


def _chosen(rules: Ruleset, spelt: Callable[[str], str]) -> dict[str, Any]:
    def named(keys: Iterable[str]) -> Iterator[str]:
        return (stem(key) if rules.context.library.sources[key].bundled else spelt(key) for key in keys)

    variants = {name: "none" if value is None else value for name, value in rules.plain_settings().items()}
    return {
        "game": next(named([rules.roots[0] or ""])),
        "with": [*named(rules.roots[1])],
        "variants": variants,
    }


class _Dumper(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.ScalarNode:
        if NUMBER.fullmatch(text):  # a table's reader takes it as typed, so it needs no quotes
            return self.represent_scalar(f"tag:yaml.org,2002:{'float' if '.' in text else 'int'}", text)
        return self.represent_scalar("tag:yaml.org,2002:str", text, style=None if text.isascii() else '"')

    def ignore_aliases(self, data: object) -> bool:
        return True


_Dumper.add_representer(str, _Dumper.represent_text)
