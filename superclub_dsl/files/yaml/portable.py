"""PyYAML's own parser, brought into line with libyaml, which the browser's Python lacks.

Left alone, it refuses `{name: Who?}` and a tab between words, and takes a few things that libyaml refuses.
"""

from collections.abc import Callable
from typing import Any

import yaml
from yaml.scanner import ScannerError

_Base: Any = yaml.SafeLoader


class PortableLoader(_Base):  # type: ignore[misc]
    def _seeing(self, seen_as: dict[str, str], scan: Callable[..., Any], *arguments: object) -> Any:
        """The scanner decides by `peek` and copies by `prefix`, so the text that it gives is unchanged."""
        before: Callable[[int], str] = self.peek
        self.peek: Callable[..., str] = lambda index=0: seen_as.get(found := before(index), found)
        try:
            return scan(*arguments)
        finally:
            self.peek = before

    def _refusal(self, problem: str) -> ScannerError:
        return ScannerError(problem=problem, problem_mark=self.get_mark())

    def scan_to_next_token(self) -> None:
        super().scan_to_next_token()
        while self.peek() == "\t" and (self.flow_level or not self.allow_simple_key):
            self.forward()
            super().scan_to_next_token()

    def scan_plain(self) -> Any:
        if not self.flow_level:
            return super().scan_plain()
        token = self._seeing({"?": "q"}, super().scan_plain)
        if ":?" in token.value or (self.peek() == ":" and self.peek(1) in ",[]{}"):
            raise self._refusal("found unexpected ':'")
        return token

    def scan_plain_spaces(self, indent: int, start: object) -> Any:
        first = self.pointer
        spaces = self._seeing({"\t": " "}, super().scan_plain_spaces, indent, start)
        if any("\t" in line[:indent] for line in self.buffer[first : self.pointer].split("\n")[1:]):
            raise self._refusal("found a tab character that violates indentation")
        return spaces

    def scan_tag(self) -> Any:
        return self._seeing({"\t": " ", ",": " " if self.flow_level else ","}, super().scan_tag)

    def scan_block_scalar_indicators(self, start: object) -> Any:
        return self._seeing({"\t": " ", "#": " "}, super().scan_block_scalar_indicators, start)

    def scan_block_scalar_ignored_line(self, start: object) -> Any:
        return self._seeing({"\t": " "}, super().scan_block_scalar_ignored_line, start)

    def scan_block_scalar_indentation(self) -> Any:
        found = super().scan_block_scalar_indentation()
        if self.peek() == "\t":
            raise self._refusal("found a tab character where an indentation space is expected")
        return found

    def scan_block_scalar_breaks(self, indent: int) -> Any:
        found = super().scan_block_scalar_breaks(indent)
        if self.peek() == "\t" and self.column < indent:
            raise self._refusal("found a tab character where an indentation space is expected")
        return found
