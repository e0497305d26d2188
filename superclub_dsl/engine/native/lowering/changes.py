"""The statements that change the table, and never pause."""

from superclub_dsl.engine.native import ir
from superclub_dsl.engine.native.ir import If, Immediate
from superclub_dsl.engine.native.lowering.tracing import TraceWriter
from superclub_dsl.engine.native.lowering.writer import Steps
from superclub_dsl.engine.native.runtime import chance, changes, secrecy
from superclub_dsl.engine.native.runtime.numbers import NONE
from superclub_dsl.engine.native.runtime.position import GAME_ENDED
from superclub_dsl.engine.native.runtime.thought import prompting
from superclub_dsl.kernel import GAME_OVER, OWNER, TRAITS, WINNER, WINNERS
from superclub_dsl.program import RAW, Tag, code


class ChangeWriter(TraceWriter):
    def write(self, statement: code.Write) -> Steps:
        steps, field = Steps(), statement.target.field
        holder = self.locals.keep(self.needed(statement.target.subject), steps)
        value, target = self.locals.keep(self.lower(statement.value).code, steps), self.field(field, holder)
        if self.graph.is_secretive and not field.is_scratch:
            owner = self.field(self.unit.program.fields[OWNER], holder) if field.holder == "card" else holder
            with_traits = holder if field.column == TRAITS else ir.ZERO
            steps.append(
                self.do(secrecy.before_write, owner, ir.plus(target.address, target.offset), with_traits)
            )
        return [
            *steps,
            *(self._marking(statement, holder) if field.holder == "card" else []),
            self.do(changes.write_traits, holder, value)
            if field.column == TRAITS
            else ir.assign(target, value),
        ]

    def roll(self, statement: code.RollDice) -> Steps:
        faces, total = statement.faces, self.frame.local(statement.key)
        if isinstance(faces, code.Const) and faces.type == RAW:
            rolled = self.call(chance.roll_numbered, Immediate(statement.dice), Immediate(faces.value))
        else:
            rolled = self.call(chance.roll_faces, self.lower(faces).code)
        if markings := self.unit.markings:
            source, is_strict = markings.dice[id(statement)], markings.is_strict(statement)
            is_strict |= statement.site in markings.knowledge.veiled_rolls
            rolled = self.call(prompting.rolled, Immediate(source), Immediate(int(is_strict)), rolled)
        return [ir.assign(total, rolled)]

    def _destination(self, statement: code.Move | code.Create, steps: Steps) -> list[ir.Expr]:
        place = self.place(statement.place, steps).record
        return [place, self.locals.keep(self.needed(statement.slot), steps)] if statement.slot else [place]

    def move(self, statement: code.Move) -> Steps:
        steps = Steps()
        card = self.locals.keep(self.needed(statement.card), steps)
        where = self._destination(statement, steps)
        steps += self._marking(statement, card)
        moving = changes.swap_in if statement.swaps else changes.move_to_slot
        return [*steps, self.do(moving if statement.slot else changes.move, card, *where)]

    def create(self, statement: code.Create) -> Steps:
        steps = Steps()
        values = [self.locals.keep(self.lower(value).code, steps) for _, value in statement.fields]
        where = self._destination(statement, steps)
        card = self.new_local("card", self.call(changes.new_card, Immediate(statement.card_type)), steps)
        steps += [
            ir.assign(self.field(field, card), value)
            for (field, _), value in zip(statement.fields, values, strict=True)
        ]
        steps.append(self.do(changes.complete, card))
        fields, given = self.unit.program.fields, {field.column for field, _ in statement.fields}
        for column, kept in self.unit.program.layout.prints:
            if kept not in given:
                steps.append(ir.assign(self.field(fields[kept], card), self.field(fields[column], card)))
        steps.append(self.do(changes.move_to_slot if statement.slot else changes.move, card, *where))
        return [*steps, *self._marking(statement, card), ir.assign(self.frame.local(statement.key), card)]

    def shuffle(self, statement: code.ShufflePlace) -> Steps:
        steps = Steps()
        place = self.place(statement.place, steps)
        return [*steps, self.do(changes.shuffle_place, place.record)]

    def end_game(self, statement: code.EndGame) -> Steps:
        named, steps = self.lower(statement.winner).code, Steps()
        named = named if statement.winner.type.tag == Tag.LIST else self.new_list([named])
        winners = self.new_local("winners", self.call(changes.seats_among, named), steps)
        is_alone = ir.Binary(ir.Opcode.EQUAL, ir.length(winners), ir.ONE)
        return [
            *steps,
            ir.assign(self.table_field(WINNERS), winners),
            ir.assign(
                self.table_field(WINNER), ir.Choose(is_alone, ir.item(winners, ir.ZERO), Immediate(NONE))
            ),
            If(self.unit.game("secrecy"), [ir.Trap(True)]),
            ir.assign(self.table_field(GAME_OVER), ir.ONE),
            ir.assign(self.unit.game("unwinding"), Immediate(GAME_ENDED)),
            ir.ExitFunction(ir.ZERO),
        ]
