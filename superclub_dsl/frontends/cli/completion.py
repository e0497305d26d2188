"""Names for the shell to complete. This is imported only when the shell asks."""

from collections.abc import Callable, Iterable
from contextlib import suppress

import click
from click.shell_completion import CompletionItem

from superclub_dsl.base import RulesError
from superclub_dsl.rulesets import RuleChoice, files_with_role, load, option_values
from superclub_dsl.workspace import Workspace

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


def _files(role: str) -> _Completing:
    return _Completing(lambda context: files_with_role(Workspace(), role), or_files=True)


def _values(kind: str) -> _Completing:
    def offer(context: click.Context) -> list[str]:
        given = context.params
        # While an option waits for its value, click leaves the arguments before it unassigned.
        game = given.get("game") or next(iter(context.args), "")
        choice = RuleChoice(game, given.get("expansions") or (), house=given.get("house"))
        return option_values(load(choice))[kind]

    return _Completing(offer, or_files=False)


_TYPES = {
    "game": _files("game"),
    "--for": _files("game"),
    "--with": _files("expansion"),
    "--try-with": _files("expansion"),
    "--variant": _values("variants"),
    "--try": _values("variants"),
    "--type": _values("card_types"),
}


def with_completions(command: click.Command) -> click.Command:
    for parameter in command.params:
        parameter.type = _TYPES.get(parameter.opts[0], parameter.type)
    return command
