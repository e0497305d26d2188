"""Answers a stepper's requests: dice from a script or a seed, and decisions from a script or a player."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from superclub_dsl.base import Diagnostic, Fault, RulesError, counted
from superclub_dsl.engine import PlayError, Stepper, given_face
from superclub_dsl.kernel import ArrangeRequest, ChooseRequest, Request, Roll, Shuffle, seat_name
from superclub_dsl.program import (
    CARD,
    RAW,
    TARGET,
    Procedure,
    Site,
    Tag,
    Type,
    as_code,
    common,
    fits,
    list_of,
    quoted,
)
from superclub_dsl.rulesets import Ruleset
from superclub_dsl.seating.lookout import Lookout

if TYPE_CHECKING:
    from superclub_dsl.bots import BuiltInBot
    from superclub_dsl.kernel import Stream


class Responder:
    def __init__(
        self,
        stepper: Stepper,
        seed: int,
        decide: Callable[[ChooseRequest | ArrangeRequest], Any] | None = None,
        bots: Sequence[str] | None = None,
    ) -> None:
        """`bots` names those behind `decide`. With none, greedy bots do."""
        self.stepper = stepper
        self._seed, self._decide, self.lookout = seed, decide, Lookout(stepper, bots)
        self.dice: deque[tuple[int, Site]] | None = None  # once scripted, no die comes from the seed
        self.is_open = False  # unless this is set, and the scripted ones are used up
        self.answers: deque[tuple[Any, Type, Site]] = deque()

    # Most examples need neither of these, and importing them would slow `validate`.

    @cached_property
    def chance(self) -> "Stream":
        from superclub_dsl.kernel import Stream

        return Stream(self._seed)

    @cached_property
    def _bots(self) -> "dict[int, BuiltInBot]":
        from superclub_dsl.bots import seat_bot

        return {seat: seat_bot("greedy", seat, self._seed) for seat in self.stepper.state.seats}

    def run(self) -> None:
        """Run the stepper to its end. Raises PlayError."""
        self.stepper.run(self.reply)

    def check_all_used(self) -> None:
        help = "take out what is left over, from here on"
        if self.dice and not self.is_open:
            message = f"{counted(len(self.dice), 'die was', 'dice were')} never rolled"
            raise PlayError(Fault("dice", message, help), self.dice[0][1])
        if self.answers:
            message = f"{counted(len(self.answers), 'answer was', 'answers were')} never asked for"
            raise PlayError(Fault("answers", message, help), self.answers[0][2])

    def reply(self, request: Request) -> Any:
        if self.is_open and not self.dice:
            self.dice = None
        if isinstance(request, Roll):
            return self._die(request)
        if isinstance(request, Shuffle):
            return self.chance.shuffled(request.cards)
        if not self.answers:
            return (self._decide or self._bots[request.seat].decide)(request)
        answer, of, site = self.answers.popleft()
        if isinstance(request, ChooseRequest):
            answer, problem = self._scripted_choice(request, answer, of)
        elif fits(of, list_of(list_of(CARD))):
            answer = request.completed(answer)
            problem = request.problem(answer)
        else:
            problem = "an arrangement is answered with a list of rows, such as `[[a, b], [c]]`"
        if problem:
            message = f"{seat_name(request.seat)} can't answer `{quoted(site)}`: {problem}"
            raise PlayError(Fault("answers", message), site)
        return answer

    def _die(self, roll: Roll) -> int:
        if self.dice is None:
            return self.chance.pick(roll.faces)
        if not self.dice:
            message = "a die is rolled here, but `dice` has none left to give"
            raise Fault("dice", message, "list one face for every die, in order")
        return given_face(roll, *self.dice.popleft())

    def _scripted_choice(self, choice: ChooseRequest, answer: Any, of: Type) -> tuple[Any, str | None]:
        """The answer as the engine wants it, and what is wrong with it."""
        program = self.stepper.evaluator.program
        offered = program.decisions[choice.decision].options.type
        options = f"the options are {as_code(program, self.stepper.state, offered, choice.options[:20])}"
        if answer is None and choice.optional:
            return None, None
        if offered.of == TARGET:
            answer, of = self._as_targets(answer, of)
        if choice.taking:
            fewest, most = choice.taking[0], choice.taking[-1]
            if of.tag == Tag.ZONE:
                answer, of = self.stepper.state.contents(answer), list_of(of.of)
            if not common(of, offered) or len(answer) not in choice.taking:
                return None, f"it takes a list of {fewest}{f' to {most}' * (most > fewest)}"
            taken = choice.in_order(answer)
            return taken, options if taken is None else None
        if offered.of.tag == Tag.PARTS and offered.of != TARGET:
            answer, of = self._all_parts(offered.of, answer, of)
        return answer, None if common(of, offered.of) and answer in choice.options else options

    def _as_targets(self, answer: Any, of: Type) -> tuple[Any, Type]:
        if of.tag == Tag.LIST:
            return [self._as_targets(each, of.of)[0] for each in answer], list_of(TARGET)
        if of.tag in (Tag.CARD, Tag.SEAT):
            return (answer, None) if of.tag == Tag.CARD else (None, answer), TARGET
        return answer, of

    def _all_parts(self, wanted: Type, first: Any, of: Type) -> tuple[Any, Type]:
        """One answer for each part; or, where they are of one type, a list."""
        if of.tag == Tag.LIST and not common(of, wanted.of[0]):
            given = [(each, of.of) for each in first]
        else:
            more = min(len(self.answers), len(wanted.of) - 1)
            given = [(first, of), *(self.answers.popleft()[:2] for _ in range(more))]
        fit = all(common(each, part) for (_, each), part in zip(given, wanted.of, strict=False))
        return tuple(value for value, _ in given), wanted if fit else RAW


def main_phase(rules: Ruleset) -> Procedure:
    program = rules.program
    if program.main is None:
        message = f"{program.name} has no `main` phase, so it can't be played"
        help = "add `phase main() { … }`, which is the whole game"
        raise RulesError(Diagnostic("no-main", message, None, help))
    return program.main
