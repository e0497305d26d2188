"""The Share button."""

from superclub_dsl.cards import Unsaved
from superclub_dsl.protocol.calls import MethodCall, long_method
from superclub_dsl.rulesets import RuleChoice
from superclub_dsl.share import SharedFile, pack
from superclub_dsl.workspace import stem


@long_method
def page(call: MethodCall, choice: RuleChoice, unsaved: Unsaved, secret: bytes | None = None) -> SharedFile:
    """What `share` would write for these rules, named after the last, for the browser to download.

    A shared file gives its own `secret`, and adds the software itself."""
    out = f"{stem([choice.game, *choice.expansions][-1])}.html"
    return pack((), choice, unsaved.over(call.workspace), out, call.watch, secret)
