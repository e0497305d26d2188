"""A mistake that shows only in play, with the place in the rules and the way there."""

from itertools import groupby

from superclub_dsl.base import Diagnostic, Fault, RulesError, where_text
from superclub_dsl.program import Expr, Local, Saying, Site, locate, quoted

_LONGEST_CHAIN = 8


class PlayError(RulesError):
    """Catch it only to add a note, such as the seed."""

    def __init__(self, fault: Fault, site: Site, *notes: str) -> None:
        super().__init__()
        self.fault = fault
        self.sites = [site]  # innermost first; each caller adds its own
        self.chain: list[str] = []  # the phases and rules that were running, innermost first
        self.notes = list(notes)
        self.missing: tuple[Expr, str] | None = None  # what was none, and what couldn't be done with it

    def on_card(self, saying: Saying) -> None:
        self.sites.append(saying.site)
        self.chain.append(f"“{saying.words}” ({where_text(saying.location._replace(column=None))})")

    def blame_argument(self, arguments: list[Expr]) -> None:
        """When it was a value's parameter that was none, name what the caller passed instead."""
        expr, consequence = self.missing or (None, "")
        self.missing = None
        if isinstance(expr, Local) and expr.key < len(arguments) and quoted(arguments[expr.key].site):
            passed = none_error(arguments[expr.key], consequence)
            self.fault, self.missing = passed.fault, passed.missing

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return [self.diagnostic()]

    def diagnostic(self, *notes: str) -> Diagnostic:
        """Located on the designer's own line, where the way there has one."""
        written = [site for site in self.sites if site[0].text] or self.sites
        blamed = next((site for site in written if not site[0].bundled), written[0])
        lines = (
            []
            if blamed is written[0]
            else [f"it went wrong at {where_text(locate(written[0]))}: {quoted(written[0])}"]
        )
        lines += [*self.notes, *_shortened(self.chain), *notes]
        return Diagnostic(
            self.fault.code, self.fault.message, locate(blamed), self.fault.help, "error", tuple(lines)
        )


def _shortened(chain: list[str]) -> list[str]:
    links = [f"in {link}" for link, _ in groupby(chain)]
    if len(links) <= _LONGEST_CHAIN:
        return links
    return [*links[: _LONGEST_CHAIN - 3], f"… {len(links) - _LONGEST_CHAIN + 1} more …", *links[-2:]]


def none_error(expr: Expr, consequence: str) -> PlayError:
    text = quoted(expr.site) or "this"
    fault = Fault("none", f"`{text}` is none here, so {consequence}", f"test it first: `{text} != none`")
    error = PlayError(fault, expr.site)
    error.missing = expr, consequence
    return error
