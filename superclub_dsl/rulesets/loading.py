"""From a user's choice of game, expansions and variants to rules that are ready to run."""

import os
import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

from superclub_dsl.base import limits
from superclub_dsl.base.diagnostics import Diagnostic, Location, RulesError, did_you_mean, has_errors
from superclub_dsl.checker.cards.settings import read_settings
from superclub_dsl.checker.check import check
from superclub_dsl.checker.context import Context
from superclub_dsl.checker.lowering.examples import wrong_seats
from superclub_dsl.engine.stepper.evaluator import Evaluator
from superclub_dsl.engine.stepper.opening import check_cards, check_setup, open_table
from superclub_dsl.files.data import Cell, Datum, fold, from_plain
from superclub_dsl.files.library import BUNDLED_FOLDERS, SUFFIX, Library, PackedLibrary, rule_names, stem
from superclub_dsl.kernel.state import State
from superclub_dsl.program.code import Role, Symbol, Value
from superclub_dsl.program.model import Settings
from superclub_dsl.program.showing import as_plain, as_setting
from superclub_dsl.rulesets.descriptions import filled_in

# The limits on nesting multiply: expressions inside values inside phases.
_RECURSION_LIMIT = 20_000


class Options(TypedDict, total=False):
    """The arguments of `select`, as JSON."""

    expansions: Sequence[str]
    variants: Sequence[tuple[str, object]]
    house: str | None
    step_limit: int


class Spec(TypedDict):
    """Which rules a use case is about, as JSON."""

    game: str
    options: Options


class Named(NamedTuple):
    """A bundled name or a path, where it was written, and the folder that a path starts from."""

    text: str
    location: Location | None = None
    folder: Path = Path()


class Selection(NamedTuple):
    """Expansions and variants, from options, a house file or a scenario. Later variants beat earlier ones."""

    expansions: tuple[Named, ...] = ()
    variants: tuple[tuple[Cell, Datum], ...] = ()
    step_limit: int = limits.STEPS
    warnings: tuple[Diagnostic, ...] = ()  # from reading the house file or the scenario

    def then(self, later: "Selection") -> "Selection":
        return Selection(
            self.expansions + later.expansions,
            self.variants + later.variants,
            later.step_limit,
            self.warnings + later.warnings,
        )


def selection_in(
    expansions: Iterable[Cell],
    variants: Iterable[tuple[Cell, Datum]],
    folder: Path,
    warnings: Iterable[Diagnostic] = (),
) -> Selection:
    return Selection(
        tuple(Named(cell.text or "", cell.location, folder) for cell in expansions),
        tuple(variants),
        warnings=tuple(warnings),
    )


def select(
    expansions: Iterable[str | Path] = (),
    variants: Iterable[tuple[str, object]] = (),
    house: str | Path | None = None,
    step_limit: int = limits.STEPS,
) -> Selection:
    """Options as a user gives them; they beat the house file. A variant's value of None means `on`."""
    chosen = tuple(
        (Cell(name, Location(f"--variant {name}")), from_plain(value, f"--variant {name}"))
        for name, value in variants
    )
    options = Selection(tuple(Named(str(each)) for each in expansions), chosen, step_limit)
    if house is None:
        return options
    from superclub_dsl.files.houses import read_house

    saved = read_house(Path(house))
    return selection_in(saved.expansions, saved.variants, saved.folder, saved.warnings).then(options)


def repeated_variants(names: Iterable[str]) -> list[str]:
    return [name for name, times in Counter(map(fold, names)).items() if times > 1]


def locate_rules(library: Library, named: Named, what: str) -> str:
    """The file that a name or path means. A bare name is a bundled one, or else a file in the folder."""
    text = named.text.strip()
    path = named.folder / os.path.expanduser(text.replace("\\", "/") if "\0" not in text else "")
    is_path = text.lower().endswith(SUFFIX) or "/" in text or "\\" in text
    found = None if is_path else library.find(text, None) or library.find(text.lower(), None)
    if found:
        return found
    for candidate in (path, Path(f"{path}{SUFFIX}")):
        if library.exists(candidate):
            return library.give(candidate)
    if is_path:
        help = did_you_mean(path.name, (name + SUFFIX for name in rule_names(path.parent)))
        raise RulesError(Diagnostic("unknown-file", f"there is no file `{text}`", named.location, help))
    help = (
        did_you_mean(text, rule_names(*BUNDLED_FOLDERS, named.folder))
        or "give a bundled name, or the path of a .rules file"
    )
    raise RulesError(Diagnostic("unknown-file", f"there is no {what} called `{text}`", named.location, help))


def allow_deep_rules() -> None:
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _RECURSION_LIMIT))


class Ruleset:
    """A checked game with its expansions and variants."""

    def __init__(
        self, context: Context, roots: tuple[str | None, Sequence[str]], selection: Selection
    ) -> None:
        self.context = context
        self.program = context.program
        self.roots = roots
        self.step_limit = selection.step_limit
        self.settings = read_settings(context, selection.variants)
        self.warnings = [*selection.warnings, *context.diagnostics]
        self._openings: dict[str, State] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return unpack, (self.pack(),)

    def with_settings(self, settings: Settings) -> "Ruleset":
        varied = object.__new__(Ruleset)
        vars(varied).update(vars(self), settings=settings, warnings=list(self.warnings))
        return varied

    def check_cards(self) -> list[Diagnostic]:
        seats = self.program.usual_seats
        rows = [row for row in self.program.cards for _ in range(seats if row.zone.shape.per_seat else 1)]
        return check_cards(self.evaluator(self.bare_state(seats)), rows)

    def bare_state(self, seats: int, settings: Settings | None = None) -> State:
        """The state before any phase has run, whether or not the rules accept the set-up."""
        settings = self.settings if settings is None else settings
        key = repr((seats, sorted((variant.number, value) for variant, value in settings.items())))
        if key not in self._openings:
            if len(self._openings) > 16:
                self._openings.clear()
            self._openings[key] = open_table(self.program, settings, seats, self.step_limit)
        return self._openings[key].copy()

    def new_state(self, seats: int) -> State:
        """The state before any phase has run. Raises RulesError if the rules refuse the seats or variants."""
        problem = wrong_seats(self.program, seats)
        if problem:
            raise RulesError(Diagnostic("seats", problem))
        state = self.bare_state(seats)
        self.accept(check_setup(self.evaluator(state)))
        return state

    def accept(self, found: list[Diagnostic]) -> None:
        if has_errors(found):
            raise RulesError(*found)
        self.warnings += [each for each in found if each not in self.warnings]

    def evaluator(self, state: State) -> Evaluator:
        return Evaluator(self.program, state, self.settings)

    def description(self, symbol: Symbol, ratings: Sequence[Any] = ()) -> str:
        """With its `{name}`s filled in. `ratings` are a trait's, on one card."""
        if not symbol.mentions:
            return symbol.doc
        return filled_in(self.evaluator(self.bare_state(self.program.usual_seats)), symbol, ratings)

    def full_name(self, variant: Value) -> str:
        """The variant's name, with its file where another has the same."""
        namesakes = [
            unit for unit, each in self.context.names["term"][variant.name] if each.role == Role.VARIANT
        ]
        home = next(unit for unit in namesakes if unit.source is variant.site[0])
        return variant.name if len(namesakes) == 1 else f"{home.name}.{variant.name}"

    def plain_settings(self) -> dict[str, Any]:
        return {
            self.full_name(each): as_plain(self.program, None, each.type, value)
            for each, value in self.settings.items()
        }

    def command(self, name: str) -> str:
        """A command line that chooses these same rules."""
        import shlex
        import subprocess

        sources = self.context.library.sources
        game, *others = (
            stem(key) if sources[key].bundled else key for key in [self.roots[0] or "", *self.roots[1]] if key
        )
        words = ["superclub-dsl", name, game, *(word for other in others for word in ("--with", other))]
        for variant, value in self.settings.items():
            shown = value if isinstance(value, str) else as_setting(self.program, variant, value)
            words += ["--variant", f"{self.full_name(variant)}={shown}"]
        if self.step_limit != limits.STEPS:
            words += ["--max-steps", str(self.step_limit)]
        return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)

    def pack(self) -> dict[str, Any]:
        """JSON data from which `unpack` makes the same rules, with no files."""
        return {
            "game": self.roots[0],
            "with": list(self.roots[1]),
            "variants": self.plain_settings(),
            "max_steps": self.step_limit,
            "files": self.context.library.pack(),
        }


def load(game: Named | str | Path, selection: Selection, library: Library | None = None) -> Ruleset:
    """Raises RulesError, with every mistake found."""
    library = library or Library()
    root = locate_rules(library, game if isinstance(game, Named) else Named(str(game)), "game")
    return _build(library, root, locate_expansions(library, selection), selection)


def load_spec(spec: Spec) -> Ruleset:
    return load(spec["game"], select(**spec["options"]))


def locate_expansions(library: Library, selection: Selection) -> list[str]:
    # Paths first, since a file given by path stands in for a bundled one of its name.
    for _ in range(2):
        keys = [locate_rules(library, each, "expansion") for each in selection.expansions]
    return sorted(set(keys))


def unpack(packed: Mapping[str, Any]) -> Ruleset:
    variants = [(name, "none" if value is None else value) for name, value in packed["variants"].items()]
    return _build(
        PackedLibrary(packed["files"]),
        packed["game"],
        packed["with"],
        select((), variants, None, packed["max_steps"]),
    )


def _build(library: Library, game: str, expansions: Sequence[str], selection: Selection) -> Ruleset:
    allow_deep_rules()
    context = check(library, game, expansions)
    if has_errors(context.diagnostics):
        raise RulesError(*in_order(context.diagnostics))
    rules = Ruleset(context, (game, expansions), selection)
    rules.accept(rules.check_cards())
    return rules


def in_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """By file and line, saying each thing once."""
    unique: dict[object, Diagnostic] = {}
    for found in diagnostics:
        unique.setdefault((found.location, found.code, found.message), found)
    ordered = sorted(
        unique.values(),
        key=lambda each: (
            (each.location.file, each.location.line or 0, each.location.column or 0)
            if each.location
            else ("", 0, 0)
        ),
    )
    unknown = [each for each in ordered if each.code in ("unknown-name", "unknown-field")]
    rest = unknown[limits.UNKNOWN_NAMES_SHOWN :]
    if len(rest) < 2:
        return ordered
    message = f"{len(rest):,} more names mean nothing, from here on"
    count = Diagnostic("more-mistakes", message, rest[0].location, "mend those above, and check again")
    hidden = set(map(id, rest))
    return [each for each in ordered if id(each) not in hidden] + [count]
