"""Text with values in it."""

from typing import TypeGuard

from superclub_dsl.base import limits
from superclub_dsl.engine.native import ir
from superclub_dsl.engine.native.ir import Binary, Drop, If, Immediate
from superclub_dsl.engine.native.lowering.comprehensions import ComprehensionWriter
from superclub_dsl.engine.native.lowering.unit import PRESENT, Lowered, Mode
from superclub_dsl.engine.native.lowering.writer import Steps, after
from superclub_dsl.engine.native.memory_map import wording
from superclub_dsl.engine.native.runtime import memory, places, position, text
from superclub_dsl.program import Op, Tag, code, innermost, list_depth

_LONGEST_NUMBER = len("-999999999999.9999")
_USUAL_LENGTH = 12


class TextWriter(ComprehensionWriter):
    def _pieces(self, expr: code.Apply, steps: Steps) -> list[ir.Expr]:
        pieces = []
        for part in expr.arguments:
            pieces.append(piece := self.kept(self.lower(part), steps).code)
            if part.type.tag == Tag.LIST:
                steps.append(self.do(position.spend, ir.length(piece)))
            if self.mode is Mode.ADVICE and innermost(part.type).tag == Tag.CARD:
                steps.append(self.do(places.look_at_all, piece, Immediate(list_depth(part.type))))
        return list(pieces)

    def _written(self, expr: code.Apply, pieces: list[ir.Expr]) -> ir.Expr:
        guess = sum(len(each.value) if _is_written_out(each) else _USUAL_LENGTH for each in expr.arguments)
        made = self.allocating(memory.allocate, ir.ZERO, Immediate(guess))
        for part, piece in zip(expr.arguments, pieces, strict=True):
            is_plain_text = _is_written_out(part)
            made = (
                self.call(text.write, made, piece)
                if is_plain_text
                else self.call(text.write_value, made, piece, Immediate(wording(part.type)))
            )
        return self.call(text.finished, made)

    def text(self, expr: code.Apply) -> Lowered:
        steps = Steps()
        return after(steps, self._written(expr, self._pieces(expr, steps)), PRESENT)

    def unheard(self, expr: code.Expr, steps: Steps) -> list[ir.Expr]:
        """Makes every check that a message would, and gives its pieces. It is put together only if long
        enough to cost."""
        if not isinstance(expr, code.Apply) or expr.operation is not Op.TEXT:
            return [self.locals.keep(self.needed(expr), steps)]
        longest = list[ir.Expr]()
        pieces = self._pieces(expr, steps)
        for part, piece in zip(expr.arguments, pieces, strict=True):
            longest.append(
                Immediate(len(part.value)) if _is_written_out(part) else self._longest(part, piece)
            )
        total: ir.Expr = ir.ZERO
        for each in sorted(longest, key=lambda each: not isinstance(each, Immediate)):
            total = Binary(ir.Opcode.ADD, total, each)
        steps.append(
            If(
                Binary(ir.Opcode.GREATER, total, Immediate(limits.FREE_TEXT)),
                [Drop(self._written(expr, pieces))],
            )
        )
        return pieces

    def _longest(self, part: code.Expr, piece: ir.Expr) -> ir.Expr:
        program = self.unit.program
        match part.type.tag:
            case Tag.NUMBER | Tag.BOOL | Tag.SEAT | Tag.NONE:
                return Immediate(_LONGEST_NUMBER)
            case Tag.KIND | Tag.ZONE if named := [*program.members, *program.zones]:
                return Immediate(_LONGEST_NUMBER + max(len(each.name) for each in named))
            case Tag.TEXT:
                return ir.plus(ir.length(piece), len("none"))
            case Tag.CARD:
                return self.call(text.longest_name, piece)
        return Immediate(limits.FREE_TEXT + 1)


def _is_written_out(expr: code.Expr) -> TypeGuard[code.Const]:
    return isinstance(expr, code.Const) and isinstance(expr.value, str)
