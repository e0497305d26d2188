"""Which rules are in force at a table, read from the same switches that play tests."""

from superclub_dsl.app.rulesets.loading import Ruleset
from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.engine.stepper.errors import PlayError
from superclub_dsl.program.analysis import walk
from superclub_dsl.program.model import Rule, Symbol, Value


class Standing:
    def __init__(self, rules: Ruleset, seats: int) -> None:
        program = rules.program
        self._evaluator = rules.evaluator(rules.bare_table(seats))
        variants = {variant.site: variant for variant in program.variants}
        # The switch of a rule that others may disable has a part at each of their `disable` clauses.
        switch_at = {
            part.site: value
            for value in program.values
            if value.role == "switch"
            for part in walk([value.formula])
        }
        self._switches: dict[Symbol, Value] = {
            rule: variants[rule.site] for rule in program.rules if rule.site in variants
        }
        self._acting_on: dict[Symbol, dict[Rule, None]] = {}
        for rule in program.rules:
            for verb, target, site in rule.targets:
                self._acting_on.setdefault(target, {})[rule] = None
                if verb == "disable":
                    self._switches[target] = switch_at[site]

    def is_on(self, rule: Rule) -> bool:
        """Neither switched off nor disabled. Raises RulesError."""
        try:
            return rule not in self._switches or bool(self._evaluator.read(self._switches[rule], []))
        except PlayError as error:
            raise RulesError(error.diagnostic()) from None

    def acting_on(self, target: Symbol) -> list[str]:
        """The rules in force that change a value or a phase, or disable a rule."""
        return [rule.name for rule in self._acting_on.get(target, ()) if self.is_on(rule)]
