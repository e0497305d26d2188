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
    Stmt,
    Value,
    Verb,
    Write,
    list_of,
    parts,
    statements,
)

_TRAITS = list_of(TRAIT)


class LastingEffects:
    def __init__(self, context: Context) -> None:
        self.context, self.program, self.kept = context, context.program, context.kept
        self.endings: dict[Procedure, list[Stmt]] = defaultdict(list)  # what to do once a phase has ended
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
                for field in each.lists:
                    self._until(each.phase, field)
                for value in each.values:
                    by_value[value].append(each._replace(modifier=each.modifier._replace(rule=rule)))
        for value, found in by_value.items():
            self._modify(value, found)
        self._lend([each for each in effects if isinstance(each, LentTrait)])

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

    def _until(self, phase: Procedure, field: Field) -> None:
        self.program.add_column(field, field.holder)
        self.context.resets.setdefault(phase, []).append((field, field.site))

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
            field = self.kept.field("times", list_of(NUMBER), NOWHERE)
            field.holder, holder = write.target.field.holder, write.target.subject
            self._until(effect.phase, field)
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
            keeper = holder if effect.parameter is None else Local(holder.type, site, effect.parameter)
            at = Local(NUMBER, site, modifier.each.key)
            own = Apply(NUMBER, site, Op.ITEM, [field_of(keeper, field), at])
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
        kept, site = self.kept, effects[0].write.site
        borrowed = kept.borrowed = kept.column("borrowed traits", "card", _TRAITS, site)
        given = [each.write.target.field for each in effects]
        for field in given:
            self.program.add_column(field, "card")
        for phase in dict.fromkeys(each.phase for each in effects):
            # A seat lists its own borrowers, as it could write no state while acting `secretly`.
            by_seat, shared = (
                kept.column("borrowers", each, list_of(CARD), NOWHERE) for each in ("seat", "table")
            )
            ending = [each.write for each in effects if each.phase is phase]
            for write in ending:
                self._after[write.target.field] = self._giving(write, borrowed, by_seat, shared)
            seat, site = Local(SEAT, ending[0].site, kept.new_key()), ending[0].site
            over = [each.target.field for each in ending]
            taken = [
                self._taking_back(each, borrowed, over, [field for field in given if field not in over])
                for each in (field_of(seat, by_seat), field_of(Const(RAW, site, 0), shared))
            ]
            self.endings[phase] += [
                Loop(site, seat.key, Apply(list_of(SEAT), site, Op.SEATS, []), [taken[0]]),
                taken[1],
            ]

    def _giving(self, write: Write, borrowed: Field, by_seat: Field, shared: Field) -> list[Stmt]:
        site, card, fields = write.site, write.target.subject, self.program.fields
        traits, owner = field_of(card, fields[TRAITS]), field_of(card, fields[OWNER])
        had = Local(_TRAITS, site, self.kept.new_key())

        def adding(target: Read, items: Expr) -> Stmt:
            return Write(site, target, changed(target, Op.JOIN, items))

        return [
            Assign(site, had.key, traits),
            adding(traits, parts(write.value)[1]),
            adding(field_of(card, borrowed), changed(traits, Op.WITHOUT, had)),
            Branch(
                site,
                is_none(owner),
                [adding(field_of(Const(RAW, site, 0), shared), listing(card))],
                [adding(field_of(owner, by_seat), listing(card))],
            ),
        ]

    def _taking_back(
        self, borrowers: Read, borrowed: Field, over: list[Field], going_on: list[Field]
    ) -> Stmt:
        site, card = borrowers.site, Local(CARD, borrowers.site, self.kept.new_key())
        traits, lent = field_of(card, self.program.fields[TRAITS]), field_of(card, borrowed)
        gone = Local(_TRAITS, site, self.kept.new_key())
        due: Expr = lent
        for field in going_on:
            due = changed(due, Op.WITHOUT_TRAITS, field_of(card, field))
        turn = [
            Assign(site, gone.key, due),
            *(restore(each, changed(each, Op.WITHOUT, gone)) for each in (traits, lent)),
            *(restore(field_of(card, field), Const(_TRAITS, site, [])) for field in over),
        ]
        emptied = Write(site, borrowers, Const(borrowers.type, site, []))
        return only_if(has_items(borrowers), Loop(site, card.key, borrowers, turn), emptied)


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
