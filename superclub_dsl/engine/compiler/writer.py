"""The lines of one generated function.

No text of a designer's ever reaches these lines. Every name in them is a letter and a number, and every
value other than a whole number, a bool or none is handed over by reference.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Protocol

from superclub_dsl.engine.stepper.evaluator import Evaluator
from superclub_dsl.program.code import Expr
from superclub_dsl.program.model import Procedure, Value

Names = dict[int, str]
"""The Python name, or literal, that holds each local."""


class CompiledFault(Exception):
    """Generated code says only that something went wrong. The stepper finds out what."""


class Module(Protocol):
    """What a function needs from the code around it."""

    evaluator: Evaluator
    narrates: bool
    secretive: bool

    def constant(self, value: Any) -> str: ...
    def value_function(self, value: Value, advising: bool) -> str: ...
    def procedure_function(self, procedure: Procedure) -> str: ...
    def counts(self, advising: bool) -> bool: ...
    def folded(self, expr: Expr) -> tuple[Any, list[int]] | None: ...
    def weight(self, value: Value) -> int: ...
    def is_worth_remembering(self, value: Value) -> bool: ...
    def value_memory(self, value: Value) -> str: ...


class Writer:
    def __init__(self, module: Module, advising: bool) -> None:
        self.module = module
        self.advising = advising  # the function serves a bot, which sees only what its seat sees
        self.counts = module.counts(advising)
        self.lines: list[str] = []
        self.present: set[str] = {"True", "False"}  # Python expressions known not to be None
        self.loops = 0  # how many comprehensions the next line is inside
        self.worked_out: dict[tuple[str, str], str] = {}  # look-ups made on the way to the next line
        self.remembers_rows = False  # the function scores arrangements; see `RowMemory`
        self.supposed: list[tuple[int, str, str]] = []  # the columns, holders and values being supposed
        self._temporaries = 0

    def line(self, text: str) -> None:
        self.lines.append(text)

    def temporary(self) -> str:
        self._temporaries += 1
        return f"t{self._temporaries}"

    def named(self, code: str) -> str:
        """A name or literal for the code's value, so that it can be used twice but run once."""
        if is_atom(code):
            return code
        name = self.temporary()
        self.line(f"{name} = {code}")
        if code in self.present:
            self.present.add(name)
        return name

    def sure(self, code: str) -> str:
        self.present.add(code)
        return code

    def is_present(self, code: str) -> bool:
        return code in self.present or is_number(code)

    def checked(self, code: str) -> str:
        """For where Python would put up with None, and the language doesn't."""
        if self.is_present(code):
            return code
        name = self.named(code)
        self.line(
            f"if {name} == None: raise CompiledFault"
            if name == "None"
            else f"if {name} is None: raise CompiledFault"
        )
        return name

    @contextmanager
    def aside(self) -> Iterator[list[str]]:
        """Collect lines without writing them."""
        outer = self.lines, self.worked_out
        self.lines, self.worked_out = [], dict(self.worked_out)
        try:
            yield self.lines
        finally:
            self.lines, self.worked_out = outer

    def nest(self, head: str, lines: list[str]) -> None:
        self.lines += [head, *(" " + line for line in lines or ["pass"])]

    @contextmanager
    def block(self, head: str) -> Iterator[None]:
        with self.aside() as lines:
            yield
        self.nest(head, lines)

    @contextmanager
    def when(self, condition: str) -> Iterator[None]:
        with self.aside() as lines:
            yield
        if condition == "True":
            self.lines += lines
        elif condition != "False":
            self.nest(f"if {condition}:", lines)

    def spend(self, budget: str, amount: str) -> None:
        self.line(f"state.{budget} = left = state.{budget} - {amount}")
        self.line("if left < 0: raise CompiledFault")

    def count(self, rule: int, condition: str = "True") -> None:
        if self.counts:
            with self.when(condition):
                self.line(f"applied[{rule}] += 1")


def is_number(code: str) -> bool:
    return code.removeprefix("-").isdigit()


def is_atom(code: str) -> bool:
    return code.isidentifier() or is_number(code)
