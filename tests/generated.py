"""Small, well-typed, senseless games that use as much of the language as they can.

A game is three files: `base`, and the unrelated expansions `east` and `west`. Nothing is circular: the
nth value, and every clause on it, reads only earlier values, and so it is with phases. Some games are
careless about `none`, zero and full zones, and so go wrong in play.
"""

import os
from typing import NamedTuple

from hypothesis import strategies as st

from superclub_dsl.base.diagnostics import RulesError
from tests.support import loaded

# In every name and text, so that a test can look for a designer's words where none should be.
MARK = "zq"

PRELUDE = """\
game base "zq game" for 2..3 seats
kind Suit { rank_zq: number }
Suit red_zq { rank_zq: 1 }
Suit blue_zq { rank_zq: 2.5 }
card Tile { worth_zq: number = 1, suit_zq: Suit = red_zq, flipped_zq: bool = false, mate_zq: Tile = none }
card Token { worth_zq: number = 2 }
type Tiles = list of Tile
extend Seat { coins_zq: number = 0, notes_zq: list of number = [], tally_zq: number = 0 }
extend Seat { guess_zq: number = 0 private }
zone row_zq of Tile: per seat, 4 slots, in play
zone pile_zq of Tile: per seat
zone hand_zq of Tile: per seat, private
zone deck_zq of Tile: hidden
zone heap_zq of Tile
zone box_zq of Card: in play
state pot_zq: number = 1
state leader_zq: Seat = none
state flag_zq: bool = false
state word_zq: text = "zq"
variant stake_zq "zq" = 1.5 in 0..3
"""

TYPES = ["number", "number", "bool", "Seat", "Tile", "text", "Suit", "list of number", "list of Tile"]

# Each <type> is a hole for an expression. `safe` is never none, and a `zone` is a seat's open one.
FORMS = {
    "number": (
        "0; 1; 2; 3; 0.5; (-1); 0.3333; pot_zq; stake_zq; A.coins_zq; count(deck_zq)",
        "(<number> + <number>); (<number> - <number>); (<number> * <number>); (<number> / 3); (-<number>);"
        "(<number> % 2); (<number> % -1.5); abs(<number>); floor(<number>); ceil(<number>);"
        "min(<number>, <number>); max(<number>, <number>, 1); count(<list of Tile>); sum(<list of number>);"
        "count(<list of number>); <Seat>.coins_zq; <Tile>.worth_zq; <Suit>.rank_zq; count(<Tile>.traits);"
        "max(<list of number> + [0]); min([1] + <list of number>); count(<Seat>[<zone>]); <Tile>.slot;"
        'printed(<Tile>.worth_zq); count(pile(<list of Tile>, "zq 1")); count(<list of Target>);'
        "sum(b.worth_zq for b in box_zq where b is Tile);"
        "sum(g.coins_zq for g in <list of Target> where g is Seat)",
        "(<number> / <number>); (<number> % <number>); <list of number>[abs(<number>)];"
        "min(<list of number>); index(<list of number>, <number>); index(<list of Tile>, <Tile>);"
        "(if <bool> then none else <number>)",
    ),
    "bool": (
        "true; false; flag_zq; house_zq; (playing east); game_over; (leader_zq == none)",
        "(<number> < <number>); (<number> >= <number>); (<number> == <number>); (<number> > 1);"
        "(<bool> and <bool>); (<bool> or <bool>); (not <bool>); (<bool> != <bool>); (<Seat> == leader_zq);"
        "(<Tile> != <Tile>); (<Suit> == red_zq); (<number> in <list of number>); <Tile>.flipped_zq;"
        "(<Tile> not in <list of Tile>); (<trait> in <Tile>.traits); (<Tile>.zone == <zone>);"
        "(<text> == <text>); (<list of number> == <list of number>); (left_of(<Tile>) == none);"
        "(<Tile>.mate_zq == right_of(<Tile>)); (<Tile>.owner == <Seat>); (Tile(box_zq[1]) == none);"
        "(<Seat>.row_zq[3] != none); (index(<list of number>, 1) == none); some(<list of bool>);"
        "every(<list of bool>); visible(<Seat>, <Tile>); (A in winners);"
        "(box_zq[1] is not Token); (<Target> is Tile); (<Target> == <Seat>); (<Tile> in <list of Target>);"
        '(<Tile>.true_owner == <Seat>); (heap_zq["zq 1"] == none)',
        "(if <bool> then <bool> else none); <list of bool>[2]",
    ),
    "Seat": ("A; B; seats[1]", "<Seat>.next; <Seat>.previous", "leader_zq; <Tile>.owner; C; winner"),
    "Tile": (
        "heap_zq[1]; (A.row_zq + heap_zq)[1]; (B.row_zq + heap_zq)[1]",
        "(<list of Tile> + heap_zq)[1]",
        "<Seat>.row_zq[abs(<number>)]; <Tile>.mate_zq; left_of(<Tile>); <list of Tile>[2]; Tile(box_zq[1])",
    ),
    "text": (
        '"zq"; "zq\') \\"\\\\ \\{zq\\}"; word_zq',
        '"zq {<number>} {<Seat>}"; "{<list of Tile>}{<bool>}"; (<text> + "zq"); <Tile>.name;'
        '"{<Suit>} {<Tile>.traits} {<Tile>.zone}"; "{<list of number>}"; "{<Seat>.tally_zq}";'
        '"{<list of Target>}"',
        "(if <bool> then none else <text>)",
    ),
    "Suit": ("red_zq; blue_zq", "<Tile>.suit_zq", "Suit[abs(<number>)]"),
    "zone": ("row_zq; pile_zq", "(if <bool> then row_zq else pile_zq)", "<Tile>.zone"),
    "trait": ("plain_zq; rated_zq; rated_zq(2); ever_zq", "rated_zq(<number>)", ""),
    "list of number": (
        "[1, 2]; (1..3); [2, 0.5, 2]; A.notes_zq",
        "[<number>, <number>]; (<list of number> + [<number>]); take(2, <list of number>); <Seat>.notes_zq;"
        "distinct(<list of number>)",
        "(1..min(<number>, 3)); take(<number>, <list of number>)",
    ),
    "list of Tile": (
        "(A.row_zq + B.row_zq); take(2, heap_zq); take(9, A.row_zq)",
        "take(3, <Seat>[<zone>]); [<Tile>]; (<list of Tile> + <Seat>.pile_zq);"
        "[Tile(n) for n in <Tile>.neighbours]; distinct(<list of Tile>);"
        "[v for v in <Seat>.hand_zq where visible(<Seat>, v)]; piles(<list of Tile>);"
        "pile(<list of Tile>, <Tile>.name)",
        "take(2, <Seat>.hand_zq)",
    ),
    "Target": ("[A, heap_zq[1]][1]; [A, heap_zq[1]][2]", "(if <bool> then <Seat> else <Tile>)", ""),
    "list of Target": ("(seats + A.row_zq)", "(<list of Tile> + <list of Seat>); [<Tile>, <Seat>]", ""),
    "list of Seat": ("seats; [B, A]", "[<Seat>]", "[<Seat>, <Seat>]"),
    "list of bool": ("[true, false]", "[<bool>, <bool>]", ""),
}
FORMS = {
    of: [[form.strip() for form in forms.split(";") if form] for forms in groups]
    for of, groups in FORMS.items()
}


class Game(NamedTuple):
    files: dict[str, str]
    variants: dict[str, object]
    bots: list[str]
    show: list[str]  # expressions to read when it is over


class Routine(NamedTuple):
    name: str
    parameters: list[str]
    type: str | None


class Scope(NamedTuple):
    values: list[Routine]
    phases: list[Routine] = []  # noqa: RUF012
    names: tuple[tuple[str, str], ...] = ()
    mutable: tuple[tuple[str, str], ...] = ()
    rolls: bool = False
    exit: str | None = None  # the statement that leaves early
    in_loop: bool = False

    def with_name(self, name, of, mutable=False):
        return self._replace(names=(*self.names, (name, of)), mutable=self.mutable + ((name, of),) * mutable)

    @property
    def pure(self):
        return self._replace(rolls=False)


class Author:
    def __init__(self, random, chance):
        self.random = random
        self.chance = chance  # how often to roll where a roll may stand
        self.carelessness = self.pick([0, 0, 0.01, 0.05])
        self.count = 0
        self.rules = []
        self.endings = []  # the phases that an effect may last until

    def pick(self, options):
        return options[self.random.randint(0, len(options) - 1)]

    def maybe(self, chance):
        return self.random.randint(0, 99) >= 100 - 100 * chance

    def several(self, low, high):
        return range(self.random.randint(low, high))

    def name(self, stem):
        self.count += 1
        return f"{stem}{self.count}_{MARK}"

    # Expressions

    def fill(self, form, scope, depth=2):
        for of in FORMS:
            while f"<{of}>" in form:
                form = form.replace(f"<{of}>", self.expr(of, scope, depth), 1)
        return form

    def expr(self, of, scope, depth=2):
        leaves, branches, careless = FORMS[of]
        if of == "number" and scope.rolls and self.maybe(self.chance):
            return self.pick(
                ["(roll d2)", "(roll d3)", "(roll 2d2)", "(roll [0, 1, 1])", "(roll faces_zq)", "(roll 1..2)"]
            )
        if of in ("Seat", "Suit") and scope.rolls and self.maybe(self.chance):
            return f"(roll {'seats' if of == 'Seat' else of})"
        if depth <= 0 or not self.maybe(0.75):
            names = [name for name, held in scope.names if held == of]
            return self.pick(names if names and self.maybe(0.7) else leaves)
        if careless and self.maybe(self.carelessness):
            return self.fill(self.pick(careless), scope, depth - 1)
        values = [value for value in scope.values if value.type == of]
        if values and self.maybe(0.4):
            return self.call(self.pick(values), scope, depth - 1)
        if of.startswith("list") and self.maybe(0.5):
            return self.comprehension(of.removeprefix("list of "), scope, depth - 1)
        if self.maybe(0.1):
            return self.fill(f"(if <bool> then <{of}> else <{of}>)", scope, depth - 1)
        if self.maybe(0.08):
            change = self.pick(
                [
                    "pot_zq = <number>",
                    "leader_zq = <Seat>, flag_zq = true",
                    "<Tile>.worth_zq = <number>, A.coins_zq = 2",
                    "<Tile>.traits = [plain_zq]",
                ]
            )
            subject = self.expr(of, scope.pure, depth)
            return f"({subject} supposing {self.fill(change, scope.pure, 0)})"
        return self.fill(self.pick(branches), scope, depth - 1)

    def call(self, routine, scope, depth):
        arguments = ", ".join(self.expr(of, scope, depth) for of in routine.parameters)
        return f"{routine.name}({arguments})" if arguments or routine.name.startswith("p") else routine.name

    def passing(self, scope, depth):
        name, of = self.name("x"), self.pick(["number", "Tile", "Seat"])
        head = f"for {name} in {self.expr(f'list of {of}', scope, depth)}"
        scope = scope.with_name(name, of)
        return head + self.fill(" where <bool>" * self.maybe(0.4), scope, depth), scope

    def ordering(self, scope, depth):
        key = self.pick(["<number>", "[<number>, <number>]"])
        return self.fill(f" order by {key}" * self.maybe(0.3), scope, depth)

    def comprehension(self, of, scope, depth):
        passes, scope = self.passing(scope, depth)
        if self.maybe(0.15):
            inner, scope = self.passing(scope, 0)
            passes += f" {inner}"
        return f"[{self.expr(of, scope, depth)} {passes}{self.ordering(scope, depth)}]"

    # Statements

    def block(self, scope, depth, most=3, last=""):
        lines = []
        for _ in self.several(1, most):
            line, scope = self.statement(scope, depth)
            lines.append(line)
        return "{\n" + "\n".join([*lines, self.fill(last, scope)]).rstrip() + "\n}"

    def statement(self, scope, depth):
        plain = [
            self.change,
            self.change,
            self.let,
            self.moving,
            self.choosing,
            self.invoke,
            self.invoke,
            self.telling,
            self.lasting,
        ]
        nested = [self.branch, self.branch, self.loop, self.secretly, self.arranging, self.choosing_more]
        return self.pick(plain + nested * (depth > 0))(scope, depth - 1)

    def change(self, scope, depth):
        if scope.mutable and self.maybe(0.4):
            name, of = self.pick(scope.mutable)
            return self.fill(f"{name} {'+=' if of == 'number' else '='} <{of}>", scope), scope
        forms = (
            "pot_zq = <number>; pot_zq += <number>; pot_zq *= 0.5; <Seat>.coins_zq -= <number>;"
            "leader_zq = <Seat>; flag_zq = <bool>; word_zq = <text>; <Tile>.worth_zq += <number>;"
            "<Tile>.flipped_zq = <bool>; <Tile>.mate_zq = <Tile>; <Tile>.suit_zq = <Suit>;"
            "say word_zq + <text>; say word_zq + <text>;"
            "<Tile>.traits += [rated_zq(<number>)]; <Tile>.traits -= [<trait>]; <Tile>.traits = [ever_zq];"
            "<Seat>.notes_zq = <list of number>; A.notes_zq += [<number>]; <Seat>.tally_zq += <number>;"
            "<Tile>.wear_zq += 1; <Seat>.zest_zq += [<number>]; heat_zq += <number>;"
            "reset <Tile>; reset <Tile>.worth_zq; <Tile>.true_owner = <Seat>;"
            "swap pot_zq with <Tile>.worth_zq"
        )
        return self.fill(self.pick(forms.split(";")).strip(), scope), scope

    def let(self, scope, depth):
        name, of = self.name("x"), self.pick(TYPES)
        return f"let {name}: {of} = {self.expr(of, scope)}", scope.with_name(name, of, mutable=True)

    def moving(self, scope, depth):
        forms = [
            "shuffle deck_zq",
            "shuffle A[<zone>]",
            "if count(deck_zq) > 0 { move deck_zq[1] to <Seat>.pile_zq }",
            "if count(deck_zq) > 0 { move deck_zq[1] to <Seat>.hand_zq }",
            "if A.row_zq[1] != none { move A.row_zq[1] to <Seat>.pile_zq[1] }",
            "if count(B.pile_zq) > 0 and A.row_zq[4] == none { move B.pile_zq[1] to A.row_zq[4] }",
            "if count(B.row_zq) < 4 and count(A.pile_zq) > 0 { move A.pile_zq[1] to B.row_zq }",
            "new Tile { worth_zq: <number>, traits: [plain_zq, ever_zq] } into <Seat>.pile_zq",
            "new Tile { suit_zq: <Suit>, traits: [rated_zq(3)] } into box_zq",
            "new Token {} into box_zq",
            "swap <Tile> with <Tile>",
            "if count(deck_zq) > 0 { swap deck_zq[1] with <Tile> }",
            "move take(2, deck_zq) to <Seat>.hand_zq",
            "move <Seat>.hand_zq to <Seat>.pile_zq[1]",
            "new copy of <Tile> into <Seat>.pile_zq",
            "if count(box_zq) > 0 { new copy of box_zq[1] into box_zq }",
        ]
        careless = ["move <Tile> to <Seat>[<zone>]", "move <Tile> to <Seat>.row_zq[abs(<number>)]"]
        careless.append("pot_zq = (abs(<number>) + 2) * 999999999999")
        return self.fill(self.pick(careless if self.maybe(5 * self.carelessness) else forms), scope, 1), scope

    def lasting(self, scope, depth):
        if not self.endings:
            return self.change(scope, depth)
        if self.maybe(0.25):
            line = self.fill("add <trait> to traits(<Tile>)", scope, 1)
        else:
            line = self.modifier(scope.values, scope.names)
        return f"{line} until {self.pick(self.endings)}", scope

    def telling(self, scope, depth):
        forms = [
            "show take(1, deck_zq) to <Seat>",
            "show <Seat>.hand_zq to <list of Seat>",
            "show <Tile> to <Seat>",
            "say <text> to <list of Seat>",
            "<Seat>.guess_zq += <number>",
            'say "{<Seat>.guess_zq}" to <Seat>',
            "if A.guess_zq > B.guess_zq { pot_zq += 1 }",
        ]
        return self.fill(self.pick(forms), scope, 1), scope

    def choosing_more(self, scope, depth):
        first, second, of = self.name("x"), self.name("x"), self.pick(["number", "Tile", "Seat"])
        line, inner = f"<Seat> VERB {first} from take(3, <list of {of}>)", scope.with_name(first, of)
        if self.maybe(0.5):
            counts = self.pick(["1", "2", "0..2", "1..3", *["<number>"] * self.maybe(5 * self.carelessness)])
            line = self.fill(line.replace("VERB", "chooses") + f" taking {counts} as {second}", scope, 1)
            line += self.fill(
                " where <bool>" * self.maybe(0.3) + " prefer <number>" * self.maybe(0.7), inner.pure
            )
            return line, scope.with_name(second, f"list of {of}")
        line = self.fill(line.replace("VERB", self.pick(["chooses", "may choose"])), scope.pure, 1)
        line += self.fill(f", {second} from take(2, <list of number>)", inner.pure, 1)
        inner = inner.with_name(second, "number")
        line += self.fill(
            " where <bool>" * self.maybe(0.3) + " prefer <number>" * self.maybe(0.7), inner.pure
        )
        return f"{line}\nif {first} != none {self.block(inner, depth, 1)}", scope

    def agreement(self, scope):
        advice = self.pick(["", " prefer <bool>", " prefer <number>"])
        return self.fill('<Seat> agrees "zq"', scope, 1) + self.fill(advice, scope.pure)

    def choosing(self, scope, depth):
        name, of = self.name("x"), self.pick(["number", "Tile", "Seat", "Target"])
        verb, inner = self.pick(["chooses", "may choose"]), scope.with_name(name, of).pure
        line = self.fill(f"<Seat> {verb} {name} from take(3, <list of {of}>)", scope, 1)
        line += self.fill(" <prompt>".replace("<prompt>", '"zq {<number>}"') * self.maybe(0.3), scope.pure, 0)
        line += self.fill(" where <bool>" * self.maybe(0.3) + " prefer <number>" * self.maybe(0.7), inner)
        body = self.block(scope.with_name(name, of), depth, 1)
        if self.maybe(0.5):
            return f"{line}\nif {name} != none {body}", scope
        return f"{line} {body}" + (f" else {self.block(scope, depth, 1)}" if self.maybe(0.3) else ""), scope

    def arranging(self, scope, depth):
        name, seat = self.name("x"), self.pick("AB")
        line = f"{seat} arranges {name} from take(3, {seat}.pile_zq + {seat}.row_zq) into "
        line += self.pick(["row_zq", "[row_zq] as [[1], [3]]", "[row_zq, hand_zq] as [[1, 1], [2, 0]]"])
        line += self.fill(" where <bool>" * self.maybe(0.4), scope.with_name(name, "Tile").pure, 1)
        advice = f" prefer <number> + sum(t.worth_zq * t.slot for t in {seat}.row_zq)"
        return line + self.fill(advice * self.maybe(0.7), scope.pure), scope

    def invoke(self, scope, depth):
        if not scope.phases:
            return self.change(scope, depth)
        phase, name = self.pick(scope.phases), self.name("x")
        call = self.call(phase, scope, 1)
        if phase.type is None or self.maybe(0.2):
            return call, scope
        # A cancelled phase gives none.
        mended = f"if {name} == none {{ {name} = {self.expr(phase.type, scope, 0)} }}"
        careful = not phase.type.startswith("list") and not self.maybe(5 * self.carelessness)
        return f"let {name} = {call}\n{mended * careful}", scope.with_name(name, phase.type, mutable=True)

    def branch(self, scope, depth):
        ending = f"end game with <{self.pick(['Seat', 'list of Seat'])}>"
        leave = scope.exit if scope.exit and self.maybe(0.3) else ending * self.maybe(0.08)
        leave = "break" if scope.in_loop and self.maybe(0.4) else leave
        test = self.agreement(scope) if self.maybe(0.2) else self.expr("bool", scope)
        line = f"if {test} {self.block(scope, depth, 2, leave)}"
        if self.maybe(0.2):
            line += f" else if {self.expr('bool', scope)} {self.block(scope, depth, 1)}"
        return line + (f" else {self.block(scope, depth, 2)}" if self.maybe(0.4) else ""), scope

    def loop(self, scope, depth):
        if self.maybe(0.3):
            turns = self.name("x")
            body = self.block(
                scope.with_name(turns, "number")._replace(in_loop=True), depth, 2, f"{turns} += 1"
            )
            return f"let {turns} = 0\nwhile {turns} < 2 and {self.expr('bool', scope)} {body}", scope
        head, inner = self.passing(scope, 1)
        return f"{head}{self.ordering(inner, 1)} {self.block(inner._replace(in_loop=True), depth, 2)}", scope

    def secretly(self, scope, depth):
        seat, tile = self.name("x"), self.name("x")
        forms = [
            "SEAT.coins_zq += <number>",
            "SEAT.tally_zq = <number>",
            "SEAT.guess_zq = <number>",
            "say word_zq + <text>",
            "shuffle SEAT.pile_zq",
            "show SEAT.hand_zq to SEAT.next",
            "move SEAT.hand_zq to SEAT.pile_zq",
            "say <text> to SEAT",
            "new Tile { traits: [ever_zq] } into SEAT.pile_zq",
            "for t in SEAT.row_zq { t.traits += [plain_zq] }",
            "for t in SEAT.row_zq { t.worth_zq = <number> }",
            f"SEAT may choose {tile} from SEAT.hand_zq + SEAT.row_zq prefer {tile}.worth_zq - <number>\n"
            f"if {tile} != none {{ move {tile} to SEAT.pile_zq }}",
            "if count(SEAT.row_zq) > 1 { swap take(1, SEAT.row_zq)[1] with take(2, SEAT.row_zq)[2] }",
            "SEAT arranges t from take(2, SEAT.pile_zq + SEAT.row_zq) into row_zq",
            *["<Seat>.coins_zq = 1", "move <Tile> to SEAT.pile_zq"] * self.maybe(5 * self.carelessness),
        ]
        inner = scope.with_name(seat, "Seat")
        chosen = dict.fromkeys(self.pick(forms) for _ in self.several(1, 3))
        lines = [self.fill(form, inner.pure if "prefer" in form else inner, 1) for form in chosen]
        body = "\n".join(lines).replace("SEAT", seat)
        return f"for {seat} in {self.pick(['seats', '[B, A]'])} secretly {{\n{body}\n}}", scope

    # Declarations

    def routine(self, stem, types):
        parameters = [self.pick(["Tile", "Seat", "number"]) for _ in self.several(0, 2)]
        routine = Routine(self.name(stem), parameters, self.pick(types))
        names = tuple((self.name("a"), of) for of in parameters)
        listed = ", ".join(f"{name}: {of}" for name, of in names)
        head = f"{routine.name}({listed})" if listed or stem == "p" else routine.name
        return routine, head + (f" -> {routine.type}" if routine.type else ""), names

    def pattern(self, routine, scope):
        parts, outer = [], scope.pure
        for of in routine.parameters:
            if of != "number" and ("self", "Tile") in scope.names and self.maybe(0.6):
                parts.append("self" if of == "Tile" else "self.owner")
            elif self.maybe(0.3):
                parts.append(self.pick(["any", self.expr(of, outer, self.random.randint(0, 1))]))
            else:
                parts.append(f"any {(name := self.name('a'))}")
                scope = scope.with_name(name, of)
        return f"{routine.name}({', '.join(parts)})" if parts or routine.name[
            0
        ] == "p" else routine.name, scope

    def modifier(self, values, names):
        at = self.random.randint(0, len(values) - 1)
        of = values[at].type
        target, scope = self.pattern(values[at], Scope(values[:at], names=names))
        forms = [f"set @ to <{of}>"]
        if of == "number":
            forms += ["add <number> to @", "subtract <number> from @", "multiply @ by <number>"]
            forms += ["keep @ at least <number>", "keep @ at most <number>"]
        elif of == "bool":
            forms += ["allow @", "forbid @"]
        elif of.startswith("list"):
            forms += [f"add <{of}> to @", f"subtract <{of}> from @"]
        return self.fill(self.pick(forms) + " when <bool>" * self.maybe(0.6), scope).replace("@", target)

    def hook(self, values, phases, names):
        at = self.random.randint(0, len(phases) - 1)
        phase, moment = phases[at], self.pick(["before", "instead of", "after", "finally"])
        target, scope = self.pattern(phase, Scope(values, phases[:at], names, rolls=True))
        last = ""
        if moment == "before":
            scope = scope._replace(exit="cancel")
            last = "if <bool> { cancel }" * self.maybe(0.4)
        elif moment in ("after", "finally") and phase.type:
            scope = scope.with_name("result", phase.type, mutable=moment == "after")
        elif moment == "instead of":
            last = f"return <{phase.type}>" if phase.type else ""
            scope = scope._replace(phases=[*scope.phases, phase, phase], exit=last or "return")
        guard = self.fill(" when <bool>" * self.maybe(0.5), scope.pure)
        guard += f" once per {self.pick(phases).name}" * self.maybe(0.25)
        guard += f" if {self.agreement(scope)}" if self.maybe(0.25) else ""
        return f"{moment} {target}{guard} {self.block(scope, 1, 2, last)}"

    def zone_hook(self, values, names):
        """It moves nothing, or it might set itself off."""
        name = self.name("a")
        card, scope = f"any {name}: Tile", Scope(values, names=(*names, (name, "Tile")), rolls=True)
        if names and self.maybe(0.6):
            card, scope = "self", scope._replace(names=names)
        way = self.pick(["enters <zone>", "leaves <zone>", "enters A.pile_zq", "enters row_zq from pile_zq"])
        guard = self.fill(way + " when <bool>" * self.maybe(0.3), scope.pure, 1)
        return f"after {card} {guard} {{ {self.change(scope, 0)[0]} }}"

    def clauses(self, values, phases, names=()):
        found = [
            self.modifier(values, names) if self.maybe(0.6) else self.hook(values, phases, names)
            for _ in self.several(1, 3)
        ]
        if self.maybe(0.2):
            found.append(self.zone_hook(values, names))
        if not names and self.maybe(0.1):
            found.append(f"set seat_in_turn to {self.pick(['B', 'leader_zq'])}")
        if not names and self.maybe(0.2):
            scope = Scope([], names=(("t", "Tile"),))
            verb, trait = self.pick(["allow", "forbid"]), self.pick(["any", "plain_zq", "rated_zq(2)"])
            found.append(self.fill(f"{verb} active(any t: Tile, {trait}) when <bool>", scope))
        if not names and self.maybe(0.15):
            test = self.pick(["t.owner != s", "t.worth_zq > 1", "flag_zq", "t.zone == deck_zq"])
            found.append(f"{self.pick(['allow', 'forbid'])} visible(any s, any t: Tile) when {test}")
        if not names and self.maybe(0.1):
            found.append(self.fill("add <number> to payoff(any s)", Scope(values, names=(("s", "Seat"),))))
        return "{\n" + "\n".join(found) + "\n}"

    def rule(self, values, phases):
        self.rules.append(self.name("r"))
        return f"rule {self.rules[-1]} {self.clauses(values, phases)}"

    def setup(self):
        traits = ["", "plain_zq", "rated_zq(2)", "ever_zq", "rated_zq(1), rated_zq(0.5)", "plain_zq, ever_zq"]
        places = ["heap_zq", "A.row_zq", "B.row_zq[2]", "deck_zq", "deck_zq"]
        places += [self.pick(["A.row_zq", "B.row_zq", "A.pile_zq", "B.hand_zq"]) for _ in self.several(0, 3)]
        return "\n".join(
            f'new Tile {{ name: "zq {at}", worth_zq: {at % 4}, traits: [{self.pick(traits)}] }} into {place}'
            for at, place in enumerate(places)
        )

    def expansion(self, name, values, phases):
        lines = [f'expansion {name} "zq" for base', self.rule(values, phases)]
        if self.maybe(0.3):
            lines.append(f"rule {self.name('r')} {{ disable {self.rules[0]} }}")
        if name == "west" and self.maybe(0.4):
            lines.append(
                f"rule {self.name('r')} overrides east.{self.rules[-2]} {self.clauses(values, phases)}"
            )
        return "\n".join(lines) + "\n"

    def game(self):
        """One whose secrets the checker finds no fault with. In play its advice may still peek."""
        while True:
            game, self.rules = self.draft(), []
            try:
                loaded(game.variants, **game.files)
            except RulesError as error:
                if all(each.is_judgement or each.severity == "warning" for each in error.diagnostics):
                    continue
            return game

    def draft(self):
        lines, values, phases = [PRELUDE, "value faces_zq = [1, 3]"], [], []
        self.endings = []
        for _ in self.several(2, 4):
            value, head, names = self.routine("v", ["number", "number", *TYPES])
            lines.append(f"value {head} = {self.expr(value.type, Scope(values, names=names))}")
            values = [*values, value]
        for _ in self.several(1, 3):
            phase, head, names = self.routine("p", [None, None, *TYPES])
            self.endings += [phase.name, "main"]
            last = f"return <{phase.type}>" if phase.type else ""
            scope = Scope(values, phases, names, rolls=True, exit=last or "return")
            lines.append(f"phase {head} {self.block(scope, 1, 3, last)}")
            phases = [*phases, phase]
        carried = (("self", "Tile"),)
        lines += [
            f"extend Tile {{ wear_zq: number = 0 resets after {self.pick(phases).name} }}",
            f"extend Seat {{ zest_zq: list of number = [1] resets after {self.pick(phases).name} }}",
            f"state heat_zq: number = stake_zq resets after {self.pick(phases).name}",
            self.rule(values, phases),
            f'variant house_zq "zq" = off {self.clauses(values, phases)}',
            f'trait plain_zq "zq" for Tile {self.clauses(values, phases, carried)}',
            f'trait ever_zq "zq" for Tile always {self.clauses(values, phases, carried)}',
            'trait rated_zq(level_zq: number) "zq" for Tile '
            + self.clauses(values, phases, (*carried, ("level_zq", "number"))),
        ]
        scope = Scope(values, phases, rolls=True)
        calls = "\n".join(self.call(phase, scope, 0) for phase in phases)
        body = self.block(scope, 2, 3, f"{calls}\nreturn <number>")
        lines.append(f"phase main() -> number {{\n{self.setup()}{body[1:]}")
        lines.append(f"measure m_zq = {self.expr('number', scope.pure)}")
        files = {"base": "\n".join(lines) + "\n"}
        files |= {name: self.expansion(name, values, phases) for name in ("east", "west")}
        return Game(
            files,
            {"house_zq": self.maybe(0.5)} | ({"stake_zq": 2} if self.maybe(0.3) else {}),
            [self.pick(["greedy", "random"]) for _ in self.several(2, 3)],
            [
                self.call(self.pick(values), scope.pure, 1),
                self.expr(self.pick(TYPES), scope.pure),
                self.pick(["pot_zq", "A.tally_zq", "B.notes_zq", "take(9, A.pile_zq)", "deck_zq[1]"]),
            ],
        )


def games(chance=0.15):
    return st.randoms(use_true_random=True).map(lambda random: Author(random, chance).game())


def scaled(examples):
    """SUPERCLUB_DSL_EXAMPLES=50 tries fifty times as many."""
    return max(1, round(examples * float(os.environ.get("SUPERCLUB_DSL_EXAMPLES", "1"))))
