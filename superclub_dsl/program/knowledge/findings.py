"""What following a game finds out."""

from typing import Literal, NamedTuple

from superclub_dsl.program.code import Site, Stmt
from superclub_dsl.program.knowledge.facts import Facts, Secrets, Sort

Outlet = Literal["advice", "twins", "say", "prompt", "options", "field"]


class Leak(NamedTuple):
    """A secret that reaches a seat from which the rules keep it."""

    outlet: Outlet
    site: Site
    sort: Sort
    source: Site


class Findings:
    def __init__(self) -> None:
        self.leaks: dict[Leak, None] = {}
        # Dice and decisions, by their sites
        self.concealed: set[Site] = set()  # told to only some seats, or put where only some see
        self.steering: set[Site] = set()  # dice that end a turn as soon as they are rolled
        self.held: set[Site] = set()  # dice that are still acted on after a decision
        self.folded: set[Site] = set()  # those that `FOLDED` stands for
        self.unspoken: dict[tuple[Site, Site], Leak] = {}  # by a decision and what its advice reads untold
        self.veiled: list[tuple[Stmt, Secrets]] = []  # with what settles whether, or how often, it runs
        # By decision and key: what the local rests on that the chooser may not know
        self.unknown: dict[int, dict[int, Secrets]] = {}
        # Public fields, by column
        self.copies: dict[int, Facts] = {}  # the secrets that they are given
        self.aired: set[int] = set()  # those that are said or shown
        self.rolled_into: dict[int, Site] = {}
        self.whispered: dict[int, Site] = {}  # those that are said to only some seats
        self.hides_values = False  # something is told or put where not all can see
        self.too_tangled: Site | None = None

    def report(self, outlet: Outlet, site: Site, secrets: Secrets) -> None:
        """One is enough, and the designer's own comes first."""
        if secrets:
            first = min(secrets, key=lambda each: (each.site[0].bundled, each.site[0].file, each.site[1]))
            self.leaks[Leak(outlet, site, first.sort, first.site)] = None
