"""Advice that rests on a card which its seat hasn't seen.

Reading such a card in the advice itself is an error in play. Here the game is followed without being
played, to see what its locals carry into the advice: through calls, results, loops and branches. Fields
and `state` are shown to every seat, so writing one gives a secret away, as does saying it.
"""

from collections.abc import Hashable
from typing import assert_never

from superclub_dsl.base.diagnostics import where_text
from superclub_dsl.checker.context import Context
from superclub_dsl.checker.lints.secrets import NOTHING, Facts, Known, Secrets, Spot, merged
from superclub_dsl.program.analysis import free_locals, statements
from superclub_dsl.program.code import (
    Apply,
    Assign,
    Branch,
    Break,
    Create,
    Decide,
    Direction,
    EndGame,
    Expr,
    Invoke,
    Loop,
    Move,
    Procedure,
    ResetCards,
    Return,
    Role,
    RollDice,
    Say,
    ShufflePlace,
    Site,
    Stmt,
    Write,
    locate,
    quoted,
)
from superclub_dsl.program.operations import Op

Moves = dict[Spot, frozenset[Spot]]
"""Where cards have gone. One that went nowhere is there for all to see."""

# Procedures are followed once for each way that they are called, which could grow without end.
_MOST_CALLS = 20_000


def warn_of_peeking_advice(context: Context) -> None:
    program = context.program
    if any(each.advice for each in program.decisions) and not all(
        unit.source.bundled for unit in context.units
    ):
        follower = _Follower(context)
        for procedure in program.procedures:
            if procedure.role == Role.PHASE:
                follower.call(procedure, [NOTHING] * len(procedure.parameters))


class _Following:
    """One procedure, being followed."""

    def __init__(self, known: Known) -> None:
        self.known = known
        self.result: Facts | None = None
        self.moves: Moves = {}
        self.left_because: frozenset[Spot] = frozenset()  # what decided that it had not yet returned

    def move(self, moves: Moves) -> None:
        if moves:
            self.moves |= moves
            self.known = {key: facts.after(moves) for key, facts in self.known.items()}


class _Follower:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.secrets = Secrets(context.program, context.opened_zones)
        self._calls: dict[tuple[Procedure, tuple[Facts, ...]], tuple[Facts, Moves]] = {}
        self._running: set[Procedure] = set()
        self._reported: set[Site] = set()

    def call(self, procedure: Procedure, arguments: list[Facts]) -> tuple[Facts, Moves]:
        if not any(each.lies or each.secrets for each in arguments):
            # Only which arguments are the same seat matters, so most calls share one run.
            names = {each.seat: (procedure, key) for key, each in enumerate(arguments) if each.seat}
            plain = [Facts(names.get(each.seat, (procedure, key))) for key, each in enumerate(arguments)]
            result, moves = self._run(procedure, plain)
            return result.renamed({own: given for given, own in names.items()}), moves
        named = [each._replace(seat=each.seat or (procedure, key)) for key, each in enumerate(arguments)]
        return self._run(procedure, named)

    def _run(self, procedure: Procedure, arguments: list[Facts]) -> tuple[Facts, Moves]:
        key = procedure, tuple(arguments)
        if key not in self._calls:
            if procedure in self._running:
                return merged(arguments), {}
            if len(self._calls) > _MOST_CALLS:
                self._once(
                    procedure.site, "limit", "these rules are too tangled to check their advice for peeking"
                )
                return NOTHING, {}
            self._running.add(procedure)
            run = _Following(dict(enumerate(arguments)))
            self._block(run, procedure.body)
            self._running.remove(procedure)
            self._calls[key] = (run.result or NOTHING).after(run.moves), run.moves
        return self._calls[key]

    def _block(self, run: _Following, block: list[Stmt]) -> None:
        for each in block:
            match each:
                case Assign():
                    run.known[each.key] = self._named(self.secrets.of(each.value, run.known), each)
                case Invoke():
                    result, moves = self.call(
                        each.procedure, [self.secrets.of(a, run.known) for a in each.arguments]
                    )
                    run.move(moves)
                    if each.key is not None:
                        run.known[each.key] = self._named(result, each)
                case RollDice():
                    run.known[each.key] = NOTHING
                case Create():
                    run.known[each.key] = self.secrets.of(each.place, run.known).one_card(each.site)
                case Branch():
                    self._branch(run, each)
                case Loop():
                    self._loop(run, each)
                case Decide():
                    self._decide(run, each)
                case Return() | Move() | Say():
                    self._act(run, each)
                case Write() | ResetCards() | ShufflePlace() | EndGame() | Break() | Direction():
                    pass
                case _:
                    assert_never(each)

    def _named(self, facts: Facts, statement: Stmt) -> Facts:
        return facts if facts.seat else facts._replace(seat=id(statement))

    def _act(self, run: _Following, act: Return | Move | Say) -> None:
        if isinstance(act, Return) and act.value:
            result = self.secrets.of(act.value, run.known).resting_on(run.left_because)
            run.result = merged([run.result, result]) if run.result else result
        elif isinstance(act, Move):
            card, place = (self.secrets.of(each, run.known) for each in (act.card, act.place))
            run.move(
                {spot: frozenset(to._replace(card=spot.card) for to in place.lies) for spot in card.lies}
            )
        elif isinstance(act, Say):
            said = [self.secrets.of(each, run.known) for each in _shown(act.message)]
            run.move({spot: frozenset() for each in said for spot in each.lies | each.secrets})

    def _branch(self, run: _Following, branch: Branch) -> None:
        arms = branch.then, branch.otherwise
        deciding = self.secrets.of(branch.condition, run.known).secrets
        if any(isinstance(each, Say) for arm in arms for each in arm):
            deciding = frozenset()  # the table hears which way it went
        before, left_because, ends = run.known, run.left_because, []
        if deciding:
            self._check_twins(run, branch, deciding)
        for arm in arms:
            run.known, run.left_because = dict(before), run.left_because | deciding
            self._block(run, arm)
            ends.append(run.known)
        self._join(run, ends, branch, deciding)
        if not deciding or not any(_leaves(each) for each in statements([branch])):
            run.left_because -= deciding - left_because

    def _loop(self, run: _Following, loop: Loop) -> None:
        items = self.secrets.of(loop.items, run.known) if loop.items else NOTHING
        deciding = items.secrets
        for _ in range(_turns(loop)):
            before, left_because = run.known, run.left_because
            # What an earlier turn learned, it learned as another seat.
            run.known = {key: facts.renamed({id(loop): -id(loop)}) for key, facts in before.items()}
            run.known[loop.key] = items._replace(seat=id(loop))
            self._block(run, loop.body)
            deciding |= run.left_because - left_because
            self._join(
                run, [{key: each.after(run.moves) for key, each in before.items()}, run.known], loop, deciding
            )
            if all(run.known[key][1:] == facts[1:] for key, facts in before.items()):
                break

    def _join(self, run: _Following, ends: list[Known], statement: Stmt, deciding: frozenset[Spot]) -> None:
        """Where ways meet, a local that was assigned on one of them tells which was taken."""
        first, second = ends
        run.known = first | second
        for key in first.keys() & second.keys():
            if first[key] != second[key]:
                both = merged([first[key], second[key]])
                run.known[key] = both if both.seat else both._replace(seat=(id(statement), key))
        for each in statements([statement]) if deciding else ():
            if isinstance(each, Assign | Invoke) and each.key in run.known:
                run.known[each.key] = run.known[each.key].resting_on(deciding)

    def _decide(self, run: _Following, decision: Decide) -> None:
        seat = self.secrets.of(decision.seat, run.known).seat
        for local in free_locals(decision.advice) if decision.advice else ():
            if local.key != decision.key and local.key in run.known:
                self._check(local.site, f"`{quoted(local.site)}`", seat, run.known[local.key].secrets)
        options = self.secrets.of(decision.options, run.known)
        if decision.zones:
            places = self.secrets.of(decision.zones, run.known).lies
            run.move(
                {
                    spot: frozenset(to._replace(owner=to.owner or seat) for to in places)
                    for spot in options.lies
                }
            )
        run.known[decision.key] = Facts(id(decision), options.lies).one_card(decision.site)

    def _check_twins(self, run: _Following, branch: Branch, deciding: frozenset[Spot]) -> None:
        """One question that is asked either way, with different advice each way."""
        then, otherwise = (
            [each for each in statements(arm) if isinstance(each, Decide)]
            for arm in (branch.then, branch.otherwise)
        )
        for first in then:
            twins = [each for each in otherwise if _wording(each) == _wording(first)]
            if first.advice and any(
                not each.advice or quoted(each.advice.site) != quoted(first.advice.site) for each in twins
            ):
                seat = self.secrets.of(first.seat, run.known).seat
                self._check(first.advice.site, "which advice is given", seat, deciding)

    def _check(self, site: Site, what: str, seat: Hashable, secrets: frozenset[Spot]) -> None:
        zones = self.context.program.layout.zones
        unseen = [each for each in secrets if zones[each.zone].visibility == "hidden" or each.owner != seat]
        for spot in sorted(unseen, key=lambda each: (each.site[0].bundled, each.site[0].file, each.site[1]))[
            :1
        ]:
            read = f"`{quoted(spot.site)}`, at {where_text(locate(spot.site))}"
            if not site[0].bundled:
                message = f"{what} depends on a card that this seat can't see, so this advice peeks"
                help = "advice may use only what a person in that seat would know"
                self._once(site, "peeking", message, help, f"the card comes from {read}")
            elif not spot.site[0].bundled:
                message = "the game's advice to bots comes to depend on this card, which their seat can't see"
                help = "keep the card face up: first move it to a zone that every seat sees"
                self._once(
                    spot.site, "peeking", message, help, f"the advice is at {where_text(locate(site))}"
                )

    def _once(self, site: Site, code: str, message: str, help: str | None = None, *notes: str) -> None:
        if site not in self._reported:
            self._reported.add(site)
            self.context.warn(site, code, message, help, *notes)


def _turns(loop: Loop) -> int:
    """Enough for a secret to pass along every local that the loop assigns, one a turn."""
    return 1 + sum(isinstance(each, Assign | Invoke) for each in statements(loop.body))


def _leaves(statement: Stmt) -> bool:
    return isinstance(statement, Return | Break)


def _wording(decision: Decide) -> list[str]:
    return [quoted(each.site) for each in (decision.seat, decision.options, decision.prompt) if each]


def _shown(text: Expr) -> list[Expr]:
    """What a text shows as it is, rather than as part of a sum or a test."""
    if isinstance(text, Apply) and text.operation in (Op.TEXT, Op.JOIN_TEXT):
        return [each for part in text.arguments for each in _shown(part)]
    return [text] if not isinstance(text, Apply) or text.operation in (Op.CONTENTS, Op.CARD_AT) else []
