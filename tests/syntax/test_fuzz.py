import random
import re

import pytest

from superclub_dsl.base.diagnostics import Source
from superclub_dsl.syntax import nodes, words
from superclub_dsl.syntax.formatter import format_text
from superclub_dsl.syntax.parser import parse, parse_expression, parse_statements
from superclub_dsl.syntax.walking import walk

PIECES = [
    *sorted(words.KEYWORDS),
    *"(){}[]\"“„'\\,.:;=+-*/<>!#%\n\t\0\u200b\ud800é",
    "..",
    "2d6",
    "0,5",
    "//",
    "Tile",
]
BROKEN = (nodes.Invalid, nodes.BrokenStatement, nodes.BrokenDeclaration)


def mutated(text, chance):
    header, *paragraphs = text.split("\n\n")
    parts = re.findall(r"\w+|\W", "\n".join([header, *chance.sample(paragraphs, 2)]))
    for _ in range(chance.choice([1, 1, 2, 6])):
        at = chance.randrange(len(parts) + 1)
        parts[at : at + chance.choice([0, 1, 1, 5])] = chance.choices(PIECES, k=chance.randrange(3))
    return "".join(parts)


def check(text):
    source = Source("mine.rules", text)
    tree, diagnostics = parse(source)
    assert all(0 <= node.span[0] <= node.span[1] <= len(text) for node in walk(tree))
    if not diagnostics:
        assert tree.header is not None
        assert not any(isinstance(node, BROKEN) for node in walk(tree))
        once = format_text(source)
        assert format_text(Source("mine.rules", once)) == once
    piece = Source("table", text[len(text) // 2 :][:60])
    for found in diagnostics + parse_statements(piece)[1] + parse_expression(piece)[1]:
        assert found.location.line >= 1
        assert not re.search(r"\b(NAME|NUMBER|TEXT|THROW|BLOCK|BAD|END)\b|``|nothing here", found.message)


@pytest.mark.parametrize("seed", range(4))
def test_mutated_sources_get_a_tree_or_a_located_error(every_form, seed):
    chance = random.Random(seed)
    for _ in range(250):
        check(mutated(every_form.text, chance))


def test_a_file_may_stop_anywhere(every_form):
    for paragraph in every_form.text.split("\n\n")[1:]:
        for end in range(0, len(paragraph), 7):
            check("module mine\n" + paragraph[:end])
