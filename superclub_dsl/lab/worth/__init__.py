"""`worth`: what each card and trait does to its holder's chance of winning, and what it should cost."""

import math
from collections.abc import Sequence
from typing import Any, TypedDict, Unpack

import attrs

from superclub_dsl.base.diagnostics import Diagnostic, GameFailed, RulesError, listed
from superclub_dsl.base.problems import Misuse
from superclub_dsl.base.watch import UNWATCHED, Progress, Watch
from superclub_dsl.bots.registry import thinks
from superclub_dsl.executors import execute, executor_for
from superclub_dsl.executors.batch_queue import BatchQueue, Totals
from superclub_dsl.lab.batches import MOST_GAMES
from superclub_dsl.lab.runs import Setup, check_run, load_for_run
from superclub_dsl.lab.worth.deals import loud_items, mixed_deals, single_deals
from superclub_dsl.lab.worth.games import NO_RESULTS, GrantedGames, Results
from superclub_dsl.lab.worth.granting import Deal, check_says_how, for_pricing, says_nothing
from superclub_dsl.lab.worth.items import Stock
from superclub_dsl.lab.worth.regression import Effects
from superclub_dsl.lab.worth.verdicts import Verdicts
from superclub_dsl.rulesets.leaving import Spec, select
from superclub_dsl.rulesets.ruleset import Ruleset
from superclub_dsl.seating.cautions import poor_choices, with_diagnostics

DEFAULT_BOT = "planner"  # so that an ability with no advice is priced as if used well
USUAL_MARGIN = 2.0

_SURVEY_GAMES = 50  # for each item, and more in a long run
_LEAST_LIMIT, _LIMIT_AN_ITEM = 200_000, 3_000


class Wanted(TypedDict, total=False):
    """What to price, as JSON. With no names it is all that the designer's own files add."""

    cards: Sequence[str]
    traits: Sequence[str]  # each with its ratings
    margin: float | None  # in percentage points


def worth(
    rules: Spec | Ruleset,
    wanted: Wanted,
    games: int | None = None,
    watch: Watch = UNWATCHED,
    **setup: Unpack[Setup],
) -> dict[str, Any]:
    """The figures of `worth --json`. It plays `games` games; or with a margin, or with neither, until every
    interval is that narrow, and `games` at most. It stops and raises as `simulate` does."""
    if not isinstance(rules, Ruleset):
        rules = load_for_run(rules["game"], select(**rules["options"]))
    return _Run(rules, wanted, games, watch, setup).play()


def _for_thinkers(warning: Diagnostic) -> Diagnostic:
    if warning.code != "no-advice":
        return warning
    message = "this has no `prefer`, so bots look ahead here, which can make a game a hundred times slower"
    return attrs.evolve(warning, message=message, help="for a quicker run, add `prefer` and a score")


class _Run:
    """A short survey grants each item alone. The rest of the games grant several of the milder ones."""

    def __init__(self, rules: Ruleset, wanted: Wanted, games: int | None, watch: Watch, setup: Setup) -> None:
        self._rules, self._watch, self._seed = rules, watch, setup.get("seed", 0)
        seats, margin = setup.get("seats"), wanted.get("margin")
        self._bots = list([DEFAULT_BOT] * rules.program.usual_seats if seats is None else seats)
        check_run(1 if games is None else games, setup.get("jobs", 1), self._bots, self._seed)
        if margin is not None and not 0.01 <= margin <= 100:
            raise Misuse("the margin is in percentage points, from 0.01 to 100")
        self._executor = executor_for(setup.get("jobs", 1), setup.get("scheduler"))
        self._heard: dict[Diagnostic, None] = {}
        rules.new_state(len(self._bots))
        self._tell(*(map(_for_thinkers, rules.warnings) if all(map(thinks, self._bots)) else rules.warnings))
        self._priced = for_pricing(rules)
        check_says_how(self._priced)
        stock = Stock(self._priced, len(self._bots))
        self._items = stock.chosen(wanted.get("cards", ()), wanted.get("traits", ()))
        self._asked = range(len(self._items))
        if any(item.price is not None for item in self._items):
            self._items += stock.yardstick()
        self._unit = stock.unit()
        self._tell(*stock.warnings)
        self._gifts = [gift for item in self._items for gift in item.gifts]
        self._owners = [number for number, item in enumerate(self._items) for _ in item.gifts]
        self._margin = (margin or USUAL_MARGIN) / 100
        self._seeks_margin = margin is not None or games is None
        self._limit = games or min(max(_LEAST_LIMIT, _LIMIT_AN_ITEM * len(self._items)), MOST_GAMES)
        self._expected = self._limit
        self._results = NO_RESULTS
        self._refused: set[int] = set()

    def play(self) -> dict[str, Any]:
        items, seats = len(self._items), len(self._bots)
        shares = max(items / 3, 1)  # as a first guess, each game is a coin toss and has three items
        if self._seeks_margin:
            self._expected = min(self._limit, math.ceil(shares / self._margin**2))
        survey = max(1, self._expected // 12, min(_SURVEY_GAMES * items, self._expected // 4))
        if not self._play_stage(single_deals(self._gifts_by_item(), seats), BatchQueue(survey)):
            return self._figures(self._results, is_stopped=True)
        self._note_refusals()
        effects = self._effects(self._results)
        alone = loud_items(effects, self._gifts_by_item(), math.sqrt(shares / self._expected))
        deals = mixed_deals(self._gifts_by_item(), alone, seats, effects.winners_vary, self._seed)
        queue = BatchQueue(self._limit - survey, self._is_enough, max(200, 20 * items, self._expected // 50))
        is_finished = not queue.games or self._play_stage(deals, queue)
        if survey < _SURVEY_GAMES:  # it was too short to tell
            self._note_refusals()
        return self._figures(self._results, is_stopped=not is_finished)

    def _gifts_by_item(self) -> dict[int, list[int]]:
        gifts: dict[int, list[int]] = {}
        for gift, item in enumerate(self._owners):
            if item not in self._refused:
                gifts.setdefault(item, []).append(gift)
        return gifts

    def _play_stage(self, deals: list[Deal], queue: BatchQueue[Results]) -> bool:
        """Adds to the results, and says whether it got to its end."""
        before = self._results

        def so_far(totals: Totals[Results]) -> dict[str, Any]:
            return self._figures(before.plus(totals.result), is_stopped=True)

        def on_progress(progress: Progress) -> None:
            done = before.games + progress.done
            earlier = (lambda: self._figures(before, is_stopped=True)) if before.games else None
            self._watch.on_progress(Progress(done, max(self._expected, done), progress.so_far or earlier))

        if before.games and self._watch.should_stop():
            return False
        job = GrantedGames(self._rules, self._gifts, deals, self._bots, self._seed, before.games)
        try:
            totals = execute(
                job, queue, self._executor, Watch(on_progress, self._watch.should_stop, self._tell), so_far
            )
            self._results = before.plus(totals.result)
        except RulesError as error:
            self._results = before.plus(queue.totals.result) if queue.totals else before
            if isinstance(error, GameFailed) or not self._results.games:
                raise
            self._tell(*error.diagnostics)
        return queue.finished

    def _note_refusals(self) -> None:
        """An item that the rules could never place is left out from here on."""
        results, program = self._results, self._priced.program
        if not results.sums and not results.refused and results.games >= _SURVEY_GAMES:
            raise RulesError(
                says_nothing(program, f"`grant_now()` was called in none of {results.games:,} games")
            )
        placed = {self._owners[gift] for deal, _ in results.sums for gift, _ in deal}
        self._refused = {self._owners[gift] for gift in results.refused} - placed
        problems = []
        for card_type in dict.fromkeys(self._items[item].card_type for item in sorted(self._refused)):
            names = [
                f"`{self._items[at].name}`"
                for at in self._asked
                if at in self._refused and self._items[at].card_type == card_type
            ]
            what = listed(
                [*names[:3], f"{len(names) - 3} more"] if len(names) > 4 else names or ["the plain cards"]
            )
            problems.append(says_nothing(program, f"the rules don't say how to grant {what}", card_type))
        if self._refused.issuperset(self._asked):
            raise RulesError(*problems)
        self._tell(*(attrs.evolve(each, severity="warning") for each in problems))

    def _effects(self, results: Results) -> Effects:
        return Effects(results, self._owners, len(self._bots))

    def _is_enough(self, latest: Results) -> bool:
        """It goes by the widths alone. To stop at a pleasing estimate would bend the intervals."""
        if not self._seeks_margin:
            return False
        results = self._results.plus(latest)
        verdicts = Verdicts(self._items, self._effects(results), results.games, self._margin)
        needed = max(verdicts.games_to_margin(item) for item in self._asked if item not in self._refused)
        self._expected = min(results.games + needed, self._limit)
        return not needed

    def _tell(self, *problems: Diagnostic) -> None:
        for problem in problems:
            if problem not in self._heard:
                self._heard[problem] = None
                self._watch.on_problem(problem)

    def _figures(self, results: Results, is_stopped: bool) -> dict[str, Any]:
        program, effects = self._rules.program, self._effects(results)
        verdicts = Verdicts(self._items, effects, results.games, self._margin, is_stopped)
        self._tell(*poor_choices(self._priced.program, results.unadvised, results.unthought))
        if effects.suspects and not is_stopped:
            message = (
                f"`luck` doesn't average 0 with `{self._items[effects.suspects[0]].name}`, so it was not used"
            )
            help = "the figures are sound, but took more games; count only chance that no card has changed"
            self._tell(Diagnostic("biased-luck", message, None, help, "warning"))
        priced = [item for item in self._asked if item not in self._refused]
        figures = {
            "game": program.name,
            "title": program.title,
            "with": list(program.expansions),
            "variants": self._rules.plain_settings(),
            "seats": self._bots,
            "seed": self._seed,
            "games": results.games,
            "games_asked": max(self._expected, results.games + 1) if is_stopped else results.games,
            "margin": self._margin,
            "games_needed": max(map(verdicts.games_to_margin, priced)),
            "items": [verdicts.figures(item) for item in priced],
            "yardstick_unit": self._unit,
            "yardstick": [
                {"level": item.level, "price": item.price, "printed": item.is_printed}
                | verdicts.effect(number)
                for number, item in enumerate(self._items)
                if item.kind == "yardstick" and number not in self._refused
            ],
        }
        return with_diagnostics(figures, sorted(self._heard, key=lambda each: each.severity == "error"))
