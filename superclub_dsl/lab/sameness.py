"""Whether a change is one that every seat has."""

from collections import defaultdict
from itertools import groupby

from superclub_dsl.lab.reading import listed_cards
from superclub_dsl.program import (
    SEAT,
    Apply,
    Branch,
    Call,
    Const,
    Expr,
    Invoke,
    Loop,
    Op,
    Program,
    Read,
    Role,
    RollDice,
    Stmt,
    Symbol,
    Tag,
    Zone,
    innermost,
    modifier_parts,
    statement_parts,
    statements,
    walk,
)
from superclub_dsl.rulesets import Ruleset

_SOME_SEAT = 0


def is_shared(baseline: Ruleset, trial: Ruleset, seats: int) -> bool:
    """False when in doubt. Where a new rule, a changed variant or a zone with other cards has a say,
    the rules must name no seat, or all."""
    for rules, other in ((baseline, trial), (trial, baseline)):
        program, texts = rules.program, {each.source.text for each in other.context.units}
        ours, theirs, uses = rules.plain_settings(), other.plain_settings(), _Uses(program)
        differing = {name for name in ours | theirs if ours.get(name, ...) != theirs.get(name, ...)}
        is_alike = texts == {each.source.text for each in rules.context.units}
        cards = zip(program.cards, other.program.cards if is_alike else (), strict=False)
        naming = [each.column for each in program.fields if each.holder == "card" and each.type == SEAT]
        if any(card.fields.get(column) for card in program.cards for column in naming):
            return False  # a listed card names a seat, so it may be that seat's alone
        waiting: list[Symbol] = [
            *(each for each in program.variants if rules.full_name(each) in differing),
            *(each for each in (*program.rules, program.main) if each and each.site[0].text not in texts),
            *{card.zone for card, home in listed_cards(rules) if home.source.text not in texts},
            *{card.zone for card, was in cards if card.fields != was.fields},
        ]
        for symbol in waiting:
            named = uses.named[symbol] - {_SOME_SEAT} if isinstance(symbol, Zone) else uses.named[symbol]
            if symbol is program.main or named not in (set(), set(range(1, seats + 1))):
                return False
            waiting += uses.feeds.pop(symbol, ())
    return True


class _Uses:
    """For each value, rule and zone, the seats that are named beside it, and the values that it feeds."""

    def __init__(self, program: Program) -> None:
        self.named, self.feeds = defaultdict[Symbol, set[int]](set), defaultdict[Symbol, set[Symbol]](set)
        self._zones = {zone.number: zone for zone in program.zones}
        for value in program.values:
            if value.role != Role.MEASURE and value not in program.unplayed_values:
                self._note([value.formula], None, value)
                for modifier in value.modifiers:
                    self._note(modifier_parts(modifier), modifier.rule, None if value.parameters else value)
        for procedure in program.procedures:
            if procedure.role != Role.SCRIPT:
                self._visit(procedure.body, [], procedure.rule)

    def _visit(self, block: list[Stmt], conditions: list[Expr], rule: Symbol | None) -> None:
        for _, line in groupby(block, lambda each: each.site[0].text.rfind("\n", 0, each.site[1][0])):
            exprs = conditions + _said(together := list(line))
            self._note(exprs, rule)
            for each in together:
                if isinstance(each, Branch | Loop):
                    self._visit(
                        each.body if isinstance(each, Loop) else each.then + each.otherwise, exprs, rule
                    )
                elif isinstance(each, Invoke) and each.procedure.rule:
                    self._note(exprs + _said([*statements(each.procedure.body)]), each.procedure.rule)

    def _note(self, exprs: list[Expr], rule: Symbol | None, value: Symbol | None = None) -> None:
        inside = list(walk(exprs))
        seats = {seat for each in inside for seat in _singled_out(each)}
        zones = (each.value for each in inside if isinstance(each, Const) and each.type.tag == Tag.ZONE)
        for symbol in filter(None, [rule, *map(self._zones.get, zones)]):
            self.named[symbol] |= seats
        for called in (each.value for each in inside if isinstance(each, Call)):
            # A trait may be on one seat's cards alone.
            self.named[called] |= seats | ({_SOME_SEAT} if rule and rule.role == Role.TRAIT else set())
            self.feeds[called].update([value] if value else [])


def _said(block: list[Stmt]) -> list[Expr]:
    lots = (each for each in block if isinstance(each, RollDice) and innermost(each.faces.type) == SEAT)
    drawn: list[Expr] = [Const(SEAT, each.site, _SOME_SEAT) for each in lots]
    return drawn + [part for each in block for part in statement_parts(each)]


def _singled_out(expr: Expr) -> list[int]:
    match expr:
        case Const() if innermost(expr.type) == SEAT and expr.value is not None:
            return expr.value if isinstance(expr.value, list) else [expr.value]
        case Apply(operation=Op.SEAT, arguments=[Const(value=seat)]):
            return [seat]
        case Apply(operation=Op.ITEM | Op.INDEX | Op.TAKE):
            return [_SOME_SEAT for each in expr.arguments if innermost(each.type) == SEAT]
    return (
        [_SOME_SEAT] if isinstance(expr, Read) and expr.field.holder == "table" and expr.type == SEAT else []
    )
