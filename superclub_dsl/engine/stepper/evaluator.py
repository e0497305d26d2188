"""Works out expressions by walking them. This is the plain statement of what they mean."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, assert_never

from superclub_dsl.base import ONE, Fault, limits, numbers, where_text
from superclub_dsl.engine.stepper.constants import FixedValues
from superclub_dsl.engine.stepper.errors import PlayError, none_error
from superclub_dsl.engine.stepper.operations import MEANINGS, join_text
from superclub_dsl.kernel import State, Trait, seat_name
from superclub_dsl.program import (
    TRAIT,
    Apply,
    Call,
    Carrier,
    Comprehension,
    Const,
    Expr,
    Local,
    Modifier,
    Op,
    Program,
    Read,
    Role,
    Saying,
    Settings,
    Suppose,
    Tag,
    Type,
    Value,
    Verb,
    as_code,
    as_text,
    innermost,
    locate,
    value_parts,
    walk,
)

Locals = dict[int, Any]

# Reading a value with no more parts than this is free, counting those of the free ones that it reads.
_LARGEST_FREE_VALUE = 24
UNDECIDED = "it is neither true nor false"


class Evaluator:
    def __init__(self, program: Program, state: State, settings: Settings) -> None:
        self.program = program
        self.state = state
        self.settings = settings
        self.viewer: int | None = None  # while set, reading what that seat can't see is an error
        self.is_advising = False  # advice may have been told a private field, which the checker follows
        self.applied = [0] * len(program.rules)  # how often each rule has made a difference
        self.fixed = FixedValues(settings)
        self._constants: dict[Value, tuple[Any, list[int]]] = {
            each: (value, []) for each, value in settings.items()
        }
        self._sizes: dict[Value, int] = {}
        self._stages = cache(Value.stages)

    def evaluate(self, expr: Expr, scope: Locals) -> Any:
        try:
            match expr:
                case Local():
                    return scope[expr.key]
                case Apply():
                    return self._apply(expr, scope)
                case Const():
                    return expr.value
                case Read():
                    return self._read(expr, scope)
                case Call():
                    return self._call(expr, scope)
                case Comprehension():
                    return self._gather(expr, scope)
                case Suppose():
                    return self.supposing(expr, scope)
                case _:
                    assert_never(expr)
        except Fault as fault:
            raise PlayError(fault, expr.site) from None

    def present(self, expr: Expr, scope: Locals, consequence: str) -> Any:
        value = self.evaluate(expr, scope)
        if value is None:
            raise none_error(expr, consequence)
        return value

    def holds(self, condition: Expr | None, scope: Locals) -> bool:
        return condition is None or bool(self.present(condition, scope, UNDECIDED))

    def _read(self, expr: Read, scope: Locals) -> Any:
        return self.field_of(expr, self.evaluate(expr.subject, scope))

    def field_of(self, expr: Read, holder: int | None) -> Any:
        if holder is None:
            raise none_error(expr.subject, f"it has no `{expr.field.name}`")
        if self.viewer is not None and expr.field.holder == "card":
            self._look(holder)
        elif expr.field.is_private and self.viewer not in (None, holder) and not self.is_advising:
            raise Fault("peeking", f"this reads `{expr.field.name}`, which only {seat_name(holder)} sees")
        return self.state.columns[expr.field.column][holder]

    def sees(self, seat: int | None, card: int) -> bool:
        """An onlooker, who is no seat, sees only what every seat does."""
        state, place = self.state, self.state.place[card]
        if not self.program.bends_sight or place is None:
            return state.sees(seat, place)
        budget, applied = state.items_left, self.applied
        self.applied = applied[:]
        try:
            state.refill_items()
            with self._openly():
                viewers = [seat] if seat in state.seats else state.seats
                return all(self.work_out(self.program.visible, [each, card]) is True for each in viewers)
        finally:
            state.items_left, self.applied = budget, applied

    @contextmanager
    def _openly(self) -> Iterator[None]:
        viewer, self.viewer = self.viewer, None
        try:
            yield
        finally:
            self.viewer = viewer

    def _look(self, card: int) -> None:
        if self.viewer is not None and not self.sees(self.viewer, card):
            raise self._peeking(self.state.place[card])

    def _look_into(self, place: int, found: Any) -> None:
        if self.program.bends_sight:
            for card in cards_in(found):
                self._look(card)
        elif not self.state.sees(self.viewer, place):
            raise self._peeking(place)

    def _peeking(self, place: int | None) -> Fault:
        who = seat_name(self.viewer) if self.viewer in self.state.seats else "an onlooker"
        where = f"`{self.state.place_name(place)}`" if place else "where it is"
        help = (
            f"keep the card face up: first move it from {where} to a zone that every seat sees, or `show` it"
        )
        return Fault("peeking", f"this reads a card that {who} can't see", help)

    def _apply(self, expr: Apply, scope: Locals) -> Any:
        if expr.operation.is_lazy:
            return self._special(expr, scope)
        return self.operate(expr, [self.evaluate(part, scope) for part in expr.arguments])

    def operate(self, expr: Apply, arguments: list[Any]) -> Any:
        operation = expr.operation
        if operation.on_none and None in arguments:
            raise none_error(expr.arguments[arguments.index(None)], operation.on_none)
        if operation.compares and type(arguments[0]) in (list, str) and operation in (Op.EQUAL, Op.UNEQUAL):
            length = len(arguments[0])
            self.state.toil(length // limits.ITEMS_PASSED if length > limits.FREE_PASSING else 0)
        function, takes_state = MEANINGS[operation]
        if not takes_state:
            return function(*arguments)
        result = function(self.state, *arguments)
        if self.viewer is not None and operation.looks_into_place:
            self._look_into(arguments[0], result)
        elif self.viewer is not None and operation.looks_at_card and arguments[0]:
            self._look(arguments[0])
        elif self.viewer is not None and operation.reads_names:
            for card in arguments[0]:
                self._look(card)
        return result

    def _special(self, expr: Apply, scope: Locals) -> Any:
        name, parts = expr.operation, expr.arguments
        if name is Op.IF:
            return self.evaluate(parts[1] if self.decides(parts[0], scope) else parts[2], scope)
        if name is Op.AND:
            return self.holds(parts[0], scope) and self.holds(parts[1], scope)
        if name is Op.OR:
            return self.holds(parts[0], scope) or self.holds(parts[1], scope)
        if name is Op.MAY_HOLD:
            try:
                return self.decides(parts[0], scope)
            except PlayError:
                return True
        if name is Op.OPENLY:
            with self._openly():
                return self.evaluate(parts[0], scope)
        assert name is Op.TEXT
        return join_text(self.state, *[self.text(part.type, self.evaluate(part, scope)) for part in parts])

    decides = holds  # a condition that only picks a branch or an item, which explanations pass over

    def text(self, of: Type, value: Any) -> str:
        if isinstance(value, list):
            self.state.spend(len(value))
        if self.viewer is not None and innermost(of).tag == Tag.CARD:
            for card in cards_in(value):
                self._look(card)
        return as_text(self.program, self.state, of, value)

    def _gather(self, expr: Comprehension, scope: Locals) -> list[Any]:
        found: list[Any] = []
        self._pass(expr, 0, scope, found)
        return found if expr.order is None else list(MEANINGS[Op.BY_KEYS].function(self.state, found))

    def _pass(self, expr: Comprehension, depth: int, scope: Locals, found: list[Any]) -> None:
        key, source, condition = expr.passes[depth]
        items = self.evaluate(source, scope)
        self.state.spend(len(items))
        for scope[key] in items:
            if condition is not None and not self.decides(condition, scope):
                continue
            if depth + 1 < len(expr.passes):
                self._pass(expr, depth + 1, scope, found)
            elif expr.order is None:
                found.append(self.evaluate(expr.item, scope))
            else:
                order = self.present(expr.order, scope, "there is nothing to order by")
                found.append((order, self.evaluate(expr.item, scope)))
        if len(found) > limits.LIST_LENGTH:
            raise Fault("limit", f"this list is past the limit of {limits.LIST_LENGTH:,} items")

    def supposing(self, expr: Suppose, scope: Locals) -> Any:
        state = self.state
        changes = [
            (
                target.field.column,
                self.present(target.subject, scope, f"it has no `{target.field.name}`"),
                self.evaluate(value, scope),
            )
            for target, value in expr.changes
        ]
        before = [(column, index, state.columns[column][index]) for column, index, _ in changes]
        try:
            for change in changes:
                state.suppose(*change)
            return self.evaluate(expr.subject, scope)
        finally:
            for change in reversed(before):
                state.store(*change)

    def _call(self, expr: Call, scope: Locals) -> Any:
        arguments = [self.evaluate(argument, scope) for argument in expr.arguments]
        try:
            return self.read(expr.value, arguments)
        except PlayError as error:
            within_call(error, expr)
            raise

    # Values and their modifiers

    def read(self, value: Value, arguments: list[Any]) -> Any:
        if value.parameters or not self.fixed[value]:
            return self.work_out(value, arguments)
        result, rules = self.constant(value)
        for rule in rules:
            self.applied[rule] += 1
        return result

    def is_constant(self, value: Value) -> bool:
        return not value.parameters and self.fixed[value]

    def constant(self, value: Value) -> tuple[Any, list[int]]:
        """Its value and the rules that shape it. It is worked out once, on a budget of its own."""
        if value not in self._constants:
            outer = self.applied, self.state.items_left
            self.applied = [0] * len(self.applied)
            self.state.refill_items()
            try:
                result = self.work_out(value, [])
                self._constants[value] = result, [rule for rule, times in enumerate(self.applied) if times]
            finally:
                self.applied, self.state.items_left = outer
        return self._constants[value]

    def is_metered(self, value: Value) -> bool:
        return self._size(value) > _LARGEST_FREE_VALUE

    def _size(self, value: Value) -> int:
        if value not in self._sizes:
            inside = list(walk(value_parts(value)))
            read = (
                each.value for each in inside if isinstance(each, Call) and not self.is_constant(each.value)
            )
            self._sizes[value] = len(inside) + sum(
                self._size(each) for each in read if not self.is_metered(each)
            )
        return self._sizes[value]

    def work_out(self, value: Value, arguments: list[Any]) -> Any:
        if (self._sizes.get(value) or self._size(value)) > _LARGEST_FREE_VALUE:
            self.state.spend(limits.READING_COST)
        scope = dict(enumerate(arguments))
        if not value.modifiers:
            return self.formula(value, scope)
        result = self._first_stage(value, scope)
        for verb, modifiers in self._stages(value):
            factors: list[int] = []
            try:
                for modifier in () if verb == Verb.SET else modifiers:
                    for _ in self._applications(modifier, scope):
                        result = self._modify(value, modifier, scope, result, factors)
                result = numbers.scale(result, factors) if factors else result
            except (Fault, PlayError) as error:
                raise self._within_rule(error, modifier, scope) from None
        return result

    def formula(self, value: Value, scope: Locals) -> Any:
        return self.evaluate(value.formula, scope)

    def speaker(self, modifier: Modifier, scope: Locals) -> int | None:
        """The card whose effect began the lasting effect that is being applied."""
        if modifier.speakers is None or modifier.each is None or modifier.each.key not in scope:
            return None
        bearer = modifier.speakers.subject
        cards = self.state.columns[modifier.speakers.field.column][
            scope[bearer.key] if isinstance(bearer, Local) else 0
        ]
        card: int | None = cards[scope[modifier.each.key] // ONE - 1]
        return card

    def saying(self, modifier: Modifier, scope: Locals) -> Saying | None:
        """The sentence on the card whose trait is being applied."""
        if card := self.speaker(modifier, scope):
            return self.program.only_saying(modifier.rule, self.state.name[card])
        carrier = modifier.carrier
        card, trait = (scope.get(carrier.card_key), scope.get(carrier.trait_key)) if carrier else (None, None)
        return self.program.saying(trait, self.state.name[card]) if card and trait else None

    def _within_rule(self, error: Fault | PlayError, modifier: Modifier, scope: Locals) -> PlayError:
        if isinstance(error, Fault):
            error = PlayError(error, modifier.site)
        error.sites.append(modifier.site)
        if saying := self.saying(modifier, scope):
            error.on_card(saying)
        else:
            error.chain.append(f"{modifier.rule.role} {modifier.rule.name}")
        return error

    def _first_stage(self, value: Value, scope: Locals) -> Any:
        """The strongest `set` that applies, or else the formula."""
        winner, result, winners = None, None, 0
        for bit, modifier in enumerate(value.modifiers):
            if modifier.verb != Verb.SET:
                break
            try:
                for _ in () if winners & modifier.beaten_by else self._applications(modifier, scope):
                    assert modifier.amount
                    amount = self.evaluate(modifier.amount, scope)
                    if winner and amount != result:
                        raise self._disagreement(value, (winner, result), (modifier, amount))
                    winner, result, winners = modifier, amount, winners | 1 << bit
                    self.made_difference(modifier, scope, amount)
                    break
            except (Fault, PlayError) as error:
                raise self._within_rule(error, modifier, scope) from None
        return result if winner else self.formula(value, scope)

    def _disagreement(self, value: Value, *both: tuple[Modifier, Any]) -> PlayError:
        first, second = (
            f"`{each.rule.name}` sets it to {as_code(self.program, self.state, value.type, amount)}"
            for each, amount in both
        )
        fault = Fault(
            "conflict",
            f"two rules disagree on `{value.name}`: {first}, and {second}",
            "say which wins, with `overrides`",
        )
        return PlayError(
            fault,
            both[0][0].site,
            *(f"`{each.rule.name}` is at {where_text(locate(each.site))}" for each, _ in both),
        )

    def _modify(
        self, value: Value, modifier: Modifier, scope: Locals, result: Any, factors: list[int]
    ) -> Any:
        verb = modifier.verb
        if modifier.amount is None:
            self.made_difference(modifier, scope, None)
            return verb == Verb.ALLOW
        amount = self.present(modifier.amount, scope, f"`{value.name}` can't be changed by it")
        if result is None:
            raise Fault(
                "none",
                f"`{value.name}` is none here, so this can't change it",
                "add a `when` that leaves that case out",
            )
        if verb == Verb.MULTIPLY:
            factors.append(amount)
            matters = amount != numbers.ONE
        elif verb in (Verb.ADD, Verb.SUBTRACT):
            operation = MEANINGS[combining_operation(verb, value.type)]
            result = operation.function(*[self.state][: operation.takes_state], result, amount)
            matters = bool(amount)
        else:
            matters = result < amount if verb == Verb.AT_LEAST else result > amount
            result = amount if matters else result
        if matters:
            self.made_difference(modifier, scope, amount)
        return result

    def made_difference(self, modifier: Modifier, scope: Locals, amount: Any) -> None:
        self.applied[modifier.rule.number] += 1

    def _applications(self, modifier: Modifier, scope: Locals) -> Iterator[None]:
        """Pauses each time the modifier applies: once at most, or once for each carrier or item."""
        if modifier.switch is not None and not self.decides(modifier.switch, scope):
            return
        carrier = modifier.carrier
        if carrier is None:
            if self.decides(modifier.match, scope):
                if modifier.each:
                    yield from self._turns(modifier, scope)
                elif self.condition_holds(modifier, scope):
                    yield
            return
        found = self.carriers(carrier, scope)
        for scope[carrier.card_key], scope[carrier.trait_key] in (
            reversed(found) if modifier.verb == Verb.SET else found
        ):
            if (
                self.is_active(modifier, scope)
                and self.decides(modifier.match, scope)
                and self.condition_holds(modifier, scope)
            ):
                yield

    def _turns(self, modifier: Modifier, scope: Locals) -> Iterator[None]:
        assert modifier.each
        key, source, test = modifier.each
        items = self.evaluate(source, scope)
        self.state.spend(len(items))
        for scope[key] in items:
            if self.decides(test, scope) and self.condition_holds(modifier, scope):
                yield

    def condition_holds(self, modifier: Modifier, scope: Locals) -> bool:
        return self.decides(modifier.condition, scope)

    def is_active(self, modifier: Modifier, scope: Locals) -> bool:
        return self.decides(modifier.carrier and modifier.carrier.active, scope)

    def carriers(self, carrier: Carrier, scope: Locals) -> list[tuple[int, Trait]]:
        state, number = self.state, carrier.trait.trait_number
        if carrier.parameter is not None:
            card = scope[carrier.parameter]
            if card is None:
                return []
            self._look(card)
            return [(card, trait) for trait in state.traits[card] if trait[0] == number]
        if not state.live[number]:
            return []
        found = state.carriers(number)
        state.spend(len(found) // limits.BULK)
        # Advice passes over the cards that its seat can't see, as a person would.
        return found if self.viewer is None else [each for each in found if self.sees(self.viewer, each[0])]


def combining_operation(verb: Verb, of: Type) -> Op:
    """The operation behind `add … to` or `subtract … from` a value of this type."""
    if of.tag == Tag.LIST:
        return Op.JOIN if verb == Verb.ADD else Op.WITHOUT_TRAITS if of.of == TRAIT else Op.WITHOUT
    return Op.JOIN_TEXT if of.tag == Tag.TEXT else Op.called(verb)


def cards_in(value: Any) -> Iterator[int]:
    """The cards in a card, or in lists of them."""
    if isinstance(value, list):
        for item in value:
            yield from cards_in(item)
    elif value is not None:
        yield value


def within_call(error: PlayError, call: Call) -> None:
    error.blame_argument(call.arguments)
    error.sites.append(call.site)
    if call.value.role in (Role.VALUE, Role.MEASURE):
        error.chain.append(f"{call.value.role} {call.value.name}")
