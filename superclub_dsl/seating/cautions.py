"""Warnings that a set of figures may not mean what its reader takes it to."""

from collections.abc import Iterable

from superclub_dsl.base import Diagnostic, in_order, numbers
from superclub_dsl.checker import read_settings
from superclub_dsl.files import Cell
from superclub_dsl.program import Program, Tag, locate
from superclub_dsl.rulesets import RuleChoice, Ruleset


def poor_choices(program: Program, unadvised: Iterable[int], unthought: Iterable[int]) -> list[Diagnostic]:
    return in_order([*random_choices(program, unadvised), *(no_look_ahead(program, n) for n in unthought)])


def random_choices(program: Program, unadvised: Iterable[int]) -> list[Diagnostic]:
    """For the decisions, by number, that a bot had to leave to chance."""
    return in_order(
        Diagnostic(
            "random-choice",
            f"a bot chose `{decision.name}` at random, with no `prefer` and nothing learnt about it",
            locate(decision.site),
            "these figures are those of a careless player. `greedy` never learns; the usual bot does, if its "
            "training meets the choice and games pay differently",
            "warning",
        )
        for decision in (program.decisions[number] for number in unadvised)
    )


def no_look_ahead(program: Program, number: int) -> Diagnostic:
    decision = program.decisions[number]
    return Diagnostic(
        "no-look-ahead",
        f"a bot could not always look ahead for `{decision.name}`, and then chose without doing so",
        locate(decision.site),
        "it could imagine no deal that fits all it had seen, or an imagined game broke a rule, "
        "or the game was very long",
        "warning",
    )


def decimal_commas(rules: Ruleset, choice: RuleChoice, option: str = "--variant") -> list[Diagnostic]:
    """In an option, `x=1,2` is one number, though it may have been meant for two."""
    found = []
    for name, typed in choice.written_variants(option):
        if isinstance(typed, Cell) and "," in (typed.text or ""):
            [(variant, value)] = read_settings(rules.context, [(name, typed)]).items()
            if variant.type.tag == Tag.NUMBER:
                message = f"`{typed.text}` is read as the one number {numbers.to_text(value)}"
                help = f"write it with a point; {one_try_each(name.text or '', typed.text or '')}"
                found.append(Diagnostic("decimal-comma", message, name.location, help, "warning"))
    return found


def one_try_each(name: str, values: str) -> str:
    tries = " ".join(f"--try {name}={value.strip()}" for value in values.split(","))
    return f"to try several values, give `compare` each one: {tries}"
