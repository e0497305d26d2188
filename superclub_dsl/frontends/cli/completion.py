"""Names for the shell to complete. This is imported only when the shell asks."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import click
from click.shell_completion import CompletionItem

from superclub_dsl.app.rulesets.loading import Ruleset, load, select
from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.files.library import BUNDLED_FOLDERS, Library, rule_names
from superclub_dsl.syntax.parser import parse

Offer = Callable[[click.Context], Iterable[str]]


class _Completing(click.types.StringParamType):
    def __init__(self, offer: Offer, or_files: bool) -> None:
        self.offer, self.or_files = offer, or_files

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        names: list[str] = []
        with suppress(RulesError):  # half-written rules offer nothing
            names = [name for name in self.offer(ctx) if name.startswith(incomplete)]
        if not names and self.or_files:
            return [CompletionItem(incomplete, type="file")]
        return [CompletionItem(name) for name in names]


def _files_with_role(role: str) -> Offer:
    def offer(context: click.Context) -> Iterable[str]:
        library = Library()
        bundled = {name: library.find(name, None) for name in rule_names(*BUNDLED_FOLDERS)}
        for name, key in (
            bundled | {str(path): str(path) for path in sorted(Path().glob("*.rules"))}
        ).items():
            with suppress(RulesError):
                header = parse(library.source(key or name))[0].header
                if header and header.role == role:
                    yield name

    return offer


def _rules(context: click.Context) -> Ruleset:
    given = context.params
    # While an option waits for its value, click leaves the arguments before it unassigned.
    game = given.get("game") or next(iter(context.args), "")
    return load(game, select(given.get("expansions") or (), (), given.get("house")))


def _variants(context: click.Context) -> Iterable[str]:
    rules = _rules(context)
    return sorted(map(rules.full_name, rules.program.variants))


def _card_types(context: click.Context) -> Iterable[str]:
    return [each.name for each in _rules(context).program.card_types]


_TYPES = {
    "game": _Completing(_files_with_role("game"), or_files=True),
    "--for": _Completing(_files_with_role("game"), or_files=True),
    "--with": _Completing(_files_with_role("expansion"), or_files=True),
    "--try-with": _Completing(_files_with_role("expansion"), or_files=True),
    "--variant": _Completing(_variants, or_files=False),
    "--try": _Completing(_variants, or_files=False),
    "--type": _Completing(_card_types, or_files=False),
}


def with_completions(command: click.Command) -> click.Command:
    for parameter in command.params:
        parameter.type = _TYPES.get(parameter.opts[0], parameter.type)
    return command
