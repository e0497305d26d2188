"""What a run prices: the cards and traits asked for, and the plain cards that they are measured against."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean
from typing import Any, Literal, NamedTuple

from superclub_dsl.base.diagnostics import Diagnostic, Location, RulesError, did_you_mean
from superclub_dsl.base.numbers import ONE
from superclub_dsl.base.problems import Misuse
from superclub_dsl.checker.cards.cells import CellReader
from superclub_dsl.checker.units import Unit
from superclub_dsl.engine.stepper.errors import PlayError
from superclub_dsl.engine.stepper.stepper import Stepper
from superclub_dsl.files.data import Cell, fold
from superclub_dsl.kernel.layout import NAME, TRAITS, Trait
from superclub_dsl.lab.origins import listed_cards, made_cards
from superclub_dsl.program.analysis import free_locals, walk
from superclub_dsl.program.code import Const, Value, locate
from superclub_dsl.program.showing import as_code
from superclub_dsl.program.types import NUMBER, TRAIT
from superclub_dsl.rulesets.ruleset import Ruleset
from superclub_dsl.seating.responder import Responder

MOST_ITEMS = 400
_MOST_LEVELS = 12
_CARDS_A_LEVEL = 8


class CardGift(NamedTuple):
    card_type: int
    fields: dict[int, Any]  # by column


class TraitGift(NamedTuple):
    trait: Trait


Gift = CardGift | TraitGift


class Item(NamedTuple):
    """One effect to measure. A level of the yardstick has several gifts, which take turns."""

    name: str
    kind: Literal["card", "trait", "yardstick"]
    card_type: str
    gifts: list[Gift]
    price: float | None = None
    level: float = 0
    is_printed: bool = True  # the game has such a card


class _Card(NamedTuple):
    name: str
    gift: CardGift
    home: Unit


class Stock:
    """The cards and traits of a program that `worth` plays."""

    def __init__(self, rules: Ruleset, seats: int) -> None:
        self._rules, self._program = rules, rules.program
        self._evaluator = rules.evaluator(rules.bare_state(seats))
        self._units = {id(unit.source): unit for unit in rules.context.units}
        self._cards = [*{repr(each.gift): each for each in (*self._listed(), *self._made())}.values()]
        self.warnings: list[Diagnostic] = []

    def chosen(self, cards: Sequence[str], traits: Sequence[str]) -> list[Item]:
        """With no names, the designer's own. Raises RulesError."""
        items = self._named(cards, traits) if cards or traits else self.own()
        if not items:
            raise Misuse(
                "there is no card or trait of yours to price: add a file with --with, "
                "or name some with --card and --trait"
            )
        if len(items) > MOST_ITEMS:
            message = f"{len(items):,} cards and traits are past the limit of {MOST_ITEMS} for one run"
            raise RulesError(Diagnostic("limit", message, None, "name some with --card and --trait"))
        return items

    def yardstick(self) -> list[Item]:
        """Cheapest first. New cards can't vouch for themselves, so the game's own are preferred."""
        plain = self._plain(card.gift for card in self._cards if card.home.in_game)
        plain = plain or self._plain(card.gift for card in self._cards)
        by_level: defaultdict[float, list[tuple[CardGift, float]]] = defaultdict(list)
        for gift, level, price in self._plain(self._made_from([each[0] for each in plain])) or plain:
            by_level[level].append((gift, price))
        printed = {level for _, level, _ in plain}
        items = []
        for level in _spread(sorted(by_level), _MOST_LEVELS):
            gifts, prices = zip(*_spread(by_level[level], _CARDS_A_LEVEL), strict=True)
            card_type = self._program.card_types[gifts[0].card_type].name
            items.append(
                Item(
                    f"{level:g}", "yardstick", card_type, list(gifts), fmean(prices), level, level in printed
                )
            )
        return sorted(items, key=lambda item: (item.price, item.level))

    def _plain(self, gifts: Iterable[CardGift]) -> list[tuple[CardGift, float, float]]:
        """With their levels and prices."""
        names = self._program.pricing
        return [
            (gift, level, price)
            for gift in gifts
            if (level := self._read(names.yardstick, gift)) is not None
            and (price := self._read(names.card_price, gift)) is not None
        ]

    def _made_from(self, plain: list[CardGift]) -> list[CardGift]:
        """What `make_yardstick` makes of these."""
        state = self._evaluator.state.copy()
        given = [state.add_card(*gift, self._rules.program.granting.waiting.number) for gift in plain]
        first, stepper = len(state.type), Stepper(self._rules.evaluator(state))
        stepper.start(self._program.pricing.make_yardstick, [given])
        try:
            Responder(stepper, 0).run()
        except PlayError as error:
            raise RulesError(error.diagnostic()) from None
        gifts = []
        for card in range(first, len(state.type)):
            fields = self._program.fields_of(self._program.card_types[state.type[card]].type)
            values = {
                column: state.columns[column][card] for column in (TRAITS, *(each.column for each in fields))
            }
            blank = state.blanks[state.type[card]]
            gifts.append(
                CardGift(state.type[card], {at: each for at, each in values.items() if each != blank[at]})
            )
        return gifts

    def unit(self) -> str:
        return str(self._value(self._program.pricing.yardstick_unit, []) or "")

    def _listed(self) -> Iterator[_Card]:
        for card, home in listed_cards(self._rules):
            yield self._card(CardGift(card.card_type.number, card.fields), card.location, home)

    def _made(self) -> Iterator[_Card]:
        """Those that a `new` makes with the same fields every time."""
        evaluator = self._evaluator
        for made, home in made_cards(self._rules):
            exprs = [expr for _, expr in made.fields]
            if not any(map(free_locals, exprs)) and all(map(evaluator.fixed.allows, walk(exprs))):
                try:
                    fields = {field.column: evaluator.evaluate(expr, {}) for field, expr in made.fields}
                except PlayError as error:
                    raise RulesError(error.diagnostic()) from None
                yield self._card(CardGift(made.card_type, fields), locate(made.site), home)

    def _card(self, gift: CardGift, where: Location, home: Unit) -> _Card:
        card_type = self._program.card_types[gift.card_type].name
        return _Card(gift.fields.get(NAME) or f"{card_type} on line {where.line}", gift, home)

    def own(self) -> list[Item]:
        """A designer who has added nothing means the bundled expansions that are loaded."""
        units = self._rules.context.units
        for homes in ([u for u in units if not u.source.bundled], [u for u in units if not u.in_game]):
            cards = [self._card_item(card) for card in self._cards if card.home in homes]
            traits = [
                self._trait_item(rated)
                for trait in self._program.traits
                if self._units[id(trait.site[0])] in homes
                for rated in self._ratings(trait.trait_number)
            ]
            if cards or traits:
                return cards + traits
        return []

    def names(self) -> Iterator[tuple[str, str]]:
        """Of every card and trait, each with its kind."""
        yield from (("card", card.name) for card in self._cards)
        for trait in self._program.traits:
            yield from (("trait", self._trait_item(each).name) for each in self._ratings(trait.trait_number))

    def price_fields(self) -> dict[str, str]:
        """For each card in the designer's lists, the field that is its price. A price that is worked out
        from other things has none."""
        price, found = self._program.pricing.card_price, {}
        for card in self._listed():
            gift = card.gift
            printed = None if card.home.source.bundled else self._read(price, gift)
            for field in self._program.fields_of(self._program.card_types[gift.card_type].type):
                if printed is not None and field.type == NUMBER:
                    tried = (gift._replace(fields=gift.fields | {field.column: n * ONE}) for n in (2, 5))
                    if [self._read(price, each) for each in tried] == [2, 5]:
                        found[card.name] = field.name
        return found

    def _ratings(self, number: int) -> list[Trait]:
        """As cards carry it, or else with its defaults."""
        trait = self._program.traits[number]
        defaults = [each.default.value for each in trait.parameters if isinstance(each.default, Const)]
        printed = [
            each for card in self._cards for each in card.gift.fields.get(TRAITS, ()) if each[0] == number
        ]
        whole = [
            (*each, *defaults[len(defaults) + len(each) - 1 - len(trait.parameters) :]) for each in printed
        ]
        if whole:
            return list(dict.fromkeys(whole))
        if len(defaults) == len(trait.parameters):
            return [(number, *defaults)]
        message = f"`{trait.name}` is not priced, since no card gives it a rating"
        help = f'name one: --trait "{trait.name} {" ".join(each.name.upper() for each in trait.parameters)}"'
        self.warnings.append(Diagnostic("unrated-trait", message, locate(trait.site), help, "warning"))
        return []

    def _named(self, cards: Sequence[str], traits: Sequence[str]) -> list[Item]:
        items, problems = [], []
        for name in cards:
            found = [self._card_item(card) for card in self._cards if fold(card.name) == fold(name)]
            items += found
            if not found:
                help = did_you_mean(name, (card.name for card in self._cards))
                help = (
                    help or "a card must be in a card list, or be made by a `new` that always gives the same"
                )
                message = f"there is no card called `{name}`"
                problems.append(Diagnostic("unknown-name", message, Location(f"--card {name}"), help))
        for text in traits:
            try:
                cell = Cell(text, Location(f"--trait {text}"))
                if (rated := CellReader(self._rules.context).read(cell, TRAIT)) is None:
                    raise RulesError(Diagnostic("unknown-name", "`none` is no trait", cell.location))
                items.append(self._trait_item(rated))
            except RulesError as error:
                problems += error.diagnostics
        if problems:
            raise RulesError(*problems)
        return list({repr(item): item for item in items}.values())

    def _card_item(self, card: _Card) -> Item:
        card_type = self._program.card_types[card.gift.card_type].name
        price = self._read(self._program.pricing.card_price, card.gift)
        return Item(card.name, "card", card_type, [card.gift], price)

    def _trait_item(self, rated: Trait) -> Item:
        name = as_code(self._program, None, TRAIT, rated)
        return Item(name, "trait", str(self._program.traits[rated[0]].card_type), [TraitGift(rated)])

    def _read(self, value: Value, gift: CardGift) -> float | None:
        card = self._evaluator.state.add_card(*gift, self._rules.program.granting.waiting.number)
        number = self._value(value, [card])
        return None if number is None else number / ONE

    def _value(self, value: Value, arguments: list[int]) -> Any:
        self._evaluator.state.refuel()
        try:
            return self._evaluator.read(value, arguments)
        except PlayError as error:
            raise RulesError(error.diagnostic()) from None


def _spread(things: list[Any], most: int) -> list[Any]:
    """Evenly, from the first to the last."""
    if len(things) <= most:
        return things
    return [things[at * (len(things) - 1) // (most - 1)] for at in range(most)]
