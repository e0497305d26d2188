"""A value may not depend on itself."""

from collections.abc import Sequence
from typing import NamedTuple

from superclub_dsl.base import has_errors, limits, where_text
from superclub_dsl.checker.context import Context
from superclub_dsl.program import Call, Expr, Role, Rule, Site, Value, locate, modifier_parts, walk


class _Edge(NamedTuple):
    reader: Value
    read: Value
    site: Site
    rule: Rule | None


def _edges(value: Value, lost_reads: Sequence[Call]) -> list[_Edge]:
    formula: list[Expr] = [value.formula, *lost_reads]
    groups = [(None, formula), *((each.rule, modifier_parts(each)) for each in value.modifiers)]
    edges: dict[tuple[Value, Rule | None], _Edge] = {}
    for rule, exprs in groups:
        for part in walk(exprs):
            if type(part) is Call:
                site = part.value.site if part.value.role == Role.PHRASE else part.site  # its cell
                edges[part.value, rule] = _Edge(value, part.value, site, rule)
    return list(edges.values())


def check_cycles(context: Context) -> None:
    edges = {value: _edges(value, context.lost_reads.get(value, ())) for value in context.program.values}
    depth: dict[Value, int] = {}
    reported: set[tuple[int, int]] = set()
    for start in context.program.values:
        while start not in depth and (cycle := _search(start, edges, depth)):
            blamed = _blame(context, cycle)
            edges[blamed.reader] = [edge for edge in edges[blamed.reader] if edge is not blamed]
            line = id(blamed.site[0]), locate(blamed.site).line or 0
            if line not in reported:
                reported.add(line)
                _report(context, cycle, blamed)
        if depth[start] > limits.NESTING:
            context.too_deep(start)
    # No formula may run with a part missing, even where no cycle shows.
    for call in (call for calls in context.lost_reads.values() for call in calls):
        if not has_errors(context.diagnostics):
            message = f"the type of `{call.value.name}` can't be worked out here"
            context.error(call.site, "cycle", message, "declare it, with `->` before its `=`")


def _search(start: Value, edges: dict[Value, list[_Edge]], depth: dict[Value, int]) -> list[_Edge]:
    """The first cycle below `start`. Values found free of one get their depth."""
    path: list[_Edge] = []
    on_path = {start: 0}
    stack = [(start, iter(edges[start]))]
    while stack:
        value, remaining = stack[-1]
        edge = next((edge for edge in remaining if edge.read not in depth), None)
        if edge is None:
            depth[value] = 1 + max((depth[each.read] for each in edges[value]), default=0)
            del on_path[value], stack[-1], path[-1:]
        elif edge.read in on_path:
            return [*path[on_path[edge.read] :], edge]
        else:
            path.append(edge)
            on_path[edge.read] = len(path)
            stack.append((edge.read, iter(edges[edge.read])))
    return []


def _blame(context: Context, cycle: list[_Edge]) -> _Edge:
    """A card's sentence; else the designer's line, a rule rather than a formula, and the latest."""
    order = {id(unit.source): index for index, unit in enumerate(context.units)}
    return max(
        cycle,
        key=lambda edge: (
            edge.read.role == Role.PHRASE and edge.reader.role == Role.GAP,
            not edge.site[0].bundled,
            order.get(id(edge.site[0]), -1),
            edge.rule is not None,
            edge.site[1],
        ),
    )


def _report(context: Context, cycle: list[_Edge], blamed: _Edge) -> None:
    first = next(index for index, edge in enumerate(cycle) if edge is blamed)
    cycle = cycle[first:] + cycle[:first]
    names = [blamed.reader.name, *(edge.read.name for edge in cycle)]
    chain = " → ".join(names if len(names) <= 12 else [*names[:6], "…", *names[-5:]])
    notes = [
        f"`{edge.reader.name}` reads `{edge.read.name}`{f' in `{edge.rule.name}`' if edge.rule else ''}, "
        f"at {where_text(locate(edge.site))}"
        for edge in cycle[: 10 if len(cycle) > 1 else 0]
    ]
    if all(edge.read.role == Role.SWITCH for edge in cycle):
        context.error(blamed.site, "cycle", f"these rules disable one another: {chain}", "keep one `disable`")
        return
    help = "read a printed field instead, or a value that doesn't lead back here"
    if blamed.read.role == Role.ACTIVE and blamed.rule and blamed.rule.role == Role.TRAIT:
        help = (
            f"a trait that decides which traits are active must be `always`: add that to `{blamed.rule.name}`"
        )
    context.error(blamed.site, "cycle", f"`{blamed.reader.name}` depends on itself: {chain}", help, *notes)
