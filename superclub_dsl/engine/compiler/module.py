"""The generated functions of one program on one table. Each is written when it is first called."""

from collections.abc import Callable
from operator import itemgetter
from typing import Any, Literal

from superclub_dsl.base import numbers
from superclub_dsl.engine.compiler.statements import ProcedureWriter
from superclub_dsl.engine.compiler.writer import CompiledFault
from superclub_dsl.engine.stepper.advice import captures
from superclub_dsl.engine.stepper.errors import PlayError
from superclub_dsl.engine.stepper.evaluator import Evaluator
from superclub_dsl.kernel import secrecy
from superclub_dsl.kernel.layout import STRIDE, Row
from superclub_dsl.program.analysis import free_locals, statements, value_parts, walk
from superclub_dsl.program.code import Call, Decide, Expr, Loop
from superclub_dsl.program.model import Procedure, Value
from superclub_dsl.program.types import Tag

Counting = Literal["nothing", "play", "play and advice"]
"""Where to count how often each rule applies."""

Function = Callable[..., Any]


class GameOver(Exception):
    pass


class _Memory(dict[Any, Any]):
    def __init__(self, work_out: Function) -> None:
        self._work_out = work_out

    def __missing__(self, argument: Any) -> Any:
        if len(self) > 10_000:
            self.clear()
        found = self[argument] = self._work_out(argument)
        return found


class GeneratedModule:
    def __init__(self, evaluator: Evaluator, counting: Counting, narrates: bool) -> None:
        self.evaluator = evaluator
        self.counting = counting
        self.narrates = narrates
        program, state = evaluator.program, evaluator.state
        self.secretive = any(
            isinstance(each, Loop) and each.secretly
            for procedure in program.procedures
            for each in statements(procedure.body)
        )
        self.source: list[str] = []  # all that has been written, for tests and the curious
        rows, rows_by_seat = self.row_tables(lambda place: True)
        self.names: dict[str, Any] = {
            "state": state,
            "seats": state.seats,
            "applied": evaluator.applied,
            "text": evaluator.text,
            "rows": rows,
            "rows_by_seat": rows_by_seat,
            "places": [
                {zone: zone + seat for zone in rows_by_seat[seat]} for seat in range(len(rows_by_seat))
            ],
            "slotted": {place: row if state.shapes[place].slots else () for place, row in rows.items()},
            "in_play": {zone: shape.in_play for zone, shape in program.layout.zones.items()},
            "move": state.move,
            "add_card": state.add_card,
            "rows_at": rows_by_seat,
            "counted": rows,
            "first": itemgetter(0),
            "second": itemgetter(1),
            "scale": numbers.scale,
            "begin_secret": secrecy.begin,
            "secret_turn": secrecy.next_turn,
            "reveal": secrecy.reveal,
            "CompiledFault": CompiledFault,
            "GameOver": GameOver,
            **{f"c{number}": column for number, column in enumerate(state.columns)},
            **{f"live{number}": live for number, live in enumerate(state.live)},
        }
        self._constants: dict[int, str] = {}
        self._unwritten: dict[str, tuple[bool, Callable[[ProcedureWriter], list[str]]]] = {}
        self._weights: dict[Value, int] = {}
        self._folded: dict[object, tuple[Any, list[int]] | None] = {}
        self._kept: list[Expr] = []  # so that no other expression can come to have the same `id`

    def row_tables(self, included: Callable[[int], bool]) -> tuple[dict[int, Row], list[dict[int, Row]]]:
        """Rows by place, and by seat and zone."""
        state = self.evaluator.state
        rows = {place: row for place, row in state.rows.items() if included(place)}
        return rows, [
            {place - seat: row for place, row in rows.items() if place % STRIDE == seat}
            for seat in [0, *state.seats]
        ]

    def counts(self, advising: bool) -> bool:
        return self.counting == "play and advice" or (self.counting == "play" and not advising)

    def constant(self, value: Any) -> str:
        if type(value) in (int, bool):
            return repr(value)
        name = self._constants.setdefault(id(value), f"k{len(self._constants)}")
        self.names[name] = value
        return name

    def folded(self, expr: Expr) -> tuple[Any, list[int]] | None:
        """The value of an expression that is the same all game long, and the rules that shape it."""
        key = expr.value if isinstance(expr, Call) and not expr.arguments else id(expr)
        if key not in self._folded:
            self._folded[key] = None
            self._kept.append(expr)
            if all(map(self.evaluator.fixed.allows, walk([expr]))) and not free_locals(expr):
                self._folded[key] = self._work_out(expr)
        return self._folded[key]

    def _work_out(self, expr: Expr) -> tuple[Any, list[int]] | None:
        state = self.evaluator.state
        fresh, budget = Evaluator(self.evaluator.program, state, self.evaluator.settings), state.items_left
        state.refill_items()
        try:
            return fresh.evaluate(expr, {}), [rule for rule, count in enumerate(fresh.applied) if count]
        except PlayError:
            return None  # play may never reach it
        finally:
            state.items_left = budget

    def weight(self, value: Value) -> int:
        """Roughly how much code a value makes, with all that it reads written inline."""
        if value not in self._weights:
            called = (
                part.value if isinstance(part, Call) and not self.folded(part) else None
                for part in walk(value_parts(value))
            )
            self._weights[value] = sum(1 + (self.weight(each) if each else 0) for each in called)
        return self._weights[value]

    def value_function(self, value: Value, advising: bool) -> str:
        def write(writer: ProcedureWriter) -> list[str]:
            parameters = [f"v{key}" for key in range(len(value.parameters))]
            writer.spend("items_left", "1")
            writer.line(f"return {writer.value(value, parameters)}")
            return parameters

        return self._promise(f"{'advice' if advising else 'value'}{value.number}", advising, write)

    def is_worth_remembering(self, value: Value) -> bool:
        """A fixed value is a table waiting to be filled in."""
        is_table = all(each.type.tag not in (Tag.LIST, Tag.TEXT) for each in value.parameters)
        return is_table and self.evaluator.fixed[value] and self.weight(value) > 8 * len(value.parameters) > 0

    def value_memory(self, value: Value) -> str:
        name, function = f"memory{value.number}", self.value_function(value, advising=True)
        if name not in self.names:
            self.names[name] = _Memory(
                (lambda arguments: self.function(function)(*arguments))
                if len(value.parameters) > 1
                else (lambda argument: self.function(function)(argument))
            )
        return name

    def procedure_function(self, procedure: Procedure) -> str:
        return self._promise(
            f"procedure{procedure.number}", False, lambda writer: writer.procedure(procedure)
        )

    def judging_function(self, decision: Decide, expr: Expr) -> Function:
        """A decision's advice or condition, taking its captured locals and then the option."""
        advising = expr is decision.advice

        def write(writer: ProcedureWriter) -> list[str]:
            names = {key: f"v{key}" for key in [*(local.key for local in captures(decision)), decision.key]}
            writer.remembers_rows = advising and decision.zones is not None
            writer.line(f"return {writer.checked(writer.expression(expr, names))}")
            return list(names.values())

        return self.function(
            self._promise(f"{'score' if advising else 'fits'}{decision.number}", advising, write)
        )

    def function(self, name: str) -> Function:
        if name in self._unwritten:
            advising, write = self._unwritten[name]
            writer = ProcedureWriter(self, advising)
            parameters = write(writer)
            text = "\n ".join([f"def {name}({', '.join(parameters)}):", *(writer.lines or ["pass"])])
            exec(compile(text, "<generated>", "exec"), self.names)
            self.source.append(text)
            del self._unwritten[name]
        written: Function = self.names[name]
        return written

    def _promise(self, name: str, advising: bool, write: Callable[[ProcedureWriter], list[str]]) -> str:
        """`write` fills in the function's lines and gives its parameters, once it is needed."""
        if name not in self.names:
            self._unwritten[name] = advising, write
            self.names[name] = lambda *arguments: self.function(name)(*arguments)
        return name
