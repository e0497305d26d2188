"""`add 2 to power(card) until turn`. The statement only writes down its arguments and its amount, in lists
that the phase resets; a modifier then applies once for each entry. `rules/lasting.py` puts both in force."""

from collections.abc import Callable

from superclub_dsl.base import ONE
from superclub_dsl.checker.bookkeeping import LastingModifier, LentTrait, holder_of
from superclub_dsl.checker.lowering.clause_targets import (
    amount_type,
    ending_phase,
    modified_value,
    undotted,
    values_reached,
)
from superclub_dsl.checker.lowering.coercion import coerce
from superclub_dsl.checker.lowering.expressions import lower, lower_as, lower_condition
from superclub_dsl.checker.lowering.frames import Frame
from superclub_dsl.checker.lowering.functions import has_right_count
from superclub_dsl.checker.lowering.operators import equality
from superclub_dsl.checker.lowering.patterns import all_of, bind_wildcard
from superclub_dsl.checker.lowering.pieces import changed, field_of, holds, is_there, listing
from superclub_dsl.checker.lowering.type_tests import is_of_type, may_be
from superclub_dsl.program import (
    CARD,
    NUMBER,
    RAW,
    TRAIT,
    UNKNOWN,
    Apply,
    Const,
    Expr,
    Local,
    Modifier,
    Op,
    Pass,
    Procedure,
    Role,
    Rule,
    Site,
    Stmt,
    Tag,
    Value,
    Verb,
    Write,
    free_locals,
    is_place,
    list_of,
    quoted,
    substituted,
)
from superclub_dsl.syntax import nodes

_NAME = "lasting effects"


class LastingStatements:
    def __init__(self, frame: Frame, emit: Callable[[Stmt], None], fixed: Callable[[Expr], Expr]) -> None:
        """`fixed` works an expression out now, and gives a constant or a local."""
        self.frame, self.context, self._emit, self._fixed = frame, frame.context, emit, fixed

    def lower(self, node: nodes.Lasting) -> None:
        frame, context, clause = self.frame, self.context, node.modifier
        phase = ending_phase(context, frame.unit, node.phase)
        if context.kept.is_closed:
            help = "put it in a phase of the rules, and call that"
            frame.error(node, "misplaced", f"{frame.setting} can't start a lasting effect itself", help)
        elif (card := _bearer(clause.pattern)) is not None:
            self._lend(node, card, phase)
        else:
            pattern = undotted(context, frame.unit, clause.pattern)
            value = modified_value(context, frame.unit, pattern)
            if value and has_right_count(context, frame.site(pattern), value, len(pattern.arguments)):
                context.finish(value)
                with frame.scope():
                    self._modify(node, pattern, value, phase)

    def _lend(self, node: nodes.Lasting, bearer: nodes.Expression, phase: Procedure | None) -> None:
        frame, site, clause = self.frame, self.frame.site(node), node.modifier
        if clause.verb != "add" or clause.amount is None or clause.condition:
            help = (
                "write `add TRAIT to card.traits until …`; `forbid active(card, TRAIT) until …` takes one off"
            )
            frame.error(clause, "wrong-target", "a trait can be added for a time, and with no `when`", help)
            return
        given = lower(frame, clause.amount)
        given = coerce(
            frame, listing(given) if given.type == TRAIT else given, list_of(TRAIT), "what is gained"
        )
        given, card = self._fixed(given), self._fixed(lower_as(frame, bearer, CARD, "what gains a trait"))
        field = self.context.kept.field(_NAME, list_of(TRAIT), site, quoted(site))
        field.holder = "card"
        write = Write(site, field_of(card, field), changed(field_of(card, field), Op.JOIN, given))
        self._emit(write)
        if phase:
            self.context.kept.lasting.append(LentTrait(write, phase))

    def _modify(
        self, node: nodes.Lasting, pattern: nodes.Pattern, value: Value, phase: Procedure | None
    ) -> None:
        frame, kept, site, clause = self.frame, self.context.kept, self.frame.site(node), node.modifier
        frame.next_key = max(frame.next_key, len(value.parameters))  # its own locals will stand beside those
        # Until the end, the value's parameters have keys of their own.
        given = [Local(each.type, site, kept.new_key()) for each in value.parameters]
        tests, holder, parameter = self._arguments(pattern, value, given)
        with frame.pure("a lasting effect's `when`"):
            condition = lower_condition(frame, clause.condition)
        wanted, role = amount_type(frame, clause, value), f"what `{value.name}` gets"
        rolls = frame.rolls
        amount = lower_as(frame, clause.amount, wanted, role) if clause.amount else None
        parameters = {each.key: each._replace(key=key) for key, each in enumerate(given)}
        if amount and not any(each.key in parameters for each in free_locals(amount)):
            is_sum = wanted == NUMBER and clause.verb != "set" and not isinstance(amount, Const)
            amount = (
                Apply(NUMBER, amount.site, Op.ADD, [amount, Const(NUMBER, site, 0)]) if is_sum else amount
            )
            amount = self._fixed(amount)  # so a number that is none is refused now
        elif amount and frame.rolls > rolls:
            self.context.error(
                amount.site, "dice-in-value", "roll first, as this amount is read afresh each time"
            )
        read = [*tests, *filter(None, [condition, amount])]
        locals_ = {
            each.key: each for part in read for each in free_locals(part) if each.key not in parameters
        }
        first = amount if isinstance(amount, Const) and amount.type == NUMBER else Const(NUMBER, site, ONE)
        noted: list[Expr] = [*locals_.values()] or [first]
        speaker = frame.lookup("self") if frame.sentence and frame.sentence.role == Role.EFFECT else None
        noted += [speaker.meaning] if speaker else []
        lists = [self._note(site, holder, each, at) for at, each in enumerate(noted)]
        if phase is None or UNKNOWN in (wanted, holder.type):
            return
        bearer = holder if parameter is None else Local(holder.type, site, parameter)
        stored = [field_of(bearer, each.target.field) for each in lists]
        at = Local(NUMBER, site, kept.new_key())
        meanings: dict[int, Expr] = {**parameters}
        for local, items in zip(locals_.values(), stored, strict=False):
            pick = Op.INNER_LIST if local.type.tag == Tag.LIST else Op.ITEM
            meanings[local.key] = Apply(local.type, local.site, pick, [items, at])
        size = Apply(NUMBER, site, Op.COUNT, [stored[0]])
        entries: Expr = Apply(list_of(NUMBER), site, Op.RANGE, [Const(NUMBER, site, ONE), size])
        if clause.verb == "set":  # the latest wins
            entries = Apply(entries.type, site, Op.REVERSED, [entries])
        modifier = Modifier(
            site,
            Rule(Role.PHASE, "", site),  # settled once it is known where the statement stands
            Verb(clause.verb),
            None,
            None,
            all_of(
                site,
                None if parameter is None else is_there(bearer),
                holds(Op.GREATER, size, Const(NUMBER, site, 0)),
            ),
            condition and substituted(condition, meanings),
            amount and substituted(amount, meanings),
            each=Pass(at.key, entries, all_of(site, *(substituted(each, meanings) for each in tests))),
            speakers=stored[-1] if speaker else None,
        )
        values = values_reached(self.context, value, holder.type if parameter == 0 else CARD)
        fields = [each.target.field for each in lists]
        kept.lasting.append(LastingModifier(lists[0], fields, modifier, values, parameter, phase))

    def _arguments(
        self, pattern: nodes.Pattern, value: Value, given: list[Local]
    ) -> tuple[list[Expr], Expr, int | None]:
        """The tests on them; and the first card or seat, which keeps the lists, with its position."""
        frame, site = self.frame, self.frame.site(pattern)
        named: dict[int, Expr] = {}
        for at, argument in enumerate(pattern.arguments):
            if not isinstance(argument, nodes.Wildcard):
                role = f"`{value.parameters[at].name}` in `{value.name}`"
                written = lower_as(frame, argument, given[at].type, role)
                if is_place(written):
                    message = f"a pattern names the bare zone, so `{quoted(written.site)}` would never match"
                    frame.error(argument, "whose-zone", message, "leave out the seat")
                named[at] = self._fixed(written)
        holders = sorted((holder_of(each), at) for at, each in named.items() if holder_of(each) != "table")
        parameter = holders[0][1] if holders else None
        tests = [equality(frame, site, given[at], each) for at, each in named.items() if at != parameter]
        for argument, local in zip(pattern.arguments, given, strict=False):
            if isinstance(argument, nodes.Wildcard):
                narrowed = bind_wildcard(frame, argument, local._replace(site=frame.site(argument)))
                if narrowed != local.type and may_be(local.type, narrowed):
                    tests.append(is_of_type(site, local, narrowed))
        return tests, Const(RAW, site, 0) if parameter is None else named[parameter], parameter

    def _note(self, site: Site, holder: Expr, value: Expr, at: int) -> Write:
        doc = f"{quoted(site)} ({at})" if at else quoted(site)
        field = self.context.kept.field(_NAME, list_of(value.type), site, doc)
        field.holder = holder_of(holder)
        write = Write(
            site, field_of(holder, field), changed(field_of(holder, field), Op.JOIN, listing(value))
        )
        self._emit(write)
        return write


def _bearer(pattern: nodes.Pattern) -> nodes.Expression | None:
    """The card of `card.traits` or `traits(card)`."""
    match pattern:
        case nodes.Pattern(
            target=nodes.Attribute(subject=card, name=nodes.Name(text="traits")), arguments=[]
        ):
            return card
        case nodes.Pattern(target=nodes.Name(text="traits"), arguments=[card]):
            return card
    return None
