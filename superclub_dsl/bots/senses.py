"""All that a bot can do to learn about a decision. An engine has one class for each of these."""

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


class ImaginedAnswer:
    """One answer that was given in an imagined game."""

    seat: int
    decision: int
    offer: int  # equal where the thinking seat can't tell the options apart
    ways: int  # how many answers it had, if each is one position; otherwise 0
    is_advised: bool
    answer: list[int]

    def __init__(self, seat: int, decision: int, offer: int, answer: list[int]) -> None:
        self.seat, self.decision, self.offer, self.answer = seat, decision, offer, answer
        self.ways, self.is_advised = 0, False


# How a side goes on once its plan is used up. One that is answering sees the other side's secrets.
BY_ADVICE, AT_RANDOM, ANSWERING = range(3)


class Conduct:
    plan: list[ImaginedAnswer]
    manner: int

    def __init__(self, plan: list[ImaginedAnswer], manner: int) -> None:
        self.plan, self.manner = plan, manner


class Playout:
    """What each side did, up to the end of the `secretly` block if there is one, and what came of it."""

    mine: list[ImaginedAnswer]
    theirs: list[ImaginedAnswer]
    score: int
    is_exact: bool  # the block's own advice gave the score, so no luck is in it


class Imagination(Protocol):
    """Games that a seat can't tell from the real one. No bot is ever given the real one."""

    def below(self, count: int) -> int:
        """As `Draws`."""

    def redraw(self) -> None:
        """Deals the unseen cards anew, unless that has lately been most of the work."""

    def trial(self, mine: Conduct, theirs: Conduct, luck: int) -> Playout:
        """Plays on from the open decision. Equal luck gives equal dice."""

    def work(self) -> int:
        """Done so far, in about the time of visiting one list item."""
