"""Examples become nameless phases, with their seats and variants."""

from superclub_dsl.checker.context import Context, at
from superclub_dsl.checker.lowering.expressions import lower_as
from superclub_dsl.checker.lowering.formulas import check_allowed
from superclub_dsl.checker.lowering.frames import Frame
from superclub_dsl.checker.lowering.statements import Body
from superclub_dsl.checker.rules.settling import settle_body
from superclub_dsl.checker.units import Unit
from superclub_dsl.program import Const, Example, Program, Role, Settings, Value
from superclub_dsl.syntax import nodes


def lower_example(context: Context, unit: Unit, node: nodes.ExampleDeclaration) -> Example:
    site = at(unit, node.title.span)
    problem = node.seats is not None and wrong_seats(context.program, node.seats)
    if problem:
        context.error(site, "seats", problem)
    settings = _settings(context, unit, node)
    script = context.program.new_procedure(Role.SCRIPT, node.title.text, site)
    body = Body(Frame(context, unit, "an example"))
    body.is_script = body.is_example = True
    script.body = body.lower(node.body)
    settle_body(context, script)
    if not body.expectations:
        context.error(
            site, "no-expect", "this example expects nothing, so it tests nothing", "add a line `expect …`"
        )
    return Example(node.title.text, script, node.seats, settings)


def wrong_seats(program: Program, seats: int) -> str | None:
    low, high = program.seat_range
    if low <= seats <= high:
        return None
    return f"{program.name or 'this'} is for {low if low == high else f'{low} to {high}'} seats, not {seats}"


def _settings(context: Context, unit: Unit, node: nodes.ExampleDeclaration) -> Settings:
    settings: Settings = {}
    frame = Frame(context, unit, "an example's variant")
    for name, written in node.settings:
        variant = context.resolve(unit, name, "term", "variant", lambda symbol: symbol.role == Role.VARIANT)
        if variant is None:
            continue
        if not isinstance(variant, Value) or variant.role != Role.VARIANT:
            frame.error(
                name, "not-a-variant", f"`{variant.name}` is a {variant.role}, and `with` sets only variants"
            )
            continue
        setting = lower_as(frame, written, variant.type, f"`{variant.name}`")
        check_allowed(context, variant, setting)
        if variant in settings:
            frame.error(name, "duplicate", f"`{variant.name}` is set twice")
        elif isinstance(setting, Const):
            settings[variant] = setting.value
        else:
            frame.error(written, "not-constant", "this must be written out, not worked out")
    return settings
