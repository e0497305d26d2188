"""What a run measures: the cards and traits asked for, the plain cards, and what each is set against."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from statistics import fmean
from typing import Any, Literal, NamedTuple, TypeVar

from superclub_dsl.base import ONE
from superclub_dsl.kernel import NAME, TRAITS, Trait
from superclub_dsl.lab.reading import read_in_play
from superclub_dsl.lab.worth.gates import Gate, Gates
from superclub_dsl.lab.worth.granting import CardGift, Gift, SwapGift, TraitGift, says_how
from superclub_dsl.lab.worth.regression import Weights
from superclub_dsl.lab.worth.stock import Stock, StockCard
from superclub_dsl.program import Read, Tag

_MOST_LEVELS = 12
_CARDS_A_LEVEL = 8
_NOTHING: dict[Tag, object] = {Tag.NUMBER: 0, Tag.BOOL: False, Tag.TEXT: "", Tag.LIST: []}
_Thing = TypeVar("_Thing")


class Priced(NamedTuple):
    """A card, a trait or a level of the yardstick."""

    name: str
    kind: Literal["card", "trait", "yardstick"]
    card_type: str
    arm: int | None  # none if there is no way to give it
    control: int | None = None  # the arm that it is set against, if not games with no gift
    usual: int | None = None  # the arm in which the seat keeps the card that it would have had
    prices: tuple[float | None, float | None] = None, None  # the printed one, and the second
    currency: str = ""
    level: float | None = None  # by the rules' `yardstick`
    is_printed: bool = True  # the game has such a card

    def against(self, control: int | None) -> Weights:
        weights = Counter({self.arm: 1.0})
        weights[control] -= 1
        return {arm: weight for arm, weight in weights.items() if arm is not None and weight}

    @property
    def effect(self) -> Weights:
        return self.against(self.control)


class Arms:
    """An arm is what one effect is measured for: a gift, or for a level several that take turns.

    A gift's own price has no part in its effect, so cards that differ in nothing else share an arm.
    With `is_wary`, a blank card has the least numbers that are printed, and keeps its other fields.
    """

    def __init__(self, stock: Stock, cards: Sequence[str], traits: Sequence[str], is_wary: bool) -> None:
        self._stock, self._program, self._is_wary = stock, stock.rules.program, is_wary
        read = read_in_play(self._program, advice=True)
        self._reads_names = any(isinstance(each, Read) and each.field.column == NAME for each in read)
        self._numbers: dict[str, int] = {}
        self._kin: defaultdict[int, list[CardGift]] = defaultdict(list)
        for card in stock.cards:
            self._kin[card.gift.card_type].append(card.gift)
        self.arms: list[list[Gift]] = []
        self._asked, rated = stock.chosen(cards, traits)
        self.items = [*map(self._card, self._asked), *map(self._trait, rated)]
        currencies = {each.currency for each in self.items if each.prices[0] is not None}
        is_stated = currencies and self._program.pricing.yardstick.modifiers
        levels = self._levels() if is_stated else (it for each in currencies for it in self._peers(each))
        self.yardstick = sorted(
            (each for each in levels if each.arm is not None),
            key=lambda each: (each.currency, each.prices[0], each.level),
        )

    @cached_property
    def _gates(self) -> Gates:
        return Gates(self._stock.rules, self._stock.seats)

    def _arm(self, *gifts: Gift, apart: object = None) -> int:
        nameless = (
            each._replace(fields=sorted(it for it in each.fields.items() if it[0] != NAME))  # type: ignore[arg-type]
            if isinstance(each, CardGift | SwapGift) and not self._reads_names
            else each
            for each in gifts
        )
        number = self._numbers.setdefault(repr([apart, *nameless]), len(self.arms))
        if number == len(self.arms):
            self.arms.append(list(gifts))
        return number

    def _swap(self, gate: Gate, fields: dict[int, Any], trait: Trait | None = None) -> SwapGift:
        return SwapGift(gate, self._gates.early_passes(gate), fields, trait)

    def _measured(self, gifts: Sequence[CardGift], apart: object = None) -> tuple[int | None, int | None]:
        """Their arm, and its control."""
        stock, first = self._stock, gifts[0]
        prices = [each.column for each in stock.price_fields(first)]
        kin = [*map(stock.fields, self._kin[first.card_type] or gifts)]
        if stock.can_grant(first):
            # Not 0, since advice is often to play the dearest card, or none.
            least = {at: min((each[at] for each in kin if (each[at] or 0) > 0), default=ONE) for at in prices}
            return self._arm(*(each.with_fields(least) for each in gifts), apart=apart), None
        if not (gate := self._gates.usual(first.card_type, first.fields.get(NAME))):
            return None, None
        printed = sorted(
            {at for each in (*self._kin[first.card_type], *gifts) for at in each.fields} - {*prices}
        )
        swaps = (
            self._swap(gate, {at: stock.fields(each)[at] for at in printed} | self._named(each))
            for each in gifts
        )
        blank = self._blank(first.card_type, [at for at in printed if at not in (NAME, TRAITS)], kin)
        return self._arm(*swaps, apart=apart), self._arm(self._swap(gate, blank))

    def _named(self, gift: CardGift) -> dict[int, Any]:
        return {NAME: gift.fields.get(NAME) or "Plain", TRAITS: gift.fields.get(TRAITS, [])}

    def _blank(self, card_type: int, printed: list[int], kin: list[dict[int, Any]]) -> dict[int, Any]:
        """A field at which most cards keep the default keeps it too."""
        defaults, blank = self._stock.fields(CardGift(card_type, {})), dict[int, Any]()
        for at in printed:
            field, values = self._program.fields[at], [each[at] for each in kin]
            if field.default and 2 * values.count(defaults[at]) > len(values):
                blank[at] = defaults[at]
            elif not self._is_wary:
                blank[at] = _NOTHING.get(field.type.tag)
            elif field.type.tag == Tag.NUMBER:
                blank[at] = min((it for it in values if it is not None), default=0)
        return blank | {NAME: "Blank", TRAITS: []}

    def _prices(self, gift: CardGift) -> tuple[float | None, float | None]:
        return self._stock.price(gift), self._stock.read(self._program.pricing.second_price, gift)

    def _currency(self, gift: CardGift) -> str:
        names = self._program.pricing
        is_stated = names.card_price.modifiers or names.yardstick.modifiers
        return "" if is_stated else " + ".join(each.name for each in self._stock.price_fields(gift))

    def _card(self, card: StockCard, kind: Literal["card", "yardstick"] = "card") -> Priced:
        gift, (arm, control), prices = card.gift, self._measured([card.gift]), self._prices(card.gift)
        swap = None if arm is None or prices[0] is not None else self.arms[arm][0]
        usual = self._arm(self._swap(swap.gate, {})) if isinstance(swap, SwapGift) else None
        card_type = self._program.card_types[gift.card_type].name
        return Priced(card.name, kind, card_type, arm, control, usual, prices, self._currency(gift))

    def _trait(self, rated: Trait) -> Priced:
        stock, program = self._stock, self._program
        entity = program.traits[rated[0]].card_type.of
        item = Priced(stock.trait_name(rated), "trait", str(program.traits[rated[0]].card_type), None)
        kin = self._kin[entity.number] if entity else [card.gift for card in stock.cards]
        printed = next(
            (it for it in kin if rated[0] in (each[0] for each in it.fields.get(TRAITS, ()))), None
        )
        if stock.can_grant(printed or kin[0]) if kin and entity else says_how(program):
            is_blankable = entity and all(field.default for field in program.fields_of(entity.type))
            spare = CardGift(entity.number, {}) if is_blankable else printed
            return item._replace(
                arm=self._arm(TraitGift(rated, spare and spare.with_fields({TRAITS: [rated]})))
            )
        if gate := self._gates.usual(entity and entity.number, printed and printed.fields.get(NAME)):
            return item._replace(
                arm=self._arm(self._swap(gate, {}, rated)), control=self._arm(self._swap(gate, {}))
            )
        return item

    def _levels(self) -> Iterator[Priced]:
        """As the rules state them. New cards can't vouch for themselves, so the game's own are preferred."""
        stock = self._stock

        def plain(gifts: list[CardGift]) -> defaultdict[float, list[CardGift]]:
            found = defaultdict[float, list[CardGift]](list)
            for gift in gifts:
                level = stock.read(self._program.pricing.yardstick, gift)
                if level is not None and stock.price(gift) is not None:
                    found[level].append(gift)
            return found

        printed = plain([each.gift for each in stock.cards if each.home.in_game])
        printed = printed or plain([each.gift for each in stock.cards])
        levels = plain(stock.made_from([gift for each in printed.values() for gift in each])) or printed
        for level in _spread(sorted(levels), _MOST_LEVELS):
            gifts = _spread(levels[level], _CARDS_A_LEVEL)
            first, second = (
                [it for it in each if it is not None] for each in zip(*map(self._prices, gifts), strict=True)
            )
            card_type = self._program.card_types[gifts[0].card_type].name
            prices = (fmean(first), fmean(second) if second else None)
            arms = self._measured(gifts, apart=level)
            yield Priced(
                f"{level:g}", "yardstick", card_type, *arms, None, prices, "", level, level in printed
            )

    def _peers(self, currency: str) -> list[Priced]:
        """Cards at each price: the game's own, with no traits and not under test, where there are enough."""
        stock = self._stock
        priced = [(stock.price(it.gift), it) for it in stock.cards if self._currency(it.gift) == currency]
        best: list[tuple[float, StockCard]] = []
        for others_only, plain_only in ((True, True), (True, False), (False, True), (False, False)):
            found = [
                (price, card)
                for price, card in priced
                if price is not None
                and not (plain_only and card.gift.fields.get(TRAITS))
                and not (others_only and (card in self._asked or not card.home.in_game))
            ]
            if len({price for price, _ in best}) < min(3, len({price for price, _ in found})):
                best = found
        best.sort(key=lambda each: each[0])
        peers = [self._card(card, "yardstick") for _, card in _spread(best, _MOST_LEVELS)]
        # Of like cards at unlike prices, there is no telling which is right.
        prices = Counter(arm for arm, _ in {(each.arm, each.prices[0]) for each in peers})
        return [each for each in peers if each.effect and prices[each.arm] == 1]


def _spread(things: list[_Thing], most: int) -> list[_Thing]:
    """Evenly, from the first to the last."""
    if len(things) <= most:
        return things
    return [things[at * (len(things) - 1) // (most - 1)] for at in range(most)]
