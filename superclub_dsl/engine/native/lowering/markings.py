"""Which locals may come of a die or a secret choice, so that only those are traced in play."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import cache

from superclub_dsl.program import (
    Op,
    Procedure,
    Program,
    Value,
    code,
    knowledge_of,
    parts,
    reach,
    statements,
    value_parts,
)

RESULT = -1
_CHANCE, _STRICT_CHANCE = "chance", "strict chance"

Holding = tuple[Procedure, int] | code.Field
"""A procedure's local or result, or a private field."""


class Markings:
    """It follows locals, arguments, results and private fields, whatever the order of the statements."""

    def __init__(self, program: Program, procedures: Iterable[Procedure]) -> None:
        self.knowledge = knowledge_of(program)
        self.dice: dict[int, int] = {}  # by the statement's id. Their numbers follow the decisions'.
        self._first_die = len(program.decisions)
        self.private = [each for each in program.fields if each.is_private]
        self.tests: dict[int, list[Holding]] = {}  # by a statement's id, what decides whether it runs
        self._fed: defaultdict[Hashable, list[Holding]] = defaultdict(list)
        self._fields_read = cache(self._private_fields_in)
        self.passing: set[Holding] = set()  # dice on their way into the statement that rolls them
        for procedure in procedures:
            self._follow(procedure, procedure.body, [])
            rolls = (each for each in statements(procedure.body) if isinstance(each, code.RollDice))
            self.passing.update((procedure, each.key) for each in rolls)
        self.strict = self._reach(_STRICT_CHANCE)
        self.traced = self._reach(_CHANCE) | self.strict

    def is_strict(self, source: code.RollDice | code.Decide) -> bool:
        """Whether a seat that has noticed something of it must still be kept from the rest."""
        if isinstance(source, code.Decide):
            return source.number in self.knowledge.concealed_decisions
        return source.site in self.knowledge.concealed_rolls or source.site in self.knowledge.held_rolls

    def is_source(self, source: code.RollDice | code.Decide) -> bool:
        if isinstance(source, code.Decide):
            return self.is_strict(source) and not source.zones
        return source.site not in self.knowledge.open_rolls

    def _follow(self, home: Procedure, block: list[code.Stmt], tests: list[Holding]) -> None:
        for each in block:
            self.tests[id(each)] = tests
            match each:
                case code.Assign():
                    self._feed((home, each.key), [*self.read_by(home, each.value), *tests])
                case code.RollDice() | code.Decide():
                    if isinstance(each, code.RollDice):
                        self.dice[id(each)] = self._first_die + len(self.dice)
                    if self.is_source(each):
                        self._fed[_STRICT_CHANCE if self.is_strict(each) else _CHANCE].append(
                            (home, each.key)
                        )
                case code.Return() if each.value:
                    self._feed((home, RESULT), [*self.read_by(home, each.value), *tests])
                case code.Write() if each.target.field.is_private:
                    read = [*self.read_by(home, each.value), *self.read_by(home, each.target.subject)]
                    self._feed(each.target.field, [*read, *tests])
                case code.Invoke():
                    if each.key is not None:
                        self._feed((home, each.key), [(each.procedure, RESULT)])
                    for key, argument in enumerate(each.arguments):
                        self._feed((each.procedure, key), self.read_by(home, argument))
                case code.Loop():
                    self._feed((home, each.key), self.read_by(home, each.items) if each.items else [])
                    self._follow(home, each.body, tests)
                case code.Branch():
                    inner = [*tests, *self.read_by(home, each.condition)]
                    self._follow(home, each.then + each.otherwise, inner)
                    if any(isinstance(one, code.Return | code.Break) for one in statements([each])):
                        tests = inner

    def _feed(self, holding: Holding, sources: list[Holding]) -> None:
        for source in sources:
            self._fed[source].append(holding)

    def _reach(self, start: str) -> set[Holding]:
        found, waiting = set[Holding](), list(self._fed[start])
        for each in waiting:
            if each not in found:
                found.add(each)
                waiting += self._fed[each]
        return found

    def read_by(self, home: Procedure, expr: code.Expr, with_counts: bool = True) -> list[Holding]:
        """Without counts, less those that only say how many to take, as everyone can count cards."""
        if isinstance(expr, code.Local):
            return [(home, expr.key)]
        is_count = isinstance(expr, code.Apply) and expr.operation == Op.TAKE and not with_counts
        found = [each for part in parts(expr)[is_count:] for each in self.read_by(home, part, with_counts)]
        if isinstance(expr, code.Call) and self.private:
            found += self._fields_read(expr.value)
        return [*found, expr.field] if isinstance(expr, code.Read) and expr.field.is_private else found

    def _private_fields_in(self, value: Value) -> list[Holding]:
        fields = (each.field for each in reach(value_parts(value)) if isinstance(each, code.Read))
        return [each for each in dict.fromkeys(fields) if each.is_private]
