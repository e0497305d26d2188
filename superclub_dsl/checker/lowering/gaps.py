"""Inside a sentence's declaration: `self`, `you`, `it` and `them`, and reading or running a gap."""

from superclub_dsl.base import ONE, counted
from superclub_dsl.checker.context import NOWHERE
from superclub_dsl.checker.lowering.coercion import coerce, invalid, nothing
from superclub_dsl.checker.lowering.frames import Binding, Frame
from superclub_dsl.checker.phrasebook import THEM, gap_of
from superclub_dsl.kernel import OWNER
from superclub_dsl.program import (
    BOOL,
    CARD,
    NONE,
    NUMBER,
    SEAT,
    Apply,
    Assign,
    Call,
    Const,
    Expr,
    Gap,
    Invoke,
    Local,
    Op,
    Parameter,
    Procedure,
    Read,
    Return,
    Role,
    Site,
    Stmt,
    Type,
    Value,
)
from superclub_dsl.syntax import nodes


def _parameter(name: str, of: Type) -> Parameter:
    parameter = Parameter(Role.PARAMETER, name, NOWHERE)
    parameter.type = of
    return parameter


def parameters_of(gap: Gap) -> list[Parameter]:
    """What each of its phrases is given."""
    return [
        _parameter("self", gap.card_type),
        _parameter("you", SEAT),
        _parameter("them", THEM),
        *gap.parameters,
    ]


def owner_of(frame: Frame, card: Expr) -> Expr:
    return Read(SEAT, card.site, frame.context.program.fields[OWNER], card)


def bind_speakers(frame: Frame, site: Site, card: Expr | None, you: Expr, them: Expr, acts: bool) -> None:
    """Where statements may act, `them` is a local, and `it` and `them` can be assigned."""
    noted, why = len(frame.context.references), None if acts else "nothing happens here"
    if card:
        frame.bind("self", site, card, "it is the card that says this")
    frame.bind("you", site, you, "to run an effect for another seat, write `do … for`")
    frame.bind("them", site, them, why)
    frame.bind("it", site, Apply(CARD, site, Op.ITEM, [them, Const(NUMBER, site, ONE)]), why).first_of = them
    del frame.context.references[noted:]


def keep_speakers(frame: Frame, site: Site) -> list[Stmt]:
    """For the body of a trait's hook, in which its card may move and `them` may change."""
    owner = frame.lookup("you")
    if owner is None or owner.meaning.type != SEAT:
        return []
    you, them = Local(SEAT, site, frame.new_key()), Local(THEM, site, frame.new_key())
    bind_speakers(frame, site, None, you, them, acts=True)
    return [Assign(site, you.key, owner.meaning), Assign(site, them.key, Const(THEM, site, []))]


def assign_it(site: Site, them: Local, card: Expr) -> Stmt:
    is_none = Apply(BOOL, site, Op.EQUAL, [card, Const(NONE, site, None)])
    both: list[Expr] = [Const(THEM, site, []), Apply(THEM, site, Op.LIST, [card])]
    return Assign(site, them.key, Apply(THEM, site, Op.IF, [is_none, *both]))


def bind_gap(frame: Frame, parameter: Parameter, filled: Value | None = None) -> None:
    """Marks a parameter that is already bound, if it is a gap. `filled` is its phrase, if known."""
    binding, gap = frame.lookup(parameter.name), gap_of(parameter.type)
    if binding and gap:
        binding.read_only, binding.original, binding.filled = "it is printed on the card", parameter, filled


def gap_named(frame: Frame, node: nodes.Expression) -> tuple[Binding, Gap] | None:
    binding = frame.lookup(node.text) if isinstance(node, nodes.Name) else None
    gap = gap_of(binding.original.type) if binding and binding.original else None
    return (binding, gap) if binding and gap else None


def _callee(frame: Frame, parameter: Parameter, gap: Gap) -> Value | Procedure:
    """It is empty until every card has been read."""
    program, callees = frame.context.program, frame.context.phrasebook.callees
    if parameter not in callees:
        callee: Value | Procedure
        if gap.asks:
            callee = program.new_procedure(Role.BODY, parameter.name, NOWHERE)
            callee.body = [Return(NOWHERE, nothing(gap.result, NOWHERE))]
        else:
            callee = Value(Role.GAP, parameter.name, NOWHERE)
            callee.formula = nothing(gap.result, NOWHERE)
            program.add_value(callee)
        callee.parameters, callee.type = [*parameters_of(gap), parameter], gap.result
        callees[parameter] = callee
    return callees[parameter]


def _arguments(frame: Frame, node: nodes.Name, gap: Gap, given: list[Expr]) -> list[Expr] | None:
    site, binding = frame.site(node), frame.lookup(node.text)
    assert binding and binding.original
    frame.context.references.append((site, binding.original))
    frame.mentions_self = True
    if len(given) != len(gap.parameters):
        message = (
            f"`{node.text}` takes {counted(len(gap.parameters), 'argument')}, but here it has {len(given)}"
        )
        names = ", ".join(each.name for each in gap.parameters)
        frame.error(node, "arguments", message, f"write `{node.text}({names})`")
        return None
    speakers = [
        it.meaning._replace(site=site) for name in ("self", "you", "them") if (it := frame.lookup(name))
    ]
    return [
        coerce(frame, argument, each.type, f"`{each.name}` in {gap.name}")
        for argument, each in zip([*speakers, *given], parameters_of(gap), strict=True)
    ]


def read_gap(frame: Frame, node: nodes.Name, site: Site, given: list[Expr]) -> Expr:
    found = gap_named(frame, node)
    assert found and isinstance(found[0].original, Parameter)
    parameter = found[0].original
    binding, gap = found
    if gap.asks:
        help = f"run it with `do {node.text}`"
        if gap is not frame.context.phrasebook.effect:
            help = f"call it first, as in `let chosen = {node.text}(…)`, and use that"
        frame.error(
            node, "phase-in-expression", f"`{node.text}` makes things happen, so it can't be read", help
        )
        return invalid(site)
    if (arguments := _arguments(frame, node, gap, given)) is None:
        return invalid(site)
    if binding.filled:
        return Call(gap.result, site, binding.filled, arguments)
    callee = _callee(frame, parameter, gap)
    assert isinstance(callee, Value)
    return Call(gap.result, site, callee, [*arguments, binding.meaning])


def run_gap(
    frame: Frame, node: nodes.Name, key: int, given: list[Expr], you: Expr | None = None
) -> list[Stmt]:
    found = gap_named(frame, node)
    assert found and isinstance(found[0].original, Parameter)
    parameter = found[0].original
    if (arguments := _arguments(frame, node, found[1], given)) is None:
        return []
    arguments[1] = you or arguments[1]
    callee = _callee(frame, parameter, found[1])
    assert isinstance(callee, Procedure)
    return [Invoke(frame.site(node), key, callee, [*arguments, found[0].meaning])]


def run_card(frame: Frame, site: Site, card: Expr, you: Expr | None) -> Stmt:
    runners, speaker = frame.context.phrasebook.runners, frame.lookup("it")
    frame.context.phrasebook.doers.add((card.type, frame.sentence))
    if card.type not in runners:
        runners[card.type] = frame.context.program.new_procedure(Role.BODY, "do", NOWHERE)
        runners[card.type].parameters = [_parameter("self", card.type), _parameter("you", SEAT)]
        if frame.context.phrasebook.is_closed:  # in an example or a table
            frame.context.phrasebook.finish_runner(card.type)
    if you is None and speaker and speaker.first_of and (current := frame.lookup("you")):
        you = coerce(frame, current.meaning, SEAT, "`you`")
    return Invoke(site, None, runners[card.type], [card, you or owner_of(frame, card)])
