"""All that a bot can do to learn about a decision. Each engine has one class for each of these."""

from typing import Protocol


class Draws(Protocol):
    def below(self, count: int) -> int:
        """A number from 0, each as likely as any other."""


class OptionJudge(Protocol):
    def score(self, option: int) -> int:
        """The rules' advice on the option at this position."""


class LayoutJudge(Protocol):
    def score(self, layout: list[int]) -> int:
        """The rules' advice on the table, with the cards laid like this."""
