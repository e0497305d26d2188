"""Who may sit in a seat."""

import re
from collections.abc import Iterable
from contextlib import suppress

from superclub_dsl.base import ONE, Diagnostic, RulesError, did_you_mean, listed
from superclub_dsl.bots import BOTS, TRAINED
from superclub_dsl.engine import PlayError
from superclub_dsl.program import Program, decisions_from
from superclub_dsl.rulesets import Ruleset

MOST_TRAINING = 99_999_999  # games
HUMAN = "human"
ADVISER = "expert"


def usual_bot(program: Program) -> str:
    """It follows advice where there is some, and learns the choices that have none."""
    decisions = decisions_from(program.main) if program.main else program.decisions
    is_advised = [each.advice is not None for each in decisions]
    return "greedy" if all(is_advised) else "guided" if any(is_advised) else "learner"


def usual_opponent(rules: Ruleset) -> str:
    """The usual bot, trained for only as long as the rules would have a person wait."""
    bot, hint = usual_bot(rules.program), rules.program.hints["sparring_games"]
    if hint.modifiers and BOTS[bot] in TRAINED:
        with suppress(PlayError):  # as any hint that can't be worked out
            games = rules.evaluator(rules.bare_state(rules.program.usual_seats)).read(hint, [])
            if games and games >= ONE:
                return f"{bot}:{min(games // ONE, MOST_TRAINING)}"
    return bot


def training_games(seats: Iterable[str]) -> int | None:
    """As in `learner:5000`. None leaves it to the game."""
    return next((int(name.partition(":")[2]) for name in seats if ":" in name), None)


def seat_problems(seats: Iterable[str], *, people: bool) -> list[Diagnostic]:
    """One for each name that is neither a bot's nor, where `people` may sit, a person's."""
    known, noun = ([HUMAN, *BOTS], "kind of seat") if people else (list(BOTS), "bot")
    help = f"{'a seat is' if people else 'each seat takes'} {listed(known, 'or')}"
    problems, lengths = [], set()
    for name in dict.fromkeys(seats):
        bot, colon, games = name.partition(":")
        if bot not in known or (colon and BOTS.get(bot) not in TRAINED):
            hint = did_you_mean(bot, known) or help
            problems.append(Diagnostic("seats", f"there is no {noun} called `{name}`", None, hint))
        elif colon and not re.fullmatch("[1-9][0-9]{0,7}", games):
            message = f"`{name}` must end in a number of games to train for, from 1 to {MOST_TRAINING}"
            problems.append(Diagnostic("seats", message, None, f"such as `{bot}:50000`"))
        elif BOTS.get(bot) in TRAINED:
            lengths.add(games)
    if len(lengths) > 1:
        message = "the trained seats of a game share one bot, so they can't train for different lengths"
        problems.append(Diagnostic("seats", message, None, "give each the same number of games"))
    return problems


def check_seats(seats: Iterable[str], *, people: bool) -> None:
    if problems := seat_problems(seats, people=people):
        raise RulesError(*problems)
