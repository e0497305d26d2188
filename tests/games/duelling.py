"""Tries cards of the duel kit. A trial is the text of a card, and lines of an example that plays it."""

import csv
import io
import re

from superclub_dsl.workspace.workspace import Workspace

GAME = """\
game trials "Trials" for 2 seats
use duel
cards Creature from "trials.csv" into deck
cards Spell from "trials.csv" into deck

phase cast(seat: Seat, name: text) -> Card {
  let card = seat.deck[name]
  seat.mana = card.price
  play(seat, card)
  return card
}
phase put(seat: Seat, name: text) -> Creature {
  let card = Creature(seat.deck[name])
  move card to seat.field
  return card
}
value stats(card: Creature) = [card.power, card.health_left]
"""
PLAIN = [("Cat", "Creature", 1, 1, 2, "Beast", 4, ""), ("Ox", "Creature", 5, 5, 6, "Werewolf", 4, "")]
# Each side starts with a 1/2 Beast and a 5/6. `X` plays the card on trial, which is then `x`.
OPENING = 'in_turn = A;let cat = put(A, "Cat");let ox = put(A, "Ox");'
OPENING += 'let foe = put(B, "Cat");let big = put(B, "Ox");'


def workspace(trials):
    """Each trial has a card type, a text and its lines. A creature is a 2/3."""
    sheet, examples = io.StringIO(), []
    rows = csv.writer(sheet)
    rows.writerows([("Name", "Type", "Cost", "Attack", "Health", "Tribe", "Copies", "Traits"), *PLAIN])
    for number, (card_type, text, lines) in enumerate(trials):
        name, numbers = f"Trial {number}", (2, 3) if card_type == "Creature" else ("", "")
        rows.writerow([name, card_type, 1, *numbers, "", 1, text])
        playing = f'let played = cast(A, "{name}");let x = {card_type}(played)'
        body = re.sub(r"\bX\b", playing, OPENING + lines).replace(";", "\n").replace("Trial NUMBER", name)
        title = text.replace('"', "'").replace("\n", " ")
        examples.append(f'example "{number}: {title}" {{\n{body}\n}}\n')
    return Workspace().with_unsaved(
        {"trials.rules": GAME + "".join(examples), "trials.csv": sheet.getvalue()}
    )
