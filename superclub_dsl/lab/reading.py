"""What the lab reads from the rules without playing them."""

from collections.abc import Iterator

from superclub_dsl.checker import Unit, list_lines
from superclub_dsl.kernel import NAME
from superclub_dsl.program import (
    Create,
    Decide,
    Expr,
    ListedCard,
    Procedure,
    Program,
    Role,
    Say,
    Stmt,
    reach,
    statement_parts,
    statements,
)
from superclub_dsl.rulesets import Ruleset


def listed_cards(rules: Ruleset) -> Iterator[tuple[ListedCard, Unit]]:
    """Each with the file that loads its list."""
    homes = {line.file: line.unit for line in list_lines(rules.context)}
    return ((card, homes[card.location.file]) for card in rules.program.cards)


def made_cards(rules: Ruleset) -> Iterator[tuple[Create, Unit]]:
    """Each `new` in play that gives its card a name."""
    units = {id(unit.source): unit for unit in rules.context.units}
    for _, made in played(rules.program):
        if isinstance(made, Create) and any(field.column == NAME for field, _ in made.fields):
            yield made, units[id(made.site[0])]


def played(program: Program) -> Iterator[tuple[Procedure, Stmt]]:
    """Every statement but those of examples."""
    for procedure in program.procedures:
        if procedure.role != Role.SCRIPT:
            yield from ((procedure, each) for each in statements(procedure.body))


def read_in_play(program: Program, advice: bool = False) -> Iterator[Expr]:
    """All that can decide something, and isn't only for the screen or, without `advice`, the bots."""
    roots: list[Expr] = []
    for _, statement in played(program):
        aside = (statement.prompt, advice or statement.advice) if isinstance(statement, Decide) else ()
        if not isinstance(statement, Say):
            roots += [part for part in statement_parts(statement) if all(part is not x for x in aside)]
    return reach(roots)
