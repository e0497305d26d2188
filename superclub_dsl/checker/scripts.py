"""A table's `run` and `show`, checked as if they stood in a file that sees every other."""

from superclub_dsl.base import Source
from superclub_dsl.checker.context import Context
from superclub_dsl.checker.lowering.coercion import as_shown
from superclub_dsl.checker.lowering.expressions import lower
from superclub_dsl.checker.lowering.frames import Frame
from superclub_dsl.checker.lowering.piles import check_named_cards
from superclub_dsl.checker.lowering.statements import Body
from superclub_dsl.checker.rules.settling import settle_body
from superclub_dsl.files import Cell
from superclub_dsl.program import NONE, Parameter, Return, Role, Script, Site, Stmt, Type
from superclub_dsl.syntax import parse_expression, parse_statements


def cell_site(cell: Cell) -> Site:
    text = cell.text or ""
    return Source(cell.location.file, text, origin=cell.location), (0, len(text))


def lower_script(
    context: Context, run: list[Cell], show: list[Cell], cards: list[tuple[Cell, Type]]
) -> Script:
    """Mistakes go to the context's diagnostics."""
    site = cell_site(run[0]) if run else (context.everywhere.source, (0, 0))
    procedure = context.program.new_procedure(Role.SCRIPT, "the table", site)
    for name, card_type in cards:
        procedure.parameters.append(Parameter(Role.PARAMETER, name.text or "", cell_site(name)))
        procedure.parameters[-1].type = card_type
    frame = Frame(context, context.everywhere, "a table")
    frame.bind_parameters(procedure.parameters)
    body = Body(frame)
    body.is_script = True
    sources = {}
    for cell in run:
        source = cell_site(cell)[0]
        statements, problems = parse_statements(source)
        context.diagnostics += problems
        sources.update(dict.fromkeys(statements, source))
    body.sources = sources
    block: list[Stmt] = body.lower(list(sources))
    result = body.last_result
    procedure.type = result.type if result else NONE
    procedure.body = [*block, Return(site, result)]
    settle_body(context, procedure)
    frame.scopes.append(body.top_scope)
    shown = {}
    with frame.pure("`show`"):
        for cell in show:
            frame.source = cell_site(cell)[0]
            expression, problems = parse_expression(frame.source)
            context.diagnostics += problems
            shown[cell.text or ""] = as_shown(frame, lower(frame, expression))
    check_named_cards(context)
    return Script(procedure, shown)
