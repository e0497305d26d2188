"""The table: moves, copies, sight and secret turns."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from superclub_dsl.base.faults import Fault
from superclub_dsl.kernel import secrecy
from superclub_dsl.kernel.layout import STRIDE, TRAITS
from tests.checker.arena import ARENA
from tests.support import loaded

RULES = loaded(arena=ARENA + "trait brave for Unit { add 1 to might(self) }")
ZONE = {zone.name: zone.number for zone in RULES.program.zones}
PLACES = [ZONE["deck"], *(ZONE[name] + seat for name in ("row", "hand") for seat in (1, 2))]
GOLD = next(field.column for field in RULES.program.fields if field.name == "gold")
BRAVE = (0,)


def table():
    state = RULES.new_state(2)
    for card in range(5):
        state.add_card(0, {TRAITS: [BRAVE] * (card % 2)}, ZONE["hand"] + 1 + card % 2)
    return state


def assert_consistent(state):
    lying = sorted((card, place) for place, row in state.rows.items() for card in row if card)
    assert lying == [(card, state.place[card]) for card in state.cards]
    assert all(state.owner[card] == (place % STRIDE or None) for card, place in lying)
    in_play = [card for card, place in lying if state.shapes[place].in_play and state.traits[card]]
    assert sorted(card for card, _ in state.carriers(0)) == in_play


@given(
    st.lists(
        st.tuples(st.integers(1, 5), st.sampled_from(PLACES), st.none() | st.integers(-1, 4), st.booleans()),
        max_size=15,
    )
)
def test_no_move_loses_a_card_and_a_refused_one_changes_nothing(moves):
    state = table()
    start = state.snapshot()
    for card, place, slot, brave in moves:
        state.write(TRAITS, card, [BRAVE] * brave)
        before = state.snapshot()
        try:
            state.move(card, place, slot)
        except Fault:
            assert state.snapshot() == before
        assert_consistent(state)
    state.restore(start)
    assert state.snapshot() == table().snapshot()


def test_who_sees_what():
    state = table()
    places = [ZONE["row"] + 1, ZONE["hand"] + 1, ZONE["deck"]]
    seen = {seat: [state.sees(seat, place) for place in places] for seat in (1, 2, None)}
    assert seen == {1: [True, True, False], 2: [True, False, False], None: [True, False, False]}


def test_a_secret_turn_is_off_the_table_until_all_are_shown():
    state = table()
    secrecy.begin(state)
    secrecy.next_turn(state, 1)
    state.write(GOLD, 1, 7)
    state.move(1, ZONE["row"] + 1)
    made = state.add_card(0, {TRAITS: [BRAVE]}, ZONE["row"] + 1)
    secrecy.next_turn(state, 2)
    assert (state.columns[GOLD][1], state.contents(ZONE["row"] + 1), state.carriers(0)) == (0, [], [])
    with pytest.raises(Fault, match="only what is its own"):
        state.move(1, ZONE["hand"] + 2)
    secrecy.reveal(state)
    assert (state.columns[GOLD][1], state.contents(ZONE["row"] + 1)) == (7, [1, made])
    assert_consistent(state)
