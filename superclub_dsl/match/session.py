"""One game on the stepper, suspended at each person's decision, with one log of all that was answered."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import attrs

from superclub_dsl.base.diagnostics import Diagnostic, GameFailed, listed
from superclub_dsl.base.faults import Fault
from superclub_dsl.bots.players import meaning, seat_bot
from superclub_dsl.bots.registry import thinks
from superclub_dsl.engine.stepper.errors import PlayError
from superclub_dsl.engine.stepper.stepper import WAIT, Reply
from superclub_dsl.files.saves import Entry, Header
from superclub_dsl.kernel.arrangement import Arrangement
from superclub_dsl.kernel.chance import Stream
from superclub_dsl.kernel.layout import seat_name
from superclub_dsl.kernel.requests import Choice, Request, Roll, Shuffle
from superclub_dsl.match.entries import Entries, Misfit
from superclub_dsl.match.news import NewsDesk
from superclub_dsl.program.code import Value
from superclub_dsl.program.showing import as_plain
from superclub_dsl.rulesets.ruleset import Ruleset
from superclub_dsl.seating.cautions import no_look_ahead
from superclub_dsl.seating.foresight import Foresight
from superclub_dsl.seating.names import HUMAN, check_seats
from superclub_dsl.seating.responder import main_phase, native_advice

_Result = TypeVar("_Result")


def fresh_seed() -> int:
    import secrets

    return secrets.randbelow(10**9)


class Session:
    """`run`, then `answer` and `run` by turns until nothing is `pending`. A mistake in the rules raises
    GameFailed, and so does every later step."""

    def __init__(self, rules: Ruleset, seats: Sequence[str], seed: int) -> None:
        check_seats(seats, people=True)
        self.rules, self.seats, self.seed = rules, list(seats), seed
        self.program = rules.program
        self.state = rules.new_state(len(seats))
        self.log: list[Entry] = []
        self.moves: list[int] = []  # where in the log a person had more than one answer to give
        self.warnings: list[Diagnostic] = []  # mistakes in display hints, which needn't stop a game
        self._warnings_given = 0
        self.over = False
        self._evaluator = rules.evaluator(self.state)
        self.desk = NewsDesk(self._evaluator)
        self.stepper, self.news = self.desk.stepper, self.desk.news
        self._entries = Entries(self.program, self.state)
        self._chance = Stream(seed)
        self._counsel = native_advice(self.stepper, main_phase(rules))
        self._bots = {
            seat: seat_bot(name, seat, seed, self._counsel)
            for seat, name in enumerate(seats, 1)
            if name != HUMAN
        }
        self._foresight = Foresight(rules, seats, seed)
        self._failure: GameFailed | None = None
        self.stepper.start(main_phase(rules))

    @property
    def header(self) -> Header:
        return Header(self.seed, self.seats, self.rules.pack())

    @property
    def people(self) -> list[int]:
        return [seat for seat in self.state.seats if seat not in self._bots]

    @property
    def seat_names(self) -> list[str]:
        return [seat_name(seat) for seat in self.state.seats]

    @property
    def pending(self) -> Choice | Arrangement | None:
        return request if isinstance(request := self.stepper.request, Choice | Arrangement) else None

    @property
    def winner(self) -> str | None:
        return seat_name(self.state.winner) if self.over and self.state.winner else None

    @property
    def winners(self) -> list[str]:
        return [seat_name(seat) for seat in self.state.winners] if self.over else []

    def measures(self) -> dict[str, Any]:
        """Empty until the game is over."""
        return {each.name: self._reading(each) for each in self.program.measures if self.over}

    def payoffs(self) -> dict[str, Any]:
        """Empty until the game is over."""
        return {
            seat_name(seat): self._reading(self.program.payoff, seat)
            for seat in self.state.seats
            if self.over
        }

    def _reading(self, value: Value, *arguments: int) -> Any:
        self.state.refill_items()
        try:
            return as_plain(self.program, self.state, value.type, self._evaluator.read(value, [*arguments]))
        except PlayError as error:
            raise self._failed(error) from None

    def outcome(self) -> dict[str, Any]:
        return {
            "winner": self.winner,
            "winners": self.winners,
            "payoffs": self.payoffs(),
            "measures": self.measures(),
            "seed": self.seed,
            "seats": self.seats,
            "finished": self.over,
        }

    def run(self) -> None:
        """Play on, up to a person's decision or the end."""
        self._drive(self._reply)
        if not self.over:
            return
        if not self.log or "winner" not in self.log[-1]:
            self.log.append(
                {"winner": self.winner, **({"winners": self.winners} if self.winners[1:] else {})}
            )

    def _reply(self, request: Request) -> Any:
        if isinstance(request, Choice | Arrangement) and request.seat not in self._bots:
            return WAIT
        return self._logged(request, self._automatic(request))

    def _logged(self, request: Request, answer: Any) -> Any:
        self.log.append(self._entries.write(request, answer))
        if isinstance(request, Choice | Arrangement):
            self._foresight.note(request, answer, self._is_as_advised(request, answer))
        return answer

    def _is_as_advised(self, request: Choice | Arrangement, answer: Any) -> bool:
        """An expert goes by how often its rivals have followed the advice in secret."""
        if request.seat in self._bots:
            return self._bots[request.seat].follows_advice(request)
        if not (request.advised and self.state.secrecy and any(map(thinks, self.seats))):
            return False
        try:
            return bool(answer == self.advice(request))
        except (Fault, PlayError):  # a person can decide without advice
            return False

    def _drive(self, reply: Reply) -> Request | None:
        if self._failure:
            raise self._failure
        try:
            self.over = self.stepper.run(reply) is None
        except PlayError as error:
            raise self._failed(error) from None
        return self.stepper.request

    def next_request(self) -> Request | None:
        return self._drive(lambda request: WAIT)

    def answer(self, answer: Any) -> None:
        """Give a legal answer to the open request."""
        if self.pending and self.pending.seat not in self._bots and not self.is_forced():
            self.moves.append(len(self.log))
        self.consult(lambda request: self.stepper.answer(request, self._logged(request, answer)))

    def is_forced(self) -> bool:
        """Whether the open request is a choice with only one answer."""
        choice = self.pending
        return isinstance(choice, Choice) and not choice.has_two_answers

    def answer_forced(self) -> None:
        self.answer(self.consult(lambda choice: choice.first_answer))

    def rewound(self) -> "Session":
        """The same game before the last of its `moves`."""
        earlier = Session(self.rules, self.seats, self.seed)
        earlier.warnings, earlier._warnings_given = self.warnings, self._warnings_given
        for entry in self.log[: self.moves[-1]]:
            earlier.follow(entry)
        return earlier

    def follow(self, entry: Entry) -> None:
        """Take the next step as a log has it. Raises Misfit."""
        request = self.next_request()
        if request is None:
            if "winner" not in entry or (self.log and "winner" in self.log[-1]):
                raise Misfit("the game is over before this line")
            if entry["winner"] != self.winner or entry.get("winners", self.winners) != self.winners:
                raise Misfit(f"these moves end with {listed(self.winners) or 'nobody'} as the winner")
            self.run()
            return
        answer = self.consult(partial(self._entries.read, entry=entry))
        # Draw what was drawn the first time, so that dice and bots go on as they would have.
        if isinstance(request, Roll | Shuffle):
            self._foresight.has_left_the_seed |= self.consult(self._automatic) != answer
        elif request.seat in self._bots and (
            self._looks_ahead(request) or not self._bots[request.seat].follows_advice(request)
        ):
            self.consult(self._automatic)
        self.answer(answer)

    def _looks_ahead(self, request: Choice | Arrangement) -> bool:
        is_open = (
            isinstance(request, Arrangement) or len(request.options) > 1 or request.optional or request.taking
        )
        return bool(is_open) and self._foresight.is_wanted(request, self.state.secrecy is not None)

    def _automatic(self, request: Request) -> Any:
        if isinstance(request, Roll):
            return self._chance.pick(request.faces)
        if isinstance(request, Shuffle):
            return self._chance.shuffled(request.cards)
        return found[0] if (found := self.thought(request)) else self._bots[request.seat].decide(request)

    def thought(self, request: Choice | Arrangement) -> list[Any]:
        """One answer, from looking ahead; or none, if the seat's bot leaves this to the advice."""
        if not self._looks_ahead(request):
            return []
        found = self._foresight.think(request)
        if not found:
            self.warn(no_look_ahead(self.program, request.decision))
        return found

    def advice(self, request: Choice | Arrangement) -> Any:
        """What a greedy bot would answer to the open request, which must have advice."""
        return meaning(request, self._counsel(request))

    def consult(self, question: Callable[[Any], _Result], vital: bool = True) -> _Result:
        """Ask something of the open request that may run its advice or its `where`."""
        try:
            return question(self.stepper.request)
        except (Fault, PlayError) as error:
            raise self._failed(self.stepper.located(error), vital) from None

    def _failed(self, error: PlayError, vital: bool = True) -> GameFailed:
        command = f"{self.rules.command('play')} --seats {','.join(self.seats)} --seed {self.seed}"
        again = "to see it again, make the same choices in" if self.people else "to see it again"
        failure = GameFailed(self.seed, error.diagnostic(f"{again}: {command}"))
        if vital:
            self._failure = failure
        return failure

    def warn(self, found: Diagnostic, *notes: str) -> None:
        """Note a mistake that the game can go on without mending, once for each place in the rules."""
        if all(found.location != earlier.location for earlier in self.warnings):
            self.warnings.append(attrs.evolve(found, severity="warning", notes=found.notes + notes))

    def fresh_warnings(self) -> list[Diagnostic]:
        """Those that have come since this was last asked."""
        given, self._warnings_given = self._warnings_given, len(self.warnings)
        return self.warnings[given:]
