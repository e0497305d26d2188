"""Putting a choice of several to a person."""

import re
from collections.abc import Sequence
from typing import Any

from superclub_dsl.frontends.cli.terminal_play.choosing import DECLINING, ChoiceDialogue
from superclub_dsl.frontends.cli.terminal_play.naming import WrongEntry, exactly, meant
from superclub_dsl.frontends.cli.terminal_play.screen import Screen
from superclub_dsl.match.news import News
from superclub_dsl.match.questions import Option, Taking


class TakingDialogue(ChoiceDialogue):
    """All of them are typed on one line."""

    def __init__(self, asking: Taking, screen: Screen, recent: Sequence[News]) -> None:
        super().__init__(asking, screen, recent)
        self.counts = asking.counts
        fewest, most = max(self.counts[0], 1), self.counts[-1]
        what = f"of {self._range()}" if self.by_number else "from the menu"
        self.how = f"{fewest}{f' to {most}' * (most > fewest)} {what} on one line"
        self.how += ", or none" * (0 in self.counts)
        self.entries = [("1 3", "those options; put commas between names")]

    def _one(self, word: str, taken: list[Option], strictly: bool) -> Option | None:
        if option := self.numbered(word):
            if option in taken:
                raise WrongEntry(f"You have {option.label} twice.")
            return option
        named = [(each.label, each) for each in self.options if each not in taken]
        found: list[Option] = (exactly if strictly else meant)(word, named)
        if len({each.label for each in found}) > 1:
            raise WrongEntry(f"More than one goes by `{word[:40]}`. Type its place in the menu.")
        return found[0] if found else None

    def take(self, entry: str, strictly: bool) -> bool:
        words = re.split(r"[\s,]+", entry.strip(" ,"))
        if not all(map(self.numbered, words)):
            words = [word.strip() for word in entry.split(",")]
        taken: list[Option] = []
        for word in words if entry else ():
            if option := self._one(word, taken, strictly):
                taken.append(option)
            elif entry.lower() not in DECLINING:
                return False
        if not entry or len(taken) not in self.counts:
            raise WrongEntry(f"Type {self.how}.")
        self.choosing.answer(taken)
        self.answered = True
        return True

    def in_words(self, answer: Any) -> str:
        return ", ".join(self._named(each).label for each in answer) or "none"
