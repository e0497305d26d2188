"""What a game with a bot that looks ahead does before each statement, to keep `thought.traces` up."""

from superclub_dsl.engine.native import ir
from superclub_dsl.engine.native.ir import WORD, If, Immediate
from superclub_dsl.engine.native.lowering.expressions import ExpressionWriter
from superclub_dsl.engine.native.lowering.frames import FRAME, CallGraph, FrameLayout
from superclub_dsl.engine.native.lowering.markings import RESULT, Holding, Markings
from superclub_dsl.engine.native.lowering.unit import Lowered, Mode, ModuleDraft
from superclub_dsl.engine.native.lowering.writer import Steps
from superclub_dsl.engine.native.runtime.thought import prompting, record, traces
from superclub_dsl.kernel import SHOWN_TO
from superclub_dsl.program import Op, Procedure, code, is_quiet, statement_parts, statements

_EVERYONE = Immediate(traces.EVERYONE)


class FrameWriter(ExpressionWriter):
    """For a function whose first parameter is a procedure's frame."""

    def __init__(self, unit: ModuleDraft, mode: Mode, frame: FrameLayout) -> None:
        super().__init__(unit, mode)
        self.frame = frame
        self.locals.new("frame")
        self.scope = {key: Lowered(frame.local(key)) for key in frame.offsets}

    def table_field(self, column: int) -> ir.Load:
        return self.field(self.unit.program.fields[column], ir.ZERO)


class TraceWriter(FrameWriter):
    graph: CallGraph
    procedure: Procedure

    @property
    def _markings(self) -> Markings:
        assert self.unit.markings
        return self.unit.markings

    def _telling(self, statement: code.Stmt, seats: ir.Expr) -> Steps:
        """`seats` is the list of those who hear a `say` or are asked; with none, it is all."""
        if not (self.unit.markings and self._markings.traced):
            return []
        steps = Steps()
        seats = self.locals.keep(seats, steps)
        with self.maybe():
            tracing = self._traced(statement, self.call(traces.bits_of, seats)) + self._let_go(statement)
        if isinstance(statement, code.Say):
            steps += self._heard(statement, seats)
        return [*steps, *self._while_recording(tracing)]

    def _while_recording(self, steps: Steps) -> Steps:
        return [If(self.call(record.is_recording), steps)] if steps else []

    def _traced(self, statement: code.Stmt, seats: ir.Expr) -> Steps:
        tests = self._markings.tests[id(statement)]
        match statement:
            case code.Assign():
                return self._hold(statement.key, self._trace(statement.value, tests))
            case code.Return() if statement.value and (self.procedure, RESULT) in self._markings.traced:
                return [self.do(traces.give_back, FRAME, self._trace(statement.value, tests))]
            case code.Return() | code.Break() | code.Create():
                return []
            case code.Invoke():
                return self._pass_arguments(statement)
            case code.RollDice():
                return self._expect(statement, ir.ZERO)
            case code.Decide():
                told = self._tell(statement.prompt, seats) if statement.prompt else []
                touched = self._touch([statement.options, *filter(None, [statement.taking])], seats)
                return [
                    *told,
                    *touched,
                    *self._tell(statement.seat, _EVERYONE),
                    *self._expect(statement, seats),
                ]
            case code.Say():
                return [*self._tell(statement.message, seats), *self._touch([], seats, tests)]
            case code.Write():
                return self._traced_write(statement)
            case code.Branch() | code.Loop():
                tested = statement_parts(statement)[:1]
                noticed = [] if is_quiet([statement]) else self._touch(tested, _EVERYONE)
                if isinstance(statement, code.Loop) and statement.items:
                    return [*noticed, *self._hold(statement.key, self._mixed(self._read(statement.items)))]
                return [*noticed, *self._either_way(statement, self._read(tested[0]) if tested else [])]
            case _:
                return self._touch(statement_parts(statement), _EVERYONE)

    def _either_way(self, statement: code.Stmt, tested: list[Holding]) -> Steps:
        """That something wasn't changed tells of the test too."""
        steps = Steps()
        for each in statements([statement]) if tested else ():
            if isinstance(each, code.Assign):
                steps += self._hold(each.key, self._mixed([(self.procedure, each.key), *tested]))
            elif isinstance(each, code.Write) and each.target.field.is_private:
                source = Immediate(self._source(each.target.field))
                steps.append(self.do(traces.stow, source, ir.ZERO, ir.ZERO, self._mixed(tested)))
        return steps

    def _traced_write(self, write: code.Write) -> Steps:
        field = write.target.field
        if field.is_scratch:
            return []
        if field.holder == "card":
            return self._touch([write.target.subject], _EVERYONE)
        if not field.is_private:
            return [*self._touch([write.target.subject], _EVERYONE), *self._tell(_amount(write), _EVERYONE)]
        if field not in self._markings.traced:
            return []
        cause = self._mixed([*self._read(write.target.subject), *self._markings.tests[id(write)]])
        owner, source = self._aside(write.target.subject), Immediate(self._source(field))
        return [self.do(traces.stow, source, owner, self._trace(write.value), cause)]

    def _marking(self, statement: code.Create | code.Write | code.Move, card: ir.Expr) -> Steps:
        """What is written on a card, or picked it out, is hidden for as long as that card is."""
        if not self.unit.markings or (
            isinstance(statement, code.Write) and statement.target.field.column == SHOWN_TO
        ):
            return []
        tests = self._markings.tests[id(statement)]
        if isinstance(statement, code.Move):
            picked = self._markings.read_by(self.procedure, statement.card, with_counts=False)
            marks = [self._mixed([*picked, *(each for each in tests if each in self._markings.strict)])]
        else:
            values = (
                [statement.value]
                if isinstance(statement, code.Write)
                else [each for _, each in statement.fields]
            )
            marks = [*map(self._trace, values), self._mixed(tests)]
        return self._while_recording([self.do(traces.mark, each, card) for each in marks if each != ir.ZERO])

    def _pass_arguments(self, call: code.Invoke) -> Steps:
        callee, top = self.graph.frames[call.procedure], ir.plus(FRAME, self.frame.size)
        result = ir.ZERO if call.key is None else self._slot(call.key)
        steps = [self.do(traces.enter, top, Immediate(callee.size), result)]
        for key, argument in enumerate(call.arguments):
            if (trace := self._trace(argument)) != ir.ZERO:
                steps.append(
                    self.do(
                        traces.hold, self.call(traces.local_slot, top, Immediate(WORD * (key + 1))), trace
                    )
                )
        return [*steps, *([] if call.key is None or call.ended_key else self._hold(call.key, ir.ZERO))]

    def _expect(self, source: code.RollDice | code.Decide, knowers: ir.Expr) -> Steps:
        if not self._markings.is_source(source):
            return []
        is_strict = Immediate(int(self._markings.is_strict(source)))
        is_veiled = Immediate(int(source.site in self._markings.knowledge.veiled_rolls))
        return [self.do(traces.expect, self._slot(source.key), is_strict, is_veiled, knowers)]

    def _let_go(self, statement: code.Stmt) -> Steps:
        """A die that was only on its way into this `let` matters no more by itself."""
        if not isinstance(statement, code.Assign):
            return []
        read = (each for each in self._read(statement.value) if isinstance(each, tuple))
        spent = (
            key for _, key in read if (self.procedure, key) in self._markings.passing and key != statement.key
        )
        return [step for key in spent for step in self._hold(key, ir.ZERO)]

    def _heard(self, say: code.Say, seats: ir.Expr) -> Steps:
        """Words that hint at a secret. An imagined game must come to the same ones."""
        read = [each for part in statement_parts(say) for each in self._read(part)]
        if self._markings.strict.isdisjoint([*read, *self._markings.tests[id(say)]]):
            return []
        return [self.do(prompting.heard, self._aside(say.message), self.call(traces.bits_of, seats))]

    def _aside(self, expr: code.Expr) -> ir.Expr:
        """Worked out once more, at no cost to the game."""
        steps, budget, mode = Steps(), self.unit.game("items_left"), self.mode
        kept, self.mode = self.new_local("budget", budget, steps), Mode.JUDGING
        with self.maybe():
            value = self.new_local("aside", self.needed(expr), steps)
        self.mode = mode
        return ir.After([*steps, ir.assign(budget, kept)], value)

    def _tell(self, expr: code.Expr, seats: ir.Expr) -> Steps:
        """What stands in it as it is, is told. The rest is only hinted at."""
        match expr:
            case code.Apply(operation=Op.TEXT | Op.JOIN_TEXT | Op.LIST):
                return [step for part in expr.arguments for step in self._tell(part, seats)]
        trace = self._trace(expr)
        return [] if trace == ir.ZERO else [self.do(traces.tell, trace, seats)]

    def _touch(self, exprs: list[code.Expr], seats: ir.Expr, tests: list[Holding] | None = None) -> Steps:
        trace = self._mixed([*(each for expr in exprs for each in self._read(expr)), *(tests or [])])
        return [] if trace == ir.ZERO else [self.do(traces.touch, trace, seats)]

    def _hold(self, key: int, trace: ir.Expr) -> Steps:
        return (
            [self.do(traces.hold, self._slot(key), trace)]
            if (self.procedure, key) in self._markings.traced
            else []
        )

    def _slot(self, key: int) -> ir.Expr:
        return self.call(traces.local_slot, FRAME, Immediate(self.frame.offsets[key]))

    def _read(self, expr: code.Expr) -> list[Holding]:
        return [
            each for each in self._markings.read_by(self.procedure, expr) if each in self._markings.traced
        ]

    def _trace(self, expr: code.Expr, tests: list[Holding] | None = None) -> ir.Expr:
        """A plain copy has the trace of what it copies."""
        read, tested = self._read(expr), [each for each in tests or [] if each in self._markings.traced]
        if isinstance(expr, code.Local) and read and not tested:
            return self.call(traces.held_in, self._slot(expr.key))
        if isinstance(expr, code.Read) and expr.field in read and not tested:
            slot = self.call(
                traces.field_slot, Immediate(self._source(expr.field)), self._aside(expr.subject)
            )
            return self.call(traces.held_in, slot)
        return self._mixed(read + tested)

    def _mixed(self, holdings: list[Holding]) -> ir.Expr:
        traced = (each for each in dict.fromkeys(holdings) if each in self._markings.traced)
        sources = [self._source(each) for each in traced]
        return self.call(traces.gathered, FRAME, self.unit.constant(sources).code) if sources else ir.ZERO

    def _source(self, holding: Holding) -> int:
        if isinstance(holding, tuple):
            return self.frame.offsets[holding[1]]
        return -1 - self._markings.private.index(holding)


def _amount(write: code.Write) -> code.Expr:
    """With `+=` and `-=`, all can tell what was added."""
    match write.value:
        case code.Apply(operation=Op.ADD | Op.SUBTRACT, arguments=[first, amount]) if first == write.target:
            return amount
    return write.value
