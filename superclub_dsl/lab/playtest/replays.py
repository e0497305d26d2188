"""From a finding's replay to a match, which can be saved and watched."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

import attrs

from superclub_dsl.base import Diagnostic, GameFailed, RulesError, cache
from superclub_dsl.bots import meaning
from superclub_dsl.engine import PlayError
from superclub_dsl.files import save_bytes
from superclub_dsl.kernel import Roll, Shuffle
from superclub_dsl.lab.playtest.results import FindingReplay, Playtest
from superclub_dsl.match import Match
from superclub_dsl.rulesets import Ruleset
from superclub_dsl.workspace import FileEdit, Workspace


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
                timeline.repeat(request, answer)
            match.rewind(len(match.log))  # on to the next request, or to the mistake
        if match.over:
            match.play_on()
    if decisions < len(words):
        raise _outdated()
    return ReplayedGame(match, turn)


def with_saves(rules: Ruleset, playtest: Playtest, warn: Callable[[Diagnostic], None]) -> Playtest:
    """Each finding's game is written to the cache folder, under a name that its content gives."""
    findings = []
    try:
        for each in playtest.findings:
            match, turn = replayed(rules, each.replay)
            content = save_bytes(match.header, match.log, match.asides)
            name = cache.place(f"{each.kind}-{sha256(content).hexdigest()[:10]}.jsonl")
            Workspace().apply([FileEdit(name, content, Workspace().version(name))])
            findings.append(attrs.evolve(each, replay=attrs.evolve(each.replay, save=name, turn=turn)))
    except (OSError, RuntimeError, RulesError):
        message = "the findings' games can't be written to the cache folder"
        help = "set SUPERCLUB_DSL_CACHE to a folder that you can write to"
        warn(Diagnostic("unwritable-file", message, None, help, "warning"))
    return attrs.evolve(playtest, findings=findings + playtest.findings[len(findings) :])


def _outdated() -> RulesError:
    message = "this game doesn't fit the rules as they are now"
    return RulesError(Diagnostic("misfit", message, None, "run the playtest again"))
