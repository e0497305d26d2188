"""Keyword or name? Asked only where the grammar would take either."""

import re
from collections.abc import Callable

from superclub_dsl.syntax import words
from superclub_dsl.syntax.grammar import END
from superclub_dsl.syntax.lexing.brackets import CLOSER, OPENER
from superclub_dsl.syntax.lexing.lexer import DICE, Token
from superclub_dsl.syntax.lexing.lines import Line


def is_dice(word: str) -> bool:
    return re.fullmatch(DICE, word) is not None


def is_keyword(line: Line, at: int, fits: Callable[[list[str]], bool]) -> bool:
    """`fits` says whether the grammar would take some symbols from `at` on."""
    word = line[at].text
    after = line[at + 1] if at + 1 < len(line) else None
    if word in words.PREFIXES:
        if after is not None and after.text in words.LINKS:
            # `move roll to deck` and `when roll once per turn` use a name, but `let x = roll once` rolls.
            then = (line[at + 2].kind, line[at + 2].text) if at + 2 < len(line) else (END,)
            then = then[-1:] if then[-1] in words.RESERVED else then
            return not any(fits(["NAME", after.text, each]) for each in then)
        return after is not None and _starts_operand(line, at, after)
    if after is None:
        return True
    if after.kind == "." or after.kind in words.ASSIGNMENTS:
        return False
    if word in words.DECLARATIONS:
        return True
    if after.kind in ("(", "["):
        return _takes_brackets(line, word)
    return not _chooses(line, at + 1)


def _starts_operand(line: Line, at: int, after: Token) -> bool:
    if after.kind == "NAME":
        return after.text not in words.AFTER_AN_OPERAND
    if line[at].text != "roll":
        return False
    if after.kind in ("(", "[") and after.start == line[at].end:
        # `roll[1]` looks into a list called `roll`, but `roll[1, 2]` can only be a die.
        return after.kind == "[" and any(token.text in (",", "for") for token in _inside(line, at + 1))
    return after.kind in ("NUMBER", "THROW", "(", "[")


def _inside(line: Line, opener: int) -> Line:
    """What stands directly between a bracket and its partner."""
    found, depth = [], 0
    for at in range(opener, len(line)):
        depth += (line[at].kind in CLOSER) - (line[at].kind in OPENER)
        if depth == 0:
            break
        if depth == 1 and at > opener:
            found.append(line[at])
    return found


def outside_brackets(line: Line) -> list[int]:
    found, depth = [], 0
    for at, token in enumerate(line):
        depth += token.kind in CLOSER
        if depth == 0:
            found.append(at)
        depth -= token.kind in OPENER
    return found


def _chooses(line: Line, at: int) -> bool:
    return (
        line[at].text in words.CHOICES
        and at + 2 < len(line)
        and line[at + 1].kind == "NAME"
        and (line[at + 1].text == "choose" or line[at + 2].text == "from")
    )


def _takes_brackets(line: Line, word: str) -> bool:
    """`answers [a]` and `say ("a")` are statements; `dice[1] = 2` and `move(a, b)` use a name."""
    rest = outside_brackets(line)[1:]
    if any(line[at].kind in words.ASSIGNMENTS or _chooses(line, at) for at in rest):
        return False
    if rest or line[1].kind == "[" or line[-1].kind == "]":
        return True
    inside = _inside(line, 1)
    one_argument = bool(inside) and all(token.kind != "," for token in inside)
    return word in words.ONE_ARGUMENT and one_argument
