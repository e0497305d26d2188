"""`card is Creature`, and what a name is known to be where such a test has held."""

from collections.abc import Iterator

from superclub_dsl.checker.lowering.coercion import target_part
from superclub_dsl.checker.lowering.frames import Frame
from superclub_dsl.checker.lowering.functions import type_test
from superclub_dsl.checker.lowering.pieces import is_there
from superclub_dsl.program import (
    BOOL,
    CARD,
    SEAT,
    TARGET,
    UNKNOWN,
    Apply,
    Const,
    Expr,
    Op,
    Site,
    Tag,
    Type,
    described,
    fits,
)
from superclub_dsl.syntax import nodes, walk


def may_be(found: Type, wanted: Type) -> bool:
    if found == TARGET:
        return wanted.tag in (Tag.CARD, Tag.SEAT)
    return wanted.tag == found.tag == Tag.CARD and (fits(found, wanted) or fits(wanted, found))


def is_of_type(site: Site, subject: Expr, wanted: Type) -> Expr:
    if subject.type == TARGET:
        subject = target_part(subject, SEAT if wanted == SEAT else CARD)
    test = is_there(subject) if wanted in (CARD, SEAT) else type_test(site, subject, wanted.of.number)
    return test._replace(site=site)


def as_type(subject: Expr, wanted: Type) -> Expr:
    """Where the test has held."""
    if subject.type == TARGET:
        return target_part(subject, wanted)
    return subject if wanted == CARD else subject._replace(type=wanted)


def lower_type_test(frame: Frame, node: nodes.TypeTest, subject: Expr, wanted: Type) -> Expr:
    site = frame.site(node)
    if may_be(subject.type, wanted):
        frame.tested[node] = wanted
        test = is_of_type(site, subject, wanted)
        return Apply(BOOL, site, Op.NOT, [test]) if node.negated else test
    frame.tested[node] = UNKNOWN
    if UNKNOWN not in (subject.type, wanted):
        is_testable = subject.type == TARGET or subject.type.tag == Tag.CARD
        help = None if is_testable else "`is` tests the type of a card or a target; to compare, write `==`"
        frame.error(node, "wrong-type", f"{described(subject.type)} is never {described(wanted)}", help)
    return Const(BOOL, site, False)


def narrow(frame: Frame, test: nodes.Expression | None, holds: bool = True) -> None:
    """For the rest of the current scope, the test is known to have come out so."""
    for name, wanted in _proved(frame, test, holds) if frame.tested else ():
        if binding := frame.lookup(name):
            site = binding.meaning.site
            meaning = Const(UNKNOWN, site, None) if wanted is UNKNOWN else as_type(binding.meaning, wanted)
            frame.scopes[-1][name] = binding.narrowed(meaning)


def _proved(frame: Frame, test: nodes.Expression | None, holds: bool) -> Iterator[tuple[str, Type]]:
    if isinstance(test, nodes.TypeTest) and isinstance(test.subject, nodes.Name):
        if test in frame.tested and holds != test.negated:
            yield test.subject.text, frame.tested[test]
    elif isinstance(test, nodes.Operation) and test.operator in ("not", "and" if holds else "or"):
        for part in test.operands:
            yield from _proved(frame, part, holds != (test.operator == "not"))


def widen_assigned(frame: Frame, statement: nodes.Statement) -> None:
    """A name that is assigned here, or in this loop, may no longer be what a test found."""
    for node in walk(statement) if frame.tested else ():
        if isinstance(node, nodes.AssignStatement) and isinstance(node.target, nodes.Name):
            frame.widen(node.target.text)
            if node.target.text == "them":
                frame.widen("it")
        elif isinstance(node, nodes.Perform):
            frame.widen("it")
