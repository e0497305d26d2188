"""Finishing a half-written line just enough for the parser to read it, with a placeholder at the cursor."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from superclub_dsl import syntax
from superclub_dsl.base import Source, Span
from superclub_dsl.syntax import children, nodes, parse

# With a capital, so that it can stand for a type too.
PLACEHOLDER = "Name_at_the_cursor"

_ENDINGS = [
    "",
    " {}",
    " to x",
    " by 0",
    " at least 0",
    " from x",
    " then 0 else 0",
    " else 0",
    " = 0",
    " into x",
    ' from "x" into x',
    ": 0",
    ' "x"',
    ".x",
    " as x",
    " agrees {}",
]
_AFTER_BRACKETS = [*_ENDINGS, " } into x", " }"]
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_ONLY_INSIDE = "|".join(sorted((syntax.CLAUSES | syntax.STATEMENTS) - syntax.DECLARATIONS))  # indented or not
_DECLARATION_START = re.compile(
    rf'^(?!sheet +["“]|reading +["“\w]|(?:{_ONLY_INSIDE}) )[^\s#)\]}}]', re.MULTILINE
)


class Repair(NamedTuple):
    text: str  # the whole file; the placeholder starts where the word did
    path: list[nodes.Node]  # from the file down to the placeholder, or as far towards it as could be read


class Opened(NamedTuple):
    closers: str  # for the brackets and texts that are open in the line's innermost block
    in_prose: bool  # in a comment, or in the plain part of a text


def opened(line: str) -> Opened:
    waiting: list[str] = []
    for found in re.finditer(r'\\.|["“”#()\[\]{}]', line):
        mark = found[0].replace("“", '"').replace("”", '"')
        in_text = waiting[-1:] == ['"']
        if waiting and mark == waiting[-1][0]:
            waiting.pop()
        elif mark == "{":
            waiting.append("}" if in_text else "} of a block")
        elif mark == "#" and not in_text:
            return Opened("", True)
        elif mark in ('"', "(", "[") and not in_text:
            waiting.append(_CLOSERS.get(mark, mark))
    closers = "".join(reversed(waiting)).partition("} of a block")[0]
    return Opened(closers, closers.startswith('"'))


def repair(text: str, word: Span, starts_line: bool) -> Repair:
    """The first way to finish the line that leaves the placeholder in the tree."""
    start, end = word
    line_start, line_end = text.rfind("\n", 0, start) + 1, (text + "\n").find("\n", end)
    # Only the declaration around the cursor is parsed, as there may be many tries.
    first = max((found.start() for found in _DECLARATION_START.finditer(text, 0, start + 1)), default=0)
    following = _DECLARATION_START.search(text, line_end)
    last = following.start() if following else len(text)
    unmended = None
    for rest in _ways_to_finish(opened(text[line_start:start]).closers, text[end:line_end]):
        head = text[first:start] + PLACEHOLDER + rest
        tree = parse(Source("", head + text[line_end:last]))[0]
        attempt = Repair(text[:first] + head + text[line_end:], _path_to(tree, start - first))
        if is_read(attempt):
            return attempt
        unmended = unmended or attempt
        if starts_line:
            break
    assert unmended
    return unmended


def _ways_to_finish(closers: str, rest: str) -> Iterator[str]:
    yield rest
    # The braces further along the line belong to blocks that the lines below rely on.
    plain = re.sub(r'"[^"]*"|#.*', "", rest.partition('"')[2] if '"' in closers else rest)
    braces = " " + " ".join(re.findall("[{}]", plain))
    for after in _AFTER_BRACKETS:
        yield closers + after + braces
    for inside in _ENDINGS[6:9] if closers else []:
        yield from (inside + closers + after + braces for after in _ENDINGS[:3])
    yield ": 0 } into x" + braces.replace("}", "", 1)


def is_read(attempt: Repair) -> bool:
    last = attempt.path[-1]
    return isinstance(last, nodes.Name) and last.text == PLACEHOLDER


def _path_to(tree: nodes.File, offset: int) -> list[nodes.Node]:
    path: list[nodes.Node] = [tree]
    while not isinstance(path[-1], nodes.BrokenStatement | nodes.BrokenDeclaration):
        inner = next((each for each in children(path[-1]) if each.span[0] <= offset < each.span[1]), None)
        if inner is None:
            break
        path.append(inner)
    return path
