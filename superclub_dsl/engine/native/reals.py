"""The instructions on floating-point numbers. Each gives the same bits on every processor and browser.

A `float` is held as the bits of a double, in a word like any other. `Floats` are a run of singles, which
live only in locals, and take one instruction for every four.
"""

from enum import Enum, auto
from typing import NamedTuple

VECTORS = 8  # in one `Floats`: half of a processor's registers
VECTOR_BYTES = 16


class Operand(Enum):
    WORD = auto()
    ADDRESS = auto()
    TRUTH = auto()
    REAL = auto()
    FLOATS = auto()
    NOTHING = auto()


class Signature(NamedTuple):
    takes: tuple[Operand, ...]
    gives: Operand
    code: bytes  # for `Floats` in memory, an offset is still to follow


_WORD, _ADDRESS, _TRUTH, _REAL, _FLOATS, _NOTHING = Operand
_ARITHMETIC = {"+": 0xA0, "-": 0xA1, "*": 0xA2, "/": 0xA3}
_COMPARISONS = {"==": 0x61, "!=": 0x62, "<": 0x63, ">": 0x64, "<=": 0x65, ">=": 0x66}
_EACH = {"+": b"\xe4\x01", "-": b"\xe5\x01", "*": b"\xe6\x01", ">": b"\x44", "&": b"\x4e"}

SIGNATURES = {
    **{name: Signature((_REAL, _REAL), _REAL, bytes([code])) for name, code in _ARITHMETIC.items()},
    **{name: Signature((_REAL, _REAL), _TRUTH, bytes([code])) for name, code in _COMPARISONS.items()},
    **{
        f"each {name}": Signature((_FLOATS, _FLOATS), _FLOATS, b"\xfd" + code) for name, code in _EACH.items()
    },
    "min": Signature((_REAL, _REAL), _REAL, b"\xa4"),
    "max": Signature((_REAL, _REAL), _REAL, b"\xa5"),
    "abs": Signature((_REAL,), _REAL, b"\x99"),
    "negate": Signature((_REAL,), _REAL, b"\x9a"),
    "square_root": Signature((_REAL,), _REAL, b"\x9f"),
    "float": Signature((_WORD,), _REAL, b"\xb9"),
    "int": Signature((_REAL,), _WORD, b"\xb0"),
    "read_single": Signature((_ADDRESS,), _REAL, b"\x2a\x02\x00\xbb"),
    "write_single": Signature((_ADDRESS, _REAL), _NOTHING, b"\xb6\x38\x02\x00"),
    "read_floats": Signature((_ADDRESS,), _FLOATS, b"\xfd\x00\x04"),
    "write_floats": Signature((_ADDRESS, _FLOATS), _NOTHING, b"\xfd\x0b\x04"),
    "spread": Signature((_REAL,), _FLOATS, b"\xb6\xfd\x13"),
    "total_of": Signature((_FLOATS,), _REAL, b""),
}
