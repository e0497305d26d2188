"""What a name means: its signature, its description, and the rules that act on it."""

import re

from lsprotocol import types

from superclub_dsl.app.ide.occurrences import Occurrence, identity, occurrences_at
from superclub_dsl.app.ide.project import Project
from superclub_dsl.app.rulesets.catalogue import full_signature
from superclub_dsl.checker.context import Context
from superclub_dsl.program.code import Site, locate, quoted
from superclub_dsl.program.model import Role, Symbol, Value
from superclub_dsl.program.showing import allowed_text
from superclub_dsl.program.types import UNKNOWN

_KEYWORDS = ("kind", "card", "zone", "state", "variant", "value", "measure", "phase", "rule", "trait")
_MOST_RULES = 30


def headline(symbol: Symbol) -> str:
    if symbol.role == Role.FUNCTION:
        return symbol.doc.partition(":")[0]
    if symbol.role == Role.TYPE or (symbol.type is UNKNOWN and symbol.role in (Role.LOCAL, Role.VARIANT)):
        return symbol.name
    text = full_signature(symbol)
    if isinstance(symbol, Value) and symbol.role == Role.VARIANT:
        text = f"{symbol.name} = {quoted(symbol.formula.site)}"
    return f"{symbol.role} {text}" if symbol.role in _KEYWORDS else text


def description(symbol: Symbol) -> str:
    if symbol.role != Role.FUNCTION:
        return symbol.doc
    sentence = symbol.doc.partition(": ")[2]
    return sentence[:1].upper() + sentence[1:]


def hover(project: Project, key: str, offset: int, markdown: bool) -> types.Hover | None:
    found = occurrences_at(project, key, offset)
    if not found:
        return None
    meanings: dict[object, list[Occurrence]] = {}
    for each in found:
        meanings.setdefault(each.identity, []).append(each)
    style = _Markdown() if markdown else _Plain()
    text = "\n\n---\n\n".join(_about(same, style) for same in meanings.values())
    kind = types.MarkupKind.Markdown if markdown else types.MarkupKind.PlainText
    return types.Hover(types.MarkupContent(kind, text), project.page(key).range(found[0].span))


class _Plain:
    def words(self, text: str) -> str:
        return text

    def code(self, text: str) -> str:
        return text

    def block(self, text: str) -> str:
        return text


class _Markdown(_Plain):
    """A designer's text stays text: it can't make a link, an image or a tag."""

    def words(self, text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>#&~|]", r"\\\g<0>", text)

    def code(self, text: str) -> str:
        return f"{_fence(text, 1)} {text} {_fence(text, 1)}" if "`" in text else f"`{text}`"

    def block(self, text: str) -> str:
        return f"{_fence(text, 3)}rules\n{text}\n{_fence(text, 3)}"


def _fence(text: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", text))])


def _about(same: list[Occurrence], style: _Plain) -> str:
    _, _, symbol, context = same[0]
    parts = [style.block(headline(symbol)), style.words(description(symbol))]
    if isinstance(symbol, Value) and symbol.role == Role.VARIANT:
        allowed = allowed_text(context.program, symbol)
        parts.append(allowed and f"It may be {style.code(allowed)}.")
    if symbol.assumed:
        parts.append("Assumed: it has no published source.")
    if not symbol.site[0].text:
        parts.append("Built in.")
    elif symbol.role not in (Role.LOCAL, Role.PARAMETER):
        parts.append(f"Declared at {style.code(_place(symbol.site))}.")
    clauses = dict.fromkeys(
        f"- {style.code(rule)} at {style.code(_place(site))}: {style.code(quoted(site))}"
        for each in same
        for rule, site in _acting_on(each.context, each.symbol)
    )
    if clauses:
        heading = {"phase": "Hooked by", "rule": "Disabled by", "trait": "Disabled by"}
        more = [f"- and {len(clauses) - _MOST_RULES} more"] if len(clauses) > _MOST_RULES else []
        parts += [f"{heading.get(symbol.role, 'Modified by')}:", "\n".join([*clauses][:_MOST_RULES] + more)]
    return "\n\n".join(filter(None, parts))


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
    name = where.file.replace("\\", "/").rpartition("/")[2]
    return f"{name}:{where.line}"
