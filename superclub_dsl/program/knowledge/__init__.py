"""Which seats may know what, worked out without playing.

It errs in two directions. A local is known only where that is sure, and a leak is reported only where the
rules plainly keep the secret from that seat. Between the two, `guards` and the engines check in play.
"""

from weakref import WeakKeyDictionary

import attrs

from superclub_dsl.base import not_collecting
from superclub_dsl.program.analysis import expressions, reach, statements, value_parts
from superclub_dsl.program.code import Decide, Local, Read, Role, RollDice, Say, Site, Verb
from superclub_dsl.program.knowledge.acts import Acts
from superclub_dsl.program.knowledge.bending import doubtful_zones
from superclub_dsl.program.knowledge.bundled import BundledPhases
from superclub_dsl.program.knowledge.facts import FOLDED, Facts, Sort
from superclub_dsl.program.knowledge.findings import Findings, Leak
from superclub_dsl.program.knowledge.following import Follower
from superclub_dsl.program.knowledge.guards import Guards
from superclub_dsl.program.knowledge.tracing import Tracer
from superclub_dsl.program.knowledge.veils import alike, led_to
from superclub_dsl.program.model import Program
from superclub_dsl.program.types import Tag, innermost

__all__ = ["Knowledge", "Leak", "Sort", "guard_secrets", "knowledge_of", "leaks_of", "shows_dice", "speaks"]


@attrs.frozen
class Knowledge:
    leaks: list[Leak]
    too_tangled: Site | None
    known_locals: dict[int, list[Local]]  # by decision: those whose values the chooser surely knows
    concealed_decisions: set[int]  # whose answers the other seats aren't to hear
    concealed_rolls: set[Site]  # dice that are never drawn for all to see
    held_rolls: set[Site]  # those that still matter after a decision, though not all have been told them
    open_rolls: set[Site]  # dice that the rules never tell of, but treat as rolled in the open
    veiled_rolls: set[Site]  # those of which a secret settles whether they are rolled, or how often
    asked_as: dict[int, int]  # by decision: the first that reads the same, where a secret picks among them
    speaks: bool


_found: WeakKeyDictionary[Program, Knowledge] = WeakKeyDictionary()


def knowledge_of(program: Program) -> Knowledge:
    if program not in _found:
        with not_collecting():
            _found[program] = _work_out(program)
    return _found[program]


def leaks_of(program: Program) -> Knowledge:
    """Only `leaks` and `too_tangled` hold: it passes over what it can of a bundled game."""
    if not any(each.site[0].bundled and each.site[0].text for each in program.procedures):
        return knowledge_of(program)
    with not_collecting():
        return _work_out(program, BundledPhases(program))


def guard_secrets(program: Program) -> None:
    """Adds a check to each line that would leak if the cards in doubt were unseen. It may add columns."""
    if doubtful_zones(program):
        knowledge_of(program)  # of the rules as they were written
        with not_collecting():
            findings, _ = _follow(Tracer(program, {}, fears_worst=True), False, None)
        feared = {(each.outlet, each.site) for each in findings.leaks}
        Guards(program, lambda *outlet: bool(findings.too_tangled) or outlet in feared).insert()


def speaks(program: Program) -> bool:
    """Where the rules never `say` anything aloud, open choices are announced for them."""
    played = (each for each in program.procedures if each.role != Role.SCRIPT)
    return any(isinstance(each, Say) and not each.audience for one in played for each in statements(one.body))


def shows_dice(program: Program) -> bool:
    return any(each.verb != Verb.FORBID for each in program.hints["dice_shown"].modifiers)


def _follow(tracer: Tracer, follows_dice: bool, bundled: BundledPhases | None) -> tuple[Findings, Tracer]:
    findings, program = Findings(), tracer.program
    follower = Follower(Acts(tracer, findings, shows_dice(program), follows_dice), bundled)
    for procedure in [program.main, *program.procedures]:
        if (
            procedure
            and procedure.role == Role.PHASE
            and procedure not in follower.followed
            and not (bundled and procedure in bundled.changes)
        ):
            follower.start(procedure)
    for sites in (findings.concealed, findings.held):
        sites.update(findings.folded if FOLDED.site in sites else ())
    tracer.guesses |= {
        (guess, each) for guess, source in tracer.guesses if source == FOLDED.site for each in findings.folded
    }
    return findings, tracer


def _work_out(program: Program, bundled: BundledPhases | None = None) -> Knowledge:
    is_speaking, are_shown = speaks(program), shows_dice(program)
    findings, tracer = _follow(Tracer(program, {}), not are_shown, bundled)
    if findings.copies or findings.hides_values:
        drawn = reach(part for hint in program.hints.values() for part in value_parts(hint))
        fields = (each.field for each in drawn if isinstance(each, Read))
        findings.aired.update(each.column for each in fields if innermost(each.type).tag != Tag.CARD)
    aired = findings.aired
    copies = {column: held for column, held in findings.copies.items() if column not in aired}
    if copies or (are_shown and findings.hides_values):
        findings, tracer = _follow(Tracer(program, copies), True, bundled)
    decisions = {each.site for each in program.decisions}
    guessed = {
        (guess, source)
        for guess, source in tracer.guesses
        if (is_speaking if source in decisions else not are_shown)
    }
    concealed = findings.concealed | {source for _, source in guessed}
    leaks = [
        *findings.leaks,
        *(leak for pair, leak in findings.unspoken.items() if pair in guessed),
        *(
            Leak("field", site, Sort.DIE, findings.rolled_into[column])
            for column, site in findings.whispered.items()
            if column in findings.rolled_into and column not in aired
        ),
    ]
    advised = {source for _, source in findings.unspoken}
    open_rolls = (advised | (set() if is_speaking else findings.steering)) - concealed - decisions

    def is_open(sort: Sort, site: Site) -> bool:
        is_public = sort is Sort.CHOICE or (sort is Sort.DIE and (are_shown or site in open_rolls))
        return is_public and site not in concealed

    known: dict[int, list[Local]] = {each.number: [] for each in program.decisions}
    for procedure in program.procedures if not (findings.too_tangled or bundled) else ():
        asked = [each for each in statements(procedure.body) if isinstance(each, Decide)]
        read = {
            each.key: each for each in expressions(procedure.body if asked else []) if isinstance(each, Local)
        }
        for decision in asked:
            known[decision.number] = [
                read[key]
                for key, secrets in sorted(findings.unknown.get(decision.number, {}).items())
                if key in read and all(is_open(each.sort, each.site) for each in secrets)
            ]
    veiled = [
        each
        for each in led_to(
            statement
            for statement, secrets in findings.veiled
            if not statement.site[0].bundled
            and any(each.is_sure or each.site in concealed for each in secrets)
        )
        if not each.site[0].bundled
    ]
    twins = alike(each for each in veiled if isinstance(each, Decide))
    for group in twins:
        shared = [each for each in known[group[0]] if all(each in known[other] for other in group)]
        known |= dict.fromkeys(group, shared)
    return Knowledge(
        leaks,
        findings.too_tangled,
        known,
        {each.number for each in program.decisions if each.site in concealed},
        concealed - decisions,
        set() if are_shown else findings.held,
        set() if are_shown else open_rolls,
        set() if are_shown else {each.site for each in veiled if isinstance(each, RollDice)} - open_rolls,
        {each: group[0] for group in twins for each in group},
        is_speaking,
    )
