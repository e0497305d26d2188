"""The lab's figures as rows of text, for the terminal and the report alike."""

from typing import Any, NamedTuple

from superclub_dsl.base.diagnostics import counted, listed
from superclub_dsl.lab.wording import decimal, margin_of, percent, points

Figures = dict[str, Any]

# A win rate from fewer holders than this says too little to be ranked.
FEWEST_HOLDERS = 20

ASSOCIATION = (
    "These win rates are association, not cause: a seat that is ahead can afford more. "
    "`superclub-dsl worth` measures what a card or a trait itself does."
)


class Grid(NamedTuple):
    """The first column names each row, and the rest hold figures."""

    head: list[str]
    rows: list[list[str]]


def run_sentence(figures: Figures) -> str:
    games = counted(figures["games"], "game")
    if figures["games"] < figures["games_asked"]:
        games = f"stopped after {figures['games']:,} of {counted(figures['games_asked'], 'game')}"
    return f"{games}, {' v '.join(figures['seats'])}, seed {figures['seed']}"


def choices_sentence(summary: Figures) -> str:
    """The expansions and variants that were chosen."""
    variants = (f"{name}={_setting(value)}" for name, value in summary["variants"].items())
    chosen = [*summary["with"], *variants]
    return f"with {listed(chosen)}" if chosen else ""


def _setting(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_setting, value))}]"
    return (
        {True: "on", False: "off"}[value]
        if isinstance(value, bool)
        else str("none" if value is None else value)
    )


def _share_range(figure: Figures) -> str:
    return "-" if figure["low"] is None else f"{percent(figure['low'])} to {percent(figure['high'])}"


def wins_grid(summary: Figures) -> Grid:
    bots = [f" ({bot})" for bot in summary["seats"]] + [""]
    return Grid(
        ["Winner", "games", "share", "95% interval"],
        [
            [name + bot, f"{summary['wins'][name]:,}", percent(rate["rate"]), _share_range(rate)]
            for (name, rate), bot in zip(summary["win_rates"].items(), bots, strict=True)
        ],
    )


def measures_grid(summary: Figures) -> Grid:
    rows = []
    for name, each in summary["measures"].items():
        mean, low, high = (decimal(each[key], margin_of(each)) for key in ("mean", "low", "high"))
        ends = ["-" if each[key] is None else f"{each[key]:,}" for key in ("min", "max")]
        rows.append([name, mean, f"{low} to {high}" if each["games"] > 1 else "-", *ends])
    return Grid(["Measure", "mean", "95% interval", "least", "most"], rows)


def rules_grid(summary: Figures, rules: list[Figures]) -> Grid:
    games = summary["games"]
    return Grid(
        ["Rule", "in games", "times a game"],
        [[rule["name"], percent(rule["games"] / games), decimal(rule["times"] / games)] for rule in rules],
    )


def holdings_grid(title: str, things: list[Figures]) -> Grid:
    """Of cards or of traits."""
    return Grid(
        [title, "picked", "used", "held", "won", "95% interval"],
        [
            [
                str(each["name"]),
                percent(each["pick_rate"]),
                percent(each["use_rate"]),
                f"{each['held']:,}",
                percent(each["win_rate"]),
                _share_range(each),
            ]
            for each in things
        ],
    )


def by_win_rate(things: list[Figures]) -> list[Figures]:
    return sorted(things, key=lambda each: 1 if each["win_rate"] is None else -each["win_rate"])


def standouts(things: list[Figures], each_end: int) -> list[Figures]:
    """All of a short list. Of a long one, the surest winners and losers: by the near end of the
    interval, so that a rarely held card doesn't get there by luck."""
    if len(things) <= 2 * each_end:
        return by_win_rate(things)
    held = [each for each in things if each["held"]]
    held = [each for each in held if each["held"] >= FEWEST_HOLDERS] or held
    ranked = sorted(held, key=lambda each: -each["low"])
    return by_win_rate(
        ranked[:each_end] + sorted(ranked[each_end:], key=lambda each: each["high"])[:each_end]
    )


def own_first(things: list[Figures], each_end: int) -> list[Figures]:
    """The designer's own, with more room than the others' standouts have."""
    own, others = ([each for each in things if each["own"] == wanted] for wanted in (True, False))
    return standouts(own, 3 * each_end) + standouts(others, each_end)


def never_applied(summary: Figures) -> list[str]:
    return [rule["name"] for rule in summary["rules"] if not rule["times"]]


def never_taken(summary: Figures) -> list[tuple[str, list[str]]]:
    """Each choice with its options that no bot took, and then the cards."""
    found = [
        (f"{each['choice']} ({each['file']}, line {each['line']})", [o["option"] for o in each["options"]])
        for each in summary["never_chosen"]
    ]
    cards = [
        str(card["name"])
        for card in summary["cards"]
        if card["offered"] + card["at_hand"] and not card["picked"] + card["used"]
    ]
    return found + ([("cards", cards)] if cards else [])


def differences_grid(baseline: Figures, trial: Figures) -> Grid:
    rows = []
    for name, change in trial["differences"]["wins"].items():
        shares = [percent(each["win_rates"][name]["rate"]) for each in (baseline, trial)]
        moved = [points(change["difference"]), f"{points(change['low'])} to {points(change['high'])}"]
        rows.append([win_label(name), *shares, *moved, _reading(change)])
    for name in baseline["measures"] | trial["measures"]:
        sides = [each["measures"].get(name) for each in (baseline, trial)]
        change = trial["differences"]["measures"].get(name)
        margin = margin_of(change) if change else 0.0
        row = [name, *(decimal(side and side["mean"], margin) for side in sides)]
        if change:
            moved = [decimal(change[key], margin, "+") for key in ("difference", "low", "high")]
            rows.append([*row, moved[0], f"{moved[1]} to {moved[2]}", _reading(change)])
        else:
            rows.append([*row, "-", "-", "-"])
    return Grid(["", "baseline", "trial", "change", "interval", "reading"], rows)


def win_label(outcome: str) -> str:
    return "nobody wins" if outcome == "none" else f"{outcome} wins"


def _reading(change: Figures) -> str:
    if not change["games_changed"]:
        return "same"
    return "noise" if change["within_noise"] else "higher" if change["difference"] > 0 else "lower"


def intervals_sentence(comparison: Figures) -> str:
    return (
        f"Changes in wins are in percentage points. The {comparison['comparisons']} intervals are widened "
        "so that, 19 times in 20, all of them hold."
    )
