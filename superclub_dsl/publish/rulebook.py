"""What a rulebook says: the game in the order that it is played, and then each file's rules as they stand."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

import attrs

from superclub_dsl.base import Fault
from superclub_dsl.checker import Unit
from superclub_dsl.engine import FixedValues, PlayError
from superclub_dsl.program import (
    BOOL,
    CARD,
    Entity,
    Op,
    Procedure,
    Program,
    Role,
    Rule,
    Sayable,
    Symbol,
    Trait,
    Value,
    allowed_text,
    as_setting,
    as_text,
    code,
    reach,
    statement_parts,
    statements,
)
from superclub_dsl.publish.outcomes import home_of_procedure
from superclub_dsl.publish.primer import Primer, Teacher
from superclub_dsl.rulesets import Ruleset, Standing, declarations
from superclub_dsl.syntax import nodes

_OUTLINE = 2  # levels of steps
_DEEPEST = 7
_DESCRIBED_ROLES = ("phase", "value", "card", "kind", "zone", "field", "state", "type")


@attrs.frozen
class RulebookEntry:
    kind: str
    name: str
    description: str
    assumed: bool
    status: Literal["on", "off", "disabled"]
    disabled_by: list[str]
    changed_by: list[str]
    steps: list[str]
    value: str | None
    allowed: str
    chosen: bool
    ratings: list[str]
    resets_after: str
    card_type: str
    once_per: list[str]
    asks_first: bool


@attrs.frozen
class Chapter:
    name: str
    role: str
    description: str
    entries: list[RulebookEntry]


@attrs.frozen
class GameHeading:
    name: str
    title: str
    seats: tuple[int, int]


@attrs.frozen
class RulebookStep:
    """A phase, or a rule that comes in at that point, with the steps that it leads to."""

    name: str
    description: str
    assumed: bool
    steps: list["RulebookStep"]


@attrs.frozen
class RulebookCards:
    name: str
    description: str
    count: int  # in the card lists
    fields: dict[str, str]  # those that are described
    traits: list[RulebookEntry]


@attrs.frozen
class Teaching:
    primer: Primer
    setup: list[RulebookStep]
    play: list[RulebookStep]
    end: list[RulebookStep]
    cards: list[RulebookCards]
    house_rules: list[RulebookEntry]  # what was chosen or added, and is in force


@attrs.frozen
class Rulebook:
    game: GameHeading
    expansions: list[str]
    chapters: list[Chapter]
    mine: bool
    teaching: Teaching


def rulebook_of(rules: Ruleset, mine: bool = False) -> Rulebook:
    """With `mine`, the bundled files have no chapters."""
    return _BookWriter(rules).book(mine)


class _BookWriter:
    def __init__(self, rules: Ruleset) -> None:
        self.rules, self.program = rules, rules.program
        self.evaluator = rules.evaluator(rules.bare_state(self.program.usual_seats))
        self.backstage = _backstage(self.program)
        self.fixed = FixedValues(rules.settings)
        self.standing = Standing(rules, self.program.usual_seats)
        self.bodies = [each for each in self.program.procedures if each.role == Role.BODY]
        resets = rules.context.resets
        self.resets: dict[Symbol, str] = {field: phase.name for phase in resets for field, _ in resets[phase]}

    def book(self, mine: bool) -> Rulebook:
        program, context = self.program, self.rules.context
        declared: dict[Unit, dict[Symbol, None]] = {}
        for unit, symbol in declarations(context):
            declared.setdefault(unit, {})[symbol] = None
        chapters, every = [], dict[Symbol, tuple[Unit, RulebookEntry]]()
        for unit in _reading_order(context.units):
            symbols = sorted(filter(self._belongs, declared.get(unit, ())), key=lambda each: each.site[1])
            every |= {each: (unit, self._entry(unit, each)) for each in symbols}
            if symbols and not (mine and unit.source.bundled):
                doc = unit.header.doc if unit.header else ""
                entries = [every[each][1] for each in symbols]
                chapters.append(Chapter(unit.name, unit.role, doc, entries))
        expansions = [unit for unit in context.units if unit.role == "expansion" and unit.header]
        titles = [(unit.header and unit.header.doc) or unit.name for unit in expansions]
        heading = GameHeading(program.name, program.title, program.seat_range)
        return Rulebook(heading, titles, chapters, mine, _Lessons(self.rules, every).teaching())

    def _belongs(self, symbol: Symbol) -> bool:
        if isinstance(symbol, Rule) and symbol.role == Role.VARIANT:
            return False  # it is listed as the variant that switches it
        if isinstance(symbol, Rule) and symbol.is_for_pricing:
            return False
        if isinstance(symbol, Sayable) and symbol.is_spare:  # the cards say it themselves
            return False
        if symbol.assumed or symbol.role in (Role.VARIANT, Role.TRAIT) or symbol is self.program.main:
            return True
        if isinstance(symbol, Rule):
            return not symbol.targets or any(target not in self.backstage for _, target, _ in symbol.targets)
        return symbol.role in _DESCRIBED_ROLES and bool(symbol.doc) and symbol not in self.backstage

    def _entry(self, unit: Unit, symbol: Symbol) -> RulebookEntry:
        clauses = self._clauses_of(symbol)
        disablers = self.standing.acting_on(clauses) if clauses else []
        is_switch = symbol.role == Role.VARIANT and symbol.type == BOOL
        switched_off = is_switch and isinstance(symbol, Value) and not self.evaluator.read(symbol, [])
        is_changeable = not isinstance(symbol, Rule) and symbol not in self.rules.settings
        changers = self.standing.acting_on(symbol) if is_changeable else []
        said = {each.name for each in self.program.traits if each.is_spare}
        once_per, asks_first = _abilities(unit, symbol)
        return RulebookEntry(
            kind=symbol.role,
            name=symbol.name,
            description=self.rules.description(symbol) or _spelt_out(symbol),
            assumed=symbol.assumed,
            status="off" if switched_off else "disabled" if disablers else "on",
            disabled_by=disablers,
            changed_by=[each for each in changers if each not in said],
            steps=self._steps(symbol),
            value=self._value(symbol),
            allowed=allowed_text(self.program, symbol) if isinstance(symbol, Value) else "",
            chosen=symbol in self.rules.settings,
            ratings=[each.name for each in symbol.parameters] if isinstance(symbol, Trait) else [],
            resets_after=self.resets.get(symbol, ""),
            card_type=str(symbol.card_type) if isinstance(symbol, Trait) else "",
            once_per=once_per,
            asks_first=asks_first,
        )

    def _steps(self, symbol: Symbol) -> list[str]:
        """The phases that a phase calls, in the order of its text."""
        if not isinstance(symbol, Procedure):
            return []
        # Where a phase has hooks, its own statements have moved to a `body`.
        body = next((each for each in self.bodies if each.site == symbol.site), symbol).body
        called = (each.procedure for each in statements(body) if isinstance(each, code.Invoke))
        return list(dict.fromkeys(each.name for each in called))

    def _clauses_of(self, symbol: Symbol) -> Rule | None:
        if symbol.role == Role.VARIANT:
            return next((rule for rule in self.program.rules if rule.site == symbol.site), None)
        return symbol if isinstance(symbol, Rule) else None

    def _value(self, symbol: Symbol) -> str | None:
        """A variant's setting, a kind's members, a name's type, or a value that is the same in every game."""
        if isinstance(symbol, Entity) and symbol.members:
            return ", ".join(member.name for member in symbol.members)
        if symbol.role == Role.TYPE:
            return str(symbol.type)
        if not isinstance(symbol, Value):
            return None
        if symbol.role == Role.VARIANT:
            return as_setting(self.program, symbol, self.evaluator.read(symbol, []))
        if symbol.parameters or not self.fixed[symbol]:
            return None
        parts = reach([code.Call(symbol.type, symbol.site, symbol, [])])
        if not any(isinstance(part, code.Apply) and part.operation == Op.SEATS for part in parts):
            with suppress(PlayError, Fault):  # it may be one that play never reads
                return as_text(self.program, None, symbol.type, self.evaluator.read(symbol, []))
        return None


class _Lessons:
    """Each step is told once, where a game first comes to it."""

    def __init__(self, rules: Ruleset, entries: dict[Symbol, tuple[Unit, RulebookEntry]]) -> None:
        self.rules, self.program = rules, rules.program
        self.teacher = Teacher(rules, self.program.usual_seats, lambda _: None)
        self.entries = {symbol: entry for symbol, (_, entry) in entries.items()}
        self.added = [entry for unit, entry in entries.values() if not unit.in_game]
        self.told: set[Symbol] = set()

    def teaching(self) -> Teaching:
        teacher = self.teacher
        main = [each for each in teacher.order if teacher.is_main(each)]
        called = [callee for each in main for callee in teacher.callees(each)]
        ends = [home_of_procedure(self.program, each.procedure) for each in teacher.endings]
        ends = [each for each in ends if each not in main and not teacher.decides(each)]
        self.told = {*main, *ends}
        setup = [*self._steps([each for each in called if each in teacher.opening])]
        play = [*self._steps(called)]
        self.told -= {*ends}
        chosen = [each for each in self.entries.values() if each.chosen]
        added = (each for each in self.added if each.kind in ("rule", "variant") and each.status == "on")
        house_rules = chosen + [each for each in added if not each.chosen]
        return Teaching(teacher.primer, setup, play, [*self._steps(ends)], self._cards(), house_rules)

    def _steps(self, procedures: list[Procedure], depth: int = 0) -> Iterator[RulebookStep]:
        """One with no description gives its place to those that it leads to. Past the outline, only what
        is added, or leads to a choice, a die or news, is told: the rest is book-keeping."""
        for each in procedures:
            entry = self.entries.get(symbol := each.rule or each)
            is_out = each.rule and (isinstance(each.rule, Trait) or not entry or entry.status != "on")
            is_wanted = depth < _OUTLINE and not each.rule
            if each in self.told or is_out or depth > _DEEPEST:
                continue
            if is_wanted or entry in self.added or self.teacher.is_eventful(each):
                entry = entry if symbol.doc and symbol not in self.told else None
                self.told |= {each, symbol}
                steps = [*self._steps(self.teacher.callees(each), depth + bool(entry))]
                yield from (
                    [RulebookStep(entry.name, entry.description, entry.assumed, steps)] if entry else steps
                )

    def _cards(self) -> list[RulebookCards]:
        counts = Counter(card.card_type for card in self.program.cards)
        traits = [(each, entry) for each, entry in self.entries.items() if isinstance(each, Trait)]
        sorts = [
            RulebookCards(
                sort.name,
                self.rules.description(sort),
                counts[sort],
                {
                    each.name: self.rules.description(each)
                    for each in self.program.fields_of(sort.type)
                    if each in self.entries and not each.name.startswith("_")
                },
                [entry for each, entry in traits if each.card_type == sort.type and entry.status == "on"],
            )
            for sort in self.program.card_types
        ]
        general = [entry for each, entry in traits if each.card_type == CARD and entry.status == "on"]
        sorts.append(RulebookCards("any card", "", 0, {}, general))
        return [each for each in sorts if each.count or each.description or each.fields or each.traits]


def _abilities(unit: Unit, symbol: Symbol) -> tuple[list[str], bool]:
    """What `once per` and `if … agrees` say of the hooks in a rule, a trait or a house rule."""
    hooks = [
        clause
        for node in unit.declarations
        if isinstance(node, nodes.RuleDeclaration) and node.name.span == symbol.site[1]
        for clause in node.clauses
        if isinstance(clause, nodes.HookClause)
    ]
    phases = [each.once_per for each in hooks if each.once_per]
    names = (each.name if isinstance(each, nodes.Attribute) else each for each in phases)
    return list(dict.fromkeys(name.text for name in names)), any(each.consent for each in hooks)


def _spelt_out(symbol: Symbol) -> str:
    """A rule with no description speaks through its clauses."""
    sites = [site for _, _, site in symbol.targets] if isinstance(symbol, Rule) else []
    return "; ".join(map(code.quoted, sites))


def _backstage(program: Program) -> set[Symbol]:
    """The values that only advice, messages and the display read. They are no rules of the game."""
    played: list[code.Expr] = [check.condition for check in program.checks]
    played += [code.Call(each.type, each.site, each, []) for each in (program.visible, program.payoff)]
    aside: list[code.Expr] = [code.Call(each.type, each.site, each, []) for each in program.unplayed_values]
    for procedure in program.procedures:
        for statement in statements(procedure.body):
            talk = [statement.advice, statement.prompt] if isinstance(statement, code.Decide) else []
            talk += [statement.advice] if isinstance(statement, code.Loop) else []
            says = isinstance(statement, code.Say)
            for part in statement_parts(statement):
                (aside if says or any(part is each for each in talk) else played).append(part)

    def values(roots: list[code.Expr]) -> set[Symbol]:
        return {part.value for part in reach(roots) if isinstance(part, code.Call)}

    return values(aside) - values(played)


def _reading_order(units: list[Unit]) -> list[Unit]:
    """The game, then its parts in the order that it uses them, then each expansion likewise."""
    order: dict[Unit, None] = {}
    roots = [unit for unit in reversed(units) if unit.role == "game"] + units
    waiting = roots[::-1]
    while waiting:
        unit = waiting.pop()
        if unit not in order:
            order[unit] = None
            waiting += reversed(unit.uses)
    return list(order)
