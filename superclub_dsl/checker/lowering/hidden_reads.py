"""Advice may not learn of an unseen card by way of a `let`.

A `let` that copies something from a card in a hidden or private zone keeps hold of that card. Advice
that reads the `let` then looks at the card too, which is an error if its seat still can't see it.
"""

from superclub_dsl.checker.lowering.frames import Frame
from superclub_dsl.kernel.layout import NAME
from superclub_dsl.program.analysis import free_locals, known_zone, parts
from superclub_dsl.program.code import Apply, Assign, Comprehension, Const, Expr, Local, Read, Stmt
from superclub_dsl.program.operations import Op
from superclub_dsl.program.types import BOOL, NONE, NUMBER, TEXT, Tag, innermost


def note_glimpses(frame: Frame, key: int, value: Expr) -> list[Stmt]:
    """For a local about to be given a value: the statements that keep hold of the cards behind it."""
    if innermost(value.type).tag == Tag.CARD:
        if _is_unseen(frame, value):
            frame.unseen_cards.add(key)
        return []
    held: list[Stmt] = []
    cards = [card for local in free_locals(value) for card in frame.glimpses.get(local.key, [])]
    waiting = [value]
    while waiting:
        expr = waiting.pop()
        if _is_unseen(frame, expr):
            cards.append(Local(expr.type, expr.site, frame.new_key()))
            held.append(Assign(expr.site, cards[-1].key, expr))
        elif isinstance(expr, Apply) and expr.operation in (Op.AND, Op.OR, Op.IF):
            waiting.append(expr.arguments[0])  # the rest may never be read
        elif not isinstance(expr, Comprehension):
            waiting += parts(expr)
    if cards:
        frame.glimpses[key] = list({card.key: card for card in cards}.values())
    return held


def _is_unseen(frame: Frame, card: Expr) -> bool:
    if isinstance(card, Local):
        return card.key in frame.unseen_cards
    if not (isinstance(card, Apply) and card.operation == Op.CARD_AT):
        return False
    zone = known_zone(card.arguments[0])
    return any(
        each.number == zone and each.shape.visibility != "public" for each in frame.context.program.zones
    )


def looking_first(frame: Frame, advice: Expr) -> Expr:
    """The advice, after a look at each card that its locals were copied from."""
    cards = {card.key: card for local in free_locals(advice) for card in frame.glimpses.get(local.key, [])}
    for card in cards.values():
        site = card.site
        name = Read(TEXT, site, frame.context.program.fields[NAME], card)
        absent = Apply(BOOL, site, Op.EQUAL, [card, Const(NONE, site, None)])
        looked = Apply(BOOL, site, Op.OR, [absent, Apply(BOOL, site, Op.EQUAL, [name, name])])
        advice = Apply(NUMBER, advice.site, Op.IF, [looked, advice, Const(NUMBER, site, 0)])
    return advice
