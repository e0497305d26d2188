"""Small games whose figures can be worked out by hand, and the lab's runs as JSON."""

from itertools import product

from superclub_dsl.base.watch import UNWATCHED
from superclub_dsl.base.wire import to_json
from superclub_dsl.lab import comparison, simulation
from superclub_dsl.lab.runs import RunPlan
from superclub_dsl.lab.worth import pricing
from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.rulesets.loading import load
from tests.support import ROOT

KUHN = ROOT / "examples" / "kuhn_poker.rules"
GOOFSPIEL = ROOT / "examples" / "goofspiel.rules"
RANDOM = ["random", "random"]

DUEL = """
    game duel "Duel" for 2 seats
    variant edge "Added to A's throw." = 0 in 0..10
    variant lucky_coin "Changes nothing." = off { add 0 to bonus(A) }
    variant warm_up "Only uses up a die." = off { before contest() { let unused = roll d6 } }
    state lead: number = 0
    value bonus(player: Seat) = if player == A then edge else 0
    measure margin "A's lead." = lead
    phase contest() { lead = roll 2d6 + bonus(A) - roll 2d6 - bonus(B) }
    phase main() {
      contest()
      end game with if lead > 0 then A else if lead < 0 then B else none
    }
"""

# A drafts first and takes the Sword. B takes the Shield. Each then shows a card, and A wins.
DRAFT = """
    game draft "Draft" for 2 seats
    kind Stance = bold, timid
    card Item { power: number }
    zone offer, spent of Item
    zone hand of Item: per seat, private
    zone reserve of Item: per seat, hidden
    trait sharp "Adds 2." for Item always { add 2 to might(self) }
    trait rusty "Nothing carries it." for Item always { subtract 1 from might(self) }
    value might(item: Item) = item.power
    value appeal(item: Item) = item.power
    rule taste "Only advice reads it." { add 1 to appeal(any) }
    variant blunt "Stays off." = off { subtract 1 from might(any) }
    rule cheer { after show(any) when false { say "Hooray" } }
    extend Seat { score: number = 0 }
    measure first_won = A.score > B.score
    measure nothing = if A.score > 99 then 1 else none
    phase show(player: Seat) {
      player chooses shown from player.hand prefer 1
      player.score = might(shown)
      move shown to spent
    }
    phase main() {
      new Item { name: "Sword", power: 3, traits: [sharp] } into offer
      new Item { name: "Shield", power: 2 } into offer
      new Item { name: "Spoon", power: 1 } into offer
      new Item { name: "Secret", power: 1 } into A.reserve
      for player in seats {
        player chooses item from offer prefer appeal(item)
        move item to player.hand
        player chooses stance from Stance prefer if stance == bold then 1 else 0
        player may choose pair from [[1, 2], [3]] prefer count(pair)
        player may choose extra from offer prefer -1
      }
      for player in seats { show(player) }
      end game with if A.score > B.score then A else B
    }
"""

# About one game in 200 divides by zero.
FLAKY = """
    game flaky "Flaky" for 2 seats
    phase main() {
      let share = 1 / (roll d200 - 1)
      end game with A
    }
"""


def kuhn():
    return load(RuleChoice(str(KUHN)))


def simulate(rules, games, watch=UNWATCHED, **plan):
    return to_json(simulation.simulate(rules, games, RunPlan(**plan), watch))


def compare(baseline, trials, games, watch=UNWATCHED, sweep=None, **plan):
    return to_json(comparison.compare(baseline, trials, games, RunPlan(**plan), watch, sweep))


def worth(rules, wanted, games=None, watch=UNWATCHED, **plan):
    return to_json(pricing.measure_worth(rules, pricing.Wanted(**wanted), games, RunPlan(**plan), watch))


def exact(lead, seats=2):
    """What a lead adds to the chance of the highest d20, or alone of more than 10."""

    def chance(lead):
        rivals = list(product(range(1, 21), repeat=seats - 1))
        return sum(own + lead > max(rest or [10]) for own in range(1, 21) for rest in rivals) / 20**seats

    return chance(lead) - chance(0)
