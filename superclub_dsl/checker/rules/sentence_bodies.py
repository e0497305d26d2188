"""Effects and phrases become procedures and values, and each gap a choice among what cards put in it.

An effect is lowered once, and given the member that fills each gap. A phrase that is read is lowered again
for each filling, since no value may depend on itself.
"""

from collections.abc import Callable, Collection, Sequence
from typing import Any, TypeVar

from superclub_dsl.base import Diagnostic
from superclub_dsl.checker.context import NOWHERE, Context
from superclub_dsl.checker.lowering.coercion import nothing
from superclub_dsl.checker.lowering.expressions import lower_as
from superclub_dsl.checker.lowering.frames import Frame
from superclub_dsl.checker.lowering.gaps import bind_gap, bind_speakers, parameters_of
from superclub_dsl.checker.lowering.statements import Body
from superclub_dsl.checker.phrasebook import THEM, Filling, gap_of
from superclub_dsl.checker.units import Unit
from superclub_dsl.kernel import TRAITS
from superclub_dsl.program import (
    BOOL,
    CARD,
    NUMBER,
    RAW,
    TRAIT,
    UNKNOWN,
    Apply,
    Assign,
    Branch,
    Call,
    Const,
    Expr,
    Gap,
    Invoke,
    Local,
    Loop,
    Op,
    Parameter,
    Phrase,
    Procedure,
    Read,
    Return,
    Role,
    Sayable,
    Stmt,
    Trait,
    Type,
    Value,
    always_leaves,
    described,
    fits,
    list_of,
)
from superclub_dsl.syntax import nodes

Leaf = TypeVar("Leaf")
_THEM = 2  # its key, after those of `self` and `you`


def _locals(parameters: Sequence[Parameter]) -> list[Expr]:
    return [Local(each.type, NOWHERE, key) for key, each in enumerate(parameters)]


def _halving(which: Expr, leaves: list[tuple[int, Leaf]], choose: Callable[[Expr, Leaf, Leaf], Leaf]) -> Leaf:
    """The leaf that has this number. They are in order, and there is at least one."""
    if len(leaves) == 1:
        return leaves[0][1]
    half = len(leaves) // 2
    is_low = Apply(BOOL, NOWHERE, Op.LESS, [which, Const(NUMBER, NOWHERE, leaves[half][0])])
    return choose(is_low, _halving(which, leaves[:half], choose), _halving(which, leaves[half:], choose))


def _either(test: Expr, then: Expr, otherwise: Expr) -> Expr:
    return Apply(then.type, NOWHERE, Op.IF, [test, then, otherwise])


def _branch(test: Expr, then: list[Stmt], otherwise: list[Stmt]) -> list[Stmt]:
    return [Branch(NOWHERE, test, then, otherwise)]


class SentenceBodies:
    def __init__(self, context: Context, thorough: Collection[Unit]) -> None:
        """In the `thorough` files, what no card says is checked too."""
        self.context, self.book, self._thorough = context, context.phrasebook, thorough
        self._procedures: dict[Sayable, Procedure] = {}
        self._values: dict[int, Value] = {}  # by member
        self._checked: set[Sayable] = set()

    def is_wanted(self, declared: Sayable) -> bool:
        return (
            not declared.is_spare
            or declared in self.book.used
            or self.book.declared[declared][0] in self._thorough
        )

    def lower(self) -> bool:
        """All that is wanted and not yet lowered. Gives whether there was any."""
        before = len(self._checked), len(self._values)
        for declared, (unit, node) in self.book.declared.items():
            if declared.role != Role.TRAIT and declared not in self._checked and self.is_wanted(declared):
                self._checked.add(declared)
                gap = declared.gap if isinstance(declared, Phrase) else self.book.effect
                if gap and gap.asks:
                    self._procedures[declared] = self._procedure(unit, node, declared, gap)
                elif gap and unit in self._thorough:
                    self._formula(declared, None)
        for member, (filling, *_) in list(self.book.fillings.items()):
            if (
                isinstance(filling.declared, Phrase)
                and filling.declared.gap
                and not filling.declared.gap.asks
            ):
                self._value(member)
        return before != (len(self._checked), len(self._values))

    def _frame(self, unit: Unit, declared: Sayable, gap: Gap) -> Frame:
        frame = Frame(self.context, unit, f"{'an' if declared.role == Role.EFFECT else 'a'} {declared.role}")
        frame.sentence = declared
        card, you, them = (
            Local(each.type, declared.site, frame.new_key()) for each in parameters_of(gap)[: _THEM + 1]
        )
        bind_speakers(frame, declared.site, card._replace(type=declared.card_type), you, them, gap.asks)
        frame.bind_parameters(gap.parameters)
        return frame

    def _procedure(self, unit: Unit, node: nodes.Declaration, declared: Sayable, gap: Gap) -> Procedure:
        procedure = self.context.program.new_procedure(Role.EFFECT, declared.name, declared.site)
        procedure.parameters, procedure.type = [*parameters_of(gap), *declared.parameters], gap.result
        frame = self._frame(unit, declared, gap)
        frame.bind_parameters(declared.parameters)
        for parameter in declared.parameters:
            bind_gap(frame, parameter)
        if isinstance(node, nodes.EffectDeclaration):
            assert isinstance(declared, Trait)
            body = Body(frame)
            body.bare_return, procedure.rule = Local(THEM, declared.site, _THEM), declared
            procedure.body = [*body.lower(node.body), Return(declared.site, body.bare_return)]
            return procedure
        assert isinstance(node, nodes.PhraseDeclaration)
        meaning = node.meaning
        procedure.body = Body(frame, gap.result).lower(
            meaning if isinstance(meaning, list) else [nodes.Command(meaning.span, "return", [meaning])]
        )
        if gap.result is not UNKNOWN and not always_leaves(procedure.body):
            message = (
                f"`{declared.name}` must give {described(gap.result)}, but it can end without a `return`"
            )
            self.context.error(declared.site, "missing-return", message, "add a `return` as its last line")
        return procedure

    def _formula(self, phrase: Sayable, values: tuple[Any, ...] | None) -> Expr:
        unit, node = self.book.declared[phrase]
        assert isinstance(phrase, Phrase) and phrase.gap and isinstance(node, nodes.PhraseDeclaration)
        frame = self._frame(unit, phrase, phrase.gap)
        if values is None:
            frame.bind_parameters(phrase.parameters)
        for at, parameter in enumerate(phrase.parameters):
            if values is not None:
                frame.bind(parameter.name, parameter.site, Const(parameter.type, parameter.site, values[at]))
            bind_gap(frame, parameter, self._value(values[at]) if values and gap_of(parameter.type) else None)
        if isinstance(node.meaning, list):  # which has been reported
            return nothing(phrase.gap.result, phrase.site)
        return lower_as(frame, node.meaning, phrase.gap.result, f"what `{phrase.name}` gives")

    def _value(self, number: int) -> Value:
        if number not in self._values:
            context, member = self.context, self.context.program.members[number - 1]
            (phrase, values), gap = self.book.fillings[number][0], member.type.of
            value = self._values[number] = Value(Role.PHRASE, member.name, member.site)
            value.parameters, value.type = parameters_of(gap), gap.result
            noted = len(context.references)
            value.formula = self._formula(phrase, values)
            del context.references[noted:]
            context.program.add_value(value)
        return self._values[number]

    def close(self) -> None:
        """No more will be said, so each gap's choices are known."""
        self.book.is_closed = True
        for parameter, callee in self.book.callees.items():
            members = sorted(self.book.flows.get(parameter, ()))
            *passed, which = _locals(callee.parameters)
            which = which._replace(type=NUMBER)
            if members and isinstance(callee, Value):
                calls: list[tuple[int, Expr]] = [
                    (each, Call(callee.type, NOWHERE, self._values[each], passed)) for each in members
                ]
                callee.formula = _halving(which, calls, _either)
            elif members and isinstance(callee, Procedure):
                key = _THEM if parameter.type == self.book.effect.type else len(callee.parameters)
                blocks = [
                    (each, [self._call(it, key, passed) for it in self.book.fillings[each]])
                    for each in members
                ]
                callee.body = [
                    *_halving(which, blocks, _branch),
                    Return(NOWHERE, Local(callee.type, NOWHERE, key)),
                ]
        self.book.finish_runner = self._finish_runner
        for card in self.book.runners:
            self._finish_runner(card)
        if self.book.carried:
            self.book.has_effects.formula = self._carries_any(list(self.book.carried))
        self._check_that_effects_run()

    def _carries_any(self, effects: list[Trait]) -> Expr:
        if half := len(effects) // 2:
            halves = [self._carries_any(effects[:half]), self._carries_any(effects[half:])]
            return Apply(BOOL, NOWHERE, Op.OR, halves)
        traits = Read(list_of(TRAIT), NOWHERE, self.context.program.fields[TRAITS], Local(CARD, NOWHERE, 0))
        return Apply(BOOL, NOWHERE, Op.HAS_TRAIT, [Const(TRAIT, NOWHERE, (effects[0].trait_number,)), traits])

    def _call(self, filling: Filling, key: int, passed: list[Expr]) -> Stmt:
        declared, values = filling
        given = [
            Const(each.type, NOWHERE, value) for each, value in zip(declared.parameters, values, strict=True)
        ]
        return Invoke(NOWHERE, key, self._procedures[declared], [*passed, *given])

    def _finish_runner(self, card: Type) -> None:
        runner = self.book.runners[card]
        program, passed = self.context.program, [*_locals(runner.parameters), Local(THEM, NOWHERE, _THEM)]
        carried = Local(TRAIT, NOWHERE, _THEM + 1)

        def part(at: int, of: Type) -> Expr:
            return Apply(of, NOWHERE, Op.PART, [carried, Const(RAW, NOWHERE, at)])

        blocks: dict[int, list[Stmt]] = {}
        for effect, types in self.book.carried.items():
            ratings = [part(at, each.type) for at, each in enumerate(effect.parameters, 1)]
            again: Trait | None = effect
            while again and any(fits(each, card) for each in types):
                blocks[again.trait_number] = [
                    Invoke(NOWHERE, _THEM, self._procedures[effect], [*passed, *ratings])
                ]
                again = self.book.repeats.get(again)
        if not blocks:
            return
        # Other traits do nothing here.
        idle: dict[int, list[Stmt]] = {number + 1: [] for number in (-1, *blocks)}
        leaves = sorted((idle | blocks).items())
        traits = Read(list_of(TRAIT), NOWHERE, program.fields[TRAITS], Local(CARD, NOWHERE, 0))
        runner.body = [
            Assign(NOWHERE, _THEM, Const(THEM, NOWHERE, [])),
            Loop(NOWHERE, carried.key, traits, _halving(part(0, NUMBER), leaves, _branch)),
        ]

    def _check_that_effects_run(self) -> None:
        for types in self.book.carried.values():
            for card, cell in types.items():
                if cell and (fault := self.book.never_done(card)):
                    self.context.diagnostics.append(
                        Diagnostic(fault.code, fault.message, cell.location, fault.help)
                    )
