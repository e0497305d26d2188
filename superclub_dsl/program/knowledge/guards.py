"""Where only play can tell who sees a card, the rules are given checks of their own."""

from collections.abc import Callable, Iterable
from itertools import count

from superclub_dsl.kernel import GAME_OVER, ZONE
from superclub_dsl.program import code
from superclub_dsl.program.analysis import free_locals, substituted
from superclub_dsl.program.code import Apply, Assign, Const, Expr, Local, Procedure, Read, Role, Site, Stmt
from superclub_dsl.program.knowledge.bending import doubtful_zones, viewers_by_zone
from superclub_dsl.program.knowledge.findings import Outlet
from superclub_dsl.program.knowledge.trails import (
    CardTrail,
    emptied,
    is_filled,
    is_unseen,
    scratch,
    unseen_by_some,
    where,
)
from superclub_dsl.program.model import Program
from superclub_dsl.program.operations import Op
from superclub_dsl.program.types import BOOL, CARD, RAW, SEAT, TEXT, Type, list_of

_FIRST_KEY = 100_000_000  # past those of the checker's locals
_TELL_FIRST = "if the seat is meant to learn it, first `show` or `say` it to that seat"
_FAULTS: dict[Outlet, tuple[str, str, str]] = {
    "say": (
        "leak",
        "everyone heard this, but it names a card that some seat can't see",
        "add `to` and the seats who may hear it; to reveal it on purpose, write `to seats`",
    ),
    "prompt": ("leak", "this prompt names a card that this seat can't see", _TELL_FIRST),
    "options": ("leak", "these options give away a card that this seat can't see", _TELL_FIRST),
    "advice": ("peeking", "this depends on a card that this seat can't see", _TELL_FIRST),
    "twins": ("peeking", "which advice is given depends on a card that this seat can't see", _TELL_FIRST),
}


class Guards:
    """`may_leak` says whether an outlet would be a leak if those cards were unseen."""

    def __init__(self, program: Program, may_leak: Callable[[Outlet, Site], bool]) -> None:
        self._program, self._may_leak = program, may_leak
        self._keys = keys = count(_FIRST_KEY).__next__
        self._named = CardTrail(program, keys, CARD, True)
        self._weighed, self._blind = (
            CardTrail(program, keys, CARD, False),
            CardTrail(program, keys, SEAT, False),
        )
        self._trails = self._named, self._weighed, self._blind
        # By a `say`, the unseen cards that it has named: those from the zones in doubt, and the others.
        self._said: dict[Site, tuple[Read, Read]] = {}
        self._settling: Procedure | None = None
        self._doubtful = sorted(doubtful_zones(program))

    def insert(self) -> None:
        procedures, asked = list(self._program.procedures), None
        # One local's trail asks for those of others, anywhere in the rules.
        while asked != (asked := [len(self._said), *(len(each.beside) for each in self._trails)]):
            bodies = [self._block(each.body, each, []) for each in procedures]
        for procedure, body in zip(procedures, bodies, strict=True):
            procedure.body = [*(one for each in self._trails for one in each.opening(procedure)), *body]
        if self._settling:
            self._settling.body = [one for site in self._said for one in self._settle(site)]

    def _block(self, block: list[Stmt], home: Procedure, around: list[Stmt]) -> list[Stmt]:
        found: list[Stmt] = []
        for each in block:
            found += (one for trail in self._trails for one in trail.before(each, home, around))
            match each:
                case code.Branch():
                    then, otherwise = (
                        self._block(arm, home, [*around, each]) for arm in (each.then, each.otherwise)
                    )
                    each = each._replace(then=then, otherwise=otherwise)
                case code.Loop():
                    body = self._block(each.body, home, [*around, each])
                    each = each._replace(body=body + self._turned_up() if each.secretly else body)
                case code.Say() if self._may_leak("say", each.site):
                    found += self._noting(each, home)
                case code.Decide():
                    each = self._asking(each, home, around, found)
            found += [each, *(one for trail in self._trails for one in trail.after(each, home))]
        return found

    def _noting(self, say: code.Say, home: Procedure) -> Iterable[Stmt]:
        """It is judged at the next decision, as the card may be about to be turned up."""
        if say.audience is None and (cards := self._named.of(say.message, home)):
            program, site = self._program, say.site
            self._settling = self._settling or program.new_procedure(Role.BODY, "", site)
            if site not in self._said:
                self._said[site] = scratch(program, site, CARD), scratch(program, site, CARD)
            others = [each.number for each in program.zones if each.number not in self._doubtful]
            for held, zones in zip(self._said[site], (self._doubtful, others), strict=True):
                more = Apply(held.type, site, Op.JOIN, [held, self._lying_in(cards, zones)])
                yield code.Write(site, held, Apply(held.type, site, Op.DISTINCT, [more]))

    def _lying_in(self, cards: Expr, zones: list[int]) -> Expr:
        field, site = self._program.fields[ZONE], cards.site
        listed = Const(list_of(field.type), site, zones)
        return where(
            cards,
            self._keys,
            lambda card: Apply(BOOL, site, Op.IN, [Read(field.type, site, field, card), listed]),
        )

    def _turned_up(self) -> list[Stmt]:
        """While its changes are on the table, as the next seat of a `secretly` block won't see them."""
        held = (each for pair in self._said.values() for each in pair)
        return [code.Write(each.site, each, unseen_by_some(self._program, each, self._keys)) for each in held]

    def _settle(self, site: Site) -> Iterable[Stmt]:
        # A card that has gone where nobody sees it has been thrown in.
        held = [zone for zone, viewers in viewers_by_zone(self._program).items() if viewers != (False, False)]
        for cards, zones in zip(self._said[site], (held, self._doubtful), strict=True):
            unseen = unseen_by_some(self._program, self._lying_in(cards, zones), self._keys)
            yield from (self._check("say", site, [is_filled(unseen)]), emptied(cards))

    def _asking(self, decision: code.Decide, home: Procedure, around: list[Stmt], block: list[Stmt]) -> Stmt:
        """Adds its checks to `block`."""
        site, seat, advice = decision.site, decision.seat, decision.advice
        if self._settling:
            block.append(code.Invoke(site, None, self._settling, []))
        outlets: dict[Outlet, Expr | None] = {"prompt": decision.prompt, "options": decision.options}
        for outlet, told in outlets.items():
            if told and self._may_leak(outlet, told.site) and (cards := self._named.of(told, home)):
                tests = [is_filled(decision.options), self._some_unseen(seat, cards)]
                block.append(self._check(outlet, told.site, tests))

        def guarded(outlet: Outlet, part: Expr, blind: Expr | None, cards: Expr | None) -> Expr:
            """The seat saw them neither then nor now. It is a mistake only if a bot reads this part."""
            if not (blind and cards):
                return part
            tests = [Apply(BOOL, site, Op.IN, [seat, blind]), self._some_unseen(seat, cards)]
            peeks = Local(BOOL, part.site, self._keys())
            block.append(Assign(site, peeks.key, self._while_playing(tests)))
            return Apply(part.type, part.site, Op.IF, [peeks, _refusal(outlet, part.type, part.site), part])

        if decision.advice and advice:
            doubts = {
                each.key: guarded("advice", each, self._blind.of(each, home), self._weighed.of(each, home))
                for each in free_locals(advice)
                if each.key != decision.key and self._may_leak("advice", each.site)
            }
            advice = substituted(advice, doubts)
            if self._may_leak("twins", decision.advice.site):
                for trails in zip(
                    self._blind.tests(home, around), self._weighed.tests(home, around), strict=True
                ):
                    advice = guarded("twins", advice, *trails)
        decision = self._program.decisions[decision.number] = decision._replace(advice=advice)
        return decision

    def _some_unseen(self, seat: Expr, cards: Expr) -> Expr:
        return is_filled(where(cards, self._keys, lambda card: is_unseen(self._program, seat, card)))

    def _while_playing(self, tests: list[Expr]) -> Expr:
        """Once the game is over, nobody is asked."""
        site = tests[0].site
        is_over = Read(BOOL, site, self._program.fields[GAME_OVER], Const(RAW, site, 0))
        holds: Expr = Apply(BOOL, site, Op.NOT, [is_over])
        for test in tests:
            holds = Apply(BOOL, site, Op.AND, [holds, test])
        return holds

    def _check(self, outlet: Outlet, site: Site, tests: list[Expr]) -> Stmt:
        ways = [self._while_playing(tests), _refusal(outlet, BOOL, site), Const(BOOL, site, False)]
        return Assign(site, self._keys(), Apply(BOOL, site, Op.IF, ways))


def _refusal(outlet: Outlet, of: Type, site: Site) -> Expr:
    return Apply(of, site, Op.REFUSE, [Const(TEXT, site, each) for each in _FAULTS[outlet]])
