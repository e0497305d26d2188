"""From saves to the games in them. Each is a stranger's file, so every move is checked on the stepper."""

import json
from collections.abc import Iterator
from hashlib import sha256

import attrs

from superclub_dsl.base import Diagnostic, Location, RulesError
from superclub_dsl.bots import Answer
from superclub_dsl.engine import Machine, NativeQuestion
from superclub_dsl.files import PinnedNote, Save, Sitter, kind_of
from superclub_dsl.kernel import seat_name
from superclub_dsl.lab.review.results import LeftOut, ReviewedNote, SavedMoment
from superclub_dsl.lab.versions import RulesVersion, version_of_rules
from superclub_dsl.match import Match, following, read_save, reopened
from superclub_dsl.rulesets import Ruleset
from superclub_dsl.seating import HUMAN
from superclub_dsl.workspace import Workspace


@attrs.frozen
class MadeDecision:
    answer: Answer
    seat: str
    turn: int  # the log's length just after it
    is_persons: bool


@attrs.define
class PeoplesGame:
    file: str
    modified: int
    rules: Ruleset
    version: RulesVersion
    seats: int
    seed: int
    decisions: list[MadeDecision]
    winners: list[str] | None  # none until it is over
    card_names: list[str]
    notes: list[ReviewedNote]

    @property
    def people(self) -> set[str]:
        return {each.seat for each in self.decisions if each.is_persons}

    def questions(
        self, machine: Machine, tallies: bool = False
    ) -> Iterator[tuple[NativeQuestion, MadeDecision]]:
        """Plays it natively, up to each decision in turn. Only people's seats are tallied. Raises Failed."""
        people = sum(1 << at for at in range(1, self.seats + 1) if seat_name(at) in self.people) * tallies
        question = machine.start(self.seed, pause_at=1, keeps_answers=False)
        for number, made in enumerate(self.decisions, 1):
            assert question, f"the native engine and the stepper have parted in {self.file}"
            yield question, made
            # What follows the last move of an unfinished game may be a mistake in the rules.
            if number < len(self.decisions) or tallies:
                question = machine.resume(made.answer, number + 1, tallied_seats=people)


class GameShelf:
    """A game that was sent twice, or before and after some more moves, counts once."""

    def __init__(self, workspace: Workspace, max_steps: int | None) -> None:
        self._workspace, self._max_steps = workspace, max_steps
        self._rules: dict[bytes, tuple[Ruleset, RulesVersion]] = {}
        self._by_deal: dict[tuple[str, int, int], list[PeoplesGame]] = {}
        self.left_out: list[LeftOut] = []
        self.warnings: list[Diagnostic] = []

    @property
    def games(self) -> list[PeoplesGame]:
        return [game for games in self._by_deal.values() for game in games]

    def add(self, file: str) -> None:
        try:
            game = self._read(read_save(self._workspace, file))
        except RulesError as error:
            first = error.diagnostics[0]
            line = first.location.line if first.location and first.location.file == file else None
            self.left_out.append(LeftOut(file, first.message + f" (line {line})" * bool(line), True))
            return
        if game.people or game.notes:
            self._shelve(game)
        else:
            self.left_out.append(LeftOut(file, "no person made a choice in it", False))

    def _shelve(self, game: PeoplesGame) -> None:
        alike = self._by_deal.setdefault((game.version.id, game.seats, game.seed), [])
        for at, other in enumerate(alike):
            if all(
                ours.answer == its.answer for ours, its in zip(game.decisions, other.decisions, strict=False)
            ):
                is_longer = (len(game.decisions), game.winners is not None) > (
                    len(other.decisions),
                    other.winners is not None,
                )
                alike[at], copy = (game, other) if is_longer else (other, game)
                known = {(note.text, note.by, note.moment.turn) for note in alike[at].notes}
                alike[at].notes += [it for it in copy.notes if (it.text, it.by, it.moment.turn) not in known]
                self.left_out.append(LeftOut(copy.file, f"it is the same game as `{alike[at].file}`", False))
                return
        alike.append(game)

    def _read(self, save: Save) -> PeoplesGame:
        header, people = save.header, [HUMAN] * len(save.header.seats)
        if not people:
            raise _refused(save, "this saved game has no seats")
        key = sha256(json.dumps(header.rules).encode()).digest()
        if key not in self._rules:
            rules = reopened(self._workspace, save, people, self._max_steps).rules
            self._rules[key] = rules, version_of_rules(rules)
        match = Match(self._rules[key][0], people, header.seed)
        decisions, said = list[MadeDecision](), dict.fromkeys((note.turn for note in save.notes), "")
        for turn, _ in enumerate(following(match, save), 1):
            if kind_of(entry := save.entries[turn - 1][1]) in ("choose", "arrange"):
                player = save.sitters(turn - 1)[match.names.index(entry["seat"])].player
                decisions.append(
                    MadeDecision(match.timeline.answers[-1][0], entry["seat"], turn, player == HUMAN)
                )
            if turn in said:
                said[turn] = next((each.text for each in reversed(match.heard(None)) if each.text), "")
        if match.timeline.has_left_the_seed:
            raise _refused(save, "its dice or shuffles are not those of its seed, so it has been edited")
        self.warnings += save.warnings
        notes = [
            ReviewedNote(it.text, _writer(it, save), said[it.turn], SavedMoment(save.file, it.turn))
            for it in save.notes
        ]
        modified, (rules, version) = (self._workspace.stamp(save.file) or [0])[0], self._rules[key]
        winners = match.winners if match.over else None
        played = len(people), header.seed, decisions, winners, match.timeline.state.name
        return PeoplesGame(save.file, modified, rules, version, *played, notes)


def _writer(note: PinnedNote, save: Save) -> str:
    names = [each.name for each in save.asides if isinstance(each, Sitter) and each.seat == note.seat]
    name = note.by or next(filter(None, reversed(names)), "")
    place = f"seat {note.seat}" if note.seat else "onlooker"
    return f"{name} ({place})" if name else place[0].upper() + place[1:]


def _refused(save: Save, message: str) -> RulesError:
    return RulesError(Diagnostic("damaged-save", message, Location(save.file)))
