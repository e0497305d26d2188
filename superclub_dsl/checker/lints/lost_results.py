"""A hook that leaves a phase with no result, where the rules go on to use one."""

from superclub_dsl.base import Source, where_text
from superclub_dsl.checker.context import Context
from superclub_dsl.program import (
    BOOL,
    NONE,
    NUMBER,
    Apply,
    Assign,
    Branch,
    Const,
    Invoke,
    Local,
    Moment,
    Op,
    Procedure,
    Program,
    Return,
    Role,
    Site,
    Tag,
    Write,
    always_leaves,
    described,
    expressions,
    locate,
    statements,
)


def check_lost_results(context: Context, own: set[Source]) -> None:
    program = context.program
    hooks = {each.site: each for each in program.procedures if each.rule and each.site[0] in own}
    for moment, phase, site in (target for rule in program.rules for target in rule.targets):
        if (
            site not in hooks
            or not isinstance(phase, Procedure)
            or phase.type == NONE
            or phase.type.tag == Tag.LIST
        ):
            continue
        body, gives = hooks[site].body, described(phase.type)
        if moment == Moment.INSTEAD and not always_leaves(body):
            message = f"this replaces a phase that gives {gives}, but it can end without a `return`"
            help = "end it with `return` and the result; if that should be none, write `return none`"
            if uses := [site for site, _ in _uses(program, phase)]:
                context.refuse(site, "missing-return", message, help, _used_at(uses[0]))
            else:
                context.warn(site, "missing-return", message, help)
        elif moment == Moment.BEFORE and phase.type in (NUMBER, BOOL):
            cancels = [each.site for each in statements(body) if isinstance(each, Return) and each.value]
            needs = [site for site, is_needed in _uses(program, phase) if is_needed] if cancels else []
            if needs:
                message = f"a cancelled `{phase.name}` gives none, but the rules need {gives} from it"
                help = f"write `instead of {phase.name}(…)`, and `return` what it should give"
                context.refuse(cancels[0], "missing-return", message, help, _used_at(needs[0]))


def _used_at(site: Site) -> str:
    return f"its result is used at {where_text(locate(site))}"


def _uses(program: Program, phase: Procedure) -> list[tuple[Site, bool]]:
    """The calls whose result is read, each with whether none would be a mistake there."""
    found = [(phase.site, False)] * (phase is program.main)
    for caller in (each for each in program.procedures if each.role != Role.SCRIPT):
        body = list(statements(caller.body))
        for call in (each for each in body if isinstance(each, Invoke) and each.procedure is phase):
            copies = (
                each for each in body if isinstance(each, Assign) and _is_one_of(each.value, {call.key})
            )
            keys, read = {call.key, *(each.key for each in copies)}, list(expressions(caller.body))
            if not any(_is_one_of(each, keys) for each in read):
                continue
            applied = [
                each
                for each in read
                if isinstance(each, Apply) and any(_is_one_of(part, keys) for part in each.arguments)
            ]
            is_tested = any(
                isinstance(part, Const) and part.value is None for each in applied for part in each.arguments
            )
            is_needed = any(
                each.operation.on_none or each.operation in (Op.AND, Op.OR) for each in applied
            ) or any(
                (isinstance(each, Branch) and _is_one_of(each.condition, keys))
                or (isinstance(each, Write) and _is_one_of(each.value, keys))
                for each in body
            )
            found.append((call.site, is_needed and not is_tested))
    return found


def _is_one_of(expr: object, keys: set[int | None]) -> bool:
    return isinstance(expr, Local) and expr.key in keys
