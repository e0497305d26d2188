"""Rules, traits and house rules: each clause becomes a guarded modifier, hook or check."""

import re
from typing import NamedTuple

from superclub_dsl.checker.context import Context, at
from superclub_dsl.checker.declarations import Declared
from superclub_dsl.checker.lowering.clause_targets import (
    amount_type,
    clause_target,
    modified_value,
    undotted,
    values_reached,
)
from superclub_dsl.checker.lowering.expressions import lower_as, lower_condition
from superclub_dsl.checker.lowering.formulas import check_allowed
from superclub_dsl.checker.lowering.frames import Frame
from superclub_dsl.checker.lowering.functions import active_test
from superclub_dsl.checker.lowering.gaps import bind_gap, bind_speakers, keep_speakers, owner_of
from superclub_dsl.checker.lowering.patterns import Matched, all_of, match_pattern
from superclub_dsl.checker.lowering.statements import Body
from superclub_dsl.checker.names.built_ins import built_in_value
from superclub_dsl.checker.names.type_names import card_type
from superclub_dsl.checker.phrasebook import THEM
from superclub_dsl.checker.rules.abilities import Ability, lower_ability
from superclub_dsl.checker.rules.zone_hooks import match_crossing, moving_phase
from superclub_dsl.checker.units import Unit
from superclub_dsl.program import (
    BOOL,
    CARD,
    NONE,
    RAW,
    TEXT,
    TRAIT,
    UNKNOWN,
    Apply,
    Call,
    Carrier,
    Check,
    Const,
    Expr,
    Local,
    Modifier,
    Moment,
    Op,
    Procedure,
    Return,
    Role,
    Rule,
    Site,
    Symbol,
    Tag,
    Trait,
    Type,
    Value,
    Verb,
    always_leaves,
    described,
    fits,
)
from superclub_dsl.syntax import nodes

# A clause's own locals start after those of its target's parameters.
SELF, SELF_TRAIT, RESULT, OTHER_CARRIERS, FIRST_FREE = range(5)


class Placed(NamedTuple):
    """A modifier before conflicts are settled."""

    unit: Unit
    modifier: Modifier
    matched: Matched


class Hook(NamedTuple):
    unit: Unit
    rule: Rule
    site: Site
    moment: Moment
    switch: Expr | None
    carrier: Carrier | None
    guard: Expr | None
    when: Site | None
    ability: Ability
    matched: Matched
    procedure: Procedure
    layer: Procedure | None  # for `instead of`: what a call to the phase from inside it reaches
    calls_inner: bool
    next_key: int


def _match(
    frame: Frame, pattern: nodes.Pattern | nodes.Crossing, target: Value | Procedure | None
) -> Matched:
    if isinstance(pattern, nodes.Pattern):
        return match_pattern(frame, pattern, target)
    return match_crossing(frame, pattern)


class Clauses:
    def __init__(self, context: Context, declared: Declared) -> None:
        self.context = context
        self.modifiers: dict[Value, list[Placed]] = {}
        self.hooks: dict[Procedure, list[Hook]] = {}
        self._switches = self._find_switches(declared)

    def _find_switches(self, declared: Declared) -> dict[Rule, Expr]:
        """For each rule that may be off, the test that it is on."""
        context = self.context
        switches: dict[Rule, Expr] = {
            rule: Call(BOOL, rule.site, variant, []) for rule, variant in declared.switches.items()
        }
        disablers: dict[Symbol, list[tuple[Rule, Site]]] = {}
        for unit, node, rule in declared.rules:
            for clause in node.clauses:
                if not isinstance(clause, nodes.Disable):
                    continue
                target = context.resolve(unit, clause.target, "rule", "rule or trait")
                if isinstance(rule, Trait):
                    help = "to switch traits off, write `forbid active(any card, that_trait) when …`"
                    context.error(at(unit, clause.span), "misplaced", "a trait can't `disable`", help)
                elif isinstance(target, Rule):
                    disablers.setdefault(target, []).append((rule, at(unit, clause.span)))
                    rule.targets.append(("disable", target, at(unit, clause.span)))
        own, values = dict(switches), {}
        for _, _, rule in declared.rules:
            if rule in disablers:
                values[rule] = built_in_value(
                    context.program, Role.SWITCH, rule.name, "", {}, Const(BOOL, rule.site, True)
                )
                switches[rule] = Call(BOOL, rule.site, values[rule], [])
        for rule, value in values.items():
            spared = [
                Apply(BOOL, site, Op.NOT, [switches.get(other, Const(BOOL, site, True))._replace(site=site)])
                for other, site in disablers[rule]
            ]
            value.formula = all_of(rule.site, own.get(rule), *spared) or value.formula
        for rule, switch in switches.items():
            rule.switch = switch.value if isinstance(switch, Call) else None
        return switches

    def lower(self, unit: Unit, node: nodes.RuleDeclaration, rule: Rule) -> None:
        for clause in node.clauses:
            if isinstance(clause, nodes.ModifierClause):
                self._modifier(unit, rule, clause)
            elif isinstance(clause, nodes.HookClause):
                self._hook(unit, rule, clause)
            elif isinstance(clause, nodes.CheckClause):
                self._check(unit, rule, clause)

    def _open(
        self,
        frame: Frame,
        rule: Rule,
        site: Site,
        pattern: nodes.Pattern | nodes.Crossing,
        target: Value | Procedure | None,
    ) -> tuple[Carrier | None, Matched, int]:
        """Bind `self`, the ratings and the pattern's names. Also gives the key after the parameters."""
        written = len(pattern.arguments) if isinstance(pattern, nodes.Pattern) else 1
        base = max(written, len(target.parameters) if target else 0)
        frame.next_key = base + FIRST_FREE
        if not isinstance(rule, Trait):
            return None, _match(frame, pattern, target), base
        card, trait = Local(rule.card_type, site, base + SELF), Local(TRAIT, site, base + SELF_TRAIT)
        frame.bind("self", rule.site, card, "it is the card that carries the trait")
        self.context.references.pop()
        for index, parameter in enumerate(rule.parameters, 1):
            rating = Apply(parameter.type, site, Op.PART, [trait, Const(RAW, site, index)])
            frame.bind(
                parameter.name, parameter.site, rating, "it is printed on the card"
            ).original = parameter
            bind_gap(frame, parameter)
        if rule.is_spare:
            bind_speakers(frame, site, None, owner_of(frame, card), Const(THEM, site, []), acts=False)
        matched = _match(frame, pattern, target)
        if isinstance(pattern, nodes.Crossing) and matched.self_parameter is not None:
            self.context.kept.own_movers.add(rule.trait_number)
        active = None if rule.always else active_test(self.context, site, card, trait)
        return Carrier(rule, card.key, trait.key, matched.self_parameter, active), matched, base

    def _close(self, frame: Frame, rule: Rule, site: Site, errors_before: int) -> None:
        clause = site[0].text[slice(*site[1])]
        for name, help in frame.misleading:
            message = f"`any {name.text}` matches everything, and only calls it `{name.text}`"
            is_used = len(re.findall(rf"\b{name.text}\b", clause)) > 1
            (self.context.warn if is_used else self.context.refuse)(
                frame.site(name), "misleading-name", message, help
            )
        if (
            not isinstance(rule, Trait)
            or frame.mentions_self
            or len(self.context.diagnostics) > errors_before
        ):
            return
        zones = self.context.program.zones
        if any(zone.shape.per_seat and zone.type.of and fits(rule.card_type, zone.type.of) for zone in zones):
            message = f"this clause never mentions `self`, so `{rule.name}` acts on the other seats too"
            self.context.warn(
                site, "no-self", message, "limit it with `self.owner`, in the pattern or after `when`"
            )

    def _modifier(self, unit: Unit, rule: Rule, node: nodes.ModifierClause) -> None:
        context, site = self.context, at(unit, node.span)
        errors_before = len(context.diagnostics)
        pattern = undotted(context, unit, node.pattern)
        value = modified_value(context, unit, pattern)
        frame = Frame(context, unit, "a modifier")
        carrier, matched, _ = self._open(frame, rule, site, pattern, value)
        wanted = amount_type(frame, node, value) if value else UNKNOWN
        role = f"what `{value.name if value else ''}` gets"
        condition = lower_condition(frame, node.condition)
        amount = lower_as(frame, node.amount, wanted, role) if node.amount else None
        self._close(frame, rule, site, errors_before)
        if value is None:
            return
        if node.verb == "set" and amount and value.role == Role.VARIANT:
            check_allowed(context, value, amount)
        match, condition = matched.guarded_by(condition)
        modifier = Modifier(
            site, rule, Verb(node.verb), self._switches.get(rule), carrier, match, condition, amount
        )
        rule.targets.append((modifier.verb, value, site))
        narrowed = matched.known[0] if matched.known and matched.known[0] else ("type", CARD)
        for target in values_reached(context, value, narrowed[1] if narrowed[0] == "type" else CARD):
            self.modifiers.setdefault(target, []).append(Placed(unit, modifier, matched))

    def _hook(self, unit: Unit, rule: Rule, node: nodes.HookClause) -> None:
        context, site = self.context, at(unit, (node.span[0], node.pattern.span[1]))
        errors_before = len(context.diagnostics)
        if isinstance(node.pattern, nodes.Crossing):
            symbol: Symbol | None = moving_phase(context, site, node.moment)
        else:
            symbol = clause_target(context, unit, node.pattern, Procedure)
        phase = symbol if isinstance(symbol, Procedure) else None
        result = phase.type if phase else UNKNOWN
        frame = Frame(context, unit, "a hook")
        carrier, matched, base = self._open(frame, rule, site, node.pattern, phase)
        body = Body(frame, result if node.moment == "instead" else NONE)
        layer = None
        if node.moment == "after" and result != NONE:
            body.bare_return = Local(result, site, base + RESULT)
            frame.bind("result", site, body.bare_return)
            context.references.pop()
        elif node.moment == "finally" and result != NONE:
            reason = "by `finally` it is settled; change it in an `after` hook"
            frame.bind("result", site, Local(result, site, base + RESULT), reason)
            context.references.pop()
        elif node.moment == "instead" and phase:
            layer = context.program.new_procedure(Role.LAYER, phase.name, site)
            body.inner = phase, layer, [Local(RAW, site, base + OTHER_CARRIERS)]
        body.may_cancel = node.moment == "before"
        guard = all_of(site, *matched.guarded_by(lower_condition(frame, node.condition)))
        ability = lower_ability(frame, node, carrier)
        procedure = context.program.new_procedure(Role.HOOK, rule.name, site)
        procedure.rule, procedure.moment = rule, Moment(node.moment)
        opening = keep_speakers(frame, site) if isinstance(rule, Trait) and rule.is_spare else []
        if node.moment == "instead":
            procedure.body = [*opening, *body.lower(node.body)]
            self._check_returns(site, procedure, result)
        else:
            ending = [Return(site, body.bare_return)] if body.bare_return else []
            procedure.body = [*opening, *body.lower(node.body), *ending]
        self._close(frame, rule, site, errors_before)
        if phase:
            procedure.type = {"before": BOOL, "finally": NONE}.get(node.moment, result)
            rule.targets.append((Moment(node.moment), phase, site))
            switch = self._switches.get(rule)
            hook = Hook(
                unit,
                rule,
                site,
                Moment(node.moment),
                switch,
                carrier,
                guard,
                at(unit, node.condition.span) if node.condition else None,
                ability,
                matched,
                procedure,
                layer,
                body.calls_inner,
                frame.next_key,
            )
            self.hooks.setdefault(phase, []).append(hook)

    def _check_returns(self, site: Site, hook: Procedure, result: Type) -> None:
        """Any other result may be none, so `lints` judges it by who reads it."""
        if result.tag == Tag.LIST and not always_leaves(hook.body):
            message = (
                f"this replaces a phase that gives {described(result)}, but it can end without a `return`"
            )
            self.context.error(site, "missing-return", message)

    def _check(self, unit: Unit, rule: Rule, node: nodes.CheckClause) -> None:
        frame, site = Frame(self.context, unit, "a check"), at(unit, node.span)
        subject, checked = node.subject, None
        frame.next_key = 1
        if subject is not None:
            checked = card_type(self.context, unit, subject.type) if subject.type else CARD
            if subject.name:
                frame.bind(subject.name.text, frame.site(subject.name), Local(checked, site, 0))
        condition = all_of(site, self._switches.get(rule), lower_condition(frame, node.condition))
        message = lower_as(frame, node.message, TEXT, "a message")
        check = Check(
            site, rule, node.severity == "error", checked, condition or Const(BOOL, site, True), message
        )
        self.context.program.checks.append(check)
