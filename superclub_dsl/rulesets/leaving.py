"""The forms that `RuleChoice` replaces, until their last caller has moved."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, TypedDict

from superclub_dsl.base import limits
from superclub_dsl.base.diagnostics import Diagnostic, Location
from superclub_dsl.files.data import Cell, Datum, from_plain
from superclub_dsl.rulesets import loading
from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.rulesets.ruleset import Ruleset, checked_rules
from superclub_dsl.workspace.library import Library
from superclub_dsl.workspace.workspace import Workspace


class Options(TypedDict, total=False):
    expansions: Sequence[str]
    variants: Sequence[tuple[str, object]]
    house: str | None
    step_limit: int


class Spec(TypedDict):
    game: str
    options: Options


class Named(NamedTuple):
    text: str
    location: Location | None = None
    folder: Path = Path()


class Selection(NamedTuple):
    expansions: tuple[Named, ...] = ()
    variants: tuple[tuple[Cell, Datum], ...] = ()
    step_limit: int = limits.STEPS
    warnings: tuple[Diagnostic, ...] = ()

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
    named = tuple(Named(cell.text or "", cell.location, folder) for cell in expansions)
    return Selection(named, tuple(variants), warnings=tuple(warnings))


def select(
    expansions: Iterable[str | Path] = (),
    variants: Iterable[tuple[str, object]] = (),
    house: str | Path | None = None,
    step_limit: int = limits.STEPS,
) -> Selection:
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


def locate_rules(library: Library, named: Named, what: str) -> str:
    return loading.locate_rules(
        library, Cell(named.text, named.location) if named.location else named.text, what
    )


def locate_expansions(library: Library, selection: Selection) -> list[str]:
    for _ in range(2):
        keys = [locate_rules(library, each, "expansion") for each in selection.expansions]
    return sorted(set(keys))


def load(game: Named | str | Path, selection: Selection, library: Library | None = None) -> Ruleset:
    library = library or Library(Workspace())
    root = locate_rules(library, game if isinstance(game, Named) else Named(str(game)), "game")
    choice = RuleChoice(max_steps=selection.step_limit)
    rules = checked_rules(library, (root, locate_expansions(library, selection)), choice, selection.variants)
    rules.warnings[:0] = selection.warnings
    return rules


def load_spec(spec: Spec) -> Ruleset:
    return load(spec["game"], select(**spec["options"]))


def choice_of(spec: Spec) -> RuleChoice:
    options = spec["options"]
    return RuleChoice(
        spec["game"],
        tuple(options.get("expansions", ())),
        dict(options.get("variants", ())),
        options.get("house"),
        options.get("step_limit", limits.STEPS),
    )


def file_key(path: str | Path) -> str:
    return Workspace().key(path)


def is_shipped(key: str) -> bool:
    return Workspace().is_shipped(key)
