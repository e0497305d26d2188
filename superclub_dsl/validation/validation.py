"""Checks files as a designer wrote them: on every game that they are for, with their examples."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import attrs

from superclub_dsl.base import (
    Diagnostic,
    RulesError,
    did_you_mean,
    has_errors,
    in_order,
    listed,
    not_collecting,
)
from superclub_dsl.checker import Context, check, check_examples
from superclub_dsl.program import Example
from superclub_dsl.rulesets import Additions, RuleChoice, Ruleset, additions, allow_deep_rules
from superclub_dsl.validation.examples import run_example
from superclub_dsl.validation.subjects import Subject, files_at, subjects_of
from superclub_dsl.workspace import Library, Workspace


class Checked(NamedTuple):
    """One game with the files that were checked beside it."""

    context: Context
    rules: Ruleset | None  # none if there were errors
    own: set[str]  # the files that were asked about, with the parts that they use


class Validation:
    def __init__(self, library: Library | None = None) -> None:
        self.library = library or Library(Workspace())
        self.files: list[str] = []
        self.checked: list[Checked] = []
        self.passed = self.failed = 0
        self.titles: list[str] = []
        self.outcomes: list[tuple[Ruleset, Example, bool]] = []  # whether each example passed
        self.found: list[Diagnostic] = []

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return in_order(self.found)

    @property
    def playable(self) -> list[tuple[Checked, Ruleset]]:
        return [(each, each.rules) for each in self.checked if each.rules and each.rules.program.main]

    @property
    def games(self) -> list[str]:
        return [*filter(None, dict.fromkeys(each.context.program.name for each in self.checked))]


@not_collecting()
def validate(
    paths: Iterable[str | Path],
    choice: RuleChoice = RuleChoice(),
    example: str | None = None,
    library: Library | None = None,
) -> Validation:
    """`example` picks the examples whose title contains it. Mistakes are reported, never raised."""
    allow_deep_rules()
    report = Validation(library)
    for path in paths:
        with _reporting(report):
            report.files += [key for key in files_at(report.library, str(path)) if key not in report.files]
    with _reporting(report):
        added = additions(report.library, choice)
        report.found += added.warnings
        subjects = subjects_of(report.library, report.files, added.expansions, report.found)
        unusable = [_run(report, subject, choice, added, example) for subject in subjects]
        _note_games(report)
        _check_together(report, subjects)
        # A variant or expansion need suit only one of the games.
        if unusable and all(unusable):
            report.found += unusable[0]
    if example is not None and not report.passed + report.failed and not has_errors(report.found):
        message = f"no example's title contains `{example}`"
        report.found.append(Diagnostic("no-example", message, None, did_you_mean(example, report.titles)))
    return report


def check_files(paths: Iterable[str], library: Library) -> list[Context]:
    """The checks that `validate` would make of some rule files, with nothing run."""
    allow_deep_rules()
    contexts = []
    for subject in subjects_of(library, [library.give(path) for path in paths], [], []):
        with suppress(RulesError):
            context = check(library, subject.game, subject.added, thorough=subject.own_files)
            check_examples(context, subject.own_files(context).__contains__)
            contexts.append(context)
    return contexts


@contextmanager
def _reporting(report: Validation) -> Iterator[None]:
    try:
        yield
    except RulesError as error:
        report.found += error.diagnostics


def _run(
    report: Validation, subject: Subject, choice: RuleChoice, chosen: Additions, title: str | None
) -> list[Diagnostic]:
    """Gives the reasons if the chosen expansions or variants don't suit this game."""
    game, added, _ = subject
    try:
        context = check(report.library, game, added, thorough=subject.own_files)
    except RulesError as error:
        return error.diagnostics
    own = subject.own_files(context)
    runnable = not has_errors(context.diagnostics)
    check_examples(context, own.__contains__)
    report.found += context.diagnostics
    rules, unusable = None, []
    if runnable:
        try:
            rules = Ruleset(context, (game, added), choice, chosen.variants)
        except RulesError as error:
            unusable = error.diagnostics
    report.checked.append(Checked(context, rules, {unit.source.file for unit in own}))
    if rules:
        with _reporting(report):
            report.found += rules.check_cards() + rules.refused_setups()
            _run_examples(report, rules, title or "")
    return unusable


def _check_together(report: Validation, subjects: list[Subject]) -> None:
    """Each expansion is checked alone. Those given for one game are also searched for conflicts."""
    for game in dict.fromkeys(each.game for each in subjects if each.game):
        if len(sets := [each.added for each in subjects if each.game == game and each.added]) > 1:
            with suppress(RulesError):
                together = check(report.library, game, sorted(set().union(*sets)))
                report.found += [each for each in together.diagnostics if each.code == "conflict"]


def _note_games(report: Validation) -> None:
    """Say so when a name is unknown in one of a file's games, and known in another."""
    for index, found in enumerate(report.found[:200]):
        if found.code in ("unknown-name", "unknown-field") and found.location:
            games = [each.context for each in report.checked if found.location.file in each.own]
            spared = [
                each.program.name
                for each in games
                if all(other.location != found.location for other in each.diagnostics)
            ]
            if spared and len(spared) < len(games):
                note = f"it is known only in {listed(spared)}: put this inside `for {spared[0]} {{ … }}`"
                report.found[index] = attrs.evolve(found, notes=(*found.notes, note))


def _run_examples(report: Validation, rules: Ruleset, title: str) -> None:
    for example in rules.program.examples:
        report.titles.append(example.title)
        if title.casefold() in example.title.casefold():
            failures = run_example(rules, example)
            report.found += failures
            report.outcomes.append((rules, example, not failures))
            report.failed += bool(failures)
            report.passed += not failures
