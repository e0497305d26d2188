"""Puts in force the lasting effects that phases and hooks start, and ends them with their phases."""

from collections import defaultdict

from superclub_dsl.base import ONE
from superclub_dsl.checker.bookkeeping import LastingModifier, LentTrait
from superclub_dsl.checker.context import NOWHERE, Context
from superclub_dsl.checker.lowering.patterns import all_of
from superclub_dsl.checker.lowering.pieces import (
    changed,
    each_of,
    either,
    field_of,
    has_items,
    holds,
    is_none,
    listing,
    only_if,
    restore,
    rewrite,
)
from superclub_dsl.kernel import OWNER, TRAITS
from superclub_dsl.program import (
    CARD,
    NUMBER,
    RAW,
    SEAT,
    TRAIT,
    Apply,
    Assign,
    Branch,
    Const,
    Expr,
    Field,
    Local,
    Loop,
    Modifier,
    Op,
    Procedure,
    Read,
    Role,
    Rule,
    Site,
    Stmt,
    Value,
    Verb,
    Write,
    list_of,
    parts,
    quoted,
    statements,
)

_TRAITS = list_of(TRAIT)


def _adding(site: Site, target: Read, items: Expr) -> Stmt:
    return Write(site, target, changed(target, Op.JOIN, items))


class _Ending:
    """The cards that hold an effect until one phase ends, so that the others needn't be looked at. Each seat
    lists its own, as it could write no state while acting `secretly`."""

    def __init__(self, context: Context, site: Site) -> None:
        kept, self._owner = context.kept, context.program.fields[OWNER]
        self.card, self._seat = (Local(each, site, kept.new_key()) for each in (CARD, SEAT))
        self._by_seat = kept.column("affected", "seat", list_of(CARD), NOWHERE)
        self._shared = field_of(Const(RAW, site, 0), kept.column("affected", "table", list_of(CARD), NOWHERE))
        self.clearing: list[Stmt] = []  # for each such `card`

    def noting(self, site: Site, card: Expr) -> Stmt:
        owner = field_of(card, self._owner)
        shared, own = (
            [_adding(site, each, listing(card))] for each in (self._shared, field_of(owner, self._by_seat))
        )
        return Branch(site, is_none(owner), shared, own)

    def statements(self) -> list[Stmt]:
        site = self.card.site
        own, shared = (
            only_if(
                has_items(cards),
                Loop(site, self.card.key, cards, [*self.clearing]),
                Write(site, cards, Const(cards.type, site, [])),
            )
            for cards in (field_of(self._seat, self._by_seat), self._shared)
        )
        return [Loop(site, self._seat.key, Apply(list_of(SEAT), site, Op.SEATS, []), [own]), shared]


class LastingEffects:
    def __init__(self, context: Context) -> None:
        self.context, self.program, self.kept = context, context.program, context.kept
        self._endings: dict[Procedure, _Ending] = {}
        self._after: dict[Field, list[Stmt]] = {}  # what follows the write of each such list
        self._rules: dict[Procedure, Rule] = {}
        homes = {
            each.target.field: procedure
            for procedure in (self.program.procedures if self.kept.lasting else ())
            for each in statements(procedure.body)
            if isinstance(each, Write)
        }
        effects = [each for each in self.kept.lasting if each.write.target.field in homes]
        by_value: dict[Value, list[LastingModifier]] = defaultdict(list)
        for each in effects:
            if isinstance(each, LastingModifier):
                rule = self._rule(homes[each.write.target.field])
                rule.targets.append((each.modifier.verb, each.values[0], each.modifier.site))
                self._until(each.phase, each.write, each.lists)
                for value in each.values:
                    by_value[value].append(each._replace(modifier=each.modifier._replace(rule=rule)))
        for value, found in by_value.items():
            self._modify(value, found)
        self._lend([each for each in effects if isinstance(each, LentTrait)])

    def endings(self) -> dict[Procedure, list[Stmt]]:
        """What each phase must do once it has ended."""
        return {phase: each.statements() for phase, each in self._endings.items()}

    def complete(self, procedure: Procedure) -> None:
        if self._after:
            rewrite(procedure.body, lambda each: [each, *self._following(each)])

    def _following(self, statement: Stmt) -> list[Stmt]:
        return self._after.get(statement.target.field, []) if isinstance(statement, Write) else []

    def _rule(self, home: Procedure) -> Rule:
        if home.rule is None and home not in self._rules:
            rule = self._rules[home] = Rule(Role.PHASE, home.name, home.site, home.doc)
            rule.number, rule.targets, rule.assumed = len(self.program.rules), [], home.assumed
            self.program.rules.append(rule)
        return home.rule or self._rules[home]

    def _until(self, phase: Procedure, write: Write, fields: list[Field]) -> None:
        """The fields are of the card, seat or table that this writes to."""
        for field in fields:
            self.program.add_column(field, field.holder)
        if write.target.field.holder != "card":
            self.context.resets.setdefault(phase, []).extend((field, field.site) for field in fields)
            return
        ending = self._endings[phase] = self._endings.get(phase) or _Ending(self.context, write.site)
        ending.clearing += [
            restore(field_of(ending.card, each), Const(each.type, write.site, [])) for each in fields
        ]
        if write.target.field in fields:
            self._after.setdefault(write.target.field, []).append(
                ending.noting(write.site, write.target.subject)
            )

    # Modifiers

    def _modify(self, value: Value, effects: list[LastingModifier]) -> None:
        """A lasting `set` beats every standing one."""
        sets = [each for each in effects if each.modifier.verb == Verb.SET]
        strongest = self._by_time(sets) if sets[1:] else [each.modifier for each in sets]
        shift = len(strongest)
        value.modifiers = sorted(
            [
                *(each._replace(beaten_by=(1 << at) - 1) for at, each in enumerate(strongest)),
                *(each._replace(beaten_by=(each.beaten_by + 1 << shift) - 1) for each in value.modifiers),
                *(each.modifier for each in effects if each.modifier.verb != Verb.SET),
            ],
            key=lambda modifier: list(Verb).index(modifier.verb),
        )

    def _by_time(self, sets: list[LastingModifier]) -> list[Modifier]:
        """Each entry gets a time, and gives way to a later one of another statement."""
        clock = field_of(Const(RAW, NOWHERE, 0), self.kept.column("clock", "table", NUMBER, NOWHERE))
        clock.field.default = Const(NUMBER, NOWHERE, 0)
        times: list[tuple[Expr, Expr]] = []  # of the entry being tried, and of all that apply
        for effect in sets:
            write, modifier, site = effect.write, effect.modifier, effect.modifier.site
            assert modifier.each and modifier.match
            field = self.kept.field("times", list_of(NUMBER), site, f"times of {quoted(site)}")
            field.holder, holder = write.target.field.holder, write.target.subject
            self._until(effect.phase, write, [field])
            self._after.setdefault(write.target.field, []).extend(
                [
                    Write(site, clock, changed(clock, Op.ADD, Const(NUMBER, site, ONE))),
                    Write(
                        site,
                        field_of(holder, field),
                        changed(field_of(holder, field), Op.JOIN, listing(clock)),
                    ),
                ]
            )
            bearer = holder if effect.parameter is None else Local(holder.type, site, effect.parameter)
            at = Local(NUMBER, site, modifier.each.key)
            own = Apply(NUMBER, site, Op.ITEM, [field_of(bearer, field), at])
            applying = each_of(
                at, modifier.each.items, own, all_of(site, modifier.each.condition, modifier.condition)
            )
            times.append((own, either(modifier.match, applying, Const(applying.type, site, []))))
        timed = []
        for effect, (time, _) in zip(sets, times, strict=True):
            site, each = effect.modifier.site, effect.modifier.each
            assert each
            others = Apply(
                list_of(NUMBER), site, Op.JOIN, [listing(time), *(b for a, b in times if a is not time)]
            )
            is_latest = holds(Op.EQUAL, time, Apply(NUMBER, site, Op.MOST, [others]))
            timed.append(
                effect.modifier._replace(
                    each=each._replace(condition=all_of(site, each.condition, is_latest))
                )
            )
        return timed

    # Traits. A card has each until the last effect that gave it has ended, unless it is the card's own.

    def _lend(self, effects: list[LentTrait]) -> None:
        if not effects:
            return
        borrowed = self.kept.borrowed = self.kept.column(
            "borrowed traits", "card", _TRAITS, effects[0].write.site
        )
        for write, phase in effects:
            self._after[write.target.field] = self._giving(write, borrowed)
            self._until(phase, write, [write.target.field])
        for phase in dict.fromkeys(each.phase for each in effects):
            going_on = [each.write.target.field for each in effects if each.phase is not phase]
            self._endings[phase].clearing += self._taking_back(self._endings[phase].card, borrowed, going_on)

    def _giving(self, write: Write, borrowed: Field) -> list[Stmt]:
        site, card = write.site, write.target.subject
        traits, had = field_of(card, self.program.fields[TRAITS]), Local(_TRAITS, site, self.kept.new_key())
        return [
            Assign(site, had.key, traits),
            _adding(site, traits, parts(write.value)[1]),
            _adding(site, field_of(card, borrowed), changed(traits, Op.WITHOUT, had)),
        ]

    def _taking_back(self, card: Local, borrowed: Field, going_on: list[Field]) -> list[Stmt]:
        traits, lent = field_of(card, self.program.fields[TRAITS]), field_of(card, borrowed)
        gone = Local(_TRAITS, card.site, self.kept.new_key())
        due: Expr = lent
        for field in going_on:
            due = changed(due, Op.WITHOUT_TRAITS, field_of(card, field))
        return [
            Assign(card.site, gone.key, due),
            *(restore(each, changed(each, Op.WITHOUT, gone)) for each in (traits, lent)),
        ]


def for_good(write: Stmt, field: Field) -> list[Stmt]:
    """What `+=` adds is the card's own from then on, as is all that `=` gives it."""
    if not (isinstance(write, Write) and write.target.field.column == TRAITS):
        return []
    value, borrowed = write.value, field_of(write.target.subject, field)
    if not (
        isinstance(value, Apply)
        and value.operation in (Op.JOIN, Op.WITHOUT_TRAITS)
        and parts(value)[0] is write.target
    ):
        return [restore(borrowed, Const(_TRAITS, write.site, []))]
    added = parts(value)[1:] if value.operation is Op.JOIN else []
    return [restore(borrowed, changed(borrowed, Op.WITHOUT_TRAITS, each)) for each in added]
