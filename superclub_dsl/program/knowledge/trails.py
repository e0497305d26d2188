"""Code that notes, in play, the unseen cards which a value was worked out from."""

from collections.abc import Callable, Iterable

from superclub_dsl.kernel import OWNER, ZONE
from superclub_dsl.program import code
from superclub_dsl.program.analysis import statements
from superclub_dsl.program.code import (
    Apply,
    Assign,
    Call,
    Comprehension,
    Const,
    Expr,
    Field,
    Local,
    Pass,
    Procedure,
    Read,
    Role,
    Site,
    Stmt,
    Value,
    Verb,
    Write,
)
from superclub_dsl.program.knowledge.bending import sight_columns
from superclub_dsl.program.knowledge.tracing import BLURRING
from superclub_dsl.program.model import Program
from superclub_dsl.program.operations import Op
from superclub_dsl.program.types import BOOL, CARD, RAW, SEAT, Tag, Type, innermost, list_of

Keys = Callable[[], int]
"""Gives a key that no other local has."""

_RESULT = -1


def scratch(program: Program, site: Site, item: Type) -> Read:
    """A list on the table that is empty at every decision, so that no seat or bot learns from it."""
    field = Field(Role.BUILT_IN, "_looks", site)
    field.type, field.default, field.is_scratch = list_of(item), Const(list_of(item), site, []), True
    program.add_column(field, "table")
    return Read(field.type, site, field, Const(RAW, site, 0))


def emptied(held: Read) -> Write:
    return Write(held.site, held, Const(held.type, held.site, []))


def where(items: Expr, keys: Keys, test: Callable[[Local], Expr]) -> Expr:
    item = Local(items.type.of, items.site, keys())
    return Comprehension(items.type, items.site, item, [Pass(item.key, items, test(item))], None)


def is_filled(items: Expr) -> Expr:
    return Apply(BOOL, items.site, Op.UNEQUAL, [items, Const(items.type, items.site, [])])


def is_unseen(program: Program, seat: Expr, card: Expr) -> Expr:
    sees = Apply(BOOL, card.site, Op.OPENLY, [Call(BOOL, card.site, program.visible, [seat, card])])
    is_card = Apply(BOOL, card.site, Op.UNEQUAL, [card, Const(CARD, card.site, None)])
    return Apply(BOOL, card.site, Op.AND, [is_card, Apply(BOOL, card.site, Op.NOT, [sees])])


def unseen_by_some(program: Program, cards: Expr, keys: Keys) -> Expr:
    seats = Apply(list_of(SEAT), cards.site, Op.SEATS, [])
    return where(
        cards, keys, lambda card: is_filled(where(seats, keys, lambda seat: is_unseen(program, seat, card)))
    )


def blind_to(program: Program, cards: Expr, keys: Keys) -> Expr:
    seats = Apply(list_of(SEAT), cards.site, Op.SEATS, [])
    return where(
        seats, keys, lambda seat: is_filled(where(cards, keys, lambda card: is_unseen(program, seat, card)))
    )


class CardTrail:
    """Beside each local that is asked about, another holds those cards, or the seats that didn't see them.

    A plain trail follows only what shows a card as it is, not summed or compared.
    """

    def __init__(self, program: Program, keys: Keys, item: Type, is_plain: bool) -> None:
        self._program, self._keys, self._type, self._is_plain = program, keys, list_of(item), is_plain
        self._unlooked = {ZONE, OWNER, *sight_columns(program)}  # what lies face down is plain to all
        self._values: dict[Value, Value | None] = {}
        self._passed: dict[tuple[Procedure, int], Read] = {}  # for a parameter or a result, during a call
        self.beside: dict[tuple[Procedure, int], Local] = {}

    def of(self, expr: Expr, home: Procedure | None, bound: frozenset[int] = frozenset()) -> Expr | None:
        """None if there can be nothing. It works out no part that `expr` itself wouldn't."""

        def inner(*parts: Expr) -> Expr | None:
            return self._joined(self.of(each, home, bound) for each in parts)

        if self._is_plain and expr.type == BOOL:
            return None
        match expr:
            case Local() if home and expr.key not in bound and expr.type != SEAT:
                return self._local(home, expr.key, expr.site)
            case Read():
                is_look = expr.field.holder == "card" and expr.field.column not in self._unlooked
                look = self._looking(expr.subject) if is_look else None
                return self._joined([look, None if self._is_plain else inner(expr.subject)])
            case Call():
                value = self._value(expr.value)
                called = Call(self._type, expr.site, value, expr.arguments) if value else None
                return self._joined([called, inner(*expr.arguments)])
            case Comprehension():
                return self._gathered(expr, home, bound)
            case code.Suppose():
                found = inner(expr.subject)
                return found and expr._replace(type=self._type, subject=found)
            case Apply(operation=Op.IF | Op.AND | Op.OR, arguments=[test, *rest]):
                arms = [inner(each) for each in rest]
                arms = [None, *arms] if expr.operation is Op.OR else [*arms, None][:2]
                either = [each or self._nothing(expr.site) for each in arms]
                picked = Apply(self._type, expr.site, Op.IF, [test, *either]) if any(arms) else None
                return self._joined([inner(test), picked])
            case Apply(operation=Op.TEXT | Op.IS_TYPE | Op.PILE | Op.PILES):
                cards = (each for each in expr.arguments if innermost(each.type).tag == Tag.CARD)
                return self._joined([*map(self._looking, cards), inner(*expr.arguments)])
            case Apply() if expr.operation not in (Op.OPENLY, Op.MAY_HOLD):
                return None if self._is_plain and expr.operation in BLURRING else inner(*expr.arguments)
        return None

    def _nothing(self, site: Site) -> Expr:
        return Const(self._type, site, [])

    def _joined(self, trails: Iterable[Expr | None]) -> Expr | None:
        found = [each for each in trails if each]
        if len(found) < 2:
            return found[0] if found else None
        whole = Apply(self._type, found[0].site, Op.JOIN, found)
        return Apply(self._type, whole.site, Op.DISTINCT, [whole])

    def _flattened(self, lists: Expr, passes: list[Pass]) -> Expr:
        item = Local(lists.type.of, lists.site, self._keys())
        return Comprehension(lists.type, lists.site, item, [*passes, Pass(item.key, lists, None)], None)

    def _looking(self, cards: Expr) -> Expr:
        if cards.type.tag != Tag.LIST:
            cards = Apply(list_of(cards.type), cards.site, Op.LIST, [cards])
        while cards.type.of.tag == Tag.LIST:
            row = Local(cards.type.of, cards.site, self._keys())
            cards = self._flattened(row, [Pass(row.key, cards, None)])
        note = blind_to if self._type.of == SEAT else unseen_by_some
        return note(self._program, cards, self._keys)

    def _gathered(self, expr: Comprehension, home: Procedure | None, bound: frozenset[int]) -> Expr | None:
        bound |= {each.key for each in expr.passes}
        under: list[tuple[Expr | None, list[Pass]]] = []
        for at, each in enumerate(expr.passes):
            under.append((each.items, expr.passes[:at]))
            under.append((each.condition, [*expr.passes[:at], each._replace(condition=None)]))
        under += [(expr.item, expr.passes), (None if self._is_plain else expr.order, expr.passes)]
        trails = ((self.of(part, home, bound), passes) for part, passes in under if part)
        return self._joined(
            self._flattened(each, passes) if passes else each for each, passes in trails if each
        )

    def _value(self, value: Value) -> Value | None:
        """One that takes the same arguments, and gives the trail of this one's result."""
        if value not in self._values:
            formula, modifiers = self.of(value.formula, None), []
            is_empty = formula is None
            for each in value.modifiers:
                amount = each.amount and self.of(each.amount, None)
                if each.verb == Verb.SET:
                    modifiers.append(each._replace(amount=amount or self._nothing(each.site)))
                elif amount:
                    modifiers.append(each._replace(verb=Verb.ADD, amount=amount))
                if tested := each.condition and self.of(each.condition, None):
                    modifiers.append(each._replace(verb=Verb.ADD, condition=None, amount=tested, beaten_by=0))
                is_empty &= not (amount or tested)
            twin = self._values[value] = None if is_empty else Value(Role.BUILT_IN, value.name, value.site)
            if twin:
                self._program.add_value(twin)
                twin.type, twin.parameters = self._type, value.parameters
                twin.formula = formula or self._nothing(value.site)
                twin.modifiers = sorted(modifiers, key=lambda each: each.verb != Verb.SET)
        return self._values[value]

    # Through statements

    def _local(self, home: Procedure, key: int, site: Site) -> Local:
        if (home, key) not in self.beside:
            self.beside[home, key] = Local(self._type, site, self._keys())
            if key < len(home.parameters):
                self._passed[home, key] = scratch(self._program, site, self._type.of)
        return self.beside[home, key]

    def opening(self, home: Procedure) -> Iterable[Stmt]:
        for (procedure, key), local in self.beside.items():
            if procedure is home and key != _RESULT and (passed := self._passed.get((home, key))):
                yield from (Assign(local.site, local.key, passed), emptied(passed))
            elif procedure is home:
                yield Assign(local.site, local.key, self._nothing(local.site))

    def before(self, each: Stmt, home: Procedure, around: list[Stmt]) -> Iterable[Stmt]:
        """`around` has the branches and loops that it is in, the outermost first."""
        match each:
            case Assign() | code.Loop() if (home, each.key) in self.beside:
                given = each.value if isinstance(each, Assign) else each.items
                trail = self._joined([given and self.of(given, home), *self.tests(home, around)])
                yield Assign(each.site, self.beside[home, each.key].key, trail or self._nothing(each.site))
            case code.Invoke():
                for key, argument in enumerate(each.arguments):
                    if (held := self._passed.get((each.procedure, key))) and (
                        trail := self.of(argument, home)
                    ):
                        yield Write(each.site, held, trail)
            case code.Return() if each.value and (home, _RESULT) in self.beside:
                earlier = self.beside[home, _RESULT]
                trail = self._joined([earlier, self.of(each.value, home)])
                yield Write(each.site, self._passed[home, _RESULT], trail or earlier)
        if isinstance(each, code.Branch | code.Loop) and not self._is_plain:
            yield from self._testing(each, home, around)

    def after(self, each: Stmt, home: Procedure) -> Iterable[Stmt]:
        if isinstance(each, code.Invoke):
            if each.key is not None and (local := self.beside.get((home, each.key))):
                self._local(each.procedure, _RESULT, each.site)
                yield Assign(each.site, local.key, self._passed[each.procedure, _RESULT])
            if held := self._passed.get((each.procedure, _RESULT)):
                yield emptied(held)

    def tests(self, home: Procedure, around: list[Stmt]) -> list[Expr | None]:
        return [] if self._is_plain else [self._local(home, id(each), each.site) for each in around]

    def _testing(self, test: code.Branch | code.Loop, home: Procedure, around: list[Stmt]) -> Iterable[Stmt]:
        """What is assigned or returned on one way tells of the test, whichever way is taken."""
        inside = list(statements([test]))
        loops: list[Stmt] = [each for each in around if isinstance(each, code.Loop)]
        if isinstance(test, code.Branch) and any(isinstance(each, code.Break) for each in inside):
            inside = list(statements(loops[-1:] or [test]))
        keys = {
            each.key for each in inside if isinstance(each, Assign | code.Invoke) and each.key is not None
        }
        keys |= {_RESULT for each in inside if isinstance(each, code.Return)}
        told = [self.beside[home, key] for key in sorted(keys) if (home, key) in self.beside]
        tested = test.condition if isinstance(test, code.Branch) else test.items
        if (told or (home, id(test)) in self.beside) and tested and (trail := self.of(tested, home)):
            own = self._local(home, id(test), test.site)
            yield Assign(test.site, own.key, trail)
            yield from (Assign(test.site, each.key, self._joined([each, own]) or own) for each in told)
