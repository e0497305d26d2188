"""Nothing that a seat can't see reaches it: not in its view, its options, its advice or its explanations."""

import random

import pytest

from superclub_dsl.bots.players import seat_bot
from superclub_dsl.match import reasons
from superclub_dsl.match.asking import asking
from superclub_dsl.match.session import Session
from superclub_dsl.match.views import Viewer
from tests.playing import KUHN, bundled, follow_advice, parlour, started, tiny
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


def known_to_seat(session):
    question, request = asking(session), session.pending
    bot = seat_bot("greedy", request.seat, 1)
    answer = bot.decide(request)
    return question.sight.view(), question.question, answer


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
    session, chance, moved = started(rules(), "human,human"), random.Random(1), 0
    while session.pending:
        state = session.state
        before, table = known_to_seat(session), state.snapshot()
        reshuffle_unseen(state, session.pending.seat, chance)
        moved += state.snapshot()[0] != table[0]
        assert known_to_seat(session) == before
        state.restore(table)
        follow_advice(session, every)
    assert moved


def test_the_first_view_names_no_card_of_any_deck():
    session = Session(bundled("rivals"), ["human", "human"], 1)
    seen = repr(Viewer(session, 1).view())
    assert len(session.state.cards) > 200
    assert not [name for name in session.state.name[1:] if repr(name) in seen]


def test_history_fields_and_hints_keep_an_unseen_card_nameless():
    declarations = """
      state marked: Pip = none
      rule nosy { set table_text to "{B.hand[1].rank}"
        set zone_text(any who, hand) to "{[pip for pip in who.hand]}" }
    """
    body = DEAL + "B chooses pip from B.hand\nmarked = pip\nA chooses n from 1..2"
    session = started(loaded(tiny=tiny(body, declarations)))
    view = Viewer(session, 1).view()
    assert view.history == ("B chooses an unseen card.",)
    assert view.state == {"marked": "an unseen card"}
    assert (view.zones["A.hand"].text, len(view.zones["B.hand"].cards)) == ("Mine", 3)
    assert "Secret" not in repr(view) and "777" not in repr(view)
    assert "Mine" not in repr(Viewer(session, None).view())
    assert "Secret" in repr(Viewer(session, 2).view())
    assert not session.warnings


@pytest.mark.parametrize(
    "decision",
    [
        "A chooses pip from [p for p in B.hand + A.hand order by -p.rank] prefer 1",
        "A chooses pips from [[p] for p in B.hand order by p.rank]",
        "A arranges pip from [p for p in B.hand order by p.rank] into shown prefer A.shown[1].rank",
    ],
)
def test_unseen_options_look_the_same_however_they_lie(decision):
    rules, asked, firsts = loaded(tiny=tiny(DEAL + decision)), [], set()
    for seed in range(6):
        question = asking(started(rules, seed=seed))
        extra = question.preview(question.suggestion()) if "arranges" in decision else question.ranking()
        asked.append(repr((question.question, question.suggestion(), extra)))
        firsts.add(repr(question.values))
    assert len(set(asked)) == 1 and "Secret" not in asked[0]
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
    session = started(loaded(tiny=tiny(body)), "human,human")

    def laid(seat):
        view = Viewer(session, seat).view()
        return [name for name in ("A.shown", "B.shown") if view.zones[name].cards[0]], view.history

    assert [laid(1), laid(2), laid(None)] == [(["A.shown"], ()), ([], ()), ([], ())]
    follow_advice(session, 1)
    assert [laid(1), laid(2), laid(None)] == [([], ()), (["B.shown"], ()), ([], ())]
    follow_advice(session, 1)
    assert laid(None) == (["A.shown", "B.shown"], ("A is ready.", "B is ready."))


def test_news_is_explained_on_the_table_as_it_then_lay():
    session = follow_advice(started(parlour()))
    item = next(item for item in session.news if item.text.startswith("B has might"))
    (note,) = reasons.why_news(Viewer(session, 1), item)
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
      say "{{top > 0}}, {{one}}, {{best(B) - top}}."
      A chooses n from 1..2 prefer held(first) + n
    """.replace("let top", "let first = B.hand[1]\nlet top")
    session = started(loaded(tiny=tiny(body, declarations)))
    assert reasons.why_news(Viewer(session, 1), session.news[0]) == []
    assert [note.text for note in reasons.why_advice(asking(session), 0)] == ["held(an unseen card) = 2"]
