"""Searches which cards go in which row, scoring only the changes that the estimates find promising."""

from superclub_dsl.base.subset import inline, room_for
from superclub_dsl.bots.arranging.estimates import Estimates
from superclub_dsl.bots.arranging.orders import NO_ORDER
from superclub_dsl.bots.arranging.puzzle import Scored, falling_order
from superclub_dsl.bots.arranging.starts import starting_groups

NOBODY = 0
_MOST_SCORED = 2_000


class Group:
    """The cards of one row, and what it would come to if one left and another joined."""

    cards: list[int]
    leavers: list[int]  # nobody, and then each card
    worths: list[list[int]]  # by position among the leavers, and by the card that joins
    lengths: list[list[int]]

    def __init__(self, estimates: Estimates, row: int, cards: list[int]) -> None:
        alone, orders = estimates.alone[row], estimates.orders[row]
        worth, mix = sum(alone[card] for card in cards), sum(orders.units[card] for card in cards)
        joiners = [
            card for card in range(len(alone)) if card == NOBODY or (orders.units[card] and card not in cards)
        ]
        self.cards = cards
        self.leavers = [cards[at - 1] if at else NOBODY for at in range(len(cards) + 1)]
        self.worths = [[0] * len(alone) for _ in self.leavers]
        self.lengths = [[NO_ORDER] * len(alone) for _ in self.leavers]
        for at, leaving in enumerate(self.leavers):
            worths, lengths = self.worths[at], self.lengths[at]
            rest, rest_mix = worth - alone[leaving], mix - orders.units[leaving]
            for card in joiners:
                order = orders.best(rest_mix + orders.units[card])
                worths[card], lengths[card] = rest + alone[card] + order.links, order.length

    def best_of(self, leaver: int, spare: list[int]) -> int:
        """The spare card that leaves the row worth most, and then shortest."""
        worths, lengths, best = self.worths[leaver], self.lengths[leaver], NOBODY
        for card in spare:
            is_better = worths[card] > worths[best] or (
                worths[card] == worths[best] and lengths[card] <= lengths[best]
            )
            if lengths[card] != NO_ORDER and (best == NOBODY or is_better):
                best = card
        return best

    def weakest(self) -> int:
        """The leaver that would be missed least."""
        weakest = 1
        for leaver in range(2, len(self.leavers)):
            if self.worths[leaver][NOBODY] > self.worths[weakest][NOBODY]:
                weakest = leaver
        return weakest


class Exchange:
    row: int
    leaver: int
    joining: int

    def __init__(self, row: int, leaver: int, joining: int) -> None:
        self.row, self.leaver, self.joining = row, leaver, joining


class Change:
    gaining: Exchange
    paying: Exchange
    worths: list[int]  # of every row afterwards

    def __init__(self, gaining: Exchange, paying: Exchange, worths: list[int]) -> None:
        self.gaining, self.paying, self.worths = gaining, paying, worths


class Grouping:
    estimates: Estimates
    scored: list[list[int]]  # the rows' estimates, for everything scored so far
    groups: list[Group]
    worths: list[int]  # of each row as it is
    lengths: list[int]
    changes: list[Change]

    def __init__(self, estimates: Estimates) -> None:
        self.estimates = estimates
        self.scored = room_for(_MOST_SCORED)

    def best(self, climbs: int) -> list[Scored]:
        """Where the climbs from the best few starts end. They may still be illegal."""
        starts = starting_groups(self.estimates)
        scored = [self._scored(groups) for groups in starts]
        order = falling_order([each.score for each in scored])
        return [self._climb(starts[order[at]], scored[order[at]]) for at in range(min(climbs, len(starts)))]

    def _scored(self, groups: list[list[int]]) -> Scored:
        layout = self.estimates.laid(groups)
        return Scored(self.estimates.judge.score(layout), layout)

    def _climb(self, start: list[list[int]], best: Scored) -> Scored:
        self.groups = [Group(self.estimates, row, cards) for row, cards in enumerate(start)]
        while len(self.scored) < _MOST_SCORED:
            self.worths = [group.worths[0][NOBODY] for group in self.groups]
            self.lengths = [group.lengths[0][NOBODY] for group in self.groups]
            self.scored.append(self.worths)
            self._find_changes(self.estimates.puzzle.spare(best.layout))
            better = self._take_a_change(best.score)
            if better is None:
                break
            best = better
        return best

    def _take_a_change(self, to_beat: int) -> Scored | None:
        """Tries those that make some row better than anything scored so far allows, best first."""
        for at in falling_order([sum(worth for worth in each.worths) for each in self.changes]):
            change = self.changes[at]
            if len(self.scored) == _MOST_SCORED or self._is_outdone(change.worths):
                continue
            self.scored.append(change.worths)
            groups = [group.cards for group in self.groups]
            groups[change.paying.row] = self._after(change.paying)
            groups[change.gaining.row] = self._after(change.gaining)
            tried = self._scored(groups)
            if tried.score > to_beat:
                self.groups[change.gaining.row] = Group(
                    self.estimates, change.gaining.row, groups[change.gaining.row]
                )
                if change.paying.row != change.gaining.row:
                    self.groups[change.paying.row] = Group(
                        self.estimates, change.paying.row, groups[change.paying.row]
                    )
                return tried
        return None

    def _after(self, exchange: Exchange) -> list[int]:
        leavers = self.groups[exchange.row].leavers
        cards: list[int] = room_for(len(leavers))
        for at in range(1, len(leavers)):
            if at != exchange.leaver:
                cards.append(leavers[at])
        if exchange.joining != NOBODY:
            cards.append(exchange.joining)
        return cards

    def _is_outdone(self, worths: list[int]) -> bool:
        for at in reversed(range(len(self.scored))):
            earlier = self.scored[at]
            if all(earlier[row] >= worth for row, worth in enumerate(worths)):
                return True
        return False

    def _find_changes(self, spare: list[int]) -> None:
        """A substitution; a row losing a card as another gains a spare one; and a card changing rows."""
        leavers = sum(len(group.leavers) for group in self.groups)
        self.changes = room_for(leavers * (leavers + len(self.groups) + 1))
        substitutes = [
            [group.best_of(at, spare) for at in range(len(group.leavers))] for group in self.groups
        ]
        for row, own in enumerate(substitutes):
            for leaver, card in enumerate(own):
                if card != NOBODY:
                    self._offer(row, leaver, card, row, 0, NOBODY)
            for other, group in enumerate(self.groups):
                if other == row or not group.cards:
                    continue
                if own[0] != NOBODY:
                    self._offer(row, 0, own[0], other, group.weakest(), NOBODY)
                for leaver in range(1, len(group.leavers)):
                    self._offer_moves(row, other, leaver, substitutes[other][leaver])

    def _offer_moves(self, row: int, other: int, mover: int, substitute: int) -> None:
        """The card joins the row, or swaps with one there, or displaces one and is replaced itself."""
        group, card = self.groups[row], self.groups[other].leavers[mover]
        best, displaced = self.worths[row], 0
        for leaver, leaving in enumerate(group.leavers):
            worth = group.worths[leaver][card]
            if group.lengths[leaver][card] != NO_ORDER and worth > self.worths[row]:
                self._offer(row, leaver, card, other, mover, leaving)
                if leaver and worth > best:
                    best, displaced = worth, leaver
        if displaced and substitute != NOBODY:
            self._offer(row, displaced, card, other, mover, substitute)

    def _offer(
        self, row: int, leaver: int, joining: int, other: int, other_leaver: int, other_joining: int
    ) -> None:
        """`row` is the one that is meant to gain."""
        gaining, paying = self.groups[row], self.groups[other]
        length, other_length = gaining.lengths[leaver][joining], paying.lengths[other_leaver][other_joining]
        if other_length == NO_ORDER or gaining.worths[leaver][joining] <= self.worths[row]:
            return
        if length != self.lengths[row] or other_length != self.lengths[other]:
            lengths = _with(self.lengths, other, other_length, row, length)
            if not self.estimates.puzzle.has_room(lengths):
                return
        worths = _with(
            self.worths,
            other,
            paying.worths[other_leaver][other_joining],
            row,
            gaining.worths[leaver][joining],
        )
        if not self._is_outdone(worths):
            self.changes.append(
                Change(Exchange(row, leaver, joining), Exchange(other, other_leaver, other_joining), worths)
            )


@inline
def _with(numbers: list[int], at: int, number: int, then_at: int, then_number: int) -> list[int]:
    changed = numbers.copy()
    changed[at] = number
    changed[then_at] = then_number
    return changed
