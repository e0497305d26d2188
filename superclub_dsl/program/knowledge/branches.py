"""What the way that a branch goes gives away."""

from superclub_dsl.program import code
from superclub_dsl.program.analysis import is_quiet, statements, walk
from superclub_dsl.program.code import quoted
from superclub_dsl.program.knowledge.acts import Acts
from superclub_dsl.program.knowledge.course import (
    Course,
    Telling,
)
from superclub_dsl.program.knowledge.facts import (
    ALL,
    NO_SECRETS,
    NOBODY,
    Facts,
    Secrets,
    Sort,
    each_of,
)
from superclub_dsl.program.knowledge.terms import LOST, members
from superclub_dsl.program.knowledge.veils import wording


def unannounced(acts: Acts, run: Course, branch: code.Branch, deciding: Secrets) -> Secrets:
    """What a test rests on, less what the table can tell from the way that it went."""
    direct = branch.then + branch.otherwise
    if any(
        isinstance(each, code.Break) or (isinstance(each, code.Return) and not each.value) for each in direct
    ):
        acts.findings.steering.update(each.site for each in deciding if each.is_fresh)
    _check_twins(acts, run, branch, deciding)
    for say in (each for each in direct if isinstance(each, code.Say)):
        if say.audience is None:
            return NO_SECRETS
        seats = members(acts.tracer.of(say.audience, run.known).term)
        dice = frozenset(each for each in deciding if each.sort is Sort.DIE and not each.is_sure)
        run.hint(dice, Telling(seats, conceals=True))
        deciding = frozenset(each._replace(knowers=each.knowers | seats) for each in deciding)
    if is_quiet(direct) and any(isinstance(each, code.Write) for each in statements(direct)):
        acts.stow(run, Facts(LOST, NO_SECRETS, deciding), Telling(NOBODY, conceals=True))
    is_seen = any(
        isinstance(each, code.Move) or (isinstance(each, code.Write) and not each.target.field.is_private)
        for each in direct
    )
    return each_of(deciding, lambda each: each._replace(hinted=ALL) if is_seen else each)


def _check_twins(acts: Acts, run: Course, branch: code.Branch, deciding: Secrets) -> None:
    """One question that is asked either way, with different advice each way."""
    then, otherwise = (
        [each for each in statements(arm) if isinstance(each, code.Decide)]
        for arm in (branch.then, branch.otherwise)
    )
    for first in then:
        twins = [each for each in otherwise if wording(each) == wording(first)]
        if first.advice and any(
            not each.advice or quoted(each.advice.site) != quoted(first.advice.site) for each in twins
        ):
            seat = acts.tracer.of(first.seat, run.known).term
            unseen = frozenset(each for each in deciding if run.is_kept_from(each, seat))
            acts.findings.report("twins", first.advice.site, unseen)


def moved_if_misplaced(branch: code.Branch) -> list[code.Local]:
    """Cards that are moved or not by where they lie, or which they are, and so may end there either way."""
    moved = [each.card for each in statements([branch]) if isinstance(each, code.Move)]
    tests = (each for each in walk([branch.condition] * bool(moved)) if isinstance(each, code.Apply))
    compared = {
        each.arguments[0].key
        for each in tests
        if each.operation.compares and isinstance(each.arguments[0], code.Local)
    }
    return [each for each in moved if isinstance(each, code.Local) and each.key in compared]
