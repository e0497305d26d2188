"""The order of rules, and which `set` or `instead of` wins over which."""

from superclub_dsl.base import did_you_mean, limits, where_text
from superclub_dsl.checker.context import Context, at
from superclub_dsl.checker.rules.clauses import Hook, Placed
from superclub_dsl.checker.units import Unit
from superclub_dsl.program import Const, Modifier, Moment, Procedure, Rule, Site, Symbol, Value, Verb, locate
from superclub_dsl.syntax import nodes


class Precedence:
    def __init__(self, context: Context, rules: list[tuple[Unit, nodes.RuleDeclaration, Rule]]) -> None:
        self.context = context
        self._direct = {rule: self._overridden(unit, node) for unit, node, rule in rules}
        self._overrides: dict[Rule, set[Rule]] = {}
        self._rank: dict[Rule, tuple[int, ...]] = {}
        for _, _, rule in rules:
            self._place(rule, [])
        self.ordered = sorted(rules, key=lambda entry: self._rank[entry[2]])

    def _overridden(self, unit: Unit, node: nodes.RuleDeclaration) -> list[tuple[Rule, Site]]:
        found = []
        for target in node.overrides:
            symbol = self._resolve(unit, target)
            if isinstance(symbol, Rule):
                found.append((symbol, at(unit, target.span)))
        return found

    def _resolve(self, unit: Unit, target: nodes.Name | nodes.Attribute) -> Symbol | None:
        context = self.context
        if isinstance(target, nodes.Name) or not isinstance(target.subject, nodes.Name):
            return context.resolve(unit, target, "rule", "rule or trait")
        # It names a file that it doesn't use, and does nothing when that isn't loaded.
        file, name = target.subject.text, target.name.text
        scope = context.file_called(context.everywhere, file)
        if scope is None:
            close = did_you_mean(file, context.library.names_near(unit.source.file))
            if close and context.library.find(file, unit.source.file) is None:
                context.warn(
                    at(unit, target.subject.span),
                    "unknown-file",
                    f"no file called `{file}` can be found",
                    close,
                )
            return None
        site = at(unit, target.name.span)
        symbol = context.find(scope, site, name, ("rule", None))
        if symbol is None and not any(
            _declares_rule(each.tree.declarations, name) for each in scope.distance
        ):
            known = context.visible(scope, ("rule", None))
            context.unknown(scope, site, name, f"`{file}` has no rule or trait called `{name}`", known)
        return symbol

    def _place(self, rule: Rule, chain: list[Rule]) -> None:
        """A rule stands where it was written, or just after the last rule that it overrides."""
        if rule in self._rank:
            return
        rank: tuple[int, ...] = (rule.number,)
        beaten: set[Rule] = set()
        for other, site in self._direct[rule]:
            if other is rule or other in chain:
                names = " overrides ".join(f"`{each.name}`" for each in [*chain, rule, other])
                self.context.error(site, "cycle", f"these rules override one another: {names}")
            elif len(chain) > limits.NESTING:
                self.context.error(
                    site, "limit", f"rules override one another past the limit of {limits.NESTING} deep"
                )
            else:
                self._place(other, [*chain, rule])
                rank = max(rank, (*self._rank[other], rule.number))
                beaten |= {other, *self._overrides[other]}
        self._rank[rule], self._overrides[rule] = rank, beaten

    def _strongest_first(self, sets: list[Placed]) -> list[Placed]:
        """`overrides` moves a rule later, but it still loses to its own file's later rules and to the
        files that use its file."""

        def wins(first: Placed, second: Placed) -> bool:
            rule, other = first.modifier.rule, second.modifier.rule
            if other in self._overrides[rule] or rule in self._overrides[other]:
                return other in self._overrides[rule]
            return (
                rule.number > other.number if first.unit is second.unit else first.unit.builds_on(second.unit)
            )

        if not any(self._overrides[each.modifier.rule] for each in sets):
            return sets
        waiting, ordered = sets[:], []
        while waiting:
            unbeaten = (
                at for at, each in enumerate(waiting) if not any(wins(other, each) for other in waiting)
            )
            ordered.append(waiting.pop(next(unbeaten, 0)))
        return ordered

    def _beats(self, later: tuple[Unit, Rule], earlier: tuple[Unit, Rule]) -> bool:
        """Whether their order is settled, and not a matter of the alphabet."""
        (unit, rule), (other_unit, other) = later, earlier
        related = unit is other_unit or unit.builds_on(other_unit) or other_unit.builds_on(unit)
        return related or other in self._overrides[rule]

    def modifiers(self, value: Value, placed: list[Placed]) -> list[Modifier]:
        """By stage, with the strongest `set` first."""
        sets = [each for each in reversed(placed) if each.modifier.verb == Verb.SET]
        sets = (
            []
            if self._too_many(value, "set", [each.modifier.site for each in sets])
            else self._strongest_first(sets)
        )
        settled: list[Modifier] = []
        for index, weaker in enumerate(sets):
            beaten_by = 0
            for bit, stronger in enumerate(sets[:index]):
                if self._beats((stronger.unit, stronger.modifier.rule), (weaker.unit, weaker.modifier.rule)):
                    beaten_by |= 1 << bit | settled[bit].beaten_by  # what beats the winner wins too
            for bit, rival in enumerate(sets[:index]):
                if (
                    not beaten_by >> bit & 1
                    and rival.matched.may_meet(weaker.matched)
                    and not _agree(rival, weaker)
                ):
                    both = [(each.unit, each.modifier.rule, each.modifier.site) for each in (rival, weaker)]
                    message = f"`{both[0][1].name}` and `{both[1][1].name}` both set `{value.name}`"
                    self._warn(message, "it is an error if they ever disagree in play", *both)
                    break
            settled.append(weaker.modifier._replace(beaten_by=beaten_by))
        others = [each.modifier for each in placed if each.modifier.verb != Verb.SET]
        return settled + sorted(others, key=lambda modifier: list(Verb).index(modifier.verb))

    def check_replacements(self, phase: Procedure, hooks: list[Hook]) -> None:
        insteads = [hook for hook in hooks if hook.moment == Moment.INSTEAD]
        if self._too_many(phase, "instead of", [hook.site for hook in reversed(insteads)]):
            return
        for index, outer in enumerate(insteads):
            for inner in [] if outer.calls_inner else insteads[:index]:
                if not self._beats(
                    (outer.unit, outer.rule), (inner.unit, inner.rule)
                ) and outer.matched.may_meet(inner.matched):
                    message = (
                        f"`{outer.rule.name}` replaces `{phase.name}`, and so shuts out `{inner.rule.name}`"
                    )
                    consequence = f"calling `{phase.name}` from inside it would let both run"
                    self._warn(
                        message,
                        consequence,
                        (outer.unit, outer.rule, outer.site),
                        (inner.unit, inner.rule, inner.site),
                    )
                    break

    def _too_many(self, target: Symbol, verb: str, latest_first: list[Site]) -> bool:
        """Each is weighed against every other, so their number is bounded."""
        too_many = len(latest_first) > limits.RIVAL_CLAUSES
        if too_many:
            message = f"`{target.name}` is past the limit of {limits.RIVAL_CLAUSES} `{verb}` clauses"
            self.context.error(latest_first[0], "limit", message)
        return too_many

    def _warn(self, message: str, consequence: str, *both: tuple[Unit, Rule, Site]) -> None:
        (_, rule, site), (other_unit, other, other_site) = sorted(
            both, key=lambda each: each[0].source.bundled
        )
        help = (
            f"say which wins: add `overrides {other_unit.name}.{other.name}` "
            f"to `{rule.name}`, or the other way round"
        )
        self.context.warn(
            site,
            "conflict",
            message,
            help,
            f"`{other.name}` is at {where_text(locate(other_site))}",
            consequence,
        )


def _declares_rule(declarations: list[nodes.Declaration], name: str) -> bool:
    """Also in a block for another game, where overriding it does nothing."""
    return any(
        _declares_rule(node.declarations, name)
        if isinstance(node, nodes.ForGames)
        else isinstance(node, nodes.RuleDeclaration) and node.name.text == name
        for node in declarations
    )


def _agree(first: Placed, second: Placed) -> bool:
    one, other = first.modifier.amount, second.modifier.amount
    return isinstance(one, Const) and isinstance(other, Const) and one.value == other.value
