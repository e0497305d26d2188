"""From a finding's replay to a match, which can be saved and watched."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from superclub_dsl.base import Diagnostic, GameFailed, RulesError
from superclub_dsl.bots import meaning
from superclub_dsl.engine import PlayError
from superclub_dsl.kernel import Roll, Shuffle
from superclub_dsl.lab.playtest.results import FindingReplay
from superclub_dsl.match import Match
from superclub_dsl.rulesets import Ruleset


class ReplayedGame(NamedTuple):
    """A game that need never end stops some way into its loop, and a broken one at its `failure`."""

    match: Match
    turn: int  # the log's length just after the decision to look at, as `Replay.step` takes it


def written_answers(answers: Iterable[Sequence[int]]) -> str:
    return " ".join(",".join(map(str, each)) or "-" for each in answers)


def replayed(rules: Ruleset, replay: FindingReplay) -> ReplayedGame:
    """Under the rules that were playtested. Raises RulesError if it plainly doesn't fit these."""
    match = Match(rules, ["learner"] * replay.seats, replay.seed)
    timeline, words, turn, decisions = match.timeline, replay.answers.split(), 0, 0
    with suppress(GameFailed):
        match.rewind(0)
        while (request := timeline.next_request()) is not None:
            if isinstance(request, Roll | Shuffle):
                answer = timeline.drawn(request)
            elif decisions == len(words):
                break
            else:
                word, decisions = words[decisions], decisions + 1
                try:
                    answer = meaning(request, [] if word == "-" else [*map(int, word.split(","))])
                    answer = timeline.entries.read(request, timeline.entries.write(request, answer))
                except Exception:
                    raise _outdated() from None
                turn = len(match.log) + 1 if decisions <= replay.decision else turn
            with suppress(PlayError), timeline.locating():
                timeline.answer(request, answer, {})
            match.rewind(len(match.log))  # on to the next request, or to the mistake
        if match.over:
            match.play_on()
    if decisions < len(words):
        raise _outdated()
    return ReplayedGame(match, turn)


def _outdated() -> RulesError:
    message = "this game doesn't fit the rules as they are now"
    return RulesError(Diagnostic("misfit", message, None, "run the playtest again"))
