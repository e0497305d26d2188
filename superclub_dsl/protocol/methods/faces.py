"""Printed faces, for every screen that shows a card."""

from collections.abc import Mapping
from typing import Any

from superclub_dsl.protocol.calls import Call, long_method
from superclub_dsl.publish.card_data import CardData
from superclub_dsl.publish.templating import Template, beside_game
from superclub_dsl.rulesets.loading import Ruleset, Spec
from superclub_dsl.rulesets.references import template_folders


def printed_page(rules: Ruleset, printable: Mapping[str, Any]) -> str:
    """The game's card template, filled in with what `CardData.for_printing` gives, or some of its cards."""
    folders = template_folders(rules)
    template = Template(beside_game(folders, "cards.html"), [folder.parent for folder in folders])
    return template.render(printable)


@long_method
def sheet(call: Call, spec: Spec, mine: bool = False) -> dict[str, Any]:
    """The page of all listed cards, and which card each face on it is."""
    rules = call.rules(spec)
    data = CardData(rules, mine=mine)
    cards = [{"name": data.state.name[number], "type": card.card_type.name} for number, card in data.cards]
    return {"html": printed_page(rules, data.for_printing()), "cards": cards}
