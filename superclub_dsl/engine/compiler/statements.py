"""Statements as Python. A procedure's first argument is the depth of phase calls."""

from superclub_dsl.base import limits
from superclub_dsl.base.numbers import LARGEST, ONE
from superclub_dsl.engine.compiler.values import ValueWriter
from superclub_dsl.engine.compiler.writer import Names
from superclub_dsl.engine.stepper.advice import captures
from superclub_dsl.engine.stepper.stepper import numbered_faces
from superclub_dsl.kernel.layout import GAME_OVER, TRAITS
from superclub_dsl.program import code
from superclub_dsl.program.analysis import statements
from superclub_dsl.program.code import Const, Expr, Stmt
from superclub_dsl.program.model import Procedure, Role
from superclub_dsl.program.types import NUMBER, RAW


class ProcedureWriter(ValueWriter):
    def procedure(self, procedure: Procedure) -> list[str]:
        """Writes the body, and gives the names of the parameters."""
        keys = (getattr(statement, "key", None) for statement in statements(procedure.body))
        self.names: Names = {
            key: f"v{key}" for key in [*range(len(procedure.parameters)), *keys] if key is not None
        }
        self._script = procedure.role == Role.SCRIPT
        if procedure.role == Role.PHASE:
            self.line("depth += 1")
            self.line("state.steps_left = left = state.steps_left - 1")
            self.line(f"if left < 0 or depth > {limits.CALL_DEPTH}: raise CompiledFault")
        elif procedure.rule:
            self.count(procedure.rule.number)
        self._block(procedure.body)
        return ["depth", *(self.names[key] for key in range(len(procedure.parameters)))]

    def _code(self, expr: Expr) -> str:
        return self.expression(expr, self.names)

    def _block(self, block: list[Stmt]) -> None:
        for statement in block:
            self.worked_out = {}
            match statement:
                case code.Assign():
                    self.line(f"v{statement.key} = {self._bounded(statement.value)}")
                case code.Write():
                    self._write(statement)
                case code.Invoke():
                    arguments = ", ".join(["depth", *map(self._code, statement.arguments)])
                    callee = self.module.procedure_function(statement.procedure)
                    call = f"v{statement.key} = {callee}({arguments})"
                    if statement.ended_key is None:
                        self.line(call)
                    else:
                        self.line(f"try: {call}")
                        self.line(f"except GameOver: v{statement.ended_key} = True")
                case code.RollDice():
                    self._throw(statement)
                case code.Create():
                    fields = ", ".join(
                        f"{field.column}: {self._code(value)}" for field, value in statement.fields
                    )
                    where = self._destination(statement.place, statement.slot)
                    self.line(f"v{statement.key} = add_card({statement.card_type}, {{{fields}}}, {where})")
                case code.Branch():
                    self._branch(statement)
                case code.Loop():
                    self._loop(statement)
                case code.Decide():
                    with self.block(f"if not c{GAME_OVER}[0]:"):
                        self._decide(statement)
                    self.line(f"else: v{statement.key} = None")
                case _:
                    self._act(statement)

    def _bounded(self, expr: Expr) -> str:
        """Sums are checked when they are kept, which is enough to stop one growing without end."""
        value = self._code(expr)
        if expr.type == NUMBER and isinstance(expr, code.Apply | code.Call) and not value.isdigit():
            value = self.named(value)
            self.line(f"if {value} and not -{LARGEST} <= {value} <= {LARGEST}: raise CompiledFault")
        return value

    def _write(self, statement: code.Write) -> None:
        column = statement.target.field.column
        holder, value = self._code(statement.target.subject), self._bounded(statement.value)
        if column == TRAITS:
            self.line(f"state.write({column}, {holder}, {value})")
            return
        if self.module.secretive:
            holder = self.named(holder)
            self.line(f"if state.secrecy: state.secrecy.before_write(state, {column}, {holder})")
        self.line(f"c{column}[{holder}] = {value}")

    def _throw(self, statement: code.RollDice) -> None:
        faces = statement.faces
        folded = (faces.value, []) if isinstance(faces, Const) else self.module.folded(faces)
        if faces.type == RAW and folded:
            die = self.module.constant(numbered_faces(folded[0]))
        else:
            die = self.named(self._code(faces))
            if not folded or None in folded[0]:
                self.line(f"if None in {die}: raise CompiledFault")
        rolls = (
            " + ".join([f"pick({die})"] * statement.dice)
            if statement.dice < 10
            else f"sum(map(pick, [{die}] * {statement.dice}))"
        )
        self.line(f"v{statement.key} = {rolls}")

    def _destination(self, place: Expr, slot: Expr | None) -> str:
        if slot is None:
            return self._code(place)
        number = self.named(self._code(slot))
        self.line(f"if {number} % {ONE}: raise CompiledFault")
        return f"{self._code(place)}, {number} // {ONE} - 1"

    def _branch(self, statement: code.Branch) -> None:
        test = self.condition(statement.condition, self.names)
        if test in ("True", "False"):
            self._block(statement.then if test == "True" else statement.otherwise)
            return
        with self.block(f"if {test}:"):
            self._block(statement.then)
        if statement.otherwise:
            with self.block("else:"):
                self._block(statement.otherwise)

    def _loop(self, loop: code.Loop) -> None:
        items = loop.items and self._code(loop.items)
        if items and loop.secretly:
            items = self.named(items)
            self.line("begin_secret(state)")
        with self.block(f"for v{loop.key} in {items}:" if items else "while True:"):
            self.worked_out = {}
            if loop.secretly:
                self.line(f"secret_turn(state, v{loop.key})")
            self._block(loop.body)
            self.spend("steps_left", "1")
        if loop.secretly:
            self.line("for message in reveal(state): say(message)")

    def _decide(self, decision: code.Decide) -> None:
        seat = self.checked(self.named(self._code(decision.seat)))
        options = self.named(self._code(decision.options))
        captured = "".join(f"{self.names[local.key]}, " for local in captures(decision))
        with self.block(f"if {options}:"):
            prompt = self._code(decision.prompt) if decision.prompt and self.module.narrates else "''"
            asked = f"{self.module.constant(decision)}, {seat}, {options}"
            if decision.zones is None:
                scores = f"partial(scores, {asked}, ({captured}))" if decision.advice else None
                request = (
                    f"Choice({decision.number}, {seat}, {options}, {decision.optional}, {scores}, {prompt})"
                )
                self.line(f"v{decision.key} = players[{seat}].choose({request})")
            else:
                shape = (
                    f"{self._code(decision.zones)}, "
                    f"{self._code(decision.counts) if decision.counts else None}"
                )
                request = self.named(f"arrangement({asked}, {shape}, ({captured}), {prompt})")
                self.line(f"{request}.apply(players[{seat}].arrange({request}))")
        self.line(f"else: v{decision.key} = None")

    def _act(self, statement: Stmt) -> None:
        match statement:
            case code.Break():
                self.line("break")
            case code.Return():
                value = self._code(statement.value) if statement.value else "None"
                if self._script:
                    self.line("globals()['last_locals'] = locals()")
                self.line(f"return {value}")
            case code.EndGame():
                self.line(f"state.end({self._code(statement.winner)})")
                self.line("raise GameOver")
            case code.Move():
                card = self._code(statement.card)
                self.line(f"move({card}, {self._destination(statement.place, statement.slot)})")
            case code.ShufflePlace():
                place = self.named(self._code(statement.place))
                cards = self.named(f"state.contents({place})")
                self.spend("items_left", f"len({cards})")
                self.line(f"state.reorder({place}, shuffled({cards}))")
            case code.Say() if self.module.narrates:
                self.line(f"say({self.checked(self._code(statement.message))})")
