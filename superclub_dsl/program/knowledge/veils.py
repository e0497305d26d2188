"""What a branch on a secret leads to. To know that it was reached would be to know the secret."""

from collections.abc import Iterable, Iterator

from superclub_dsl.program.analysis import statements
from superclub_dsl.program.code import Decide, Invoke, Procedure, Stmt, quoted


def led_to(starts: Iterable[Stmt]) -> Iterator[Stmt]:
    """These statements, those under them, and those of the procedures that they call."""
    waiting, seen = [list(starts)], set[Procedure]()
    for block in waiting:
        for each in statements(block):
            yield each
            if isinstance(each, Invoke) and each.procedure not in seen:
                seen.add(each.procedure)
                waiting.append(each.procedure.body)


def wording(decision: Decide) -> tuple[str, ...]:
    return tuple(quoted(each.site) for each in (decision.seat, decision.options, decision.prompt) if each)


def alike(decisions: Iterable[Decide]) -> list[list[int]]:
    """The numbers of decisions that a seat can't tell apart, in groups of two or more."""
    groups: dict[object, set[int]] = {}
    for each in decisions:
        form = each.optional, bool(each.taking), bool(each.zones), each.options.type.tag
        groups.setdefault((wording(each), each.prompt is None and each.name, form), set()).add(each.number)
    return [sorted(group) for group in groups.values() if len(group) > 1]
