"""This game, these expansions, these variants: the one value that says which rules are meant."""

from collections import Counter
from collections.abc import Iterable, Mapping

import attrs

from superclub_dsl.base import Location, limits, wire
from superclub_dsl.files import Cell, Datum, fold, from_plain


@attrs.frozen
class RuleChoice:
    """Rules go by a bundled name or a path. It adds to its house file, or to a table, and beats them."""

    game: str = ""
    expansions: tuple[str, ...] = ()
    variants: Mapping[str, object] = attrs.field(factory=dict)  # None means `on`
    # A page has no say in the rest.
    house: str | None = attrs.field(default=None, metadata=wire.HIDDEN)
    max_steps: int = attrs.field(default=limits.STEPS, metadata=wire.HIDDEN)
    allow: tuple[str, ...] = attrs.field(default=(), metadata=wire.HIDDEN)  # more folders of card lists

    def adding(self, *expansions: str) -> "RuleChoice":
        return attrs.evolve(self, expansions=(*self.expansions, *expansions))

    def setting(self, name: str, value: object) -> "RuleChoice":
        others = {key: each for key, each in self.variants.items() if fold(key) != fold(name)}
        return attrs.evolve(self, variants=others | {name: value})

    def written_variants(self, option: str = "--variant") -> list[tuple[Cell, Datum]]:
        """As a file would give them, with the option as the place of any mistake."""
        return [
            (Cell(name, Location(f"{option} {name}")), from_plain(value, f"{option} {name}"))
            for name, value in self.variants.items()
        ]


def repeated_variants(names: Iterable[str]) -> list[str]:
    return [name for name, times in Counter(map(fold, names)).items() if times > 1]
