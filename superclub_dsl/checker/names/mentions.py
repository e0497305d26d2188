"""The `{name}`s in a description that stand for a variant, a value or a trait's rating."""

import re
from itertools import islice

from superclub_dsl.checker.context import Context
from superclub_dsl.checker.units import Unit
from superclub_dsl.program import Sayable, Symbol, Value

MENTION = re.compile(r"\{\+?(\w+)\}")
_QUOTED = re.compile(r'"(?:[^"\\\n]|\\.)*"')


def note_mentions(context: Context) -> None:
    declared = {
        symbol: unit for names in context.names.values() for found in names.values() for unit, symbol in found
    }
    for symbol, unit in declared.items():
        source, (_, after_name) = symbol.site
        if isinstance(symbol, Sayable):
            spans = [site[1] for _, site in symbol.wordings]
        elif "{" in symbol.doc and source.text:
            texts = _QUOTED.finditer(source.text, after_name)
            spans = [*islice((each.span() for each in texts if "{" in each[0]), 1)]
        else:
            continue
        for mention in (each for span in spans for each in MENTION.finditer(source.text, *span)):
            if source.text[mention.start() - 1] != "\\" and (
                meant := _meant(context, unit, symbol, mention[1])
            ):
                symbol.mentions = {**symbol.mentions, mention[1]: meant}
                context.references.append(((source, mention.span(1)), meant))


def _meant(context: Context, unit: Unit, described: Symbol, name: str) -> Symbol | None:
    for rating in described.parameters if isinstance(described, Sayable) else ():
        if rating.name == name:
            return rating
    found = [symbol for _, symbol in context.nearest(unit, name, ("term", None))]
    return found[0] if len(found) == 1 and isinstance(found[0], Value) and not found[0].parameters else None
