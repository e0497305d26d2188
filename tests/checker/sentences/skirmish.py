"""A small game with a phrasebook, and short ways to give it cards."""

import csv
import io

from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.rulesets.loading import load
from superclub_dsl.validation.validation import validate
from superclub_dsl.workspace.library import Library
from superclub_dsl.workspace.workspace import Workspace

RULES = """\
game skirmish "Skirmish" for 2..3 seats
kind Element = fire
Element deep_water "the sea" {}
card Unit { power: number = 1, element: Element = fire }
card Relic { weight: number = 0 }
extend Seat { gold: number = 0 }
zone deck of Unit: hidden
zone row of Unit: per seat, in play
zone hand of Unit: per seat, private
zone pile of Card
state log: text = ""
cards Unit from "units.csv" into deck
value might(unit: Unit) = unit.power
value fielded = [unit for seat in seats for unit in seat.row]
value called(name: text) = [unit for unit in deck where unit.name == name][1]

phase play(seat: Seat, unit: Unit) {
  move unit to seat.row
  do unit
}
phase die(unit: Unit) { move unit to pile }
phase main() {
  shuffle deck
  for round in 1..3 {
    for seat in seats {
      move take(2, deck) to seat.hand
      seat chooses unit from seat.hand
      if unit != none { play(seat, unit) }
    }
  }
  end game with [seat for seat in seats order by -seat.gold - sum(unit.might for unit in seat.row)][1]
}

gap Amount -> number
phrase exactly(n: number) "{n}" for Amount = n
phrase as_many "that much" for Amount = count(them)
phrase counting(sort: Filter) "as much as there are {sort}" for Amount =
  count(u for u in fielded where sort(u))
gap Filter(unit: Unit) -> bool
phrase units "unit" for Filter = true
phrase enemy(rest: Filter) "enemy {rest}" for Filter = unit.owner != you and rest(unit)
phrase other(rest: Filter) "other {rest}" for Filter = unit != self and rest(unit)
phrase born(rest: Filter, home: Element) "{rest} of {home}" for Filter = rest(unit) and unit.element == home
phrase mighty(rest: Filter, n: number) "{rest} with might {n}" for Filter = rest(unit) and unit.might == n
gap Victims -> list of Unit asks
phrase every_one(sort: Filter) "each {sort}" for Victims = [unit for unit in fielded where sort(unit)]
phrase one(sort: Filter) "a {sort}" for Victims {
  you chooses unit from fielded where sort(unit)
  return if unit == none then [] else [unit]
}

effect earn(n: Amount) "[Gain|Earn] {n} [gold|coins]." or "+{n} gold." { you.gold += n }
effect shout(word: text) "Shout {word}." { log += word }
effect share(n: number) "Split your gold {n} ways." { you.gold /= n }
effect may(what: Effect) "You may {what}." {
  if you agrees "{what}?" { do what } else { them = [] }
}
effect if_so(what: Effect) "If you do, {what}." { if them != [] { do what } }
effect twice(what: Effect) "{what} twice." { for time in 1..2 { do what } }
effect rivals(what: Effect) "Each rival {what}." {
  for rival in seats where rival != you { do what for rival }
}
effect slay(whom: Victims) "Slay {whom}." {
  them = whom()
  for card in them { die(Unit(card)) }
}
effect pick(whom: Victims) "Pick {whom}." {
  let picked = whom()
  it = picked[1]
}
effect gift(given: Trait) "It gains {given}." { if it != none { it.traits += [given] } }
effect echo "Do this again." { do self }
effect polish "Polish this." for Relic { self.weight += 1 }
trait last_words(what: Effect) "When this dies, {what}." for Unit { before die(self) { do what } }
trait aura(who: Filter, n: number) "{who} have {+n} might." for Unit {
  add n to might(any unit) when who(unit)
}
trait strong(n: number = 1) "Adds {n} to its might." for Unit { add n to might(self) }
trait guard "Guard." or "Taunt." for Unit
"""


def workspace(cells, more=""):
    """The cards are called U1, U2 and so on, and each stands on the row after its number."""
    sheet = io.StringIO()
    csv.writer(sheet).writerows([("name", "traits"), *((f"U{n}", each) for n, each in enumerate(cells, 1))])
    return Workspace().with_unsaved({"skirmish.rules": RULES + more + "\n", "units.csv": sheet.getvalue()})


def rules_with(*cells, more=""):
    return load(RuleChoice("skirmish.rules"), workspace(cells, more))


def problems(*cells, more=""):
    return validate(["skirmish.rules"], library=Library(workspace(cells, more))).diagnostics


def assert_plays(cells, body, more=""):
    """In the body, `;` stands for a new line, and `u1` for the first card."""
    lets = "".join(f'let u{n} = called("U{n}")\n' for n in range(1, len(cells) + 1))
    example = f'{more}\nexample "E" with 3 seats {{\n{lets}{body.replace(";", chr(10))}\n}}'
    report = validate(["skirmish.rules"], library=Library(workspace(cells, example)))
    assert (report.diagnostics, report.passed) == ([], 1)
