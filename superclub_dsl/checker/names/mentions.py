"""The `{name}`s in a description that stand for a variant, a value or a trait's rating."""

import re

from superclub_dsl.checker.context import Context
from superclub_dsl.checker.units import Unit
from superclub_dsl.program import Symbol, Trait, Value

MENTION = re.compile(r"\{(\w+)\}")
_QUOTED = re.compile(r'"(?:[^"\\\n]|\\.)*"')


def note_mentions(context: Context) -> None:
    declared = {
        symbol: unit for names in context.names.values() for found in names.values() for unit, symbol in found
    }
    for symbol, unit in declared.items():
        source, (_, after_name) = symbol.site
        if "{" not in symbol.doc or not source.text:
            continue
        written = next((each for each in _QUOTED.finditer(source.text, after_name) if "{" in each[0]), None)
        for mention in MENTION.finditer(source.text, *written.span()) if written else ():
            if source.text[mention.start() - 1] != "\\" and (
                meant := _meant(context, unit, symbol, mention[1])
            ):
                symbol.mentions = {**symbol.mentions, mention[1]: meant}
                context.references.append(((source, mention.span(1)), meant))


def _meant(context: Context, unit: Unit, described: Symbol, name: str) -> Symbol | None:
    for rating in described.parameters if isinstance(described, Trait) else ():
        if rating.name == name:
            return rating
    found = [symbol for _, symbol in context.nearest(unit, name, ("term", None))]
    return found[0] if len(found) == 1 and isinstance(found[0], Value) and not found[0].parameters else None
