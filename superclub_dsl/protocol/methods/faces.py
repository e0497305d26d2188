"""Printed faces, for every screen that shows a card."""

from typing import Any

from superclub_dsl.protocol.calls import Call, long_method
from superclub_dsl.publish.card_data import CardData
from superclub_dsl.publish.faces import printed_page
from superclub_dsl.rulesets.leaving import Spec


@long_method
def sheet(call: Call, spec: Spec, mine: bool = False) -> dict[str, Any]:
    """The page of all listed cards, and which card each face on it is."""
    rules = call.rules(spec)
    data = CardData(rules, mine=mine)
    cards = [{"name": data.state.name[number], "type": card.card_type.name} for number, card in data.cards]
    return {"html": printed_page(rules, data.for_printing()), "cards": cards}
