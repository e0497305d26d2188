"""Cards by name: `zone["Silver"]`, `pile` and `piles`."""

from superclub_dsl.base import Diagnostic, did_you_mean
from superclub_dsl.checker.context import Context, NamedCard
from superclub_dsl.checker.lowering.coercion import coerce, item_type
from superclub_dsl.checker.lowering.frames import Frame
from superclub_dsl.checker.lowering.pieces import each_of
from superclub_dsl.kernel import NAME, STRIDE
from superclub_dsl.program import (
    CARD,
    TEXT,
    Apply,
    Comprehension,
    Const,
    Create,
    Expr,
    Local,
    Op,
    Read,
    Site,
    Type,
    Write,
    fits,
    known_zone,
    list_of,
    locate,
    statements,
)


def pile(frame: Frame, site: Site, cards: Expr, name: Expr) -> Expr:
    cards = coerce(frame, cards, list_of(CARD), "what a pile is taken from")
    name = coerce(frame, name, TEXT, "a card's name")
    note_name(frame.context, name, item_type(cards))
    return Apply(cards.type, site, Op.PILE, [cards, name])


def piles(frame: Frame, site: Site, cards: Expr) -> Expr:
    cards = coerce(frame, cards, list_of(CARD), "what `piles` is given")
    return Apply(cards.type, site, Op.PILES, [cards])


def as_pile(frame: Frame, made: Comprehension) -> Expr | None:
    """`[c for c in zone where c.name == name]` is a pile, and is found as quickly."""
    match made.item, made.passes[0].condition:
        case Local(key=key), Apply(operation=Op.EQUAL, arguments=[read, Const() | Local() as name]):
            if _is_name_in_open_zone(frame, made, read) and key == made.passes[0].key and name.type == TEXT:
                return Apply(made.type, made.site, Op.PILE, [made.passes[0].items, name])
    return None


def by_piles(frame: Frame, items: Expr) -> Expr | None:
    """`distinct(c.name for c in zone)` is the names of its piles."""
    if isinstance(items, Comprehension) and _is_name_in_open_zone(frame, items, items.item):
        key, cards, condition = items.passes[0]
        if condition is None:
            return each_of(Local(CARD, items.site, key), piles(frame, cards.site, cards), items.item)
    return None


def _is_name_in_open_zone(frame: Frame, made: Comprehension, read: Expr) -> bool:
    match read, made.passes[0].items:
        case Read(field=field, subject=Local(key=key)), Apply(operation=Op.CONTENTS, arguments=[place]):
            zone = known_zone(place)
            is_plain = len(made.passes) == 1 and made.order is None
            if zone and is_plain and field.column == NAME and key == made.passes[0].key:
                return frame.context.program.zones[zone // STRIDE - 1].shape.visibility == "public"
    return False


def note_name(context: Context, name: Expr, card_type: Type) -> None:
    if isinstance(name, Const) and isinstance(name.value, str):
        context.named_cards.append(NamedCard(name.value, card_type, locate(name.site)))


def check_named_cards(context: Context) -> None:
    """Each name noted since the last time must be listed, or be given to a card by the rules."""
    program, named = context.program, dict.fromkeys(context.named_cards)
    context.named_cards.clear()
    if (
        not named
        or context.library.is_packed
        or any(each.severity == "error" for each in context.diagnostics)
    ):
        return
    known = {(card.fields.get(NAME), card.card_type.type): None for card in program.cards}
    made: list[tuple[Expr, Type]] = []
    for each in (each for procedure in program.procedures for each in statements(procedure.body)):
        if isinstance(each, Create):
            of = program.card_types[each.card_type].type
            made += [(value, of) for field, value in each.fields if field.column == NAME]
        elif isinstance(each, Write) and each.target.field.column == NAME:
            made.append((each.value, each.target.subject.type))
    known |= {(value.value, of): None for value, of in made if isinstance(value, Const)}
    is_open = [of for value, of in made if not isinstance(value, Const | Read)]  # any name may come of those
    for text, wanted, location in named:
        names = [name for name, of in known if name and (fits(of, wanted) or of == CARD)]
        if text not in names and not any(fits(of, wanted) for of in is_open):
            message = f"no {'card' if wanted == CARD else wanted} is called `{text}`"
            help = did_you_mean(text, names)
            context.diagnostics.append(Diagnostic("unknown-card", message, location, help))
