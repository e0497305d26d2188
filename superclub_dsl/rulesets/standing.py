"""Which rules are in force in a game, read from the same switches that play tests."""

from superclub_dsl.base import RulesError
from superclub_dsl.engine import PlayError
from superclub_dsl.program import Rule, Symbol
from superclub_dsl.rulesets.ruleset import Ruleset


class Standing:
    def __init__(self, rules: Ruleset, seats: int) -> None:
        program = rules.program
        self._evaluator = rules.evaluator(rules.bare_state(seats))
        self._acting_on: dict[Symbol, dict[Rule, None]] = {}
        for rule in program.rules:
            for _, target, _ in rule.targets:
                self._acting_on.setdefault(target, {})[rule] = None

    def is_on(self, rule: Rule) -> bool:
        """Neither switched off nor disabled. Raises RulesError."""
        if rule.is_for_pricing:
            return False
        try:
            return rule.switch is None or bool(self._evaluator.read(rule.switch, []))
        except PlayError as error:
            raise RulesError(error.diagnostic()) from None

    def acting_on(self, target: Symbol) -> list[str]:
        """The rules in force that change a value or a phase, or disable a rule."""
        return [rule.name for rule in self._acting_on.get(target, ()) if self.is_on(rule)]
