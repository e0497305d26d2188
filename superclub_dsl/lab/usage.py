"""How much each rule, trait, card and option was used in a run, as plain data."""

from collections import Counter, defaultdict
from typing import Any

from superclub_dsl.lab.intervals import share_interval
from superclub_dsl.lab.origins import own_card_names
from superclub_dsl.lab.tally import Tally
from superclub_dsl.lab.usage_recorder import ANY_CARD, offers_cards
from superclub_dsl.program.analysis import reach, statement_parts, statements
from superclub_dsl.program.code import Call, Decide, Expr, Role, Rule, Say, Site, Symbol, Value, locate
from superclub_dsl.program.model import Program
from superclub_dsl.program.showing import as_text
from superclub_dsl.rulesets.ruleset import Ruleset
from superclub_dsl.rulesets.standing import Standing
from superclub_dsl.workspace.names import stem


def _place(site: Site) -> dict[str, Any]:
    return {"file": stem(site[0].file), "line": locate(site).line}


def rule_figures(rules: Ruleset, tally: Tally, seats: int) -> list[dict[str, Any]]:
    """Most used first. A rule that had no chance to apply is left out."""
    counts, program = tally.counts["rules"], rules.program
    read, standing = _read_in_play(program), Standing(rules, seats)

    def could_apply(rule: Rule) -> bool:
        return standing.is_on(rule) and any(
            verb != "disable" and (target in read or not isinstance(target, Value))
            for verb, target, _ in rule.targets
        )

    figures = [
        {"name": rule.name, "kind": rule.role, "description": rules.description(rule)}
        | _place(rule.site)
        | {"times": counts[rule.number, "times"], "games": counts[rule.number, "games"]}
        for rule in program.rules
        if counts[rule.number, "times"] or could_apply(rule)
    ]
    return sorted(figures, key=lambda each: (-each["games"], -each["times"], each["name"]))


def _read_in_play(program: Program) -> set[Symbol]:
    """The values that can decide something, and aren't only for the screen or the bots."""
    roots: list[Expr] = []
    for procedure in program.procedures:
        for statement in statements(procedure.body) if procedure.role != Role.SCRIPT else ():
            if isinstance(statement, Decide):
                aside = (statement.advice, statement.prompt)
                roots += [part for part in statement_parts(statement) if all(part is not x for x in aside)]
            elif not isinstance(statement, Say):
                roots += statement_parts(statement)
    return {part.value for part in reach(roots) if isinstance(part, Call)}


def card_figures(rules: Ruleset, tally: Tally) -> list[dict[str, Any]]:
    types, own = rules.program.card_types, own_card_names(rules)
    return [
        {"type": types[card_type].name, "name": name, "own": (card_type, name) in own} | _fortunes(fates)
        for (card_type, name), fates in sorted(
            _by_subject(tally.counts["cards"]).items(), key=lambda item: (item[0][0], item[0][1] or "")
        )
    ]


def trait_figures(rules: Ruleset, tally: Tally) -> list[dict[str, Any]]:
    fates = _by_subject(tally.counts["traits"])
    return [
        {"name": trait.name, "description": rules.description(trait), "own": not trait.site[0].bundled}
        | _fortunes(fates[trait.trait_number,])
        for trait in sorted(rules.program.traits, key=lambda trait: trait.name)
    ]


def _by_subject(counts: Counter[Any]) -> defaultdict[tuple[Any, ...], Counter[str]]:
    grouped: defaultdict[tuple[Any, ...], Counter[str]] = defaultdict(Counter)
    for key, times in counts.items():
        grouped[key[:-1]][key[-1]] = times
    return grouped


def _fortunes(fates: Counter[str]) -> dict[str, Any]:
    def rate(part: str, whole: str) -> float | None:
        return fates[part] / fates[whole] if fates[whole] else None

    low, high = share_interval(fates["won"], fates["held"]) if fates["held"] else (None, None)
    return {fate: fates[fate] for fate in ("offered", "picked", "at_hand", "used", "held", "won")} | {
        "pick_rate": rate("picked", "offered"),
        "use_rate": rate("used", "at_hand"),
        "win_rate": rate("won", "held"),
        "low": low,
        "high": high,
    }


def never_chosen(program: Program, tally: Tally) -> list[dict[str, Any]]:
    """For each choice that has some, the options that were offered and never taken."""
    spurned: defaultdict[int, dict[Any, int]] = defaultdict(dict)
    for (number, option), fates in _by_subject(tally.counts["options"]).items():
        if not fates["chosen"]:
            spurned[number][option] = fates["offered"]
    return [
        {"choice": decision.name}
        | _place(decision.site)
        | {
            "options": [
                {"option": _option_text(program, decision, option), "offered": spurned[number][option]}
                for option in sorted(spurned[number], key=_option_order)
            ]
        }
        for number, decision in enumerate(program.decisions)
        if number in spurned
    ]


def _option_order(option: Any) -> tuple[int, str]:
    return (option, "") if isinstance(option, int) else (0, repr(option))


def _option_text(program: Program, decision: Decide, option: Any) -> str:
    if option is None:
        return "none"
    return ANY_CARD if offers_cards(decision) else as_text(program, None, decision.options.type.of, option)
