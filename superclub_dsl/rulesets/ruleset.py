"""Rules that are ready to run: their packed form, their descriptions, and which of them are in force."""

import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

import attrs

from superclub_dsl.base import Diagnostic, RulesError, has_errors, in_order, limits, shell_line
from superclub_dsl.checker import MENTION, Context, check, read_settings, wrong_seats
from superclub_dsl.engine import Evaluator, PlayError, check_cards, check_setup, open_table
from superclub_dsl.files import Cell, Datum
from superclub_dsl.kernel import State
from superclub_dsl.program import (
    BOOL,
    Const,
    Parameter,
    Role,
    Rule,
    Settings,
    Symbol,
    Trait,
    Value,
    as_plain,
    as_setting,
    as_text,
)
from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.workspace import BUNDLED_FOLDERS, Library, Workspace, bundled_kits, stem

# The limits on nesting multiply: expressions inside values inside phases.
_RECURSION_LIMIT = 20_000


class Ruleset:
    """A checked game with its expansions and variants."""

    def __init__(
        self,
        context: Context,
        roots: tuple[str | None, Sequence[str]],
        choice: RuleChoice = RuleChoice(),
        first_variants: Iterable[tuple[Cell, Datum]] = (),
    ) -> None:
        """The choice's variants beat the `first_variants`, which come from a table or a house file."""
        self.context = context
        self.program = context.program
        self.roots = roots
        self.workspace = context.library.workspace
        self.step_limit, self._allow = choice.max_steps, choice.allow
        self.settings = read_settings(context, [*first_variants, *choice.written_variants()])
        self.warnings = list(context.diagnostics)
        self._openings: dict[str, State] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return unpack, (self._packed(str),)  # a worker's messages must name the files as ours do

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
        if problem := wrong_seats(self.program, seats):
            raise RulesError(Diagnostic("seats", problem))
        state = self.bare_state(seats)
        self.accept(check_setup(self.evaluator(state)))
        return state

    def refused_setups(self) -> list[Diagnostic]:
        """Why no game can start, if the rules refuse every number of seats. Other variants may yet suit."""
        low, high = self.program.seat_range
        found: list[Diagnostic] = []
        for seats in range(high, low - 1, -1):
            found = check_setup(self.evaluator(self.bare_state(seats)))
            if not has_errors(found):
                return []
        note = "with these variants, no game can start"
        return [attrs.evolve(each, severity="warning", notes=(*each.notes, note)) for each in found]

    def variant_values(self) -> Settings:
        """Of every variant, chosen or not. Raises RulesError."""
        evaluator = self.evaluator(self.bare_state(self.program.usual_seats))
        return {variant: evaluator.read(variant, []) for variant in self.program.variants}

    def accept(self, found: list[Diagnostic]) -> None:
        if has_errors(found):
            raise RulesError(*found)
        self.warnings += [each for each in found if each not in self.warnings]

    def evaluator(self, state: State) -> Evaluator:
        return Evaluator(self.program, state, self.settings)

    def description(self, symbol: Symbol) -> str:
        """With its `{name}`s filled in."""
        if not symbol.mentions:
            return symbol.doc
        return filled_in(self.evaluator(self.bare_state(self.program.usual_seats)), symbol, ())

    def full_name(self, variant: Value) -> str:
        """The variant's name, with its file where another has the same."""
        namesakes = [
            unit for unit, each in self.context.names["term"][variant.name] if each.role == Role.VARIANT
        ]
        home = next(unit for unit in namesakes if unit.source is variant.site[0])
        return variant.name if len(namesakes) == 1 else f"{home.name}.{variant.name}"

    def plain_settings(self) -> dict[str, object]:
        return {
            self.full_name(each): as_plain(self.program, None, each.type, value)
            for each, value in self.settings.items()
        }

    @property
    def choice(self) -> RuleChoice:
        """These same rules, with nothing left to a house file or a table, and each variant as it is typed."""
        sources = self.context.library.sources
        game, *others = (
            stem(key) if key and sources[key].bundled else key
            for key in [self.roots[0] or "", *self.roots[1]]
        )
        variants = {
            self.full_name(each): value if isinstance(value, str) else as_setting(self.program, each, value)
            for each, value in self.settings.items()
        }
        return RuleChoice(game, tuple(others), variants, None, self.step_limit, self._allow)

    @property
    def files(self) -> list[str]:
        """The keys of the rules and lists that were read."""
        return [*self.context.library.sources, *self.context.library.card_lists]

    @property
    def template_folders(self) -> list[Path]:
        """The folder beside the game, then those of any games and kits that it is built on."""
        units, kits = self.context.units[::-1], bundled_kits()
        games = [unit.source for unit in units if unit.role == "game"]
        # A saved game may come from a machine where the bundled files lay elsewhere.
        return [
            BUNDLED_FOLDERS[0] / stem(each.file) if each.bundled else Path(each.file).with_suffix("")
            for each in games
        ] + [kits[each.name].with_suffix("") for each in units if each.source.bundled and each.name in kits]

    def command(self, name: str) -> str:
        """A command line that chooses these same rules."""
        choice = self.choice
        options = [
            *(("--with", each) for each in choice.expansions),
            *(("--variant", f"{name}={value}") for name, value in choice.variants.items()),
            *(("--allow", each) for each in choice.allow),
            *([("--max-steps", str(choice.max_steps))] if choice.max_steps != limits.STEPS else []),
        ]
        return shell_line(["superclub-dsl", name, *filter(None, [choice.game]), *chain(*options)])

    def pack(self) -> dict[str, object]:
        """JSON data from which `unpack` makes the same rules, with no files. It is fit to send to others."""
        return self._packed(self.context.library.names_for_strangers())

    @cached_property
    def _travelling_lists(self) -> Mapping[str, bytes]:
        from superclub_dsl.checker import travelling_lists

        library = self.context.library
        lists = library.card_lists
        return lists if library.is_packed else travelling_lists([self.context], lists)

    def _packed(self, named: Callable[[str], str]) -> dict[str, object]:
        library = self.context.library
        return {
            "game": self.roots[0] and named(self.roots[0]),
            "with": [*map(named, self.roots[1])],
            "variants": self.plain_settings(),
            "max_steps": self.step_limit,
            "files": library.pack(self._travelling_lists, named),
        }


def unpack(packed: Mapping[str, Any], workspace: Workspace | None = None) -> Ruleset:
    """The workspace serves only for the game's templates."""
    variants = {name: "none" if value is None else value for name, value in packed["variants"].items()}
    library = Library.unpacked(packed["files"], workspace or Workspace())
    choice = RuleChoice(variants=variants, max_steps=packed["max_steps"])
    return checked_rules(library, (packed["game"], packed["with"]), choice)


def checked_rules(
    library: Library,
    roots: tuple[str, Sequence[str]],
    choice: RuleChoice,
    first_variants: Iterable[tuple[Cell, Datum]] = (),
) -> Ruleset:
    """Raises RulesError, with every mistake found."""
    allow_deep_rules()
    context = check(library, *roots)
    if has_errors(context.diagnostics):
        raise RulesError(*in_order(context.diagnostics))
    rules = Ruleset(context, roots, choice, first_variants)
    rules.accept(rules.check_cards())
    return rules


def allow_deep_rules() -> None:
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _RECURSION_LIMIT))


def filled_in(evaluator: Evaluator, symbol: Symbol, ratings: Sequence[Any]) -> str:
    """Its description. What can change in play stays as typed, as does a rating with no value or default."""
    if not symbol.mentions:
        return symbol.doc
    program = evaluator.program
    given = dict(zip(symbol.parameters, ratings, strict=False)) if isinstance(symbol, Trait) else {}

    def text(mention: re.Match[str]) -> str:
        meant = symbol.mentions.get(mention[1])
        if isinstance(meant, Parameter) and meant in given:
            value = given[meant]
        elif isinstance(meant, Parameter) and isinstance(meant.default, Const):
            value = meant.default.value
        elif isinstance(meant, Value) and evaluator.is_constant(meant):
            try:
                value = evaluator.constant(meant)[0]
            except PlayError:  # it is reported where it is used
                return mention[0]
            if meant.role == Role.VARIANT and meant.type == BOOL:
                return as_setting(program, meant, value)
        else:
            return mention[0]
        sign = "+" if mention[0][1] == "+" and isinstance(value, int) and value >= 0 else ""
        return sign + as_text(program, evaluator.state, meant.type, value)

    return MENTION.sub(text, symbol.doc)


class Standing:
    """Which rules are in force in a game, read from the same switches that play tests."""

    def __init__(self, rules: Ruleset, seats: int) -> None:
        self._evaluator = rules.evaluator(rules.bare_state(seats))
        self._acting_on: dict[Symbol, dict[Rule, None]] = {}
        for rule in rules.program.rules:
            for _, target, _ in rule.targets:
                self._acting_on.setdefault(target, {})[rule] = None

    def is_on(self, rule: Rule) -> bool:
        """Neither switched off nor disabled. Raises RulesError."""
        if rule.is_for_pricing:
            return False
        return rule.switch is None or bool(self._evaluator.read(rule.switch, []))

    def acting_on(self, target: Symbol) -> list[str]:
        """The rules in force that change a value or a phase, or disable a rule."""
        return [rule.name for rule in self._acting_on.get(target, ()) if self.is_on(rule)]
