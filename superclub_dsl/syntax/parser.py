"""Source to tree. Nothing here raises: mistakes come back as diagnostics, beside what could be read."""

from superclub_dsl.base import Diagnostic, Source, not_collecting
from superclub_dsl.syntax import nodes
from superclub_dsl.syntax import tree_cache as trees


@not_collecting()
def parse(source: Source) -> tuple[nodes.File, list[Diagnostic]]:
    """A rules file. The tree may be shared with other callers, so it must not be changed."""
    if tree := trees.recall(source):
        return tree, []
    from superclub_dsl.syntax.whole_sources import read_file

    tree, diagnostics = read_file(source)[:2]
    if not diagnostics:
        trees.remember(source, tree)
    return tree, diagnostics


def parse_statements(source: Source) -> tuple[list[nodes.Statement], list[Diagnostic]]:
    from superclub_dsl.syntax.whole_sources import read_statements

    return read_statements(source)


def parse_expression(source: Source) -> tuple[nodes.Expression, list[Diagnostic]]:
    from superclub_dsl.syntax.whole_sources import read_expression

    return read_expression(source)
