"""What the clauses on `visible`, and `show`, mean for the rest of the program."""

from superclub_dsl.checker.context import Context
from superclub_dsl.checker.lowering.patterns import all_of
from superclub_dsl.checker.names.built_ins import is_shown
from superclub_dsl.program import (
    BOOL,
    Apply,
    Expr,
    Op,
    Stmt,
    Tag,
    code,
    free_locals,
    innermost,
    reach,
    substituted,
    walk,
)

_LARGEST = 200  # parts in a formula that stands in for a `let`


def settle_sight(context: Context) -> None:
    program, visible = context.program, context.program.visible
    program.bends_sight |= bool(visible.modifiers)
    # No clause hides a card from a seat to which it has been shown.
    visible.modifiers = [
        each._replace(
            match=all_of(each.site, Apply(BOOL, each.site, Op.NOT, [is_shown(program)]), each.match)
        )
        for each in visible.modifiers
    ]
    for procedure in program.procedures if visible.modifiers else ():
        if not procedure.site[0].bundled:
            _look_again(procedure.body, {}, program.decisions)


def _look_again(block: list[Stmt], looks: dict[int, Expr], decisions: list[code.Decide]) -> None:
    """Where clauses have a say, only play can tell who sees a card, and it checks what advice looks at. So
    advice works out for itself each `let` that looked at cards, if nothing has changed or been said since."""
    for at, each in enumerate(block):
        if isinstance(each, code.Say) and _is_look(each.message):
            return  # a seat may now know of a card that it can't see
        if isinstance(each, code.Decide) and each.advice and looks:
            block[at] = decisions[each.number] = each._replace(advice=substituted(each.advice, looks))
        elif isinstance(each, code.Branch):
            _look_again(each.then, dict(looks), decisions)
            _look_again(each.otherwise, dict(looks), decisions)
        elif isinstance(each, code.Loop):
            _look_again(each.body, {}, decisions)
        value = substituted(each.value, looks) if isinstance(each, code.Assign) else None
        if not isinstance(each, code.Assign | code.RollDice):
            looks = {}
            continue
        found = {key: look for key, look in looks.items() if key != each.key}
        found |= {each.key: value} if value and _is_look(value) else {}
        looks = {
            key: look for key, look in found.items() if all(one.key != each.key for one in free_locals(look))
        }


def _is_look(value: Expr) -> bool:
    """What it gives is no card, as advice's looks at one are checked anyway."""
    return (
        innermost(value.type).tag not in (Tag.CARD, Tag.ZONE, Tag.SEAT)
        and sum(1 for _ in walk([value])) <= _LARGEST
        and any(isinstance(each, code.Read) and each.field.holder == "card" for each in reach([value]))
    )
