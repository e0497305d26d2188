"""A small game to host, and guests who call it with no network between."""

import json

from superclub_dsl.hosting.guests import Guest
from superclub_dsl.hosting.hosted import HostedGame
from superclub_dsl.hosting.invitations import Invitation
from superclub_dsl.hosting.places import Reach
from superclub_dsl.match.keeping import write_save
from superclub_dsl.match.match import Match
from superclub_dsl.protocol.guest_calls import answer_guest
from superclub_dsl.workspace.workspace import Workspace

# Secret turns side by side, an arrangement, open turns, a shuffle and dice.
PARTY = """game party "Party" for 2..6 seats
card Tile { pips: number }
zone bag of Tile: hidden
zone hand of Tile: per seat, private
zone front of Tile: per seat, 2 slots, in play
extend Seat { score: number = 0 }
measure next_pips = bag[1].pips
rule dice { allow dice_shown }
phase bet(who: Seat) {
  who chooses stake from 1..3 "Your stake?"
  let luck = roll d6
  who.score += stake * luck + who.front[1].pips
  say "{who} stakes {stake} and rolls {luck}."
  for tile in who.hand + who.front { move tile to bag }
}
phase main() {
  for pips in 1..20 { new Tile { name: "Tile {pips}", pips: pips } into bag }
  for round in 1..2 {
    shuffle bag
    for who in seats { for tile in take(3, bag) { move tile to who.hand } }
    for who in seats secretly { who arranges tile from who.hand into [front] as [[2]] "Lay two tiles" }
    for who in seats { bet(who) }
  }
  end game with [who for who in seats where who.score == max(each.score for each in seats)]
}
"""
LOOPBACK = Reach("127.0.0.1")


def saved(rules, seats, name="game.jsonl", seed=1):
    write_save(Workspace(), name, Match(rules, seats.split(","), seed))
    return name


def invited(name="game.jsonl", reach=LOOPBACK, serve=lambda invitation: lambda: None, **options):
    return Invitation(HostedGame(Workspace(), name), reach, serve, **options)


def urls(invitation):
    return {holder: link.url for holder, link in invitation.desk().links.items()}


def any_answer(question, draw):
    if question["kind"] == "choice":
        return draw.randrange(len(question["options"]))
    return [draw.sample(range(len(question["cards"])), question["counts"][0][0])]


def take(now, update):
    """Adds an update to what came before, as the page does."""
    zones = now.get("zones", {}) | {each["full_name"]: each for each in update.get("zones", [])}
    lines = now.get("lines", {}) | {each["number"]: each for each in update.get("lines", [])}
    now |= update | {"zones": zones, "lines": lines}
    outline = now["outline"]
    view = outline["board"]["view"] | {"zones": {each: zones[each] for each in outline["zones"]}}
    now["board"] = outline["board"] | {"view": view, "lines": [lines[each] for each in outline["lines"]]}


class Caller:
    """`transcript` has all that it was sent, and `now` what that adds up to."""

    def __init__(self, invitation, holder):
        self.guest = Guest(invitation, urls(invitation)[holder].split("/")[-2])
        self.transcript, self.now = [], {}
        self("follow", heard=None)

    def __call__(self, method, **params):
        return self._read(answer_guest(self.guest, {"id": 1, "method": f"guest.{method}", "params": params}))

    def _read(self, text):
        self.transcript.append(text)
        message = json.loads(text or "{}")
        if "progress" in message:
            take(self.now, message["progress"]["so_far"])
        return message

    def look(self):
        self._read(self.guest.update())
        return self.now

    @property
    def question(self):
        return self.look()["board"]["view"]["question"]

    def refusal(self, method, **params):
        return self(method, **params)["problems"][0]["code"]
