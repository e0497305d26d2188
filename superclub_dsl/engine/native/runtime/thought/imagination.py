"""The `Imagination` of this engine. Its callers take notes, and it closes them while a game is on."""

from typing import cast

from superclub_dsl.base import room_for
from superclub_dsl.bots import ANSWERING, Conduct, Playout
from superclub_dsl.engine.native.runtime import generated
from superclub_dsl.engine.native.runtime.chance import streams
from superclub_dsl.engine.native.runtime.decisions import decisions
from superclub_dsl.engine.native.runtime.forks import Fork, drop, forks, restore, save
from superclub_dsl.engine.native.runtime.machine import supplied, write_word
from superclub_dsl.engine.native.runtime.memory import WORD
from superclub_dsl.engine.native.runtime.mind import (
    REHEARSING,
    REPLAYING,
    Luck,
    close_notes,
    mind,
    mixed,
    take_notes,
)
from superclub_dsl.engine.native.runtime.numbers import present
from superclub_dsl.engine.native.runtime.orders import orders
from superclub_dsl.engine.native.runtime.places import slot_from_zero
from superclub_dsl.engine.native.runtime.position import (
    ITEM_LIMIT,
    PAUSED,
    SEATS,
    Place,
    card_at,
    game,
    work_left,
)
from superclub_dsl.engine.native.runtime.secrecy import seat_cards
from superclub_dsl.engine.native.runtime.thought import replaying
from superclub_dsl.engine.native.runtime.thought.record import Event, last_seen, record
from superclub_dsl.engine.native.runtime.thought.sight import current_stage, offer_to, view_of

IS_SCENARIO = supplied(int, "is scenario")
_private_starts = supplied(list[int], "private starts")  # each one's address at seat 0, then its default
_WORK_TO_FIND_A_DEAL = 20_000_000
_MOST_MOVES = 64  # of one side in a block
_LARGEST_SCORE = 1 << 40


class Imagined:
    luck: Luck
    seed: int
    view: int  # what an imagined game must look like, where it stops
    own_turn: Event | None  # the seat's first event in the open block
    deal: Fork | None
    next_deal: int  # the work after which another is due
    started: int

    def __init__(self, seed: int, view: int) -> None:
        self.luck, self.seed, self.view, self.deal = Luck(), seed, view, None
        self.luck.state, self.started, self.next_deal = seed, mind.work, 0
        self.own_turn = record.open_block
        while self.own_turn is not None and self.own_turn.seat != mind.seat:
            self.own_turn = self.own_turn.later

    def below(self, count: int) -> int:
        return self.luck.below(count)

    def work(self) -> int:
        return mind.work - self.started

    def redraw(self) -> None:
        if self.work() < self.next_deal:
            return
        close_notes()
        before = self.work()
        patience = _WORK_TO_FIND_A_DEAL if self.deal is None else before // 4
        luck = record.lucky[mind.seat] if self.deal is None else 0  # fitting deals can be rare
        while self.work() - before <= patience:
            luck = luck or self.luck.below(1 << 60)
            if self._replay(luck):
                record.lucky[mind.seat] = luck
                if self.deal is not None:
                    drop(self.deal)
                self.deal = save()
                break
            luck = 0
        self.next_deal = 2 * self.work() - before
        take_notes()

    def _replay(self, luck: int) -> bool:
        restore(forks.opening)
        mind.mode, mind.has_strayed, mind.is_repeating, mind.is_open = REPLAYING, False, False, False
        _set_luck(luck)
        if IS_SCENARIO:
            _mix_unseen_cards()
            _forget_private_fields()
        replaying.go_to(record.first)
        _play()
        if game.unwinding != PAUSED or mind.has_strayed:
            return False
        mind.work += game.cards
        return view_here() == self.view

    def trial(self, mine: Conduct, theirs: Conduct, luck: int) -> Playout:
        trial = Playout()
        is_planned = len(mine.plan) > 0 and record.open_block is None
        trial.mine, trial.theirs = (
            room_for(1 if is_planned else _MOST_MOVES),
            room_for(0 if is_planned else _MOST_MOVES),
        )
        close_notes()
        restore(cast(Fork, self.deal))
        mind.mode, mind.has_strayed, mind.mine, mind.theirs, mind.trial = (
            REHEARSING,
            False,
            mine,
            theirs,
            trial,
        )
        mind.is_open = mine.manner == ANSWERING or theirs.manner == ANSWERING
        _set_luck(mixed(self.seed, luck))
        replaying.go_to(self.own_turn)
        game.unwinding, game.resuming, mind.stage = 0, True, current_stage()
        _play()
        if not trial.is_exact:
            game.items_left = ITEM_LIMIT
            trial.score = generated.prospects(mind.seat)
        trial.score = max(-_LARGEST_SCORE, min(present(trial.score), _LARGEST_SCORE))
        take_notes()
        return trial


def view_here() -> int:
    """At the start of the open block; or else at a decision, with its options."""
    view = view_of(mind.seat)
    if record.open_block is not None:
        return view
    return mixed(mixed(view, orders.seat), offer_to(mind.seat, decisions[orders.decision], orders.options))


def _set_luck(seed: int) -> None:
    for at, stream in enumerate(streams):
        stream.luck.state = mixed(seed, at)


def _play() -> None:
    before = work_left()
    generated.play_from_the_top()
    mind.work += before - work_left() + game.cards + 100


def _mix_unseen_cards() -> None:
    """A scenario puts cards straight into hands, with no shuffle to hide them."""
    unseen = [card for card in range(1, game.cards + 1) if not last_seen[card * SEATS + mind.seat - 1]]
    for last in reversed(range(1, len(unseen))):
        card = unseen[last]
        alike = [unseen[at] for at in range(last + 1) if card_at(unseen[at]).type == card_at(card).type]
        _trade_places(card, alike[streams[0].below(len(alike))])


def _forget_private_fields() -> None:
    """And it sets fields with no die behind them. The other seats' are taken to be as they start."""
    for at in range(len(_private_starts) // 2):
        for seat in range(1, SEATS + 1):
            if seat != mind.seat:
                write_word(_private_starts[2 * at] + WORD * seat, _private_starts[2 * at + 1])


def _trade_places(card: int, other: int) -> None:
    here, there = cast(Place, card_at(card).place), cast(Place, card_at(other).place)
    slot, other_slot = slot_from_zero(card), slot_from_zero(other)
    here.row[slot], there.row[other_slot] = other, card
    seat_cards(here)
    seat_cards(there)
