"""A value as Python: its formula with every modifier written inline."""

import sys
from contextlib import ExitStack

from superclub_dsl.base.numbers import ONE
from superclub_dsl.engine.compiler.expressions import ExpressionWriter
from superclub_dsl.engine.compiler.writer import Names
from superclub_dsl.engine.stepper.evaluator import combining_operation
from superclub_dsl.kernel.layout import PLACE, TRAITS
from superclub_dsl.program.analysis import modifier_parts, reach, walk
from superclub_dsl.program.code import Apply, Call, Const, Expr, Local, Read, Suppose
from superclub_dsl.program.model import Carrier, Modifier, Value, Verb
from superclub_dsl.program.types import NUMBER

# The heaviest values, in expressions, that are written into their callers; and the same inside a loop.
_INLINED, _INLINED_IN_LOOP = 60, 1_500
_MOST_LINES = 2_000


class ValueWriter(ExpressionWriter):
    def _call(self, expr: Call, names: Names) -> str:
        arguments = [self.expression(argument, names) for argument in expr.arguments]
        if not self.counts and self.module.is_worth_remembering(expr.value):
            return f"{self.module.value_memory(expr.value)}[{', '.join(arguments)}]"
        if self.remembers_rows and not self.loops and self.module.weight(expr.value) > _INLINED:
            if [each.type.tag for each in expr.value.parameters] == ["Seat", "zone"]:
                return self._remembered(expr.value, *map(self.named, arguments))
            if len(self.lines) < _MOST_LINES and not self.module.evaluator.fixed[expr.value]:
                return self.value(expr.value, [self.named(argument) for argument in arguments])
        room = 0 if len(self.lines) > _MOST_LINES else _INLINED_IN_LOOP if self.loops else _INLINED
        if self.module.weight(expr.value) <= room:
            return self.value(expr.value, [self.named(argument) for argument in arguments])
        return f"{self.module.value_function(expr.value, self.advising)}({', '.join(arguments)})"

    def _remembered(self, value: Value, seat: str, zone: str) -> str:
        found, function = self.temporary(), self.module.value_function(value, advising=True)
        columns = sorted({column for column, _, _ in self.supposed})
        question = self.module.constant(sys.intern(f"{value.number} {columns}"))
        watched = self.module.constant(tuple(f"c{column}" for column in columns))
        supposed = "".join(f"{column}, {holder}, {held}, " for column, holder, held in self.supposed)
        self.line(f"key = ({question}, {seat}, {zone}, *rows_at[{seat} or 0].get({zone}, ()))")
        self.line(f"{found} = recall(key)")
        with self.when(f"{found} is None"):
            self.line(f"{found} = work_out_row(key, {function}, {seat}, {zone}, {watched}, ({supposed}))")
        return found

    def value(self, value: Value, arguments: list[str]) -> str:
        names = dict(enumerate(arguments))
        modifiers = [each for each in value.modifiers if self._may_be_on(each)]
        if not modifiers:
            return self.expression(value.formula, names)
        result = self.temporary()
        self._first_stage(value, names, result)
        factors = None
        for modifier in modifiers:
            multiplies = modifier.verb == Verb.MULTIPLY
            if multiplies and factors is None:
                factors = self.named("[]")
            elif factors and not multiplies:
                self.line(f"if {factors}: {result} = scale({result}, {factors})")
                factors = None
            if modifier.verb != Verb.SET:
                with ExitStack() as stack:
                    inner = self._applications(
                        modifier, names, stack, in_order=value.type != NUMBER and modifier.amount is not None
                    )
                    self._modify(value, modifier, inner, result, factors)
        if factors:
            self.line(f"if {factors}: {result} = scale({result}, {factors})")
        return result

    def _may_be_on(self, modifier: Modifier) -> bool:
        switch = modifier.switch and self.module.folded(modifier.switch)
        return not switch or switch[0] is not False

    def _first_stage(self, value: Value, names: Names, result: str) -> None:
        sets = [
            (bit, each)
            for bit, each in enumerate(value.modifiers)
            if each.verb == Verb.SET and self._may_be_on(each)
        ]
        winners = self.temporary()
        if sets:
            self.line(f"{winners} = 0")
        for bit, modifier in sets:
            assert modifier.amount
            with ExitStack() as stack:
                stack.enter_context(
                    self.when(f"not {winners} & {modifier.beaten_by}" if modifier.beaten_by else "True")
                )
                amount = self.named(
                    self.expression(
                        modifier.amount, self._applications(modifier, names, stack, in_order=True)
                    )
                )
                self.line(f"if {winners} and {result} != {amount}: raise CompiledFault")
                self.line(f"{result} = {amount}; {winners} |= {1 << bit}")
                self.count(modifier.rule.number)
                if modifier.carrier:
                    self.line("break")
        with self.when(f"not {winners}" if sets else "True"):
            formula = self.expression(value.formula, names)
            self.line(f"{result} = {formula}")
        if not sets and self.is_present(formula):
            self.sure(result)

    def _modify(
        self, value: Value, modifier: Modifier, names: Names, result: str, factors: str | None
    ) -> None:
        verb, rule = modifier.verb, modifier.rule.number
        if modifier.amount is None:
            self.line(f"{result} = {verb == 'allow'}")
            self.count(rule)
            return
        amount = self.expression(modifier.amount, names)
        if self.counts or verb.startswith("at "):
            amount = self.named(amount)
        if verb == "multiply":
            self.line(f"{factors}.append({amount})")
            self.count(rule, f"{amount} != {ONE}")
        elif verb in ("add", "subtract"):
            self.line(
                f"{result} = {self.operate(combining_operation(verb, value.type).word, [result, amount])}"
            )
            self.count(rule, amount)
        else:
            with self.when(f"{result} {'<' if verb == 'at least' else '>'} {amount}"):
                self.line(f"{result} = {amount}")
                self.count(rule)

    def _applications(self, modifier: Modifier, names: Names, stack: ExitStack, in_order: bool) -> Names:
        """Lines written from now until the stack closes run each time the modifier applies."""
        stack.enter_context(self.when(self.condition(modifier.switch, names)))
        carrier, loops = modifier.carrier, self.loops
        if carrier:
            # Few cards carry a trait, so what it reads isn't worth writing inline.
            self.loops = 0
            stack.callback(setattr, self, "loops", loops)
            names = self._carriers(modifier, carrier, names, stack, in_order)
        tests = [modifier.match, modifier.condition]
        if carrier and not self._is_plainly_active(carrier):
            tests.insert(int(_cannot_fail(modifier.match, carrier)), carrier.active)
        for test in tests:
            stack.enter_context(self.when(self.condition(test, names)))
        return names

    def _is_plainly_active(self, carrier: Carrier) -> bool:
        """A live carrier lies in play, which settles it unless some rule has a say."""
        active = carrier.active
        return carrier.parameter is None and isinstance(active, Call) and not active.value.modifiers

    def _carriers(
        self, modifier: Modifier, carrier: Carrier, names: Names, stack: ExitStack, in_order: bool
    ) -> Names:
        number, trait = carrier.trait.trait_number, self.temporary()
        step = "[::-1]" if modifier.verb == Verb.SET else ""
        if carrier.parameter is not None:
            card = names[carrier.parameter]
            traits = f"c{TRAITS}[{card}]" if self.is_present(card) else f"c{TRAITS}[{card} or 0]"
            stack.enter_context(self.when(traits))
            stack.enter_context(self.block(f"for {trait} in {traits}{step}:"))
            stack.enter_context(self.when(f"{trait}[0] == {number}"))
        else:
            card = self.sure(self.temporary())
            stack.enter_context(self.when(f"live{number}"))
            copy = "[:]" * _supposes_traits(modifier)  # which reorders the list
            source = f"state.carriers({number}){step}" if in_order else f"live{number}{copy}"
            stack.enter_context(self.block(f"for {card}, {trait} in {source}:"))
            layout = self.module.evaluator.program.layout
            unseen = layout.traits[number].roams or any(
                zone.in_play and zone.visibility != "public" for zone in layout.zones.values()
            )
            if self.advising and unseen:
                stack.enter_context(self.when(f"c{PLACE}[{card}] in seen"))
        return names | {carrier.card_key: card, carrier.trait_key: trait}


def _supposes_traits(modifier: Modifier) -> bool:
    supposed = (part.changes for part in reach(modifier_parts(modifier)) if isinstance(part, Suppose))
    return any(target.field.column == TRAITS for changes in supposed for target, _ in changes)


def _cannot_fail(match: Expr | None, carrier: Carrier) -> bool:
    """Whether a pattern only compares, so that it may be tried before the dearer `active`."""
    return all(
        isinstance(part, Local | Const)
        or (isinstance(part, Apply) and part.operation.word in ("and", "equal", "part", "is_type"))
        or (
            isinstance(part, Read)
            and isinstance(part.subject, Local)
            and part.subject.key == carrier.card_key
        )
        for part in walk([match] if match else [])
    )
