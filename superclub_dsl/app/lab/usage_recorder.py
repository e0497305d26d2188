"""Looks over the bots' shoulders: what they are offered, what they take, and what they hold."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any

from superclub_dsl.app.lab.tally import Fate, Tally
from superclub_dsl.app.play.bot_games import Games
from superclub_dsl.kernel.arrangement import Arrangement, Rows
from superclub_dsl.kernel.requests import Choice, Player
from superclub_dsl.program.code import Decide
from superclub_dsl.program.types import Tag, innermost

# Cards have figures of their own, so among a decision's options they all count as this one.
ANY_CARD = "any card"


def offers_cards(decision: Decide) -> bool:
    return innermost(decision.options.type).tag == Tag.CARD


def _frozen(option: Any) -> Any:
    return tuple(map(_frozen, option)) if isinstance(option, list) else option


class _Watched:
    def __init__(self, bot: Player, watcher: "Watcher") -> None:
        ask, noting, plain = bot.choose, watcher.noting, watcher.plain_choices.append

        # A closure, as this is on the path of every choice in every game.
        def choose(choice: Choice) -> Any:
            answer = ask(choice)
            note = noting[choice.decision]
            if note:
                note(choice, answer)
            else:
                plain((choice.decision, answer, *choice.options))
            return answer

        self.choose = choose
        self._bot, self._watcher = bot, watcher

    def arrange(self, arrangement: Arrangement) -> Rows:
        rows = self._bot.arrange(arrangement)
        spare = set(arrangement.spare(rows))
        placed = [card for card in arrangement.cards if card not in spare]
        self._watcher.note_cards(arrangement.seat, arrangement.cards, placed)
        return rows


class Watcher:
    """During a game it only adds to lists. Counting waits for `empty_into`."""

    def __init__(self, games: Games) -> None:
        self._state = state = games.state
        self._decisions = games.rules.program.decisions
        self._has_traits = bool(games.rules.program.traits)
        # The seat that holds what lies in a place. Nobody holds a card that nobody may look at.
        self._holders = {
            place: seat for place in state.rows for seat in state.seats if self._own(seat, place)
        }
        self.noting = [self._way_to_note(decision) for decision in self._decisions]
        self.plain_choices: list[tuple[Any, ...]] = []  # the decision, the answer, and then the options
        self._fates: dict[Fate, list[int]] = {"offered": [], "picked": [], "at_hand": [], "used": []}
        self._at_hand: dict[int, set[int]] = {}  # by seat, in this game
        self._cards: dict[Fate, Counter[tuple[int, str]]] = {fate: Counter() for fate in self._fates}
        self._traits: Counter[tuple[int, Fate]] = Counter()
        self._card_holdings: list[tuple[int | None, frozenset[Any]]] = []
        self._trait_holdings: list[tuple[int | None, frozenset[Any]]] = []
        for seat, bot in games.players.items():
            games.players[seat] = _Watched(bot, self)

    def _own(self, seat: int, place: int) -> bool:
        return place - seat in self._state.layout.zones and self._state.sees(seat, place)

    def _way_to_note(self, decision: Decide) -> Callable[[Choice, Any], None] | None:
        if offers_cards(decision):
            return self._note_card_choice
        return self._note_list_choice if decision.options.type.of.tag == Tag.LIST else None

    def _note_list_choice(self, choice: Choice, answer: Any) -> None:
        self.plain_choices.append((choice.decision, _frozen(answer), *_frozen(choice.options)))

    def _note_card_choice(self, choice: Choice, answer: Any) -> None:
        self.plain_choices.append((choice.decision, None if answer is None else ANY_CARD, ANY_CARD))
        if isinstance(choice.options[0], list):
            self.note_cards(choice.seat, _cards_in(choice.options), _cards_in(answer))
        else:
            self.note_cards(choice.seat, choice.options, [answer] if answer else [])

    def note_cards(self, seat: int, cards: list[int], taken: list[int]) -> None:
        owner, fates = self._state.owner, self._fates
        own = [card for card in cards if card and owner[card] == seat]
        fates["at_hand"] += own
        if len(own) < len(cards):
            fates["offered"] += [card for card in cards if card and owner[card] != seat]
        for card in taken:
            fates["used" if owner[card] == seat else "picked"].append(card)
        if seat in self._at_hand:
            self._at_hand[seat].update(own)
        else:
            self._at_hand[seat] = set(own)

    def end_game(self, winner: int | None) -> None:
        """Cards made in play have other numbers in the next game, so from here on they go by name."""
        state, holders = self._state, self._holders
        types, names = state.type, state.name
        held = [(holders[place], card) for card, place in enumerate(state.place) if place in holders]
        if self._at_hand:
            held += [(seat, card) for seat, cards in self._at_hand.items() for card in cards]
            self._at_hand.clear()
            self._count_fates()
        self._card_holdings.append((winner, frozenset([(seat, types[c], names[c]) for seat, c in held])))
        if self._has_traits:
            traits = frozenset([(seat, trait[0]) for seat, card in held for trait in state.traits[card]])
            self._trait_holdings.append((winner, traits))

    def _count_fates(self) -> None:
        state = self._state
        keys = list(zip(state.type, state.name, strict=True))
        for fate, cards in self._fates.items():
            self._cards[fate].update(map(keys.__getitem__, cards))
            if self._has_traits:
                self._traits.update((trait[0], fate) for card in cards for trait in state.traits[card])
            cards.clear()

    def empty_into(self, tally: Tally) -> None:
        options, cards, traits = tally.counts["options"], tally.counts["cards"], tally.counts["traits"]
        for (number, answer, *offered), times in Counter(self.plain_choices).items():
            options[number, answer, "chosen"] += times
            for option in {*offered, None} if self._decisions[number].optional else set(offered):
                options[number, option, "offered"] += times
        for fate, counter in self._cards.items():
            cards.update({(*key, fate): times for key, times in counter.items()})
            counter.clear()
        traits.update(self._traits)
        _count_holdings(self._card_holdings, cards)
        _count_holdings(self._trait_holdings, traits)
        for emptied in (self.plain_choices, self._traits, self._card_holdings, self._trait_holdings):
            emptied.clear()


def _cards_in(option: Any) -> list[int]:
    if isinstance(option, list):
        return [card for each in option for card in _cards_in(each)]
    return [option] if option else []


def _count_holdings(games: Iterable[tuple[int | None, frozenset[Any]]], counter: Counter[Any]) -> None:
    by_winner: defaultdict[int | None, list[frozenset[Any]]] = defaultdict(list)
    for winner, holdings in games:
        by_winner[winner].append(holdings)
    for winner, all_held in by_winner.items():
        for (seat, *key), times in Counter(chain.from_iterable(all_held)).items():
            counter[*key, "held"] += times
            if seat == winner:
                counter[*key, "won"] += times
