"""Where people chose most unlike the learner.

The learner is asked at each of their decisions, knowing what their seat knew. It mixes its answers where
there are secrets, so one answer shows nothing: what is compared is how often each takes an option.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import attrs

from superclub_dsl.base import counted
from superclub_dsl.engine import Machine
from superclub_dsl.lab.intervals import RISK
from superclub_dsl.lab.review.games import PeoplesGame
from superclub_dsl.lab.review.results import SavedMoment, UnlikeChoice
from superclub_dsl.program import Decide, Program, Tag, Type, as_text

MOST_SHOWN = 6
_PASS = "to pass"


@attrs.define
class _Partings:
    """Over one option."""

    offered: int = 0
    both: int = 0
    # By whether it was the person who took it: how often, the first time, and what the other took instead
    times: Counter[bool] = attrs.Factory(Counter)
    first: dict[bool, SavedMoment] = attrs.Factory(dict)
    instead: Counter[tuple[bool, str]] = attrs.Factory(Counter)
    by_game: Counter[str] = attrs.Factory(Counter)  # people's lead

    @property
    def lead(self) -> int:
        return self.times[True] - self.times[False]

    @property
    def chance(self) -> float:
        """Of so many games leaning one way by luck: a sign test, since a game's choices go together."""
        leans = [each * self.lead > 0 for each in self.by_game.values() if each]
        ways: int = sum(math.comb(len(leans), each) for each in range(sum(leans), len(leans) + 1))
        return 2 * ways / (1 << len(leans))


class ChoiceTally:
    def __init__(self) -> None:
        self.choices = self.agreed = 0
        self._options = defaultdict[tuple[str, str], _Partings](_Partings)

    def add(self, game: PeoplesGame, machine: Machine) -> None:
        """The machine has the learner in every seat. Raises Failed."""
        program = game.rules.program
        for question, made in game.questions(machine):
            if not made.is_persons:
                continue
            decision = program.decisions[question.decision]
            labels = [_label(program, game, decision.options.type.of, each) for each in question.options]
            offered = {*labels, *[_PASS] * decision.optional}
            is_open = len(offered) > 1 or (offered and (decision.taking or decision.zones))
            if is_open and (thought := machine.think()) is not None:
                taken = (_taken(decision, labels, each) for each in (made.answer, thought))
                self._note(decision.name, offered, SavedMoment(game.file, made.turn), *taken)

    def _note(
        self, choice: str, offered: set[str], moment: SavedMoment, ours: set[str], its: set[str]
    ) -> None:
        self.choices += 1
        self.agreed += ours == its
        for option in offered:
            found = self._options[choice, option]
            found.offered += 1
            found.both += option in ours and option in its
        for is_persons, taken, other in ((True, ours, its), (False, its, ours)):
            for option in taken - other:
                found = self._options[choice, option]
                found.times[is_persons] += 1
                found.first.setdefault(is_persons, moment)
                found.instead.update((is_persons, each) for each in sorted(other - taken))
                found.by_game[moment.file] += 1 if is_persons else -1

    def unlike(self) -> list[UnlikeChoice]:
        """The largest gaps for their number of chances. Of two that are each other's mirror, only one."""
        parted = [(key, it) for key, it in self._options.items() if it.lead]
        parted.sort(key=lambda each: (-(each[1].lead ** 2) / each[1].times.total(), -each[1].lead, each[0]))
        shown, pairs = list[UnlikeChoice](), set[tuple[str, str, str]]()
        for (choice, option), it in parted:
            is_more = it.lead > 0
            other = next((name for (side, name), _ in it.instead.most_common() if side == is_more), "")
            if len(shown) < MOST_SHOWN and (choice, other, option) not in pairs:
                pairs.add((choice, option, other))
                people, learner = it.both + it.times[True], it.both + it.times[False]
                says = (
                    f"People chose {_quoted(option)} {people:,} of {counted(it.offered, 'time')}; "
                    f"the learner would have {counted(learner, 'time')}."
                )
                if other:
                    says += f" {'It' if is_more else 'They'} mostly chose {_quoted(other)} instead."
                figures = it.offered, people, learner, len(it.by_game), it.chance < RISK / len(self._options)
                shown.append(UnlikeChoice(choice, option, *figures, says, it.first[is_more]))
        return shown


def _quoted(option: str) -> str:
    return option if option == _PASS else f"“{option}”"


def _taken(decision: Decide, labels: Sequence[str], answer: Sequence[int]) -> set[str]:
    if decision.zones:  # a layout counts cards from 1
        return {labels[each - 1] for each in answer if each > 0}
    return {labels[each] if each < len(labels) else _PASS for each in answer}


def _label(program: Program, game: PeoplesGame, of: Type, option: Any) -> str:
    if option is not None and of.tag in (Tag.LIST, Tag.PARTS):
        types = of.of if of.tag == Tag.PARTS else [of.of] * len(option)
        return ", ".join(_label(program, game, *each) for each in zip(types, option, strict=True))
    if isinstance(option, bool):
        return "yes" if option else "no"
    if option is not None and of.tag == Tag.CARD:
        return game.card_names[option] or "an unnamed card"
    return as_text(program, None, of, option)
