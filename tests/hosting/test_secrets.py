"""Every byte that a guest is sent stays the same when what its seat can't see is reshuffled."""

import os
import random
from contextlib import closing
from dataclasses import replace

import pytest

from superclub_dsl.files.saves import SaveHeader, save_bytes
from superclub_dsl.hosting.feeds import Feed
from superclub_dsl.match.asking import Asking
from superclub_dsl.match.boards import board_for
from superclub_dsl.match.viewer import Viewer
from tests.hosting.guests import Caller, invited
from tests.support import loaded

GAMES = 12 * int(os.environ.get("SUPERCLUB_DSL_EXAMPLES", 1))
SEATS, CARDS, SEED = "ABC", 24, 731_902_468_135_797
HEAD = f"""game g "G" for 3 seats
card Gem {{ size: number }}
zone deck, pit of Gem: hidden
zone hand of Gem: per seat, private
zone board of Gem
zone line of Gem: per seat, private, 1 slots
extend Seat {{ bid: number = 0 private }}
measure last_size = deck[count(deck)].size
value worth(who: Seat) = sum(gem.size for gem in who.hand)
rule faces {{
  set card_text(any gem: Gem) to "size {{gem.size}}"
  set zone_text(any who, hand) to "worth {{worth(who)}}"
}}
phase main() {{
for n in 1..{CARDS} {{ new Gem {{ name: "Gem {{n}}", size: n }} into deck }}
shuffle deck
for who in seats {{ for gem in take(5, deck) {{ move gem to who.hand }} }}
"""


class Plot:
    """A random game with its moves, and a plain model of which cards one seat ever sees.
    A card is known by its place in the deck after the shuffle."""

    def __init__(self, seed):
        draw = self.draw = random.Random(seed)
        self.holder, self.lines, self.moves = [*SEATS, "watch"][seed % 4], [], []
        self.hands = {seat: [*range(5 * at, 5 * at + 5)] for at, seat in enumerate(SEATS)}
        self.top, self.seen = 15, set(self.hands.get(self.holder, ()))
        steps = [self.take, self.give, self.give, self.show, self.whisper, self.steal, self.bid, self.throw]
        for step in draw.sample([*draw.sample(steps, 6), self.line_up], 7):
            step(*draw.sample(SEATS, 2))
            self.seen.update(self.hands.get(self.holder, ()))
        ending = draw.choice(["", "", "let low = deck[count(deck)]\nmove low to A.line[low.size + 1]\n"])
        self.text = HEAD + "\n".join(self.lines) + f"\n{ending}end game with A\n}}\n"

    def take(self, seat, other):
        self.lines.append(f"move deck[1] to {seat}.hand")
        self.hands[seat].append(self.top)
        self.top += 1

    def give(self, seat, other):
        place, at = (
            self.draw.choice(["board", "pit", f"{other}.hand"]),
            self.draw.randrange(len(self.hands[seat])),
        )
        self.lines.append(f"{seat} chooses gem from {seat}.hand prefer gem.size\nmove gem to {place}")
        self.moves.append((seat, at, at))
        card = self.hands[seat].pop(at)
        self.hands[other] += [card] * place.endswith("hand")
        self.seen.update([card] * (place == "board"))

    def show(self, seat, other):
        self.lines.append(f"show {seat}.hand[1] to {other}")
        self.seen.update(self.hands[seat][:1] * (other == self.holder))

    def whisper(self, seat, other):
        self.lines.append(f'say "Next comes {{deck[1]}}." to {seat}')
        self.seen.update([self.top] * (seat == self.holder))

    def steal(self, seat, other):
        self.lines.append(f"{seat} chooses gem from {other}.hand\nmove gem to {seat}.hand")
        self.moves.append((seat, at := self.draw.randrange(len(self.hands[other])), at))
        self.hands[seat].append(self.hands[other].pop(at))

    def bid(self, seat, other):
        self.lines.append("for who in seats secretly { who chooses bid from 1..9\nwho.bid = bid }")
        for each in self.draw.sample(SEATS, 3):
            self.moves.append((each, at := self.draw.randrange(8), at + (each != self.holder)))

    def throw(self, seat, other):
        self.lines.append(f'let luck = roll d6\nsay "{seat} rolls {{luck}}."')

    def line_up(self, seat, other):
        self.lines.append("for who in seats secretly { who arranges gem from who.hand into [line] as [[1]] }")
        for each in self.draw.sample(SEATS, 3):
            self.moves.append((each, [[at := self.draw.randrange(len(self.hands[each]))]], [[at]]))
            self.hands[each].pop(at)


def ask_everything(caller):
    view, lines = caller.look()["board"]["view"], caller.now["board"]["lines"]
    topics = [{}, {"seat": "A"}, {"seat": "B"}, *({"news": each["number"]} for each in lines[-2:])]
    for topic in topics + [{"zone": zone, "slot": slot} for zone in view["zones"] for slot in (None, 0)]:
        caller("why", topic=topic)
    question = (view["question"] or {}).get("id", "none")
    caller("why", topic={"option": 0}, question=question)
    caller("why", topic={"option": 0, "advice": True}, question=question)
    caller("advice", question=question)
    caller("lay", question=question, rows=[[0]])
    caller("answer", question=question, answer=[[0, 1]])


def transcript(plot, rules, order, is_twin):
    name = f"game-{is_twin}.jsonl"
    with open(name, "wb") as file:
        shuffle = {"shuffle": "deck", "order": [f"Gem {each}" for each in order]}
        file.write(save_bytes(SaveHeader(SEED, ["human"] * 3, rules.pack()), [shuffle]))
    with closing(invited(name, new=rules)) as invitation:
        players, caller = {each: Caller(invitation, each) for each in SEATS}, Caller(invitation, plot.holder)
        for seat, *answers in plot.moves:
            ask_everything(caller)
            assert "result" in players[seat](
                "answer", question=players[seat].question["id"], answer=answers[is_twin]
            )
            if seat != plot.holder:
                players[seat]("note", text=f"Mine is {answers[is_twin]}, in {order}", heard=0)
        ask_everything(caller)
        for size in sorted(order[at] for at in range(CARDS) if at not in plot.seen)[:2]:
            assert caller.refusal(
                "faces", cards=[{"type": "Gem", "name": f"Gem {size}", "fields": {"size": size}}]
            )
        assert caller.now["board"]["result"] or caller.now["board"]["problems"]
    return caller.transcript


def check(seed):
    plot = Plot(seed)
    rules, order = loaded(g=plot.text), plot.draw.sample(range(1, CARDS + 1), CARDS)
    hidden, other = [at for at in range(CARDS) if at not in plot.seen], order[:]
    plot.draw.shuffle(hidden)
    for one, two in zip(hidden, hidden[1:] + hidden[:1], strict=True):
        other[one] = order[two]
    sent = transcript(plot, rules, order, False)
    assert sent == transcript(plot, rules, other, True), "a secret shows"
    assert not any(word in "".join(sent) for word in (str(SEED), ".rules", ".jsonl")), "a secret shows"


@pytest.mark.parametrize("seed", range(GAMES))
def test_what_a_guest_is_sent_is_the_same_however_the_rest_is_shuffled(folder, seed):
    check(seed)


def with_engine_numbers(real):
    return lambda self, card: replace(real(self, card), mark=str(card))


@pytest.mark.parametrize(
    ("owner", "name", "leak"),
    [
        (Feed, "_guests_board", lambda real: lambda self: board_for(self._game.match, self._seat)),
        (Viewer, "card", with_engine_numbers),
        (Asking, "_id", lambda real: lambda self: f"{real(self)}-{hash(repr(self.timeline.log))}"),
    ],
)
def test_a_planted_leak_is_caught(folder, monkeypatch, owner, name, leak):
    monkeypatch.setattr(owner, name, leak(getattr(owner, name)))
    with pytest.raises(AssertionError, match="a secret shows"):
        for seed in range(12):
            check(seed)
