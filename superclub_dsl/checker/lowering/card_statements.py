"""The statements that make, move and show cards."""

from collections.abc import Callable

from superclub_dsl.base import ONE
from superclub_dsl.checker.lowering.coercion import as_place, as_seats, coerce, item_type
from superclub_dsl.checker.lowering.expressions import lower, lower_as
from superclub_dsl.checker.lowering.field_values import lower_fields
from superclub_dsl.checker.lowering.frames import Frame
from superclub_dsl.checker.lowering.functions import type_test
from superclub_dsl.checker.lowering.pieces import either, field_of, is_none
from superclub_dsl.checker.names.type_names import card_type
from superclub_dsl.kernel import NAME, OWNER, SHOWN_TO, TRAITS, ZONE
from superclub_dsl.program import (
    CARD,
    NUMBER,
    TEXT,
    UNKNOWN,
    Apply,
    Const,
    Expr,
    Local,
    Op,
    Read,
    Stmt,
    Tag,
    Type,
    code,
    common,
    described,
    fits,
    list_of,
    quoted,
)
from superclub_dsl.syntax import nodes


class CardStatements:
    def __init__(self, frame: Frame, emit: Callable[[Stmt], None], pure: Callable[[Expr], Expr]) -> None:
        self.frame, self._emit, self._pure = frame, emit, pure

    def create(self, node: nodes.New, name: str | None) -> Expr:
        """`name` is for a card that is given none."""
        frame, site = self.frame, self.frame.site(node)
        written = nodes.TypeName(node.card_type.span, node.card_type, None, None)
        made = card_type(frame.context, frame.unit, written)
        if made == CARD:
            frame.error(node.card_type, "wrong-type", "say which type of card is new")
            made = UNKNOWN
        given = lower_fields(frame, frame.site(node.card_type), made, node.fields)
        fields = [(field, self._pure(value)) for field, value in given]
        if name and all(field.column != NAME for field, _ in fields):
            fields.append((frame.context.program.fields[NAME], Const(TEXT, site, name)))
        card = Local(made, site, frame.new_key())
        place, slot = self._destination(node.destination, made)
        if made is not UNKNOWN:
            self._emit(code.Create(site, card.key, made.of.number, fields, place, slot))
        return card

    def copy(self, node: nodes.NewCopy) -> Expr:
        frame, program, site = self.frame, self.frame.context.program, self.frame.site(node)
        original = self.kept(lower_as(frame, node.original, CARD, "what is copied"))
        card = Local(original.type if original.type.tag == Tag.CARD else UNKNOWN, site, frame.new_key())
        place, slot = self._destination(node.destination, card.type)
        making: list[Stmt] = []
        for entity in program.card_types:
            if fits(entity.type, card.type):
                fields = [program.fields[NAME], program.fields[TRAITS], *program.fields_of(entity.type)]
                values = [(each, Read(each.type, site, each, original)) for each in fields]
                create: list[Stmt] = [
                    code.Create(site, card.key, entity.number, [*values], place, slot, original)
                ]
                making = (
                    [code.Branch(site, type_test(site, original, entity.number), create, making)]
                    if making
                    else create
                )
        for statement in making:
            self._emit(statement)
        return card

    def move(self, node: nodes.MoveStatement) -> None:
        site, cards = self.frame.site(node), self._one_or_more(node.card, "what is moved")
        if cards.type.tag != Tag.LIST:
            self._emit(code.Move(site, cards, *self._destination(node.destination, cards.type)))
            return
        cards, card = self.kept(cards), Local(item_type(cards), cards.site, self.frame.new_key())
        place, first = self._destination(node.destination, card.type)
        place, slot = self.kept(place), first and self.local_for(first)
        turn: list[Stmt] = [code.Move(site, card, place, slot)]
        if slot:
            turn.append(
                code.Assign(site, slot.key, Apply(NUMBER, site, Op.ADD, [slot, Const(NUMBER, site, ONE)]))
            )
        self._emit(code.Loop(site, card.key, cards, turn))

    def swap(self, node: nodes.Command, first: Expr, second: Expr) -> None:
        """Two cards. The first move does it all where the second card fills a slot."""
        site, fields = self.frame.site(node), self.frame.context.program.fields
        cards = [
            self.kept(coerce(self.frame, each, CARD, "what is swapped with a card"))
            for each in (first, second)
        ]
        places, slots = [], []
        for card in cards:
            zone, owner = field_of(card, fields[ZONE]), field_of(card, fields[OWNER])
            slots.append(self.local_for(Apply(NUMBER, card.site, Op.SLOT, [card])))
            own = Apply(zone.type, site, Op.PLACE, [owner, zone])
            places.append(self.local_for(either(is_none(owner), zone, own)))
        for card, place, slot in zip(cards, places[::-1], slots[::-1], strict=True):
            self._emit(code.Move(site, card, place, slot, swaps=True))

    def show(self, node: nodes.Command) -> None:
        frame, context, site = self.frame, self.frame.context, self.frame.site(node)
        cards = self._one_or_more(node.arguments[0], "what is shown")
        seats = self.kept(as_seats(frame, lower(frame, node.arguments[1]), "who is shown it"))
        if cards.type.tag != Tag.LIST:
            cards = Apply(list_of(cards.type), cards.site, Op.LIST, [cards])
        card, field = Local(item_type(cards), cards.site, frame.new_key()), context.program.fields[SHOWN_TO]
        earlier = Read(field.type, site, field, card)
        knowing = Apply(field.type, site, Op.DISTINCT, [Apply(field.type, site, Op.JOIN, [earlier, seats])])
        self._emit(code.Loop(site, card.key, cards, [code.Write(site, earlier, knowing)]))
        context.program.bends_sight = True

    def _one_or_more(self, node: nodes.Expression, role: str) -> Expr:
        cards = lower(self.frame, node)
        wanted = list_of(CARD) if cards.type.tag in (Tag.LIST, Tag.ZONE) else CARD
        return self._pure(coerce(self.frame, cards, wanted, role))

    def kept(self, expr: Expr) -> Expr:
        """Worked out once, now."""
        expr = self._pure(expr)
        return expr if isinstance(expr, Const | Local) else self.local_for(expr)

    def local_for(self, expr: Expr) -> Local:
        local = Local(expr.type, expr.site, self.frame.new_key())
        self._emit(code.Assign(expr.site, local.key, expr))
        return local

    def _destination(self, node: nodes.Expression, card: Type) -> tuple[Expr, Expr | None]:
        """A place, and a slot if one is named."""
        target = self._pure(lower(self.frame, node))
        parts = target.arguments if isinstance(target, Apply) and target.operation == Op.CARD_AT else [target]
        place = as_place(self.frame, parts[0], "where a card goes")
        if (
            place.type.tag == Tag.ZONE
            and CARD not in (card, place.type.of)
            and common(card, place.type.of) == CARD
        ):
            message = (
                f"`{quoted(place.site)}` holds {place.type.of} cards, so {described(card)} can't go there"
            )
            self.frame.error(node, "wrong-type", message)
        return place, parts[1] if parts[1:] else None
