"""Where dice and decisions may end up: on a card, which a seat may not see, or out in the open."""

from collections import defaultdict
from collections.abc import Hashable, Iterable

from superclub_dsl.program import code
from superclub_dsl.program.analysis import parts, statement_parts, statements
from superclub_dsl.program.code import Procedure
from superclub_dsl.program.model import Program
from superclub_dsl.program.operations import Op
from superclub_dsl.program.types import Tag, innermost

_RESULT = -1


class Markings:
    """It follows locals, arguments and results, whatever the order of the statements."""

    def __init__(self, program: Program, procedures: Iterable[Procedure]) -> None:
        self.dice: dict[int, int] = {}  # by the statement's id. Their numbers follow the decisions'.
        self.first_die = len(program.decisions)
        self._feeds: defaultdict[Hashable, list[Hashable]] = defaultdict(list)
        self._tests: dict[int, list[Hashable]] = {}  # by a statement's id, what decides whether it runs
        for procedure in procedures:
            self._follow(procedure, procedure.body, [])

    def _follow(self, home: Procedure, block: list[code.Stmt], tests: list[Hashable]) -> None:
        for each in block:
            self._tests[id(each)] = tests
            match each:
                case code.Assign():
                    self._feeds[home, each.key] += [*_locals(home, each.value), *tests]
                case code.RollDice():
                    self.dice[id(each)] = self.first_die + len(self.dice)
                    self._feeds[home, each.key].append(self.dice[id(each)])
                case code.Decide() if innermost(each.options.type).tag != Tag.CARD:
                    self._feeds[home, each.key].append(each.number)
                case code.Return() if each.value:
                    self._feeds[home, _RESULT] += [*_locals(home, each.value), *tests]
                case code.Invoke():
                    self._feeds[home, each.key].append((each.procedure, _RESULT))
                    for key, argument in enumerate(each.arguments):
                        self._feeds[each.procedure, key] += _locals(home, argument)
                case code.Loop():
                    self._feeds[home, each.key] += _locals(home, each.items) if each.items else []
                    self._follow(home, each.body, tests)
                case code.Branch():
                    self._follow(home, each.then + each.otherwise, [*tests, *_locals(home, each.condition)])

    def sources(self, home: Procedure, statement: code.Create | code.Write | code.Move) -> list[int]:
        """That a decision led to a card's being dealt is no secret; what it wrote on one is."""
        if isinstance(statement, code.Move):
            return sorted(self._dice_among(_locals(home, statement.card)))
        values = (
            [value for _, value in statement.fields]
            if isinstance(statement, code.Create)
            else [statement.value]
        )
        written = self._reach([local for value in values for local in _locals(home, value)])
        return sorted(written | self._dice_among(self._tests[id(statement)]))

    def dice_told(self, home: Procedure, statement: code.Stmt) -> list[int]:
        """A die is a secret while it has only been held in locals. This gives these away."""
        match statement:
            case code.Assign() | code.Return() | code.Invoke():
                return []
            case code.Branch() | code.Loop() if all(map(_is_quiet, statements([statement]))):
                return []
            case code.Decide():
                told = [statement.options, *filter(None, [statement.prompt, statement.taking])]
            case _:
                told = statement_parts(statement)
        tests = self._tests.get(id(statement), []) if isinstance(statement, code.Say) else []
        return sorted(
            self._dice_among([*tests, *(local for each in told for local in _locals(home, each, True))])
        )

    def _dice_among(self, start: list[Hashable]) -> set[int]:
        return {each for each in self._reach(start) if each >= self.first_die}

    def _reach(self, start: list[Hashable]) -> set[int]:
        found, waiting = set(start), list(start)
        while waiting:
            new = set(self._feeds.get(waiting.pop(), ())) - found
            found |= new
            waiting += new
        return {each for each in found if isinstance(each, int)}


def _is_quiet(statement: code.Stmt) -> bool:
    if isinstance(statement, code.Say):
        return statement.audience is not None
    return isinstance(statement, code.Assign | code.Branch | code.Loop)


def _locals(home: Procedure, expr: code.Expr, with_counts: bool = False) -> list[Hashable]:
    """Those that only say how many to take leave no mark, as everyone can count cards."""
    if isinstance(expr, code.Local):
        return [(home, expr.key)]
    is_count = isinstance(expr, code.Apply) and expr.operation == Op.TAKE and not with_counts
    return [local for part in parts(expr)[is_count:] for local in _locals(home, part, with_counts)]
