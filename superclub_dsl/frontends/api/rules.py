"""Loading and checking rules."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from superclub_dsl import rulesets, validation
from superclub_dsl.base import STEP_LIMIT, Diagnostic, has_errors, to_json
from superclub_dsl.frontends.api.games import Game, Seats, sitters
from superclub_dsl.match import Match
from superclub_dsl.rulesets import RuleChoice, Ruleset, list_variants

if TYPE_CHECKING:
    from superclub_dsl.frontends.api.environment import Environment

Name = str | os.PathLike[str]
"""A bundled name or a path."""


def rule_choice(
    game: Name,
    expansions: Iterable[Name],
    variants: Mapping[str, object] | None,
    house: Name | None,
    max_steps: int,
    allow: Iterable[Name],
) -> RuleChoice:
    def names(given: Iterable[Name]) -> tuple[str, ...]:
        every: Iterable[Name] = [given] if isinstance(given, str | os.PathLike) else given
        return tuple(os.fspath(each) for each in every)

    return RuleChoice(
        os.fspath(game),
        names(expansions),
        {name: "none" if value is None else value for name, value in (variants or {}).items()},
        None if house is None else os.fspath(house),
        max_steps,
        names(allow),
    )


class Rules:
    """A checked game with its expansions and variants. `load` makes one."""

    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules

    def __repr__(self) -> str:
        return f"<Rules {' + '.join([self.name, *self._rules.program.expansions])}>"

    @property
    def name(self) -> str:
        return self._rules.program.name

    @property
    def title(self) -> str:
        return self._rules.program.title

    @property
    def seat_counts(self) -> range:
        least, most = self._rules.program.seat_range
        return range(least, most + 1)

    @property
    def variants(self) -> dict[str, Any]:
        """Every variant's value, chosen or not."""
        return {each.name: each.value for each in list_variants(self._rules)}

    @property
    def warnings(self) -> list[Diagnostic]:
        return list(self._rules.warnings)

    def start(self, seats: Seats | None = None, *, seed: int | None = None) -> Game:
        """Play up to a `human` seat's first decision. A seat is "human", a bot's name or a Bot."""
        if seats is None:
            seats = ["human"] * self._rules.program.usual_seats
        if seed is not None and type(seed) is not int:
            raise TypeError(f"a seed is a whole number, not {seed!r}")
        return Game(Match(self._rules, sitters(seats), seed, is_scripted=True), seats)

    def env(
        self, seats: Sequence[str] | None = None, *, actions: int = 256, features: int = 1024
    ) -> "Environment":
        """A PettingZoo environment, whose agents take the `human` seats. It needs the `env` extra."""
        try:
            from superclub_dsl.frontends.api.environment import Environment
        except ModuleNotFoundError as error:
            raise ModuleNotFoundError(f"{error}: run `pip install 'superclub-dsl[env]'`") from None
        usual = ["human"] * self._rules.program.usual_seats
        return Environment(self._rules, usual if seats is None else sitters(seats), actions, features)

    def playtest(
        self,
        games: int | None = None,
        *,
        seats: Sequence[str] | None = None,
        seed: int = 0,
        jobs: int | None = 1,
    ) -> dict[str, Any]:
        """What `playtest --json` prints. No one test plays more than `games`."""
        from superclub_dsl.lab import RunPlan, run_playtest, with_saves

        unsaved: list[Diagnostic] = []
        found = run_playtest(self._rules, games, RunPlan(seats, seed, jobs))
        plain = _plain(with_saves(self._rules, found, unsaved.append))
        return plain | {"diagnostics": plain["diagnostics"] + [each.to_json() for each in unsaved]}

    def simulate(
        self, games: int, *, seats: Sequence[str] | None = None, seed: int = 0, jobs: int | None = 1
    ) -> dict[str, Any]:
        """What `simulate --json` prints. Each seat is a bot's name; `jobs=None` uses every core."""
        from superclub_dsl.lab import RunPlan, simulate

        return _plain(simulate(self._rules, games, RunPlan(seats, seed, jobs)))

    def compare(
        self,
        trials: Mapping[str, "Rules"],
        games: int,
        *,
        seats: Sequence[str] | None = None,
        seed: int = 0,
        jobs: int | None = 1,
        sweep: str | None = None,
        target: str | None = None,
    ) -> dict[str, Any]:
        """What `compare --json` prints. These rules are the baseline, and each trial plays its seeds."""
        from superclub_dsl.lab import RunPlan, compare

        if not isinstance(trials, Mapping) or not all(isinstance(each, Rules) for each in trials.values()):
            raise TypeError("trials are a mapping from a name to the Rules that `load` gives")
        if not trials and sweep is None:
            raise ValueError("there is no trial to compare with")
        loaded = {name: each._rules for name, each in trials.items()}
        return _plain(
            compare(self._rules, loaded, games, RunPlan(seats, seed, jobs), sweep=sweep, target=target)
        )

    def worth(
        self,
        *,
        cards: Iterable[str] = (),
        traits: Iterable[str] = (),
        margin: float | None = None,
        games: int | None = None,
        seats: Sequence[str] | None = None,
        seed: int = 0,
        jobs: int | None = 1,
        sweep: str | None = None,
    ) -> dict[str, Any]:
        """What `worth --json` prints. With no `cards` or `traits`, it prices all that your own files add."""
        from superclub_dsl.lab import RunPlan, Wanted, measure_worth, sweep_worth

        asked = Wanted(_names(cards), _names(traits), margin), games, RunPlan(seats, seed, jobs)
        return _plain(
            measure_worth(self._rules, *asked) if sweep is None else sweep_worth(self._rules, sweep, *asked)
        )


def _plain(figures: object) -> dict[str, Any]:
    plain: dict[str, Any] = to_json(figures)
    return plain


def _names(given: Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def load(
    game: Name,
    *,
    expansions: Iterable[Name] = (),
    variants: Mapping[str, object] | None = None,
    house: Name | None = None,
    max_steps: int = STEP_LIMIT,
    allow: Iterable[Name] = (),
) -> Rules:
    """Raises RulesError, with every mistake found."""
    return Rules(rulesets.load(rule_choice(game, expansions, variants, house, max_steps, allow)))


@dataclass(frozen=True)
class Report:
    """What `validate` found, and how many examples passed and failed."""

    diagnostics: list[Diagnostic]
    passed: int
    failed: int

    @property
    def ok(self) -> bool:
        return not has_errors(self.diagnostics)


def validate(
    path: Name,
    *paths: Name,
    expansions: Iterable[Name] = (),
    variants: Mapping[str, object] | None = None,
    house: Name | None = None,
    max_steps: int = STEP_LIMIT,
    allow: Iterable[Name] = (),
) -> Report:
    """Check files or folders with their card lists and examples. Their mistakes are reported, not raised."""
    report = validation.validate(
        [os.fspath(each) for each in (path, *paths)],
        rule_choice("", expansions, variants, house, max_steps, allow),
    )
    return Report(report.diagnostics, report.passed, report.failed)
