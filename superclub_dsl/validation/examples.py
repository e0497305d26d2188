"""Runs the examples in rule files."""

from collections import deque
from typing import TYPE_CHECKING, NamedTuple

from superclub_dsl.base import Diagnostic, RulesError, listed, where_text
from superclub_dsl.engine import Directed, Evaluator, Event, Locals, PlayError, Stepper
from superclub_dsl.program import Apply, Const, Example, Expr, Op, Site, locate, quoted
from superclub_dsl.rulesets import Ruleset
from superclub_dsl.seating import Responder

if TYPE_CHECKING:
    from superclub_dsl.engine import Note

_SEED = 1  # for shuffles, and for bots with no advice
_MOST_LINES = 40


class Expectation(NamedTuple):
    """One `expect`, as it was met or not."""

    site: Site
    held: bool
    found: list[str]  # what each side came to
    workings: list["Note"]


def run_example(rules: Ruleset, example: Example, shown: list[Expectation] | None = None) -> list[Diagnostic]:
    """Why the example failed; nothing if it passed. Each expectation's arithmetic is added to `shown`."""
    program = rules.program
    settings = rules.settings | example.settings
    playing = f", playing {program.name}" if program.name else ""
    beside = f" with {listed(program.expansions)}" if len(program.expansions) > 1 else ""
    context = f'in the example "{example.title}"{playing}{beside}'
    try:
        state = rules.bare_state(example.seats or program.usual_seats, settings)
    except RulesError as error:
        return error.diagnostics
    stepper = Stepper(Evaluator(program, state, settings))
    responder = Responder(stepper, _SEED)
    dice = responder.dice = deque()
    failures: dict[object, Diagnostic] = {}

    def follow_directions(event: Event) -> None:
        if not isinstance(event, Directed):
            return
        statement, scope = event.statement, stepper.scope
        values = [
            (stepper.evaluator.evaluate(each, scope), each.type, each.site) for each in statement.arguments
        ]
        if statement.word == "expect" and shown is not None:
            _show(shown, stepper.evaluator, statement.arguments[0], scope)
        if statement.word == "dice":
            dice.extend((value, site) for value, _, site in values)
        elif statement.word == "answers":
            responder.answers.extend(values)
        elif not values[0][0] and statement.site not in failures:
            failures[statement.site] = _unmet(stepper.evaluator, statement.arguments[0], scope, context)

    stepper.observer, stepper.outlives_game = follow_directions, True
    stepper.start(example.script)
    try:
        responder.run()
        responder.check_all_used()
    except PlayError as error:
        return [*failures.values(), error.diagnostic(context)]
    return list(failures.values())


def _show(shown: list[Expectation], evaluator: Evaluator, expected: Expr, scope: Locals) -> None:
    """Each part of an `and`, up to one that fails. In a loop: its first failure, or else its first turn."""
    for part in _parts(expected):
        held = evaluator.holds(part, scope)
        at = next((at for at, each in enumerate(shown) if each.site == part.site), len(shown))
        if at == len(shown) or (shown[at].held and not held):
            shown[at : at + 1] = [Expectation(part.site, held, *_worked_out(evaluator, part, scope))]
        if not held:
            break


def _parts(expected: Expr) -> list[Expr]:
    if isinstance(expected, Apply) and expected.operation == Op.AND:
        return [part for each in expected.arguments for part in _parts(each)]
    return [expected]


def _worked_out(evaluator: Evaluator, expected: Expr, scope: Locals) -> tuple[list[str], list["Note"]]:
    """Each side of a comparison, and how each value in it came about."""
    from superclub_dsl.engine import Explainer

    test = expected.arguments[0] if isinstance(expected, Apply) and expected.operation == Op.NOT else expected
    sides = test.arguments if isinstance(test, Apply) and test.operation.compares else [test]
    explainer = Explainer(evaluator.program, evaluator.state, evaluator.settings)
    found = [
        f"`{quoted(side.site)}` is {explainer.shown(side.type, explainer.evaluate(side, scope))}"
        for side in sides
        if not isinstance(side, Const)
    ]
    return found, explainer.notes


def _unmet(evaluator: Evaluator, expected: Expr, scope: Locals, context: str) -> Diagnostic:
    *earlier, last = _parts(expected)
    expected = next((each for each in earlier if not evaluator.holds(each, scope)), last)
    found, worked = _worked_out(evaluator, expected, scope)

    def lines(notes: list["Note"], depth: int) -> list[str]:
        written = []
        for note in notes:
            cited = note.kind in ("modifier", "off") and note.site
            where = f"  ({where_text(locate(cited)._replace(column=None))})" if cited else ""
            written += [f"{'  ' * depth}{note.text}{where}", *lines(note.children, depth + 1)]
        return written

    workings = lines(worked, 0)
    notes = [*workings[:_MOST_LINES], *(["…"] if len(workings) > _MOST_LINES else []), context]
    message = f"expected `{quoted(expected.site)}`, but {' and '.join(found) or 'it is false'}"
    return Diagnostic("example-failed", message, locate(expected.site), None, "error", tuple(notes))
