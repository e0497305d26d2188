"""Which fields can bear on a table's outcome or on a mistake in play.

Every statement is still run, so no mistake goes unseen. An expression is *needed* when its value
matters, and only *checked* when all that matters is whether it fails or is none: a message, or what is
written to a field that nothing needs. Of such a field, only whether it is none has to be kept.
Of a card's field that is only ever compared with constants, only the answers tell cards apart.
"""

from collections.abc import Hashable
from typing import Any, assert_never

from superclub_dsl.engine.stepper.operations import MEANINGS
from superclub_dsl.kernel import NAME
from superclub_dsl.program import (
    BOOL,
    TEXT,
    Apply,
    Call,
    Const,
    Expr,
    Local,
    Op,
    Procedure,
    Program,
    Read,
    Role,
    Script,
    Stmt,
    Tag,
    Type,
    Value,
    Verb,
    called_from,
    code,
    expressions,
    innermost,
    modifier_parts,
    parts,
    statement_parts,
    statements,
    value_parts,
    walk,
)

_TESTS = frozenset({Op.EQUAL, Op.UNEQUAL, Op.LESS, Op.AT_MOST, Op.GREATER, Op.AT_LEAST, Op.IN})


class Relevance:
    def __init__(self, program: Program, script: Script, cards: list[int], advised: bool) -> None:
        """`cards` are the script's arguments. `advised` says whether any seat follows the rules' advice."""
        self._program = program
        self.procedures = called_from(script.procedure)
        # What the engine may work out unasked.
        sight = Call(BOOL, program.visible.site, program.visible, [])
        self.implied: list[Expr] = [sight] if advised and program.bends_sight else []
        every = [each for procedure in self.procedures for each in statements(procedure.body)]
        self.resets = {each.field.column for each in every if isinstance(each, code.ResetCards)}
        declared = {field.column for field in program.fields if field.role != Role.BUILT_IN}
        self.built_in = set(range(len(program.layout.columns))) - declared  # the kernel reads and writes them
        self.written = set(self.built_in)
        # By column, the cards or seats whose field is needed; none is all of them.
        self._holders: dict[int, set[int] | None] = dict.fromkeys(self.written - {NAME})
        if any(isinstance(each, code.Loop) and each.secretly for each in every):
            self._holders |= dict.fromkeys(self.resets)  # to change another seat's card there is a mistake
        self._whole = set(self._holders)  # the columns of which more is needed than `_tests`
        self._tests: dict[int, list[tuple[Op, Any]]] = {}
        self._is_searched = False  # the search for an arrangement is steered by whole fields
        self._advised = advised
        self._needed: set[Value] = set()
        self._checked: set[Value] = set()
        self._writes: list[tuple[int, Expr]] = []  # each with its column
        self._texts: list[tuple[tuple[Procedure, int], Expr]] = []  # each with the local that it is put in
        self._needed_locals: set[int] = set()  # by the identity of a mention
        assigned = {getattr(statement, "key", None) for statement in statements(script.procedure.body)}
        named = {key: card for key, card in enumerate(cards) if key not in assigned}
        self._need(list(script.show.values()), named)
        self._need(self.implied)
        self._need_names([script.procedure.type, *(each.type for each in script.show.values())])
        mentions: dict[tuple[Procedure, int], set[int]] = {}
        for procedure in self.procedures:
            for statement in statements(procedure.body):
                self._statement(statement, procedure)
            shown = script.show.values() if procedure is script.procedure else ()
            for expr in [*expressions(procedure.body), *walk(shown)]:
                if isinstance(expr, Local):
                    mentions.setdefault((procedure, expr.key), set()).add(id(expr))
        self._follow_stores(mentions)

    def _follow_stores(self, mentions: dict[tuple[Procedure, int], set[int]]) -> None:
        """What is put in a needed field or local is needed too."""
        done: set[int] = set()
        while True:
            stored = [value for column, value in self._writes if column in self._holders]
            stored += [
                text for local, text in self._texts if self._needed_locals & mentions.get(local, set())
            ]
            due = [each for each in stored if id(each) not in done]
            if not due:
                return
            done.update(map(id, due))
            self._need(due)

    def field_matters(self, column: int, holder: int) -> bool:
        holders = self._holders.get(column, ())
        return holders is None or holder in holders

    def gist(self, column: int, card: int, value: Any) -> Hashable:
        """All that the rules can learn from a card's field."""
        if value is None:
            return None
        if not self.field_matters(column, card):
            return ()
        if column in self._whole or self._is_searched:
            return (value,)
        return tuple(
            [
                value in other if test is Op.IN else MEANINGS[test].function(value, other)
                for test, other in self._tests[column]
            ]
        )

    def _statement(self, statement: Stmt, owner: Procedure) -> None:
        if isinstance(statement, code.Write):
            self._need([statement.target.subject])
            self._check(statement.value)
            self._writes.append((statement.target.field.column, statement.value))
            self.written.add(statement.target.field.column)
        elif isinstance(statement, code.Create):
            self._need(statement_parts(statement._replace(fields=[])))
            for field, value in statement.fields:
                self._check(value)
                self._writes.append((field.column, value))
        elif isinstance(statement, code.Assign):
            self._store((owner, statement.key), statement.value)
        elif isinstance(statement, code.Invoke):
            for key, argument in enumerate(statement.arguments):
                self._store((statement.procedure, key), argument)
        elif isinstance(statement, code.Say):
            self._check(statement.message)
            self._need([statement.audience] if statement.audience else [])
        elif isinstance(statement, code.Decide):
            advice = statement.advice if self._advised else None
            self._is_searched |= bool(advice and statement.zones)
            self._need(statement_parts(statement._replace(advice=advice, prompt=None)))
            if statement.prompt:
                self._check(statement.prompt)
        else:
            self._need(statement_parts(statement))

    def _store(self, local: tuple[Procedure, int], value: Expr) -> None:
        if value.type == TEXT:  # it is often only a message on its way
            self._check(value)
            self._texts.append((local, value))
        else:
            self._need([value])

    def _need(self, roots: list[Expr], known_locals: dict[int, int] | None = None) -> None:
        waiting = list(roots)
        while waiting:
            expr = waiting.pop()
            if test := _test_of_a_field(expr):
                expr, operation, constant = test
                self._tests.setdefault(expr.field.column, []).append((operation, constant))
                self._need_field(expr, known_locals or {})
            elif isinstance(expr, Local):
                self._needed_locals.add(id(expr))
            elif isinstance(expr, Read):
                self._whole.add(expr.field.column)
                self._need_field(expr, known_locals or {})
            elif isinstance(expr, Call) and expr.value not in self._needed:
                self._needed.add(expr.value)
                self._need(value_parts(expr.value))
            elif isinstance(expr, Apply) and expr.operation is Op.TEXT:
                self._need_names([each.type for each in expr.arguments])
            elif isinstance(expr, Apply) and expr.operation.reads_names:
                self._need_piles(expr.arguments[-1])
            waiting += parts(expr)

    def _need_names(self, shown: list[Type]) -> None:
        if any(may_hold_cards(self._program, each) for each in shown):
            self._holders[NAME] = None
            self._whole.add(NAME)

    def _need_piles(self, name: Expr) -> None:
        self._holders[NAME] = None
        if isinstance(name, Const) and name.type == TEXT:
            self._tests.setdefault(NAME, []).append((Op.EQUAL, name.value))
        else:
            self._whole.add(NAME)

    def _need_field(self, read: Read, known_locals: dict[int, int]) -> None:
        subject, holders = read.subject, self._holders.setdefault(read.field.column, set())
        if isinstance(subject, Apply) and subject.operation == Op.SEAT:
            subject = subject.arguments[0]
        if holders is not None and isinstance(subject, Const):
            holders.add(subject.value)
        elif holders is not None and isinstance(subject, Local) and subject.key in known_locals:
            holders.add(known_locals[subject.key])
        else:
            self._holders[read.field.column] = None

    def _check(self, expr: Expr) -> None:
        if innermost(expr.type).tag == Tag.CARD:
            self._need([expr])  # a stand-in for a card might not exist
        elif isinstance(expr, Read):
            self._need([expr.subject])
        elif isinstance(expr, Call) and _is_safely_modified(expr.value):
            self._need(expr.arguments)
            if expr.value not in self._checked:
                self._checked.add(expr.value)
                self._check(expr.value.formula)
                for modifier in expr.value.modifiers:
                    assert modifier.amount
                    self._need(modifier_parts(modifier._replace(amount=None)))
                    self._check(modifier.amount)
        elif isinstance(expr, Apply) and (expr.operation.is_forgiving or _picks_a_constant(expr)):
            for argument in expr.arguments:
                self._check(argument)
        elif isinstance(expr, Apply) and expr.operation in (Op.IF, Op.AND, Op.OR):
            self._need(expr.arguments[:1])
            for argument in expr.arguments[1:]:
                self._check(argument)
        elif not isinstance(expr, Local):
            self._need([expr])


def _is_safely_modified(value: Value) -> bool:
    """Whether its modifiers can fail only on an amount that is none. Two that `set` it could disagree."""
    others = [each for each in value.modifiers if each.verb != Verb.ADD or value.type != TEXT]
    return [each.verb for each in others] in ([], [Verb.SET])


def _picks_a_constant(expr: Apply) -> bool:
    return expr.operation == Op.IF and all(
        isinstance(side, Const) and side.value is not None for side in expr.arguments[1:]
    )


def _test_of_a_field(expr: Expr) -> tuple[Read, Op, Any] | None:
    if not isinstance(expr, Apply) or expr.operation not in _TESTS:
        return None
    read, other = expr.arguments
    if not isinstance(read, Read) or read.field.holder != "card":
        return None
    if isinstance(other, Const) and (other.value is not None or not expr.operation.on_none):
        return read, expr.operation, other.value
    if isinstance(other, Apply) and other.operation is Op.LIST and expr.operation is Op.IN:
        constants = [each.value for each in other.arguments if isinstance(each, Const)]
        return (read, Op.IN, constants) if len(constants) == len(other.arguments) else None
    return None


def may_hold_cards(program: Program, of: Type) -> bool:
    match tag := innermost(of).tag:
        case Tag.NUMBER | Tag.BOOL | Tag.TEXT | Tag.SEAT | Tag.KIND | Tag.ZONE | Tag.NONE:
            return False
        case Tag.PARTS:
            return any(may_hold_cards(program, each) for each in innermost(of).of)
        case Tag.TRAIT:
            ratings = {innermost(each.type).tag for trait in program.traits for each in trait.parameters}
            return Tag.CARD in ratings
        case Tag.CARD | Tag.RAW | Tag.UNKNOWN | Tag.LIST:
            return True
        case _:
            assert_never(tag)
