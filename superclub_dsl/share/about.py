"""What a shared file opens on. It is worked out here, so that it shows before Python has started there."""

from collections.abc import Iterator, Sequence
from typing import Any

from superclub_dsl.base.diagnostics import RulesError, has_errors
from superclub_dsl.base.wire import to_json
from superclub_dsl.publish.card_data import CardData
from superclub_dsl.publish.faces import printed_page
from superclub_dsl.publish.rulebook import rulebook_of
from superclub_dsl.rulesets.leaving import Selection, file_key, load, select
from superclub_dsl.rulesets.ruleset import Ruleset
from superclub_dsl.validation.validation import validate

Entry = dict[str, Any]

_MOST_FACES = 60
_SAMPLE_FACES = 6
_TOLD = ("rule", "trait", "variant")
_TOLD_OF_AN_EXPANSION = (*_TOLD, "phase", "card")


def features(entries: Sequence[Entry], asked: Sequence[str]) -> Iterator[dict[str, Any]]:
    """The games and expansions that were asked for, or else the bundled games. The packed files must be in
    the current folder. Raises RulesError if they don't work there."""
    by_name = {each["name"]: each for each in entries}
    by_key = {file_key(each["file"]): each for each in entries}
    chosen = [by_name[name] for name in asked if name in by_name]
    whole = [each for each in chosen if each["kind"] in ("game", "expansion")] or chosen
    games = [each for each in entries if each["bundled"] and each["kind"] == "game"]
    for entry in sorted(whole, key=lambda each: each["kind"] != "game") or games:
        report = validate([entry["name"]])
        if has_errors(report.found):
            raise RulesError(*report.diagnostics)
        roots = (each.rules.roots[0] for each in report.checked if each.rules)
        plays = [_with_game(entry, by_key[root]) for root in roots if root in by_key]
        yield {key: entry[key] for key in ("name", "kind", "title", "description")} | {"games": plays}


def _with_game(entry: Entry, game: Entry) -> dict[str, Any]:
    added = [] if entry is game else [entry]
    # A file that is given by its path counts as the designer's own, even a bundled one.
    rules = load(game["name"], select([each["file"] for each in added]))
    return {
        "choice": {"game": game["name"], "expansions": [each["name"] for each in added], "variants": {}},
        "title": game["title"],
        "seats": list(rules.program.seat_range),
        "playable": rules.program.main is not None,
        "rules": _described(rules, entry),
    } | _faces(rules, bool(added))


def _described(rules: Ruleset, entry: Entry) -> list[dict[str, Any]]:
    is_game = entry["kind"] == "game"
    units = [unit for unit in rules.context.units if not unit.source.bundled and unit.in_game == is_game]
    homes = {unit.name for unit in units}
    kinds = _TOLD if is_game else _TOLD_OF_AN_EXPANSION
    return [
        {key: each[key] for key in ("kind", "name", "description", "assumed", "value")}
        for chapter in to_json(rulebook_of(rules, mine=True))["chapters"]
        for each in chapter["entries"]
        if chapter["name"] in homes and (each["kind"] in kinds or (each["kind"] == "value" and not is_game))
    ]


def _faces(rules: Ruleset, mine: bool) -> dict[str, Any]:
    """An expansion's own cards, or a few of a game's. Equal cards show once."""
    data = CardData(rules, mine=mine)
    if mine:
        lists = {card.location.file for _, card in CardData(load(str(rules.roots[0]), Selection())).cards}
        data.cards = [each for each in data.cards if each[1].location.file not in lists]
    total = len(data.cards)
    rows = list({id(card): (number, card) for number, card in data.cards}.values())
    data.cards = rows[:_MOST_FACES] if mine else rows[:: -(-len(rows) // _SAMPLE_FACES) or 1]
    return {
        "card_count": total,
        "all_shown": len(data.cards) == len(rows),
        "cards": [data.state.name[number] for number, _ in data.cards],
        "faces": printed_page(rules, data.for_printing()) if data.cards else "",
    }
