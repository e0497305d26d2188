"""Which version of the rules an answer or a saved game came from."""

from collections import ChainMap, defaultdict
from collections.abc import Iterable
from hashlib import sha256
from pathlib import PurePath

import attrs

from superclub_dsl.base import Diagnostic, RulesError
from superclub_dsl.cards import with_card_field
from superclub_dsl.kernel import NAME
from superclub_dsl.lab.reading import listed_cards
from superclub_dsl.program import as_code
from superclub_dsl.rulesets import Ruleset


@attrs.frozen
class RulesVersion:
    """It is the same on any machine and in a save, and no comment line or indent changes it."""

    id: str
    parts: dict[str, str]  # a digest for each rules file, card list, and card of the designer's own
    variants: dict[str, str]  # those that were chosen, as typed


def version_of_rules(rules: Ruleset, *others: Ruleset) -> RulesVersion:
    """The `others` add to its `parts` what only they have, as a comparison's trials do."""
    parts, *more = (
        {name: _digest(content) for name, content in _contents(each).items()} for each in (rules, *others)
    )
    variants = {name: str(value) for name, value in sorted(rules.choice.variants.items())}
    return RulesVersion(_digest([sorted(parts.items()), variants]), dict(ChainMap(parts, *more)), variants)


def rules_as_they_were(rules: Ruleset, version: str, cells: Iterable[tuple[str, str, str]]) -> Ruleset:
    """With some cards' fields put back, in memory. Raises RulesError unless that gives the version."""
    for card, field, text in cells:
        rules = with_card_field(rules, card, field, text)
    if version_of_rules(rules).id != version:
        raise RulesError(Diagnostic("misfit", "the rules have changed since this run", None, "run it again"))
    return rules


def differences(one: RulesVersion, other: RulesVersion) -> list[str]:
    """The names of the variants, cards and files that differ."""
    return [
        name
        for ours, theirs in ((one.variants, other.variants), (one.parts, other.parts))
        for name in ours | theirs
        if ours.get(name) != theirs.get(name)
    ]


def _contents(rules: Ruleset) -> dict[str, list[object]]:
    contents = defaultdict[str, list[object]](list)
    for unit in rules.context.units:
        lines = map(str.strip, unit.source.text.splitlines())
        contents[PurePath(unit.source.file).name] += [it for it in lines if it and not it.startswith("#")]
    program = rules.program
    fields = {each.column: each for each in program.fields if each.holder == "card"}
    for card, home in listed_cards(rules):
        name, file = None if home.source.bundled else card.fields.get(NAME), PurePath(card.location.file).name
        printed = [
            (fields[at].name, as_code(program, None, fields[at].type, it)) for at, it in card.fields.items()
        ]
        contents[name or file].append((card.zone.name, sorted(printed)))
        contents[file].append(name)  # their order may matter
    return contents


def _digest(content: object) -> str:
    return sha256(repr(content).encode()).hexdigest()[:8]
