"""What a review gives."""

from typing import Literal

import attrs

from superclub_dsl.base import Diagnostic, wire
from superclub_dsl.lab.simulation import Simulation

Reading = Literal["higher", "lower", "noise", ""]
"""Of people's figure, against the bots'. It is empty where the two aren't judged."""


@attrs.frozen
class SavedMoment:
    file: str
    turn: int  # entries of its log, as a replay counts them


@attrs.frozen
class ReviewedNote:
    text: str
    by: str  # a name, a seat or an onlooker
    after: str  # the last line that everyone had heard
    moment: SavedMoment = attrs.field(metadata=wire.INLINE)


@attrs.frozen
class UnlikeChoice:
    """An option that people and the learner, asked at the same moments, took at different rates."""

    choice: str
    option: str
    offered: int
    people: int  # how often they took it
    learner: int
    games: int  # in which they parted over it
    is_sure: bool  # luck can't explain it
    says: str
    moment: SavedMoment = attrs.field(metadata=wire.INLINE)


@attrs.frozen
class BesideBots:
    name: str
    people: str
    bots: str
    reading: Reading


@attrs.frozen
class VersionSummary:
    """The games that were played under one version of the rules, with one number of seats."""

    version: str
    title: str
    chosen: str  # its expansions and variants
    seats: int
    differs: list[str]  # the variants, cards and files, from this game's version before it
    files: list[str]
    finished: int
    notes: list[ReviewedNote]
    caution: str = ""  # how little they prove
    against_bots: str = ""
    bots_games: str = ""
    figures: list[BesideBots] = attrs.Factory(list)
    cards: list[BesideBots] = attrs.Factory(list)
    agreement: str = ""
    unlike: list[UnlikeChoice] = attrs.Factory(list)


@attrs.frozen
class VersionReview:
    summary: VersionSummary = attrs.field(metadata=wire.INLINE)
    people: Simulation | None = (
        None  # of the finished games. Cards and options count for people's seats alone
    )
    bots: Simulation | None = None


@attrs.frozen
class LeftOut:
    file: str
    why: str
    is_bad: bool  # and not just of no use here


@attrs.frozen
class Review:
    diagnostics: list[Diagnostic]
    versions: list[VersionReview]  # the one last played comes first
    left_out: list[LeftOut]
    was_stopped: bool


@attrs.frozen
class ReviewView:
    """For the page."""

    problems: list[Diagnostic]
    versions: list[VersionSummary]
    left_out: list[LeftOut]
    was_stopped: bool

    @classmethod
    def of(cls, found: Review) -> "ReviewView":
        return cls(
            found.diagnostics, [it.summary for it in found.versions], found.left_out, found.was_stopped
        )
