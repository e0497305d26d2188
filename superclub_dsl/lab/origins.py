"""Which file each card comes from."""

from collections.abc import Iterator
from pathlib import Path

from superclub_dsl.checker.units import Unit
from superclub_dsl.kernel.layout import NAME
from superclub_dsl.program.analysis import statements
from superclub_dsl.program.code import Const, Create, Role
from superclub_dsl.program.model import ListedCard
from superclub_dsl.rulesets.ruleset import Ruleset
from superclub_dsl.syntax import nodes


def listed_cards(rules: Ruleset) -> Iterator[tuple[ListedCard, Unit]]:
    """Each with the file that loads its list."""
    library = rules.context.library
    homes = {
        Path(library.relative(node.path.text, unit.source.file)): unit
        for unit in rules.context.units
        for node in unit.declarations
        if isinstance(node, nodes.CardList)
    }
    return ((card, homes[Path(card.location.file)]) for card in rules.program.cards)


def made_cards(rules: Ruleset) -> Iterator[tuple[Create, Unit]]:
    """Each `new` in play that gives its card a name."""
    units = {id(unit.source): unit for unit in rules.context.units}
    for procedure in rules.program.procedures:
        for made in statements(procedure.body) if procedure.role != Role.SCRIPT else ():
            if isinstance(made, Create) and any(field.column == NAME for field, _ in made.fields):
                yield made, units[id(made.site[0])]


def own_card_names(rules: Ruleset) -> set[tuple[int, str | None]]:
    """By card type, those that the designer's files add."""
    return {
        (card.card_type.number, card.fields.get(NAME))
        for card, home in listed_cards(rules)
        if not home.source.bundled
    } | {
        (made.card_type, name.value)
        for made, home in made_cards(rules)
        for field, name in made.fields
        if field.column == NAME and isinstance(name, Const) and not home.source.bundled
    }
