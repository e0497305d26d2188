"""A saved game that several threads play at once. It holds its file for as long as it is open."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import attrs

from superclub_dsl.base import UNWATCHED, Diagnostic, GameFailed, Misuse, RulesError, Watch, listed
from superclub_dsl.executors import Executor, serially
from superclub_dsl.match import Match, SaveFile, caught_up, notes_of, read_save, reopened, seated
from superclub_dsl.seating import check_seats
from superclub_dsl.workspace import Workspace

_SECONDS_BETWEEN_TRIES = 1


@attrs.frozen
class Chair:
    """What everyone may know of a seat."""

    seat: str
    title: str
    player: str  # `human`, or a bot's name
    name: str
    is_awaited: bool
    is_here: bool = False


@attrs.frozen
class GameSoFar:
    """For the host, who may have a seat too. Each change makes another, so it needs no lock."""

    title: str
    chairs: list[Chair]
    notes: int
    winners: list[str] | None  # none until it is over
    problems: list[Diagnostic]
    warnings: list[Diagnostic]


class HostedGame:
    """Whoever reads the `match` holds the `lock`, and whoever changes it is `moving`. Raises RulesError."""

    def __init__(
        self,
        workspace: Workspace,
        name: str,
        seats: list[str] | None = None,
        max_steps: int | None = None,
        watch: Watch = UNWATCHED,
        executor: Executor = serially,
    ) -> None:
        self.workspace, self.name, self._max_steps = workspace, name, max_steps
        self.lock, self._reseating = threading.RLock(), threading.Lock()
        self.listeners: list[Callable[[], None]] = []  # told of every change, on any thread
        self.unsaved: list[Diagnostic] = []
        self._closing = threading.Event()
        self._file = SaveFile(workspace, name)
        try:
            self.match = caught_up(reopened(workspace, self._file.save, seats, max_steps), self._file.save)
            if not (self.match.over or self.match.failure):
                self.match.advisers.train(False, watch, executor)
            self.match.listeners.append(self._file)
            self._settle()
            self._take_stock()
        except BaseException:
            self._file.close()
            raise

    @contextmanager
    def moving(self) -> Iterator[Match]:
        """A mistake in the rules is left as the match's `failure`. While the file can't be written the game
        stands still, and guests are told nothing new."""
        with self.lock:
            if self._closing.is_set():
                raise RulesError(Diagnostic("not-hosted", "nobody is invited to this game now"))
            before = self._stamp()
            try:
                self._settle()
                with suppress(GameFailed):
                    yield self.match
                self._settle()
            except RulesError as error:
                is_trying, self.unsaved = bool(self.unsaved), error.diagnostics
                if not is_trying:
                    threading.Thread(target=self._keep_trying, daemon=True).start()
                raise
            finally:
                if self._stamp() != before:
                    self._take_stock()

    def _keep_trying(self) -> None:
        while not self._closing.wait(_SECONDS_BETWEEN_TRIES) and self.unsaved:
            with suppress(RulesError), self.moving():
                pass

    def _stamp(self) -> object:
        match = self.match
        return match, len(match.log), len(match.asides), match.asked, match.over, match.failure, self.unsaved

    def _settle(self) -> None:
        match = self.match
        self._file(match)
        with suppress(GameFailed):
            if not match.asked:
                match.play_on()
                match.result()  # which may find a mistake
        self.unsaved = []

    def _take_stock(self) -> None:
        match, sitters = self.match, seated(self.match)
        seats = match.view(None).seats.values()
        self.so_far = GameSoFar(
            match.rules.program.title or match.rules.program.name,
            [
                Chair(
                    each.name,
                    each.title,
                    each.player,
                    sitters[each.name].name,
                    each.name in match.waiting_for,
                )
                for each in seats
            ],
            len(notes_of(match)),
            match.winners if match.over and not match.failure else None,
            [*self.unsaved, *(match.failure.diagnostics if match.failure else ())],
            [*match.rules.warnings, *match.warnings],
        )
        self.tell()

    def tell(self) -> None:
        for listener in self.listeners[:]:
            listener()

    def give_seat(
        self, seat: str, player: str, watch: Watch = UNWATCHED, executor: Executor = serially
    ) -> None:
        """To a bot, or back to a person. The others play on while a bot is trained."""
        with self._reseating:
            names, workspace = self.match.names, self.workspace
            if seat not in names:
                raise Misuse(f"there is no seat `{seat}`: the seats are {listed(names)}")
            if self.match.over:
                raise Misuse("the game is over")
            seats = [
                player if name == seat else was for name, was in zip(names, self.match.seats, strict=True)
            ]
            check_seats(seats, people=True)
            if seats == self.match.seats:
                return
            with self.lock:
                save = read_save(workspace, self.name)
            match = reopened(workspace, save, seats, self._max_steps)
            match.advisers.train(False, watch, executor)
            with self.moving() as earlier:
                sitter = attrs.evolve(seated(earlier)[seat], player=player, turn=len(earlier.log))
                match.asides, match.listeners = [*earlier.asides, sitter], earlier.listeners
                self.match = caught_up(match, read_save(workspace, self.name))

    def close(self) -> None:
        self._closing.set()
        with self.lock:
            self._file.close()
