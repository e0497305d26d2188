"""What the clauses on `visible`, and `show`, mean for the rest of the program."""

from superclub_dsl.checker.context import Context
from superclub_dsl.checker.lowering.patterns import all_of
from superclub_dsl.checker.names.built_ins import is_shown
from superclub_dsl.program import BOOL, Apply, Op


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
