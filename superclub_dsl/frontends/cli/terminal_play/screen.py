"""The terminal: lines out, a page at a time, and lines in."""

import io
import os
import sys
from collections.abc import Iterable
from typing import TextIO

from rich.console import Console
from rich.text import Text

from superclub_dsl.frontends.cli.display.lines import Lines, paragraph, text
from superclub_dsl.frontends.cli.display.terminal import wants_colour

_WIDEST = 110
_LONGEST_ENTRY = 500
_WIPE_SCROLLBACK = "\x1b[3J"


class Leaving(Exception):
    """The person has quit, or the input has ended."""


class Screen:
    """Input never goes through `readline`, whose history would hand one person's entries to the next."""

    def __init__(self, stream: TextIO, pages: bool = False) -> None:
        self._stream = stream
        self._terminal = stream.isatty()
        self._typed = bool(sys.stdin) and sys.stdin.isatty()
        self._pages = pages and self._terminal and self._typed
        self._console = Console(
            file=stream,
            force_terminal=self._terminal,
            color_system="auto" if wants_colour(stream) else None,
            width=None if self._terminal else 80,
            height=None if self._terminal else 40,
        )
        self.unread = 0  # lines shown since the person last typed
        self.written = 0  # lines in all
        self.just_paused = False
        if pages and isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")

    @property
    def width(self) -> int:
        return max(20, min(self._console.width - 1, _WIDEST))

    @property
    def height(self) -> int:
        """The lines that fit above a prompt."""
        return max(8, self._console.height - 1)

    def show(self, lines: Lines) -> None:
        """Lines that belong together. It waits rather than push anything unread off the screen."""
        if self._pages and self.unread and self.unread + len(lines) > self.height:
            self._pause()
        for line in lines:
            if self._pages and self.unread >= self.height:
                self._pause()
            line = line.copy()
            line.rstrip()
            self._console.print(line, soft_wrap=True)
            self.unread += 1
            self.written += 1

    def show_all(self, blocks: Iterable[Lines]) -> None:
        for block in blocks:
            self.show(block)

    def say(self, words: str, style: str = "") -> None:
        self.show(paragraph(words, self.width, style, hanging=0))

    def _pause(self) -> None:
        if self._read(text("(Enter for more) ", "dim")).lower() in ("q", "quit"):
            raise Leaving
        self.just_paused = True
        if not self._console.is_dumb_terminal and not self._console.legacy_windows:
            self._stream.write("\x1b[A\x1b[2K")

    def ask(self, prompt: str, aside: str = "") -> str:
        return self._read(Text.assemble(text(aside and f"({aside}) ", "dim"), text(f"{prompt}> ", "bold")))

    def _read(self, prompt: Text) -> str:
        self._console.print(prompt, end="", soft_wrap=True)
        self._stream.flush()
        self.unread, self.just_paused = 0, False
        self.written += 1
        entry = sys.stdin.readline() if sys.stdin else ""
        if not (self._typed and self._terminal and entry.endswith("\n")):
            self._console.print()  # no echo ended the line, and the entry may be a secret
        if not entry:
            raise Leaving
        return " ".join(entry[:_LONGEST_ENTRY].split())

    def has_scrolled(self, line: int) -> bool:
        """Whether a line, counted as `written` does, has gone off the top."""
        return self._pages and self.written - line > self.height

    def stop_paging(self) -> None:
        self._pages = False

    def enter_private(self) -> None:
        """What follows goes on the terminal's second screen, which has no scrollback."""
        if not self._console.is_dumb_terminal:
            self._console.set_alt_screen(True)
        self.unread = 0

    def leave_private(self) -> None:
        """It is wiped first, with the scrollback, as some terminals have none, or keep its lines."""
        self.unread = 0
        if not self._terminal:
            self._console.print()
        elif self._console.is_dumb_terminal:
            self._stream.write("\n" * 200)
        elif self._console.legacy_windows:
            os.system("cls")
        else:
            self._console.clear()
            self._stream.write(_WIPE_SCROLLBACK)
            self._console.set_alt_screen(False)
        self._stream.flush()
