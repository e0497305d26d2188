"""What a name means: its signature, its description, and the rules that act on it."""

from collections.abc import Iterator
from pathlib import PureWindowsPath

import attrs

from superclub_dsl.base import Span
from superclub_dsl.checker import Context, headings_read, list_lines, units_of
from superclub_dsl.files import fold
from superclub_dsl.ide.occurrences import Occurrence, identity, occurrences_at
from superclub_dsl.ide.project import Project
from superclub_dsl.program import UNKNOWN, Field, Role, Site, Symbol, Value, allowed_text, locate, quoted
from superclub_dsl.rulesets import full_signature

_KEYWORDS = ("kind", "card", "zone", "state", "variant", "value", "measure", "phase", "rule", "trait")
_SPOKEN = (Role.EFFECT, Role.GAP, Role.PHRASE)
_MOST_RULES = 30

Phrase = list[str]
"""Words and code by turns, starting with words. Neither holds any markup."""


@attrs.frozen
class NameMeaning:
    signature: str
    paragraphs: list[Phrase]
    clauses: list[Phrase]  # a list, under the last paragraph


@attrs.frozen
class Hover:
    span: Span
    meanings: list[NameMeaning]  # each of a file's games may have its own


def headline(symbol: Symbol) -> str:
    if symbol.role == Role.FUNCTION:
        return symbol.doc.partition(":")[0]
    if symbol.role == Role.TYPE and symbol.site[0].text:
        return f"type {full_signature(symbol)}"
    if symbol.role == Role.TYPE or (symbol.type is UNKNOWN and symbol.role in (Role.LOCAL, Role.VARIANT)):
        return symbol.name
    text = full_signature(symbol)
    if isinstance(symbol, Value) and symbol.role == Role.VARIANT:
        text = f"{symbol.name} = {quoted(symbol.formula.site)}"
    return f"{symbol.role} {text}" if symbol.role in (*_KEYWORDS, *_SPOKEN) else text


def description(symbol: Symbol) -> str:
    if symbol.role != Role.FUNCTION:
        return symbol.doc
    sentence = symbol.doc.partition(": ")[2]
    return sentence[:1].upper() + sentence[1:]


def hover_at(project: Project, key: str, offset: int) -> Hover | None:
    found = occurrences_at(project, key, offset)
    if not found:
        return None
    meanings: dict[object, list[Occurrence]] = {}
    for each in found:
        meanings.setdefault(each.identity, []).append(each)
    return Hover(span=found[0].span, meanings=[_meaning(same) for same in meanings.values()])


def _meaning(same: list[Occurrence]) -> NameMeaning:
    symbol, paragraphs = same[0].symbol, list(_facts(same[0].symbol, same[0].context))
    acting = dict.fromkeys(
        ("", rule, " at ", _place(site), ": ", quoted(site))
        for each in same
        for rule, site in _acting_on(each.context, each.symbol)
    )
    clauses = [list(each) for each in acting]
    if clauses:
        heading = {"phase": "Hooked by", "rule": "Disabled by", "trait": "Disabled by"}
        paragraphs.append([f"{heading.get(symbol.role, 'Modified by')}:"])
    if len(clauses) > _MOST_RULES:
        clauses[_MOST_RULES:] = [[f"and {len(clauses) - _MOST_RULES} more"]]
    return NameMeaning(signature=headline(symbol), paragraphs=paragraphs, clauses=clauses)


def _facts(symbol: Symbol, context: Context) -> Iterator[Phrase]:
    if description(symbol):
        yield [description(symbol)]
    is_variant = symbol.role == Role.VARIANT
    if is_variant and isinstance(symbol, Value) and (allowed := allowed_text(context.program, symbol)):
        yield ["It may be ", allowed, "."]
    if isinstance(symbol, Field):
        if symbol.is_private:
            yield ["Only the seat that has it sees it."]
        for phase, fields in context.resets.items():
            if any(field is symbol for field, _ in fields):
                yield ["It resets after ", phase.name, "."]
        if units := units_of(context, symbol):
            yield ["Its unit is written ", ", ".join(dict.fromkeys(units)), "."]
        for line in list_lines(context):
            node, cards = line.node, line.cards
            sheet = [", sheet ", node.sheet.text] if node.sheet else []
            for heading in headings_read(node):
                if cards.columns.reading.get(fold(heading.text)) is symbol:
                    yield ["Read from the column ", heading.text, " of ", node.path.text, *sheet, "."]
    if symbol.assumed:
        yield ["Assumed: it has no published source."]
    if not symbol.site[0].text:
        yield ["Built in."]
    elif symbol.role not in (Role.LOCAL, Role.PARAMETER):
        yield ["Declared at ", _place(symbol.site), "."]


def _acting_on(context: Context, symbol: Symbol) -> list[tuple[str, Site]]:
    wanted = identity(symbol)
    return [
        (rule.name, site)
        for rule in context.program.rules
        for _, target, site in rule.targets
        if identity(target) == wanted
    ]


def _place(site: Site) -> str:
    where = locate(site)
    return f"{PureWindowsPath(where.file).name}:{where.line}"
