"""A game's variants, and the names that rules can reach."""

from collections.abc import Iterator

import attrs

from superclub_dsl.base import did_you_mean
from superclub_dsl.checker import Context, Unit, listed_sentences
from superclub_dsl.program import (
    CARD,
    NONE,
    NUMBER,
    Entity,
    Field,
    Phrase,
    Role,
    Sayable,
    Site,
    Symbol,
    allowed_text,
    as_plain,
    as_setting,
    described,
    locate,
    quoted,
    signature,
)
from superclub_dsl.rulesets.ruleset import Ruleset
from superclub_dsl.workspace import stem as stem

ROLES = [
    "phase",
    "value",
    "variant",
    "measure",
    "state",
    "zone",
    "card",
    "kind",
    "type",
    "field",
    "trait",
    "rule",
]
SPOKEN = ("sentence", "effect", "gap", "phrase")


@attrs.frozen
class VariantEntry:
    name: str
    value: object
    text: str
    allowed: str
    description: str
    assumed: bool
    chosen: bool
    file: str
    line: int


@attrs.frozen
class ClauseEntry:
    name: str  # of its rule
    verb: str
    text: str
    file: str | None
    line: int | None


@attrs.frozen
class NameEntry:
    name: str
    kind: str
    signature: str
    description: str
    assumed: bool
    rules: list[ClauseEntry]
    file: str | None  # none for what is built in
    line: int | None


def names_mentioning(rules: Ruleset, word: str) -> tuple[list[NameEntry], str | None]:
    """With a suggestion if there is none."""
    every, wanted = list_names(rules), word.casefold()
    if wanted in ("sentence", "sentences", "phrasebook"):
        return [each for each in every if each.kind in SPOKEN], None
    found = [each for each in every if wanted in f"{each.signature} {each.description}".casefold()]
    return found, None if found else did_you_mean(wanted, (each.name for each in every))


def option_values(rules: Ruleset) -> dict[str, list[str]]:
    """The names that an option may be given."""
    return {
        "variants": sorted(map(rules.full_name, rules.program.variants)),
        "card_types": [each.name for each in rules.program.card_types],
    }


def _where(site: Site) -> tuple[str | None, int | None]:
    return locate(site)[:2] if site[0].text else (None, None)


def declarations(context: Context) -> Iterator[tuple[Unit, Symbol]]:
    return (entry for names in context.names.values() for entries in names.values() for entry in entries)


def list_variants(rules: Ruleset) -> list[VariantEntry]:
    program = rules.program
    return [
        VariantEntry(
            name=rules.full_name(variant),
            value=as_plain(program, None, variant.type, value),
            text=as_setting(program, variant, value),
            allowed=allowed_text(program, variant),
            description=rules.description(variant),
            assumed=variant.assumed,
            chosen=variant in rules.settings,
            file=variant.site[0].file,
            line=locate(variant.site).line or 1,
        )
        for variant, value in rules.variant_values().items()
    ]


def list_names(rules: Ruleset) -> list[NameEntry]:
    context, program = rules.context, rules.program
    clauses: dict[Symbol, list[ClauseEntry]] = {}
    for rule in program.rules:
        for verb, target, site in rule.targets:
            clauses.setdefault(target, []).append(ClauseEntry(rule.name, verb, quoted(site), *_where(site)))
    declared = (symbol for _, symbol in declarations(context))
    symbols = [each for each in dict.fromkeys([*declared, context.any_active]) if each.role in ROLES]
    rule_blocks = [rule for rule in program.rules if rule.role == Role.VARIANT]
    return [
        NameEntry(
            symbol.name,
            symbol.role,
            full_signature(symbol),
            rules.description(symbol),
            symbol.assumed,
            clauses.get(symbol, []),
            *_where(symbol.site),
        )
        for symbol in sorted(symbols, key=lambda each: (ROLES.index(each.role), full_signature(each)))
        if symbol not in rule_blocks and (symbol.role != Role.TYPE or symbol.site[0].text)
        if not (isinstance(symbol, Sayable) and symbol.is_spare)
    ] + _phrasebook(context)


def _phrasebook(context: Context) -> list[NameEntry]:
    """Each gap stands before its phrases."""
    entries, gaps = [], set()
    for declared, template in listed_sentences(context):
        gap = declared.gap if isinstance(declared, Phrase) else None
        if gap and gap not in gaps:
            gaps.add(gap)
            entries.append(NameEntry(gap.name, "gap", signature(gap), gap.doc, False, [], *_where(gap.site)))
        ways = " or ".join(f"`{text}`" for text, _ in declared.wordings)
        facts = [
            *([f"For {described(declared.card_type)}."] if declared.card_type != CARD else []),
            *(
                f"`{{{each.name}}}`: {each.type}."
                for each in declared.parameters
                if f"{{{each.name}}}" in template and each.type != NUMBER
            ),
            *([f"Written {ways}"] if ways != f"`{template}`" else []),
        ]
        kind = "phrase" if gap else "effect" if declared.role == Role.EFFECT else "sentence"
        entries.append(
            NameEntry(declared.name, kind, template, " ".join(facts), False, [], *_where(declared.site))
        )
    return entries


def full_signature(symbol: Symbol) -> str:
    """The signature, with a field's owner or a kind's members."""
    if isinstance(symbol, Field) and symbol.owner != NONE:
        return f"{symbol.owner}.{signature(symbol)}"
    if isinstance(symbol, Entity) and symbol.role != Role.GAP and symbol.members:
        return f"{symbol.name} = {', '.join(member.name for member in symbol.members)}"
    return signature(symbol)
