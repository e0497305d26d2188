"""A shared file has no libyaml, and must read what the command reads."""

import random

import pytest
import yaml

from superclub_dsl.base.diagnostics import RulesError, Source
from superclub_dsl.files.yaml.reader import _content, parse_yaml

BITS = [*"a1é:-,[]{}?#'\"|>!%@\\ \t\n\xa0\u2028\ufeff", "b c", ": ", "\n  ", "- ", "? ", " #", "&x", "*x"]
BITS += ["---", "...", "k: v\n", "!!str"]
FRAMES = ["%s", "k: %s\n", "- {k: %s}\n", "k: [%s]\n", 'k: "%s"\n', "k: |\n  %s\n", "- k: a%s\n  j: 2\n"]


def reading(text):
    try:
        return _content(parse_yaml(Source("a.yaml", text)))
    except RulesError:
        return RulesError


@pytest.mark.skipif(not yaml.__with_libyaml__, reason="there is no libyaml to compare with")
def test_both_parsers_give_the_same_data_or_both_refuse(monkeypatch):
    dice = random.Random(1)
    texts = ["- {name: Who?, cost:\t2}\t# why\n", "name: Tab\there\n"]
    texts += [dice.choice(FRAMES) % "".join(dice.choices(BITS, k=dice.randint(1, 6))) for _ in range(3000)]
    with_libyaml = [reading(text) for text in texts]
    assert with_libyaml[:2] == [[{"name": "Who?", "cost": "2"}], {"name": "Tab\there"}]
    monkeypatch.delattr(yaml, "CSafeLoader")
    assert [(text, was) for text, was in zip(texts, with_libyaml, strict=True) if reading(text) != was] == []
