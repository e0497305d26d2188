"""Expressions as Python. Each gives a Python expression, after writing any lines that must come first."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import ExitStack

from superclub_dsl.base import limits
from superclub_dsl.base.numbers import HALF, LARGEST, ONE
from superclub_dsl.engine.compiler.writer import Names, Writer, is_atom, is_number
from superclub_dsl.engine.stepper.operations import MEANINGS
from superclub_dsl.kernel.layout import NAME, PLACE, TRAITS, TYPE, ZONE
from superclub_dsl.program.analysis import free_locals
from superclub_dsl.program.code import Apply, Call, Comprehension, Const, Expr, Local, Read, Suppose
from superclub_dsl.program.model import Role
from superclub_dsl.program.operations import Op
from superclub_dsl.program.types import TEXT, Tag

# Python itself refuses None in each of these, or the language allows it.
_TEMPLATES = {
    "add": "({} + {})",
    "subtract": "({} - {})",
    "negate": "(-{})",
    "abs": "abs({})",
    "floor": f"({{}} // {ONE} * {ONE})",
    "ceil": f"(-{{}} // {ONE} * -{ONE})",
    "remainder": "({} % {})",
    "less": "({} < {})",
    "at_most": "({} <= {})",
    "greater": "({} > {})",
    "at_least": "({} >= {})",
    "equal": "({} == {})",
    "unequal": "({} != {})",
    "count": f"(len({{}}) * {ONE})",
    "next": "({} % len(seats) + 1)",
    "seats": "seats",
    "in_play": f"in_play[c{ZONE}[{{}}]]",
}
_MAY_BE_NONE = {
    "item",
    "index",
    "index_of_trait",
    "least",
    "most",
    "card_at",
    "slot",
    "left_of",
    "right_of",
    "part",
}
_REDUCTIONS = {
    "count": ("0", f"{{total}} += {ONE}"),
    "sum": ("0", "{total} += {item}"),
    "some": ("False", "{total} |= {item}"),
    "every": ("True", "{total} &= {item}"),
}
# On a short list these skip the operation's bookkeeping.
_ON_SHORT_LISTS = {"sum": "sum({0})", "in": "{0} in {1}"}


class ExpressionWriter(Writer, ABC):
    def expression(self, expr: Expr, names: Names) -> str:
        if isinstance(expr, Local):
            return names[expr.key]
        if isinstance(expr, Const):
            return self.literal(expr.value)
        folded = self.module.folded(expr)
        if folded is not None:
            for rule in folded[1]:
                self.count(rule)
            return self.literal(folded[0])
        if isinstance(expr, Read):
            code = f"c{expr.field.column}[{self.expression(expr.subject, names)}]"
            return self.sure(code) if expr.field.column == ZONE else code
        if isinstance(expr, Apply):
            return self._apply(expr, names)
        if isinstance(expr, Call):
            return self._call(expr, names)
        return self._gather(expr, names) if isinstance(expr, Comprehension) else self._suppose(expr, names)

    @abstractmethod
    def _call(self, expr: Call, names: Names) -> str: ...

    def literal(self, value: object) -> str:
        return "None" if value is None else self.sure(self.module.constant(value))

    def condition(self, expr: Expr | None, names: Names) -> str:
        """A Python condition. None is not one, and `>` refuses it."""
        code = "True" if expr is None else self.expression(expr, names)
        return code if self.is_present(code) else self.sure(f"({code} > 0)")

    # Operations

    def _apply(self, expr: Apply, names: Names) -> str:
        name, parts = expr.operation.word, expr.arguments
        special: Callable[[Apply, Names], str | None] | None = getattr(self, f"_write_{name}", None)
        code = special(expr, names) if special else None
        if code is not None:
            return code
        if name in _REDUCTIONS and isinstance(parts[0], Comprehension) and parts[0].order is None:
            return self._reduce(name, parts[0], names)
        return self.operate(name, [self.expression(part, names) for part in parts])

    def operate(self, name: str, arguments: list[str]) -> str:
        if name in _TEMPLATES:
            return self.sure(_TEMPLATES[name].format(*arguments))
        operation = MEANINGS[Op.called(name)]
        if name in _ON_SHORT_LISTS:
            arguments = [self.named(argument) for argument in arguments]
            quick, slow = _ON_SHORT_LISTS[name].format(*arguments), self.module.constant(operation.function)
            return self.sure(
                f"({quick} if len({arguments[-1]}) < 32 else {slow}(state, {', '.join(arguments)}))"
            )
        if Op.called(name).on_none:
            arguments = [self.checked(argument) for argument in arguments]
        passed = ", ".join(["state"] * operation.takes_state + arguments)
        code = f"{self.module.constant(operation.function)}({passed})"
        return code if name in _MAY_BE_NONE else self.sure(code)

    def _both(self, expr: Apply, names: Names) -> list[str]:
        return [self.expression(part, names) for part in expr.arguments]

    def _write_not(self, expr: Apply, names: Names) -> str:
        inner = self.condition(expr.arguments[0], names)
        return {"True": "False", "False": "True"}.get(inner) or self.sure(f"(not {inner})")

    def _write_may_hold(self, expr: Apply, names: Names) -> str:
        scope = ", ".join(f"{local.key}: {names[local.key]}" for local in free_locals(expr))
        evaluate = self.module.constant(self.module.evaluator.evaluate)
        return self.sure(f"{evaluate}({self.module.constant(expr)}, {{{scope}}})")

    def _write_and(self, expr: Apply, names: Names) -> str:
        word, settled = expr.operation.word, str(expr.operation.word == "or")
        head, last = expr.arguments
        if isinstance(head, Apply) and head.operation.word == word:
            # Grouped to the right, each test stands inside the one before, and can reuse its work.
            rest = expr._replace(arguments=[head.arguments[1], last])
            return self._write_and(expr._replace(arguments=[head.arguments[0], rest]), names)
        first = self.condition(expr.arguments[0], names)
        if first in ("True", "False"):
            return settled if first == settled else self.condition(expr.arguments[1], names)
        with self.aside() as lines:
            second = self.condition(expr.arguments[1], names)
        if not lines:
            return self.sure(f"({first} {word} {second})")
        outcome = self.temporary()
        self.line(f"{outcome} = {first}")
        self.nest(f"if {'not ' * (word == 'or')}{outcome}:", [*lines, f"{outcome} = {second}"])
        return self.sure(outcome)

    _write_or = _write_and

    def _write_if(self, expr: Apply, names: Names) -> str:
        test = self.condition(expr.arguments[0], names)
        if test in ("True", "False"):
            return self.expression(expr.arguments[1 if test == "True" else 2], names)
        with self.aside() as then_lines:
            then = self.expression(expr.arguments[1], names)
        with self.aside() as else_lines:
            otherwise = self.expression(expr.arguments[2], names)
        code = f"({then} if {test} else {otherwise})"
        if then_lines or else_lines:
            code = self.temporary()
            self.nest(f"if {test}:", [*then_lines, f"{code} = {then}"])
            self.nest("else:", [*else_lines, f"{code} = {otherwise}"])
        return self.sure(code) if self.is_present(then) and self.is_present(otherwise) else code

    def _write_equal(self, expr: Apply, names: Names) -> str:
        left, right = self._both(expr, names)
        if right == "None" and not is_number(left):
            return self.sure(f"({left} is {'' if expr.operation.word == 'equal' else 'not '}None)")
        if left == right and is_atom(left):
            return str(expr.operation.word == "equal")
        return self.operate(expr.operation.word, [left, right])

    _write_unequal = _write_equal

    def _write_multiply(self, expr: Apply, names: Names) -> str:
        left, right = sorted(self._both(expr, names), key=is_number)
        if is_number(right) and int(right) % ONE == 0:
            return (
                left
                if int(right) == ONE and self.is_present(left)
                else self.sure(f"({left} * {int(right) // ONE})")
            )
        product = self.named(f"({left} * {right})")
        if not is_number(right) or abs(int(right)) > ONE:
            self.line(f"if not -{LARGEST * ONE} <= {product} <= {LARGEST * ONE}: raise CompiledFault")
        return self.sure(
            f"(({product} + {HALF}) // {ONE} if {product} >= 0 else -(({HALF} - {product}) // {ONE}))"
        )

    def _write_min(self, expr: Apply, names: Names) -> str:
        if len(expr.arguments) > 2:
            return self.sure(f"{expr.operation.word}({', '.join(self._both(expr, names))})")
        left, right = map(self.named, self._both(expr, names))
        return self.sure(
            f"({left} if {left} {'<' if expr.operation.word == 'min' else '>'} {right} else {right})"
        )

    _write_max = _write_min

    def _write_list(self, expr: Apply, names: Names) -> str:
        return self.sure(f"[{', '.join(self._both(expr, names))}]")

    def _write_part(self, expr: Apply, names: Names) -> str:
        return "{}[{}]".format(*self._both(expr, names))

    def _write_text(self, expr: Apply, names: Names) -> str:
        pieces = []
        for part in expr.arguments:
            code = self.expression(part, names)
            is_plain = part.type == TEXT and self.is_present(code)
            pieces.append(code if is_plain else self.sure(f"text({self.module.constant(part.type)}, {code})"))
        return self.operate("join_text", pieces)

    def _write_is_type(self, expr: Apply, names: Names) -> str:
        card, wanted = self._both(expr, names)
        known = expr.arguments[0].type.of
        if known and self.is_present(card):
            return str(str(known.number) == wanted)
        return self.sure(f"(c{TYPE}[{card} or 0] == {wanted})")

    def _write_in(self, expr: Apply, names: Names) -> str:
        item, items = self.expression(expr.arguments[0], names), expr.arguments[1]
        if isinstance(items, Apply) and items.operation.word == "list":
            return self.sure(f"({item} in ({', '.join(self._both(items, names))},))")
        code = self.expression(items, names)
        known = (items.value, []) if isinstance(items, Const) else self.module.folded(items)
        if known and items.type.of.tag in (Tag.NUMBER, Tag.KIND, Tag.ZONE) and known[0] is not None:
            return self.sure(f"({item} in {self.module.constant(frozenset(known[0]))})")
        if known or isinstance(items, Read):
            return self.sure(f"({item} in {code})")
        return self.operate("in", [item, code])

    def _write_item(self, expr: Apply, names: Names) -> str:
        source = expr.arguments[0]
        items = self.named(
            self._row(source, names) if expr.operation.word == "card_at" else self.expression(source, names)
        )
        index = self.named(self.expression(expr.arguments[1], names))
        if not is_number(index) or int(index) % ONE:
            self.line(f"if {index} % {ONE}: raise CompiledFault")
            position = self.named(f"({index} // {ONE})")
            return f"({items}[{position} - 1] if 0 < {position} <= len({items}) else None)"
        at = int(index) // ONE - 1
        return f"({items}[{at}] if len({items}) > {at} else None)" if at >= 0 else "None"

    _write_card_at = _write_item

    def _write_place(self, expr: Apply, names: Names) -> str:
        zone = expr.arguments[1]
        if isinstance(zone, Const) and zone.value is not None:
            return self.sure(f"({zone.value} + {self.expression(expr.arguments[0], names)})")
        return self.sure("places[{}][{}]".format(*self._both(expr, names)))

    def _write_size(self, expr: Apply, names: Names) -> str:
        row = self.named(
            f"{'counted' if self.advising else 'rows'}[{self.expression(expr.arguments[0], names)}]"
        )
        return self.sure(f"((len({row}) - {row}.count(None)) * {ONE})")

    def _write_slot(self, expr: Apply, names: Names) -> str:
        card = self.named(self.expression(expr.arguments[0], names))
        row = self.named(f"rows[c{PLACE}[{card}]]")
        return f"(({row}.index({card}) + 1) * {ONE} if {card} in {row} else None)"

    def _write_right_of(self, expr: Apply, names: Names) -> str:
        card = self.named(self.expression(expr.arguments[0], names))
        key = expr.operation.word, card
        if key not in self.worked_out:
            row, slot, found = self.named(f"slotted[c{PLACE}[{card}]]"), self.temporary(), self.temporary()
            self.line(
                f"{slot} = {row}.index({card}) "
                f"{'+' if expr.operation.word == 'right_of' else '-'} 1 if {card} in {row} else -1"
            )
            self.line(f"{found} = {row}[{slot}] if 0 <= {slot} < len({row}) else None")
            self.worked_out[key] = found
        return self.worked_out[key]

    _write_left_of = _write_right_of

    def _write_index(self, expr: Apply, names: Names) -> str | None:
        items, item = expr.arguments
        known = (items.value, []) if isinstance(items, Const) else self.module.folded(items)
        if known is None or known[1] or items.type.of.tag == Tag.LIST:
            return None
        positions = {each: (index + 1) * ONE for index, each in reversed(list(enumerate(known[0])))}
        return f"{self.module.constant(positions.get)}({self.expression(item, names)})"

    def _row(self, place: Expr, names: Names) -> str:
        """A place's slots. In advice, the places that the seat can't see are missing."""
        rows, seat_rows = ("seen", "seen_by_seat") if self.advising else ("rows", "rows_by_seat")
        if isinstance(place, Apply) and place.operation.word == "place":
            return "{}[{}][{}]".format(seat_rows, *self._both(place, names))
        return f"{rows}[{self.expression(place, names)}]"

    def _slots(self, items: Expr, names: Names) -> str | None:
        """The slots of a list that is only the cards of some zones."""
        return f"({' + '.join(self._rows(items, names))})" if self._is_only_zones(items) else None

    def _is_only_zones(self, items: Expr) -> bool:
        if isinstance(items, Call):
            value = items.value
            return (
                not value.modifiers
                and self.module.weight(value) < 60
                and value.role == Role.VALUE
                and self._is_only_zones(value.formula)
            )
        if isinstance(items, Apply) and items.operation.word == "join":
            return all(map(self._is_only_zones, items.arguments))
        return isinstance(items, Apply) and items.operation.word == "contents"

    def _rows(self, items: Expr, names: Names) -> list[str]:
        assert isinstance(items, Apply | Call)
        if isinstance(items, Call):
            arguments = [self.named(self.expression(argument, names)) for argument in items.arguments]
            return self._rows(items.value.formula, dict(enumerate(arguments)))
        if items.operation.word == "contents":
            return [self._row(items.arguments[0], names)]
        return [row for part in items.arguments for row in self._rows(part, names)]

    def _write_contents(self, expr: Apply, names: Names) -> str:
        slots = self._slots(expr, names)
        if slots:
            return self.sure(f"[*filter(None, {slots})]")
        joined = self.named(self.sure(f"({' + '.join(self._both(expr, names))})"))
        with self.when(f"len({joined}) > 32"):
            self.line(self.operate("join", [joined]))  # for its limits
        return joined

    _write_join = _write_contents

    def _write_divide(self, expr: Apply, names: Names) -> str:
        left, right = self._both(expr, names)
        if not is_number(right) or int(right) < ONE:
            return self.operate("divide", [left, right])
        left, twice = self.named(left), 2 * int(right)
        return self.sure(
            f"(({left} * {2 * ONE} + {right}) // {twice} if {left} "
            f">= 0 else -(({right} - {left} * {2 * ONE}) // {twice}))"
        )

    def _write_carriers(self, expr: Apply, names: Names) -> str:
        trait = self.expression(expr.arguments[0], names)
        return f"(state.carriers({trait}) if live{trait} else ())"

    # Comprehensions

    def _passes(self, gather: Comprehension, names: Names, stack: ExitStack) -> Names:
        """Open the loops; lines written until the stack closes run once for each item."""
        names = dict(names)
        for key, source, condition in gather.passes:
            slots = self._slots(source, names)
            items = self.named(slots or self.expression(source, names))
            if self.loops or not (slots or isinstance(source, Const)):
                self.spend(
                    "items_left", f"(len({items}) - {items}.count(None))" if slots else f"len({items})"
                )
            names[key] = self.temporary()
            stack.enter_context(self.block(f"for {names[key]} in {items}:"))
            if slots:
                stack.enter_context(self.when(self.sure(names[key])))
            self.loops += 1
            stack.enter_context(self.when(self.condition(condition, names)))
        return names

    def _reduce(self, name: str, gather: Comprehension, names: Names) -> str:
        start, step = _REDUCTIONS[name]
        total = self.temporary()
        self.line(f"{total} = {start}")
        with ExitStack() as stack:
            item = self.expression(gather.item, self._passes(gather, names, stack))
            self.line(step.format(total=total, item=self.named(item) if name == "count" else item))
        self.loops -= len(gather.passes)
        return self.sure(total)

    def _gather(self, gather: Comprehension, names: Names) -> str:
        found = self.temporary()
        self.line(f"{found} = []")
        with ExitStack() as stack:
            inner = self._passes(gather, names, stack)
            item = self.expression(gather.item, inner)
            if gather.order is not None:
                item = f"({self.checked(self.expression(gather.order, inner))}, {item})"
            self.line(f"{found}.append({item})")
        self.loops -= len(gather.passes)
        if len(gather.passes) > 1:
            self.line(f"if len({found}) > {limits.LIST_LENGTH}: raise CompiledFault")
        if gather.order is None:
            return self.sure(found)
        if gather.order.type.tag == Tag.LIST:
            return self.operate("by_keys", [found])
        self.line(f"{found}.sort(key=first)")
        return self.sure(f"[*map(second, {found})]")

    def _suppose(self, expr: Suppose, names: Names) -> str:
        """A failure leaves the change in place, but then the whole table is laid again."""
        changes = [
            (
                target.field.column,
                self.named(self.expression(target.subject, names)),
                self.named(self.expression(value, names)),
            )
            for target, value in expr.changes
        ]
        before = [self.named(f"c{column}[{holder}]") for column, holder, _ in changes]
        for column, holder, value in changes:
            self.line(self._store("suppose", column, holder, value))
        outer = self.supposed, self.remembers_rows
        self.supposed = self.supposed + changes
        self.remembers_rows &= all(
            target.type.tag not in (Tag.LIST, Tag.CARD) and target.field.column != NAME
            for target, _ in expr.changes
        )
        outcome = self.named(self.expression(expr.subject, names))
        self.supposed, self.remembers_rows = outer
        for (column, holder, _), value in reversed(list(zip(changes, before, strict=True))):
            self.line(self._store("store", column, holder, value))
        return outcome

    def _store(self, method: str, column: int, holder: str, value: str) -> str:
        return (
            f"state.{method}({column}, {holder}, {value})"
            if column == TRAITS
            else f"c{column}[{holder}] = {value}"
        )
