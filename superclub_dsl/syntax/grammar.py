"""The LALR tables that Lark builds from grammar.lark, as plain data that loads without Lark."""

import marshal
import os
import sys
from functools import cache as once
from importlib.util import find_spec
from typing import NamedTuple
from zlib import crc32

from superclub_dsl.base import cache

END = "$END"
STARTS = ("declaration", "clause", "statement", "field_line", "value_line", "formula")


class Tables(NamedTuple):
    actions: list[dict[str, int]]  # by state and symbol: the state to shift to, or ~rule to reduce by
    gotos: list[dict[str, int]]
    # Each rule's result, length, builder, and where its parts are (none for an absent optional one).
    rules: list[tuple[str, int, str, tuple[int | None, ...]]]
    starts: dict[str, tuple[int, int]]  # the first and the accepting state

    def feed(self, states: list[int], symbol: str) -> bool:
        """Move a stack of states past a symbol, if it fits there."""
        while (action := self.actions[states[-1]].get(symbol)) is not None:
            if action >= 0:
                states.append(action)
                return True
            result, size, _, _ = self.rules[~action]
            del states[len(states) - size :]
            states.append(self.gotos[states[-1]][result])
            if symbol == END and (states[0], states[-1]) in self.starts.values():
                return True
        return False

    def takes(self, states: list[int], symbols: list[str]) -> bool:
        trial = states.copy()
        return all(self.feed(trial, symbol) for symbol in symbols)


def _read(path: str) -> str:
    with open(path, encoding="utf-8") as file:
        return file.read()


@once
def load_parser() -> Tables:
    grammar = _read(os.path.join(os.path.dirname(__file__), "grammar.lark"))
    lark = find_spec("lark")
    lark_version = _read(lark.origin) if lark and lark.origin else ""  # that file holds `__version__`
    key = "\n".join([sys.version, lark_version, _read(__file__), grammar])
    name = f"parser-{crc32(os.fsencode(__file__)):08x}-{sys.implementation.cache_tag}"
    if stored := cache.load(name, key):
        return Tables(*marshal.loads(stored))
    tables = build_parser(grammar)
    cache.store(name, key, marshal.dumps(tuple(tables)))
    return tables


def build_parser(grammar: str) -> Tables:
    from lark import Lark
    from lark.parsers.lalr_analysis import Shift

    lark = Lark(grammar, parser="lalr", lexer="basic", start=list(STARTS), maybe_placeholders=True)
    table = lark.parse_interactive("", start=STARTS[0]).parser_state.parse_conf.parse_table
    spellings = {terminal.name: terminal.pattern.value for terminal in lark.terminals}
    numbers = {rule: number for number, rule in enumerate(lark.rules)}
    results = {str(rule.origin.name) for rule in lark.rules}
    tables = Tables([], [], [], {s: (table.start_states[s], table.end_states[s]) for s in STARTS})

    for state in range(len(table.states)):
        actions, gotos = {}, {}
        for symbol, (action, argument) in table.states[state].items():
            if symbol in results:
                gotos[sys.intern(str(symbol))] = argument
            else:
                spelling = sys.intern(str(spellings.get(symbol, symbol)))
                actions[spelling] = argument if action is Shift else ~numbers[argument]
        tables.actions.append(actions)
        tables.gotos.append(gotos)

    for rule in lark.rules:
        symbols = iter(enumerate(rule.expansion))
        parts: list[int | None] = []
        for absent in rule.options.empty_indices or [False] * len(rule.expansion):
            if absent:
                parts.append(None)
                continue
            place, part = next(symbols)
            if rule.options.keep_all_tokens or not getattr(part, "filter_out", False):
                parts.append(place)
        result = sys.intern(str(rule.origin.name))
        tables.rules.append((result, len(rule.expansion), str(rule.alias or result), tuple(parts)))
    return tables
