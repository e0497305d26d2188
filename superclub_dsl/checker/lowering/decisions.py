"""`chooses`, `agrees` and `arranges`."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from superclub_dsl.base import ONE, counted
from superclub_dsl.checker.lowering.coercion import as_list, coerce, invalid, item_type, nothing
from superclub_dsl.checker.lowering.expressions import lower, lower_as, lower_condition
from superclub_dsl.checker.lowering.frames import Frame
from superclub_dsl.checker.lowering.pieces import has_items, is_there
from superclub_dsl.program import (
    BOOL,
    CARD,
    NONE,
    NUMBER,
    RAW,
    SEAT,
    TEXT,
    UNKNOWN,
    Apply,
    Assign,
    Branch,
    Comprehension,
    Const,
    Decide,
    Expr,
    Local,
    Op,
    Pass,
    Stmt,
    Tag,
    Type,
    common,
    described,
    list_of,
    quoted,
    substituted,
    walk,
    zone_of,
)
from superclub_dsl.syntax import nodes

Hoist = Callable[[Expr], Expr]


def lower_choose(frame: Frame, node: nodes.ChooseStatement, pure: Hoist) -> list[Stmt]:
    seat = pure(lower_as(frame, node.seat, SEAT, "who chooses"))
    if len(node.parts) > 1:
        return _choose_parts(frame, node, seat, pure)
    site, ((name, source),) = frame.site(node), node.parts
    options = pure(as_list(frame, lower(frame, source), "what is chosen from"))
    taking = node.taking and pure(_taking(frame, node, node.taking[0]))
    prompt = _prompt(frame, node.prompt, pure)
    with frame.scope() if node.taking else nullcontext():
        key = frame.new_local(name, item_type(options))
        with frame.pure("`where`"):
            condition = lower_condition(frame, node.condition)
        advice = _advice(frame, node.advice)
        found = frame.scopes[-1][name.text].meaning  # its `where` may have narrowed it
    if condition:
        option = Local(found.type if isinstance(found, Local) else item_type(options), site, key)
        of = UNKNOWN if options.type is UNKNOWN else list_of(option.type)
        options = Comprehension(of, options.site, option, [Pass(key, options, condition)], None)
    if node.taking:
        name = node.taking[1]
        frame.bind(name.text, frame.site(name), Local(options.type, frame.site(name), key))
    decision = Decide(site, 0, key, name.text, seat, options, node.optional, prompt, advice, taking=taking)
    return [_listed(frame, decision)]


def was_answered(asking: list[Stmt]) -> Expr:
    decision = asking[0]
    assert isinstance(decision, Decide)
    answer = Local(decision.answer_type, decision.site, decision.key)
    return has_items(answer) if decision.taking else is_there(answer)


def _taking(frame: Frame, node: nodes.ChooseStatement, counts: nodes.Expression) -> Expr:
    if node.optional:
        help = "write `chooses`, and `taking 0..2` to let the seat take none"
        frame.error(counts, "misplaced", "`may choose` picks one or none, so it has no `taking`", help)
    ends = counts.operands if isinstance(counts, nodes.Operation) and counts.operator == ".." else [counts]
    bounds = [lower_as(frame, end, NUMBER, "the number to take") for end in ends]
    site = frame.site(counts)
    if len(bounds) == 2:
        return Apply(list_of(NUMBER), site, Op.LIST, bounds)
    once, twice = Apply(list_of(NUMBER), site, Op.LIST, bounds), Const(list_of(NUMBER), site, [0, 0])
    count = Local(NUMBER, site, frame.new_key())
    passes = [Pass(count.key, once, None), Pass(frame.new_key(), twice, None)]
    return Comprehension(once.type, site, count, passes, None)


def _choose_parts(frame: Frame, node: nodes.ChooseStatement, seat: Expr, pure: Hoist) -> list[Stmt]:
    """One decision among tuples, which is then unpacked into the parts' names."""
    site, passes, chosen = frame.site(node), list[Pass](), list[Local]()
    names = tuple(name.text for name, _ in node.parts)
    if node.taking:
        help = "choose the other parts first, and then take several in a choice of its own"
        frame.error(node.taking[0], "misplaced", "a choice with several parts has no `taking`", help)
    prompt = _prompt(frame, node.prompt, pure)
    with frame.pure("a choice with several parts"):
        for at, (name, source) in enumerate(node.parts):
            if name.text in names[:at]:
                frame.error(name, "duplicate", f"two parts of this choice are called `{name.text}`")
            items = as_list(frame, lower(frame, source), "what is chosen from")
            passes.append(Pass(frame.new_local(name, item_type(items)), items, None))
            chosen.append(Local(item_type(items), frame.site(name), passes[-1].key))
        passes[-1] = passes[-1]._replace(condition=lower_condition(frame, node.condition))
    if node.taking:
        frame.new_local(node.taking[1], UNKNOWN)
    option = Local(Type(Tag.PARTS, tuple(each.type for each in chosen)), site, frame.new_key())
    options = Comprehension(
        list_of(option.type), site, Apply(option.type, site, Op.TUPLE, [*chosen]), passes, None
    )
    parts = [
        Apply(each.type, each.site, Op.PART, [option, Const(RAW, site, at)]) for at, each in enumerate(chosen)
    ]
    with frame.scope():
        for word, local, part in zip(names, chosen, parts, strict=True):
            original = frame.lookup(word)
            assert original
            meaning = substituted(original.meaning, {local.key: part._replace(type=original.type)})
            frame.bind(word, part.site, meaning).original = original.original or original
            frame.context.references.pop()
        advice = _advice(frame, node.advice)
    decision = Decide(
        site, 0, option.key, ", ".join(names), seat, options, node.optional, prompt, advice, part_names=names
    )
    declined = Apply(BOOL, site, Op.EQUAL, [Const(NONE, site, None), option])
    emptied: list[Stmt] = [Assign(site, each.key, nothing(each.type, site)) for each in chosen]
    unpacked: list[Stmt] = [Assign(site, each.key, part) for each, part in zip(chosen, parts, strict=True)]
    return [_listed(frame, decision), Branch(site, declined, emptied, unpacked)]


def lower_agrees(frame: Frame, node: nodes.Agrees, pure: Hoist) -> tuple[Decide, Expr]:
    """A choice from true and false, and the test that it was true."""
    site, answer = frame.site(node), Local(BOOL, frame.site(node), frame.new_key())
    if isinstance(node.seat, nodes.Operation) and node.seat.operator in ("and", "or", "not"):
        help = "test the rest in an `if` of its own, or on a hook after `when`"
        frame.error(node.seat, "misplaced", "`agrees` must be the whole condition", help)
        seat = invalid(site)
    else:
        seat = pure(lower_as(frame, node.seat, SEAT, "who agrees"))
    prompt, advice = _prompt(frame, node.prompt, pure), None
    if node.advice:
        with frame.pure("advice"):
            wish = lower(frame, node.advice)
        where = wish.site
        if wish.type == BOOL:
            wish = Apply(BOOL, where, Op.NOT, [Apply(BOOL, where, Op.NOT, [wish])])  # so that none is refused
        else:
            number = coerce(frame, wish, NUMBER, "what follows `prefer`, unless it is a condition,")
            wish = Apply(BOOL, where, Op.GREATER, [number, Const(NUMBER, where, 0)])
        scores = [Const(NUMBER, where, ONE), Const(NUMBER, where, 0)]
        is_wished = Apply(BOOL, where, Op.EQUAL, [answer, wish])
        advice = Apply(NUMBER, where, Op.IF, [is_wished, *scores])
    options = Const(list_of(BOOL), site, [True, False])
    decision = _listed(frame, Decide(site, 0, answer.key, "agrees", seat, options, False, prompt, advice))
    return decision, Apply(BOOL, site, Op.EQUAL, [answer, Const(BOOL, site, True)])


def _prompt(frame: Frame, node: nodes.Text | None, pure: Hoist) -> Expr | None:
    return pure(lower_as(frame, node, TEXT, "a prompt")) if node else None


def lower_arrange(frame: Frame, node: nodes.Arrange, pure: Hoist) -> Decide:
    site = frame.site(node)
    seat = pure(lower_as(frame, node.seat, SEAT, "who arranges"))
    cards = pure(lower_as(frame, node.cards, list_of(CARD), "what is arranged"))
    zones = pure(lower(frame, node.zones))
    if zones.type.tag == Tag.ZONE:
        zones = Apply(list_of(zones.type), zones.site, Op.LIST, [zones])
    zones = coerce(frame, zones, list_of(zone_of(CARD)), "what follows `into`")
    counts = pure(lower(frame, node.counts)) if node.counts else None
    if counts and counts.type == list_of(NUMBER):
        counts = Apply(list_of(counts.type), counts.site, Op.LIST, [counts])
    counts = counts and coerce(frame, counts, list_of(list_of(NUMBER)), "what follows `as`")
    _check_fit(frame, cards, zones, counts)
    prompt = _prompt(frame, node.prompt, pure)
    with frame.scope(), frame.pure("`where`"):
        key = frame.new_local(node.name, item_type(cards))
        condition = lower_condition(frame, node.condition)
        advice = _advice(frame, node.advice)
    for part in walk([advice] if advice else []):
        if isinstance(part, Local) and part.key == key:
            message = f"`prefer` scores the whole arrangement, so it has no single `{node.name.text}`"
            frame.context.error(
                part.site, "misplaced", message, "add up over the zones that are being filled"
            )
    return _listed(
        frame,
        Decide(site, 0, key, node.name.text, seat, cards, False, prompt, advice, zones, counts, condition),
    )


def _check_fit(frame: Frame, cards: Expr, zones: Expr, counts: Expr | None) -> None:
    card, held = item_type(cards), item_type(zones).of or CARD
    if CARD not in (card, held) and common(card, held) == CARD:
        message = f"`{quoted(zones.site)}` holds {held} cards, so {described(card)} can't go there"
        frame.context.error(zones.site, "wrong-type", message)
    targets = _written_items(zones)
    if counts is None or not targets:
        return
    for row in _written_items(counts) or []:
        numbers = row if isinstance(row, list) else _written_items(row)
        if numbers is not None and len(numbers) != len(targets):
            message = f"`as` gives {counted(len(numbers), 'count')} for {counted(len(targets), 'zone')}"
            frame.context.error(counts.site, "arranges", message, "give one count for each zone")
            return


def _written_items(items: Expr) -> list[Any] | None:
    """The items of a list that is written out, as values or as expressions."""
    if isinstance(items, Apply) and items.operation == Op.LIST:
        return items.arguments
    return items.value if isinstance(items, Const) else None


def _advice(frame: Frame, node: nodes.Expression | None) -> Expr | None:
    if node is None:
        return None
    with frame.pure("advice"):
        return lower_as(frame, node, NUMBER, "what follows `prefer`")


def _listed(frame: Frame, decision: Decide) -> Decide:
    """Gives it its number."""
    decisions = frame.context.program.decisions
    decisions.append(decision._replace(number=len(decisions)))
    return decisions[-1]
