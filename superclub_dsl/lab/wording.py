"""Figures as a reader wants them, and what a comparison means in plain words."""

import math
from typing import Any

from superclub_dsl.base.diagnostics import counted, listed


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def points(difference: float) -> str:
    """A change of share, in percentage points."""
    return f"{100 * difference:+z.1f}"


def decimal(number: float | None, margin: float = 0.0, sign: str = "") -> str:
    """To two places, or as many as it takes to show the margin."""
    if number is None:
        return "-"
    places = min(max(2, -math.floor(math.log10(margin))), 6) if margin > 0 else 2
    return f"{number:{sign}z,.{places}f}"


def margin_of(figure: dict[str, Any]) -> float:
    return 0.0 if figure["low"] is None else float(figure["high"] - figure["low"]) / 2


def verdict(baseline: dict[str, Any], trial: dict[str, Any]) -> str:
    games, differences = counted(trial["games"], "game"), trial["differences"]
    clear = [
        f"{'nobody' if name == 'none' else name} wins {percent(trial['win_rates'][name]['rate'])} "
        f"of games instead of {percent(baseline['win_rates'][name]['rate'])}"
        for name, change in differences["wins"].items()
        if not change["within_noise"]
    ] + [
        f"`{name}` {'rises' if change['difference'] > 0 else 'falls'} by "
        + decimal(abs(change["difference"]), margin_of(change))
        for name, change in differences["measures"].items()
        if not change["within_noise"]
    ]
    if clear:
        others = len(clear) < len(differences["wins"]) + len(differences["measures"])
        sentence = f"A real difference: {listed(clear)}." + (" The rest is within noise." if others else "")
    elif trial["games_changed"]:
        hidden = max(max(-change["low"], change["high"]) for change in differences["wins"].values())
        sentence = (
            f"Every difference is within noise: {games} can't tell this from the baseline. "
            f"A win rate could still have moved by up to {100 * hidden:.1f} points."
        )
    else:
        sentence = f"No difference, not even noise: the winner and every measure were the same in {games}."
    known = {(rule["file"], rule["name"]) for rule in baseline["rules"]}
    idle = [
        f"`{rule['name']}`"
        for rule in trial["rules"]
        if not rule["times"] and (rule["file"], rule["name"]) not in known
    ]
    return sentence + (f" Of the rules that it adds, {listed(idle)} never applied." if idle else "")


def shared_change_hint(trial: dict[str, Any], command: str) -> str | None:
    """For a trial that changes games, but not who wins them."""
    changes = [change for seat, change in trial["differences"]["wins"].items() if seat != "none"]
    if len(changes) < 2 or not trial["games_changed"] or not all(each["within_noise"] for each in changes):
        return None
    sentence = "A change that every seat shares leaves the wins level, however strong it is."
    has_cards = trial["traits"] or trial["cards"]
    return (
        f"{sentence} To weigh a card or a trait, give it to one seat: `{command}`" if has_cards else sentence
    )
