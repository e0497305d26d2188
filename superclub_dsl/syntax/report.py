"""The mistakes found in one source."""

from superclub_dsl.base import Diagnostic, Source, Span, limits

MOST_MISTAKES = 100


class GiveUp(Exception):
    """The rest of the source is not worth reading; the report says why."""


class Spoilt(Exception):
    """The line in hand can't be built, for a reason that is already reported."""


class SyntaxReport:
    def __init__(self, source: Source) -> None:
        self.source = source
        self._found: dict[int, Diagnostic] = {}
        self._unpaired: dict[int | None, Diagnostic] = {}  # by line

    def add(self, span: Span, message: str, help: str | None = None, code: str = "syntax") -> None:
        """Note a mistake, unless that spot has one already."""
        where = self.source.locate(span)
        if len(self._found) >= MOST_MISTAKES:
            message = f"reading stopped here, at the limit of {MOST_MISTAKES} mistakes"
            help = "mend the others first, and check that this is a rules file"
            self._found[len(self.source.text) + 1] = Diagnostic("limit", message, where, help)
            raise GiveUp
        self._found.setdefault(span[0], Diagnostic(code, message, where, help))

    def unpaired(self, span: Span, message: str, help: str) -> None:
        """A quote or bracket without its partner. Whatever else looks wrong on its line follows from it."""
        self.add(span, message, help)
        self._unpaired.setdefault(self.source.locate(span).line, self._found[span[0]])

    def too_deep(self, span: Span) -> None:
        message = f"this is nested past the limit of {limits.NESTING} levels"
        self.add(span, message, "split it into smaller values or phases", "limit")

    def diagnostics(self) -> list[Diagnostic]:
        return [
            found
            for _, found in sorted(self._found.items())
            if found.code != "syntax"
            or self._unpaired.get(found.location and found.location.line, found) is found
        ]
