"""The public surface, one promise a line. `python -m tests.promises.surface` records what is new."""

import contextlib
import inspect
import tempfile
from pathlib import Path

import click

import superclub_dsl
from superclub_dsl.frontends.cli.main import COMMANDS, cli
from superclub_dsl.program.model import Field, Procedure, Trait, Value
from superclub_dsl.rulesets.loading import load, select
from superclub_dsl.syntax.words import RESERVED
from tests import support

RECORD = Path(__file__).with_name("surface.txt")

GAMES = {
    "rivals": ["wildcards", "house_rules"],
    "superclub": ["wildcards", "top_six", "powerhouses", "house_rules"],
}
KUHN = support.ROOT / "examples" / "kuhn_poker.rules"
TABLE = support.ROOT / "examples" / "tables" / "veteran.yaml"
TOURNEY = KUHN.with_name("tourney.rules")
FEW = ["--games", "20", "--jobs", "1"]
JSON_CALLS = [
    ["new", "mine", "--for", "rivals"],
    ["validate", "mine.rules", "--playtest", "1"],
    ["validate", "missing.rules"],
    ["fmt", "--check", "mine.rules"],
    ["variants", "rivals"],
    ["names", "rivals", "strength"],
    ["run", TABLE, "--explain"],
    ["odds", TABLE],
    ["odds", TABLE, "--max-states", "1"],
    ["play", KUHN, "--seats", "random,random", "--seed", "1", "--save", "game.jsonl"],
    ["replay", "game.jsonl"],
    ["simulate", "rivals", "--seats", "random,random", *FEW],
    ["compare", KUHN.with_name("goofspiel.rules"), "--try", "suit_size=3", *FEW],
    ["cards", KUHN],
    ["cards", "rivals", "--out", "cards.csv"],
    ["rulebook", KUHN, "--out", "rulebook.html"],
    ["odds", TABLE, "--sweep", "out_of_position=0..1"],
    ["compare", TOURNEY, "--sweep", "purse=11..12", *FEW],
    ["worth", TOURNEY, "--card", "Herald", "--trait", "rally", *FEW],
    ["worth", TOURNEY, "--card", "Herald", "--sweep", "rally_bonus=0..1", *FEW],
]
# Under these, the keys are a game's own words.
KEYED_BY_THE_GAME = {"show", "result", "measures", "wins", "win_rates", "variants"}


def bundled_names():
    for game, expansions in GAMES.items():
        context = load(game, select(expansions)).context
        for space, names in context.names.items():
            for unit, symbol in (entry for entries in names.values() for entry in entries):
                owner = (
                    "built-in"
                    if unit is context.built_in
                    else game
                    if unit.in_game
                    else f"{game}+{unit.name}"
                )
                if owner != "built-in" or symbol.role != "seat":
                    yield from (f"name {owner} {symbol.role} {use}" for use in _uses(space, symbol))


def _uses(space, symbol):
    """One line for each number of arguments that works, so that a parameter with a default may be added."""
    if space == "rule" or symbol.role in ("kind", "card", "function", "type"):
        return [symbol.name]
    if not isinstance(symbol, Value | Procedure | Trait):
        on = f"{symbol.owner}." if isinstance(symbol, Field) and space == "field" else ""
        required = " (required)" if symbol.role == "field" and symbol.default is None else ""
        return [f"{on}{symbol.name}: {symbol.type}{required}"]
    types = [str(each.type) for each in symbol.parameters]
    least = sum(each.default is None for each in symbol.parameters)
    return [
        f"{symbol.name}({', '.join(types[:count])}): {symbol.type}" for count in range(least, len(types) + 1)
    ]


def flags():
    for name in COMMANDS:
        command = cli.get_command(click.Context(cli), name)
        yield f"command {name}"
        for parameter in command.params:
            if isinstance(parameter, click.Option):
                yield from (
                    f"flag {name} {flag}{'' if parameter.is_flag else ' VALUE'}" for flag in parameter.opts
                )


def _keys(data, path):
    if isinstance(data, list):
        for item in data:
            yield from _keys(item, f"{path}[]")
    elif isinstance(data, dict):
        for key, value in data.items():
            own = path.partition(".")[2].rpartition(".")[2] in KEYED_BY_THE_GAME or path == "odds.show.*"
            inner = f"{path}.{'*' if own else key}"
            yield inner
            if key != "children":
                yield from _keys(value, inner)


def json_keys():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for call in JSON_CALLS:
            yield from (f"json {key}" for key in _keys(support.cli(*call, "--json").json, call[0]))


def _parameters(name, function):
    yield f"python {name}()"
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        place = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else position
        required = ", required" if parameter.default is parameter.empty else ""
        yield f"python {name}({parameter.name}: {place}{required})"


def python_api():
    for name in superclub_dsl.__all__:
        exported = getattr(superclub_dsl, name)
        yield f"python {name}"
        if inspect.isfunction(exported):
            yield from _parameters(name, exported)
        elif inspect.isclass(exported):
            for member in {*vars(exported), *inspect.get_annotations(exported)}:
                method = vars(exported).get(member)
                if not member.startswith("_"):
                    full = f"{name}.{member}"
                    yield from _parameters(full, method) if inspect.isfunction(method) else [f"python {full}"]


def current():
    return {
        *(f"reserved {word}" for word in RESERVED),
        *bundled_names(),
        *flags(),
        *json_keys(),
        *python_api(),
    }


def recorded():
    return set(RECORD.read_text(encoding="utf-8").splitlines()) if RECORD.exists() else set()


if __name__ == "__main__":
    RECORD.write_text("\n".join(sorted(recorded() | current())) + "\n", encoding="utf-8")
