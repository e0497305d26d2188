"""A description with its `{name}`s filled in."""

import re
from collections.abc import Sequence
from typing import Any

from superclub_dsl.checker import MENTION
from superclub_dsl.engine import Evaluator, PlayError
from superclub_dsl.program import BOOL, Const, Parameter, Role, Symbol, Trait, Value, as_setting, as_text


def filled_in(evaluator: Evaluator, symbol: Symbol, ratings: Sequence[Any]) -> str:
    """What can change in play stays as typed, and so does a rating that is not given and has no default."""
    if not symbol.mentions:
        return symbol.doc
    program = evaluator.program
    given = dict(zip(symbol.parameters, ratings, strict=False)) if isinstance(symbol, Trait) else {}

    def text(mention: re.Match[str]) -> str:
        meant = symbol.mentions.get(mention[1])
        if isinstance(meant, Parameter) and meant in given:
            value = given[meant]
        elif isinstance(meant, Parameter) and isinstance(meant.default, Const):
            value = meant.default.value
        elif isinstance(meant, Value) and evaluator.is_constant(meant):
            try:
                value = evaluator.constant(meant)[0]
            except PlayError:  # it is reported where it is used
                return mention[0]
            if meant.role == Role.VARIANT and meant.type == BOOL:
                return as_setting(program, meant, value)
        else:
            return mention[0]
        return as_text(program, evaluator.state, meant.type, value)

    return MENTION.sub(text, symbol.doc)
