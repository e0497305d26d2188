"""The table before any phase has run: starting values, and the card lists in their zones."""

from typing import Any

from superclub_dsl.base import Diagnostic, Fault, Location, RulesError, where_text
from superclub_dsl.engine.stepper.errors import PlayError
from superclub_dsl.engine.stepper.evaluator import Evaluator
from superclub_dsl.kernel import SHOWN_TO, TRAITS, TYPE, State
from superclub_dsl.program import Check, Entity, ListedCard, Program, Role, Settings, fits, locate


def open_table(program: Program, settings: Settings, seats: int, step_limit: int) -> State:
    """Cards are numbered in the order of the lists, and then of the seats."""
    state = State(program.layout, seats, step_limit)
    _start_values(Evaluator(program, state, settings))
    for listed in program.cards:
        zone = listed.zone
        for seat in state.seats if zone.shape.per_seat else (0,):
            try:
                state.add_card(listed.card_type.number, listed.fields, zone.number + seat)
            except Fault as fault:
                raise RulesError(Diagnostic(fault.code, fault.message, listed.location)) from None
    state.refuel()
    return state


def _start_values(evaluator: Evaluator) -> None:
    program, state = evaluator.program, evaluator.state
    for member in program.members:
        defaults = {field: field.default for field in program.fields_of(member.type)}
        for field, expr in (defaults | dict(member.values)).items():
            state.columns[field.column][member.number] = expr and evaluator.evaluate(expr, {})
    for field in program.fields:
        if field.default is not None and field.holder in ("seat", "table"):
            column = state.columns[field.column]
            column[:] = [evaluator.evaluate(field.default, {})] * len(column)
    state.blanks = [_blank(evaluator, card_type) for card_type in program.card_types]


def _blank(evaluator: Evaluator, card_type: Entity) -> dict[int, Any]:
    program = evaluator.program
    blank: dict[int, Any] = {field.column: None for field in program.fields if field.holder == "card"}
    kept = (field for field in program.fields if field.role == Role.KEPT and field.holder == "card")
    for field in (*program.fields_of(card_type.type), *kept):
        blank[field.column] = field.default and evaluator.evaluate(field.default, {})
    return blank | {TYPE: card_type.number, TRAITS: [], SHOWN_TO: []}


def check_cards(evaluator: Evaluator, rows: list[ListedCard]) -> list[Diagnostic]:
    """What `warn about any…` and `refuse any…` say of the listed cards."""
    found: list[Diagnostic] = []
    for check in evaluator.program.checks:
        if check.card_type is not None:
            concerned = [
                (card, row.location)
                for card, row in enumerate(rows, 1)
                if fits(row.card_type.type, check.card_type)
            ]
            found += _run(evaluator, check, concerned)
    return found


def check_setup(evaluator: Evaluator) -> list[Diagnostic]:
    """What the checks without `any` say of the seats and variants."""
    checks = [check for check in evaluator.program.checks if check.card_type is None]
    return [found for check in checks for found in _run(evaluator, check, [(0, locate(check.site))])]


def _run(evaluator: Evaluator, check: Check, subjects: list[tuple[int, Location]]) -> list[Diagnostic]:
    found: dict[Diagnostic, None] = {}
    for card, location in subjects:
        try:
            if evaluator.holds(check.condition, {0: card}):
                notes = (f"says `{check.rule.name}`, at {where_text(locate(check.site))}",) if card else ()
                message = evaluator.evaluate(check.message, {0: card})
                found[
                    Diagnostic(
                        "check", message, location, None, "error" if check.refuses else "warning", notes
                    )
                ] = None
        except PlayError as error:
            return [
                *found,
                error.diagnostic(*([f"while checking the card at {where_text(location)}"] if card else [])),
            ]
    return list(found)
