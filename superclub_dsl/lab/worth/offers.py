"""What could be priced, and what a run's figures suggest printing."""

from collections.abc import Iterable
from typing import Any

from superclub_dsl.lab.worth.granting import check_says_how, for_pricing
from superclub_dsl.lab.worth.items import Stock
from superclub_dsl.rulesets.ruleset import Ruleset


def priceable(rules: Ruleset) -> dict[str, Any]:
    """Names that `worth` accepts. Raises RulesError if the game doesn't say how to grant a card."""
    priced = for_pricing(rules)
    check_says_how(priced)
    stock = Stock(priced, rules.program.usual_seats)

    def named(pairs: Iterable[tuple[str, str]]) -> list[dict[str, str]]:
        return [{"kind": kind, "name": name} for kind, name in dict.fromkeys(pairs)]

    return {
        "own": named((item.kind, item.name) for item in stock.own()),
        "all": named(stock.names()),
        "price_fields": stock.price_fields(),
    }


def suggested_price(item: dict[str, Any], figures: dict[str, Any]) -> float | None:
    """For a card that is surely mispriced. It is whole where the printed price is, and no less than the
    cheapest plain card's where that would be fair too."""
    if item["verdict"] not in ("underpriced", "overpriced") or item["fair_price"] is None:
        return None
    cheapest = min(level["price"] for level in figures["yardstick"])
    could_be_cheapest = item["fair_high"] is None or cheapest <= item["fair_high"]
    fair = max(item["fair_price"], cheapest if could_be_cheapest else 0)
    rounded = (round(fair, places) for places in range(0 if item["price"] % 1 == 0 else 1, 3))
    return next((float(price) for price in rounded if price != item["price"]), None)
