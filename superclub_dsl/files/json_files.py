"""JSON to located text. `json` judges it, but can't say where a value stands, so its tokens are walked."""

import json
import re
from typing import Any

from superclub_dsl.base import Diagnostic, Location, RulesError, Source, limits, not_collecting
from superclub_dsl.files.data import Cell, Datum, Items, Record, check_length

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[][{}]|[^][{}",:\s]+')
_TOO_DEEP = f"this is nested past the limit of {limits.NESTING} levels"


@not_collecting()
def parse_json(source: Source) -> Datum:
    _check(source)
    stack: list[tuple[list[Any], Location]] = [([], Location(source.file))]
    values = 0
    for number, line in enumerate(source.text.split("\n"), 1):
        for token in _TOKEN.finditer(line):
            text = token[0]
            where = Location(source.file, number, token.start() + 1, len(text), line)
            if text in ("[", "{"):
                if len(stack) > limits.NESTING:
                    raise RulesError(Diagnostic("limit", _TOO_DEEP, where))
                stack.append(([], where))
                continue
            datum: Datum
            if text == "]":
                datum = Items(*stack.pop())
            elif text == "}":
                parts, start = stack.pop()
                datum = Record(list(zip(parts[::2], parts[1::2], strict=True)), start)
            elif text[0] == '"':
                datum = _text(text, where)
            else:
                datum = Cell(None if text == "null" else text, where)
            stack[-1][0].append(datum)
            values += 1
            check_length(len(stack[-1][0]), values, stack[-1][1])
    whole: Datum = stack[0][0][0]
    return whole


def _check(source: Source) -> None:
    try:
        json.loads(source.text, parse_int=len, parse_float=len)  # numbers stay as typed
    except json.JSONDecodeError as error:
        before, after = source.text[: error.pos].rstrip(), source.text[error.pos :]
        cause = f"{error.msg[0].lower()}{error.msg[1:].removesuffix(' at')}"
        if before.endswith(",") and after.startswith(("]", "}")):
            cause = "a comma follows the last item"
        elif after.startswith(("/", "#")) or not (before or after):
            cause = "this is a comment" if after else "it is empty"
        message = f"this can't be read as JSON: {cause}"
        advice = 'JSON has straight `"` quotes, no comments, and commas between items but not after the last'
        where = source.locate((error.pos, error.pos + 1))
        raise RulesError(Diagnostic("json-syntax", message, where, advice)) from None
    except RecursionError:
        raise RulesError(Diagnostic("limit", _TOO_DEEP, Location(source.file))) from None


def _text(token: str, where: Location) -> Cell:
    text = json.loads(token)
    if re.search("[\0\ud800-\udfff]", text):
        raise RulesError(Diagnostic("json-syntax", "a `\\` code in this text stands for no character", where))
    return Cell(text, where._replace(column=(where.column or 0) + 1, length=max(1, len(token) - 2)))
