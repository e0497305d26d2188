"""A house file: the expansions and variants that a group plays with."""

from pathlib import Path

import attrs

from superclub_dsl.base.diagnostics import Diagnostic
from superclub_dsl.files.data import Cell, Datum
from superclub_dsl.files.shapes import Shapes
from superclub_dsl.files.text import read_source
from superclub_dsl.files.yaml.reader import parse_yaml


@attrs.frozen
class House:
    expansions: list[Cell]
    variants: list[tuple[Cell, Datum]]
    folder: Path  # which its paths start from
    warnings: list[Diagnostic]


def read_house(path: Path) -> House:
    warnings: list[Diagnostic] = []
    source = read_source(path, warnings=warnings)
    shapes = Shapes(parse_yaml(source), "a house file", ("with", "variants"), "variants:")
    house = House(shapes.expansions(), shapes.variants(), path.parent, warnings)
    shapes.finish()
    return house
