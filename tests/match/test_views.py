"""Nothing that a seat can't see reaches it: not in its view, its options, its advice or its explanations."""

import random
import re

import pytest

from superclub_dsl.bots.players import seat_bot
from superclub_dsl.match.match import Match
from superclub_dsl.match.reasons import Topic
from superclub_dsl.match.recall import RecallingEvaluator
from tests.playing import KUHN, asked, bundled, follow_advice, parlour, started, tiny
from tests.support import loaded

DEAL = """
  new Pip { name: "Mine", rank: 1 } into A.hand
  for n in 1..3 { new Pip { name: "Secret {n}", rank: 7770 + n } into B.hand }
  shuffle B.hand
"""


def reshuffle_unseen(state, seat, chance):
    """Deal the cards that a seat can't see afresh among their places, each type by itself."""
    spots = [
        (place, slot)
        for place, row in state.rows.items()
        for slot, card in enumerate(row)
        if card and not state.sees(seat, place)
    ]
    for card_type in range(len(state.layout.card_types)):
        own = [(place, slot) for place, slot in spots if state.type[state.rows[place][slot]] == card_type]
        cards = [state.rows[place][slot] for place, slot in own]
        for (place, slot), card in zip(own, chance.sample(cards, len(cards)), strict=True):
            state.rows[place][slot] = card
            state.relocate(card, place)


def known_to_seat(match):
    match.play_on()  # asks anew
    request = match.asked.request
    return match.view(match.waiting_for[0]), seat_bot("greedy", request.seat, 1).decide(request)


@pytest.mark.parametrize(
    ("rules", "every"),
    [
        (parlour, 1),
        (lambda: bundled(KUHN), 1),
        (lambda: bundled("rivals", "wildcards", match_limit=2), 3),
        (lambda: bundled("superclub", max_seasons=1), 4),
    ],
)
def test_reshuffling_the_unseen_changes_neither_a_view_nor_a_bots_choice(rules, every):
    match, chance, moved = started(rules(), "human,human"), random.Random(1), 0
    while match.waiting_for:
        state = match.timeline.state
        before, table = known_to_seat(match), state.snapshot()
        reshuffle_unseen(state, match.asked.request.seat, chance)
        moved += state.snapshot()[0] != table[0]
        assert known_to_seat(match) == before
        state.restore(table)
        match.play_on()
        follow_advice(match, every)
    assert moved


def test_the_first_view_names_no_card_of_any_deck():
    match = Match(bundled("rivals"), ["human", "human"], 1)
    seen = repr(match.view("A"))
    assert len(match.timeline.state.cards) > 200
    assert not [name for name in match.timeline.state.name[1:] if repr(name) in seen]


def test_history_fields_and_hints_keep_an_unseen_card_nameless():
    declarations = """
      state marked: Pip = none
      rule nosy { set table_text to "{B.hand[1].rank}"
        set zone_text(any who, hand) to "{[pip for pip in who.hand]}" }
    """
    body = DEAL + "B chooses pip from B.hand\nmarked = pip\nA chooses n from 1..2"
    match = started(loaded(tiny=tiny(body, declarations)))
    view = match.view("A")
    assert view.history == ("B chooses an unseen card.",)
    assert view.state == {"marked": "an unseen card"}
    assert (view.zones["A.hand"].text, len(view.zones["B.hand"].cards)) == ("Mine", 3)
    assert "Secret" not in repr(view) and "777" not in repr(view)
    assert "Mine" not in repr(match.view(None))
    assert "Secret" in repr(match.view("B"))
    assert not match.warnings


@pytest.mark.parametrize(
    "decision",
    [
        "A chooses pip from [p for p in B.hand + A.hand order by -p.rank] prefer 1",
        "A chooses pips from [[p] for p in B.hand order by p.rank]",
        "A arranges pip from [p for p in B.hand order by p.rank] into shown prefer A.shown[1].rank",
    ],
)
def test_unseen_options_look_the_same_however_they_lie(decision):
    rules, seen, firsts = loaded(tiny=tiny(DEAL + decision)), [], set()
    for seed in range(6):
        match = started(rules, seed=seed)
        advice = match.advice(*asked(match))
        draft = "arranges" in decision and match.draft(*asked(match), advice.answer)
        seen.append(repr((match.view("A"), advice, draft)))
        firsts.add(repr(match.asked.values))
    assert len(set(seen)) == 1 and "Secret" not in seen[0]
    assert len(firsts) > 1


def test_a_secret_turn_shows_to_nobody_else_until_all_are_done():
    body = """
      for who in seats { new Pip { name: "Of {who}" } into who.hand }
      for who in seats secretly {
        move who.hand[1] to who.shown
        say "{who} is ready."
        who chooses n from 1..2
      }
      A chooses last from 1..2
    """
    match = started(loaded(tiny=tiny(body)), "human,human")

    def laid(seat):
        view = match.view(seat)
        return [name for name in ("A.shown", "B.shown") if view.zones[name].cards[0]], view.history

    own = [(["A.shown"], ()), (["B.shown"], ()), ([], ())]
    assert [laid("A"), laid("B"), laid(None)] == own
    follow_advice(match, 1)
    assert [laid("A"), laid("B"), laid(None)] == own
    follow_advice(match, 1)
    assert laid(None) == (["A.shown", "B.shown"], ("A is ready.", "B is ready."))


def test_news_is_explained_on_the_table_as_it_then_lay():
    match = follow_advice(started(parlour()))
    item = next(item for item in match.news("A") if item.text.startswith("B has might"))
    said, note = match.why("A", Topic(news=item.number, code=True))
    assert said.text.startswith('say "{who} has might')
    assert note.text == f"might(B) = {item.text.split()[3]}"
    assert note.children[-1].text == "+ 1 by full_front"


def test_why_explains_nothing_that_rests_on_a_secret():
    declarations = """
      value best(who: Seat) = max(p.rank for p in who.hand)
      value half(n: number) = floor(n / n)
      value held(pip: Pip) = count([pip])
      rule more { add 1 to best(any)
        add 1 to half(any)
        add 1 to held(any) }
    """
    body = f"""{DEAL}
      let top = best(B)
      let one = half(top)
      say "{{top > 0}}, {{one}}, {{best(B) - top}}." to seats
      A chooses n from 1..2 prefer held(first) + n
    """.replace("let top", "let first = B.hand[1]\nlet top")
    match = started(loaded(tiny=tiny(body, declarations)))
    assert match.view(None).history == ("true, 2, 0.",) and match.why("A", Topic(news=0)) == []
    for code, text in ((True, "held(an unseen card) = 2"), (False, "An unseen card's held: 2")):
        working = match.why("A", Topic(option=0, advice=True, code=code), asked(match)[1])
        assert [each.text for each in working] == [text]


@pytest.mark.parametrize(
    ("rules", "seats"),
    [
        (lambda: bundled("rivals", "wildcards", match_limit=2), "human,human"),
        (lambda: bundled("superclub", max_seasons=1), "human,random"),
    ],
)
def test_what_a_view_keeps_from_the_last_is_what_it_would_work_out(rules, seats, monkeypatch):
    match = started(rules(), seats)
    while match.waiting_for:
        kept = match.view(seat := match.waiting_for[-1])
        with monkeypatch.context() as patch:
            patch.setattr(RecallingEvaluator, "known", lambda self, name, work, *given: work(*given))
            patch.setattr(RecallingEvaluator, "was_hindered", lambda self, name: True)
            assert match.view(seat) == kept
        follow_advice(match, 2 * len(match.people))


def test_a_public_cards_hint_is_shared_only_if_it_reads_no_secret():
    rules = loaded(
        g="""game g "G" for 2 seats
        card Gem { size: number }
        zone hand of Gem: per seat, private, in play
        zone board of Gem
        extend Seat { bid: number = 7 private }
        trait loud "Marks all." for Gem { set card_mark(any gem) to "!" }
        rule nosy {
          set card_text(any gem: Gem) to "{A.hand[1].size}" when gem.size == 1
          set card_text(any gem: Gem) to "{B.bid}" when gem.size == 2
          set zone_text(any, board) to "{sum(gem.size for gem in B.hand)}"
        }
        phase main() {
          new Gem { size: 5, traits: [loud] } into A.hand
          new Gem { size: 6 } into B.hand
          for size in 1..3 { new Gem { size: size } into board }
          A chooses guess from 1..2
        }"""
    )
    match = started(rules, "human,human")
    boards = [match.view(seat).zones["board"] for seat in (None, "A", "B", None)]
    seen = [(zone.text, *(each.text for each in zone.cards[:2]), zone.cards[2].mark) for zone in boards]
    assert seen == [("", "", "", ""), ("", "5", "", "!"), ("6", "", "7", ""), ("", "", "", "")]


def test_a_private_field_a_told_die_and_a_choice_kept_in_one_reach_only_their_seat():
    declarations = """
      extend Seat { die: number = 0 private
        bet: number = 0 private }
      rule nosy { allow dice_shown
        set seat_text(any who) to "{who.die}" }
    """
    body = """
      B.die = roll [7771, 7772]
      say "You rolled {B.die}." to B
      B chooses bet from [8881, 8882]
      B.bet = bet
      A chooses guess from 1..2
    """
    match = started(loaded(tiny=tiny(body, declarations)), "human,random")

    def given(seat):
        return repr((match.view(seat), match.news(seat), match.why(seat, Topic(seat="B"))))

    assert "777" in given("B") and "888" in given("B") and match.view("A").history == ("B chooses.",)
    assert not re.search("777|888", given("A") + given(None))


def test_a_die_that_only_the_advice_would_know_is_told():
    match = started(loaded(tiny=tiny("let die = roll [5]\nA chooses n from 1..6 prefer -abs(n - die)")))
    assert match.view("A").history == ("A die shows 5.",)


def test_a_scene_can_be_from_before_a_card_that_the_last_view_read():
    declarations = """
      rule totals { set zone_text(any who, any pile) to "{sum(each.rank for each in who.shown)}"
        when who != none and pile == shown }
    """
    body = """
      new Pip { rank: 1 } into A.hand
      A arranges pip from A.hand into shown
      new Pip { rank: 2 } into A.shown
      A chooses n from 1..2
    """
    match = follow_advice(started(loaded(tiny=tiny(body, declarations))), 1)
    assert match.view(None).zones["A.shown"].text == "3"
    assert [zone.text for zone in match.scene(None, 0).zones] == ["1"]
