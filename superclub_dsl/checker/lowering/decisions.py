"""`chooses` and `arranges`."""

from collections.abc import Callable
from typing import Any

from superclub_dsl.base.diagnostics import counted
from superclub_dsl.checker.lowering.coercion import as_list, coerce, item_type
from superclub_dsl.checker.lowering.expressions import lower, lower_as, lower_condition
from superclub_dsl.checker.lowering.frames import Frame
from superclub_dsl.checker.lowering.hidden_reads import looking_first
from superclub_dsl.program.analysis import known_zone, walk
from superclub_dsl.program.code import Apply, Comprehension, Const, Decide, Expr, Local, Pass, quoted
from superclub_dsl.program.operations import Op
from superclub_dsl.program.types import CARD, NUMBER, SEAT, TEXT, Tag, common, described, list_of, zone_of
from superclub_dsl.syntax import nodes

Hoist = Callable[[Expr], Expr]


def lower_choose(frame: Frame, node: nodes.Choose, pure: Hoist) -> Decide:
    site = frame.site(node)
    seat = pure(lower_as(frame, node.seat, SEAT, "who chooses"))
    options = pure(as_list(frame, lower(frame, node.options), "what is chosen from"))
    prompt = pure(lower_as(frame, node.prompt, TEXT, "a prompt")) if node.prompt else None
    key = frame.new_local(node.name, item_type(options))
    with frame.pure("`where`"):
        condition = lower_condition(frame, node.condition)
    if condition:
        options = Comprehension(
            options.type,
            options.site,
            Local(item_type(options), site, key),
            [Pass(key, options, condition)],
            None,
        )
    number = len(frame.context.program.decisions)
    advice = _advice(frame, node.advice)
    return _listed(
        frame, Decide(site, number, key, node.name.text, seat, options, node.optional, prompt, advice)
    )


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
    prompt = pure(lower_as(frame, node.prompt, TEXT, "a prompt")) if node.prompt else None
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
    number = len(frame.context.program.decisions)
    return _listed(
        frame,
        Decide(
            site, number, key, node.name.text, seat, cards, False, prompt, advice, zones, counts, condition
        ),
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
        advice = lower_as(frame, node, NUMBER, "what follows `prefer`")
    hidden = {zone.number for zone in frame.context.program.zones if zone.shape.visibility == "hidden"}
    for part in walk([advice]):
        if isinstance(part, Apply) and part.operation in (Op.CONTENTS, Op.CARD_AT):
            place = part.arguments[0]
            if known_zone(place) in hidden:
                message = f"this advice looks into `{quoted(place.site)}`, which is hidden from every seat"
                help = "a bot may know only what a person in its seat would; `count` of a zone is public"
                frame.context.error(part.site, "peeking", message, help)
    return looking_first(frame, advice)


def _listed(frame: Frame, decision: Decide) -> Decide:
    frame.context.program.decisions.append(decision)
    return decision
