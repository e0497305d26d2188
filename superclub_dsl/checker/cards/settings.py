"""The variants that a user chose, in options, house files and tables."""

from collections.abc import Iterable

from superclub_dsl.base import Diagnostic, RulesError
from superclub_dsl.checker.cards.cells import CellReader, refuse
from superclub_dsl.checker.context import Context
from superclub_dsl.checker.lowering.formulas import out_of_range
from superclub_dsl.files import Cell, Datum
from superclub_dsl.program import BOOL, Role, Settings, Tag, Value, described


def read_settings(context: Context, chosen: Iterable[tuple[Cell, Datum]]) -> Settings:
    """Later choices beat earlier ones. A name with no value means `on`."""
    cells = CellReader(context)
    settings: Settings = {}
    problems: list[Diagnostic] = []
    for name, datum in chosen:
        try:
            _refuse_rule(cells, name)
            variant = cells.require(name, "term", lambda symbol: symbol.role == Role.VARIANT, "variant")
            assert isinstance(variant, Value)
            settings[variant] = _setting(cells, variant, datum)
        except RulesError as error:
            problems += error.diagnostics
    if problems:
        raise RulesError(*problems)
    return settings


def _refuse_rule(cells: CellReader, name: Cell) -> None:
    rule = cells.symbol(name, "rule", lambda symbol: symbol.role != Role.VARIANT)
    if rule and not cells.symbol(name, "term", lambda symbol: symbol.role == Role.VARIANT):
        help = f'give it a switch: `variant no_{rule.name} "…" = off {{ disable {rule.name} }}`'
        raise refuse(name, "unknown-name", f"`{rule.name}` is a {rule.role}, not a variant", help)


def _setting(cells: CellReader, variant: Value, datum: Datum) -> object:
    bare = isinstance(datum, Cell) and datum.text is None
    if bare and variant.type == BOOL:
        return True
    setting = None if bare else cells.read(datum, variant.type)
    if bare or (setting is None and variant.type.tag in (Tag.NUMBER, Tag.BOOL)):
        raise refuse(datum, "wrong-type", f"`{variant.name}` needs a value: {described(variant.type)}")
    problem = out_of_range(cells.context.program, variant, setting)
    if problem:
        raise refuse(datum, "out-of-range", problem)
    return setting
