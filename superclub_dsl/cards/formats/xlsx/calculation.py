"""Which formulas an edit bears on, and their new results where those are plain to work out."""

import math
import operator
import re
from collections.abc import Callable, Mapping, Sequence
from decimal import ROUND_DOWN, ROUND_HALF_UP, ROUND_UP, Decimal

from openpyxl.formula.tokenizer import Token

from superclub_dsl.cards.formats.xlsx.references import Area, reference, tokens_of
from superclub_dsl.cards.formats.xlsx.sheet_xml import SheetXml, Unworkable, Worked, XmlCell

_MOST_WORK = 1_000_000  # cells looked at; past it, results are dropped and not worked out
_READS_UNSEEN = re.compile(r"(?i)\b(?:INDIRECT|OFFSET|CELL)\(|:")  # cells that no reference names
_COMPARING = {
    "=": operator.eq,
    "<>": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "^": math.pow}
_BINDING = dict.fromkeys(_COMPARING, 1) | {"+": 2, "-": 2, "*": 3, "/": 3, "^": 4}
_ROUNDING = {"ROUND": ROUND_HALF_UP, "ROUNDUP": ROUND_UP, "ROUNDDOWN": ROUND_DOWN}
_OF_MANY: dict[str, Callable[[list[float]], float]] = {
    "SUM": math.fsum,
    "MIN": lambda numbers: min(numbers, default=0),
    "MAX": lambda numbers: max(numbers, default=0),
    "AVERAGE": lambda numbers: math.fsum(numbers) / len(numbers),
    "COUNT": len,
}

_Place = tuple[str, int, int]  # the sheet in lower case, the row and the column
_Term = Worked | list[Worked]  # a reference gives a list


class Calculation:
    """`changed` are the cells that were typed in, and the formulas that are known to be out of date.
    `names` give the reference that each stands for, with `[row]` for the formula's own."""

    def __init__(
        self,
        sheets: Mapping[str, SheetXml],
        strings: Sequence[str],
        names: Mapping[str, str],
        changed: set[XmlCell],
    ) -> None:
        self._sheets, self._strings, self._names = sheets, strings, names
        self._stale: dict[XmlCell | tuple[str, Area], bool] = dict.fromkeys(changed, True)
        self._results: dict[XmlCell, Worked] = {}
        self._saved: dict[XmlCell, Worked] = {}
        self._work = 0
        # What an array formula fills in stands and falls with it.
        self._arrays = {
            cell: (name, *place)
            for name, sheet in sheets.items()
            for place, array in sheet.cells.items()
            if array.fills and array.fills.size > 1
            for _, cell in self._inside(name, array.fills)
        }

    def results(self) -> dict[XmlCell, Worked]:
        """For each cell whose result is out of date, the new one, or None if it can't be worked out."""
        return {
            cell: self._result((name, *place))
            for name, sheet in self._sheets.items()
            for place, cell in sheet.cells.items()
            if (cell.formula is not None or cell in self._arrays) and self._is_stale((name, *place))
        }

    def _cell(self, place: _Place) -> XmlCell:
        return self._sheets[place[0]].cells[place[1:]]

    def _inside(self, sheet: str, area: Area) -> list[tuple[_Place, XmlCell]]:
        cells = self._sheets[sheet].cells
        self._work += min(area.size, len(cells))
        if area.size > len(cells):
            return [((sheet, *place), cell) for place, cell in cells.items() if area.holds(*place)]
        places = ((y, x) for y in range(area.top, area.bottom + 1) for x in range(area.left, area.right + 1))
        return [((sheet, *place), cells[place]) for place in places if place in cells]

    def _area(self, text: str, place: _Place) -> tuple[str, Area]:
        found = reference(self._names.get(text.lower(), text).replace("[row]", str(place[1])), place[0])
        if found is None or found[0] not in self._sheets or (found[1].size > 1 and self._work > _MOST_WORK):
            raise Unworkable
        return found

    def _is_stale(self, place: _Place) -> bool:
        """In doubt, it is."""
        cell = self._cell(place)
        if cell.formula is None and cell not in self._stale:
            return cell in self._arrays and self._is_stale(self._arrays[cell])
        if cell not in self._stale:
            self._stale[cell] = True
            tokens = tokens_of(cell.formula or "")
            try:
                self._stale[cell] = not tokens or any(self._has_changed(each, place) for each in tokens)
            except (Unworkable, RecursionError):
                return True
        return self._stale[cell]

    def _has_changed(self, token: Token, place: _Place) -> bool:
        if token.subtype != Token.RANGE:
            return token.type == Token.FUNC and bool(_READS_UNSEEN.search(token.value))
        if (area := self._area(token.value, place)) not in self._stale:
            self._stale[area] = any(self._is_stale(each) for each, _ in self._inside(*area))
        return self._stale[area]

    def _result(self, place: _Place) -> Worked:
        cell = self._cell(place)
        if cell not in self._results:
            self._results[cell] = None
            tokens = [each for each in tokens_of(cell.formula or "") or () if each.type != Token.WSPACE][::-1]
            try:
                result = None if cell.fills else _one(self._expression(tokens, place), 0.0)
            except (Unworkable, ArithmeticError, LookupError, ValueError, RecursionError):
                return None
            if not tokens and (isinstance(result, str) or math.isfinite(result or 0)):
                self._results[cell] = result
        return self._results[cell]

    def _value(self, place: _Place, cell: XmlCell) -> Worked:
        if (cell.formula is None and cell not in self._arrays) or not self._is_stale(place):
            if cell not in self._saved:
                self._saved[cell] = cell.value(self._strings)
            return self._saved[cell]
        if (result := self._result(place)) is None:
            raise Unworkable
        return result

    def _expression(self, tokens: list[Token], place: _Place, above: int = 0) -> _Term:
        """It takes its tokens from the end of the list."""
        left = self._operand(tokens, place)
        while tokens and tokens[-1].type == Token.OP_IN and _BINDING[tokens[-1].value] > above:
            sign = tokens.pop().value
            left = _combined(sign, left, self._expression(tokens, place, _BINDING[sign]))
        return left

    def _operand(self, tokens: list[Token], place: _Place) -> _Term:
        token = tokens.pop()
        term: _Term
        if token.type == Token.OP_PRE:  # it binds tighter than `^`
            term = self._operand(tokens, place)
            return -_number(term) if token.value == "-" else term
        if token.subtype == Token.RANGE:
            sheet, area = self._area(token.value, place)
            term = [self._value(*each) for each in self._inside(sheet, area)]
            term += [None, None] if area.size > 1 else []  # so that it never passes for one cell
        elif token.subtype == Token.OPEN and token.type != Token.ARRAY:
            terms = []
            while tokens[-1].subtype != Token.CLOSE:
                terms.append(self._expression(tokens, place))
                if tokens[-1].subtype == Token.ARG:
                    tokens.pop()
                elif tokens[-1].subtype not in [Token.CLOSE]:
                    raise Unworkable
            tokens.pop()
            term = _called(token.value[:-1].upper(), terms, place[1])
        elif token.subtype == Token.TEXT:
            term = token.value[1:-1].replace('""', '"')
        else:
            term = token.value == "TRUE" if token.subtype == Token.LOGICAL else float(token.value)
        if tokens and tokens[-1].type == Token.OP_POST:
            tokens.pop()
            return _number(term) / 100
        return term


def _one(term: _Term, empty: Worked) -> Worked:
    if isinstance(term, list):
        [term] = term or [None]
    return empty if term is None else term


def _number(term: _Term) -> float:
    value = _one(term, 0.0)
    if value is None or isinstance(value, str):  # whether a text passes for a number depends on the country
        raise Unworkable
    return float(value)


def _shown(number: float) -> Decimal:
    """Spreadsheets compare and round at 15 digits."""
    return Decimal(f"{number:.15g}")


def _combined(sign: str, left: _Term, right: _Term) -> Worked:
    if sign in _ARITHMETIC:
        return float(_ARITHMETIC[sign](_number(left), _number(right)))
    first, second = _one(left, None), _one(right, None)
    if not (isinstance(first, str) or isinstance(second, str)):
        if isinstance(first, bool) != isinstance(second, bool):
            raise Unworkable
        return bool(_COMPARING[sign](_shown(_number(first)), _shown(_number(second))))
    texts = [
        "" if each is None else each.lower() if isinstance(each, str) else each for each in (first, second)
    ]
    return {"=": texts[0] == texts[1], "<>": texts[0] != texts[1]}[sign]


def _called(name: str, terms: list[_Term], row: int) -> _Term:
    match name, terms:
        case "", [inside]:
            return inside
        case "IF", [test, yes, *no]:
            return yes if _number(test) else no[0] if no else False
        case "ROW", []:
            return float(row)
        case "ABS" | "INT", [term]:
            return abs(_number(term)) if name == "ABS" else float(math.floor(_shown(_number(term))))
        case "COUNTA", [list() as values]:
            return float(sum(each is not None for each in values))
        case _, [term, places] if name in _ROUNDING:
            return float(
                _shown(_number(term)).quantize(Decimal(1).scaleb(-int(_number(places))), _ROUNDING[name])
            )
    # Among cells, only numbers count.
    groups = (
        [x for x in each if isinstance(x, float)] if isinstance(each, list) else [_number(each)]
        for each in terms
    )
    return float(_OF_MANY[name]([number for group in groups for number in group]))
