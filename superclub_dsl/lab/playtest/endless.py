"""Games that need never end, or that break a rule.

A bot that wants to win leaves a loop once it has enough. So these seats play by habit: in each game they
never pass, or always take what they like best by a ranking drawn for that game, or play at random.
"""

from collections import Counter

import attrs

from superclub_dsl.base import RulesError, listed
from superclub_dsl.engine import Diaries, DiaryGame, DiaryPick, Restraint
from superclub_dsl.kernel import TRAITS
from superclub_dsl.lab.playtest.bench import CURE, HABIT, UNTRAINED, Arm, Bench
from superclub_dsl.lab.playtest.inquiry import CureTest, Inquiry, letter
from superclub_dsl.lab.playtest.judging import looks
from superclub_dsl.lab.playtest.notes import GameNotes
from superclub_dsl.lab.playtest.printed import place_at
from superclub_dsl.lab.playtest.replays import replayed, written_answers
from superclub_dsl.lab.playtest.results import Evidence, FindingPlace, FindingReplay
from superclub_dsl.program import Trait, locate

_WORK, _FEWEST_GAMES, _MOST_GAMES = 1_000_000_000, 300, 5_000
_ENOUGH_GAMES = 200  # to call it sound
_MOST_CAUSES = 3
_LONG = 2_000  # picks. A game that fails after so many has gone round and round
_TAIL, _SHOWN = 400, 40  # picks that show what goes round, and decisions of it in the replay
_MOST_NAMED, _MOST_TRIED = 4, 12  # cards


def hunt_endless(inquiry: Inquiry) -> list[GameNotes]:
    """Gives the games that did end. What it has found is banned, so as to look past it."""
    bench, banned = inquiry.bench, tuple[int, ...]()
    inquiry.doing("looking for games that never end")
    for _ in range(_MOST_CAUSES):
        arm = Arm(UNTRAINED, Restraint(banned), by_habit=True)
        games, tried = _until_failure(bench, arm, HABIT)
        if arm not in bench.failures:
            break
        known = len(inquiry.cases)
        culprits = _report(inquiry, arm, bench.failures.pop(arm), tried)
        if not culprits or len(inquiry.cases) == known:
            break
        banned += culprits
    if tried < _ENOUGH_GAMES and not inquiry.has("endless"):
        inquiry.barred["endless"] = f"{tried:,} games are too few to tell."
    inquiry.done["endless"] = (
        f"Seats that play by habit, never pass or choose at random tried {tried:,} games."
    )
    return games


def report_failures(inquiry: Inquiry) -> None:
    """Those that the other checks ran into."""
    bench = inquiry.bench
    for arm, seed in [*bench.failures.items()][:_MOST_CAUSES]:
        _report(inquiry, arm, seed, bench.tracker.games)
    bench.failures.clear()


def _until_failure(bench: Bench, arm: Arm, lot: int, most: int | None = None) -> tuple[list[GameNotes], int]:
    bench.games(arm, lot, 1)
    most = most or bench.affords(_WORK, _FEWEST_GAMES, _MOST_GAMES)
    for tried in looks(most, 8):
        games = bench.games(arm, lot, tried)
        if arm in bench.failures:
            break
    return games, tried


def _report(inquiry: Inquiry, arm: Arm, seed: int, tried: int) -> tuple[int, ...]:
    """Gives the subjects that are to blame."""
    diaries = inquiry.bench.watched(arm, seed)
    game = diaries.games[0]
    if len(game.picks) >= _LONG and 2 * game.picks[-1].steps > game.steps:
        return _report_loop(inquiry, arm, diaries, tried)
    return _report_break(inquiry, arm, diaries, tried)


def _report_loop(inquiry: Inquiry, arm: Arm, diaries: Diaries, tried: int) -> tuple[int, ...]:
    bench, printed, game = inquiry.bench, inquiry.printed, diaries.games[0]
    tail = game.picks[-_TAIL:]
    counts = Counter(each.taken or each.taken_end for each in tail)
    going_round = {number: bench.subjects[number] for number, _ in counts.most_common() if number}
    cards = [*dict.fromkeys(str(each.value) for each in going_round.values() if each.way in ("take", "use"))]
    is_one_turn = len({each.seat for each in tail}) == 1 < bench.seats
    # A loop of a few cards is theirs. With many, the game just has no end.
    if cards and len(cards) <= _MOST_NAMED:
        about, where, how = cards, printed.place(cards), f"{listed(cards)} can be chosen again and again"
        culprits = tuple(number for number, each in going_round.items() if each.value in cards)
    elif needed := _needed_card(bench, arm, game, tried):
        about = cards = [needed]
        where, how, culprits = printed.place(cards), f"with {needed} it can go round for ever", ()
    elif going_round:
        number, subject = next(iter(going_round.items()))
        about, where, culprits = [printed.choice_name(subject)], printed.choice_place(subject), (number,)
        if any(
            it.finding.kind == "endless" and it.finding.where == where for it in inquiry.cases.values()
        ):  # the same fault, by way of another answer
            return ()
        how = f"{printed.choice(subject)} can be asked for ever"
        if sum(each.decision == subject.decision for each in going_round.values()) == 1:
            about.append(printed.answer(subject))
            how = f"at {printed.choice(subject)}, seats can choose {printed.spoken(subject)} for ever"
    else:
        decision = bench.rules.program.decisions[tail[-1].decision]
        about, where, culprits, how = (
            [decision.name],
            place_at(decision.site),
            (),
            "the same choice comes for ever",
        )

    def is_before(pick: DiaryPick) -> bool:
        return (pick.taken or pick.taken_end) not in counts or (is_one_turn and pick.seat != tail[0].seat)

    start = next((at + 1 for at in reversed(range(len(game.picks))) if is_before(game.picks[at])), 0)
    moment = game.picks[start].moment
    who = f"{letter(tail[0].seat - 1)}'s turn" if is_one_turn else "the game"
    says = f"From here {who} goes round and round. Only the first {_SHOWN} decisions of that are shown."
    inquiry.report(
        "endless",
        about,
        f"A {'turn' if is_one_turn else 'game'} need never end: {how}, and one game was still going after "
        f"{game.decisions:,} decisions.",
        Evidence(tried, []),
        where,
        FindingReplay(
            game.seed, moment, says, bench.seats, written_answers(diaries.answers[: moment + _SHOWN - 1])
        ),
        remedy=_remedy(about if about is cards else [], tried),
    )
    # So that it is never in a hand, where it might be the only option.
    taking = (
        number
        for number, each in bench.subjects.items()
        if each.way in ("take", "use") and each.value in about
    )
    return (*culprits, *taking)


def _report_break(inquiry: Inquiry, arm: Arm, diaries: Diaries, tried: int) -> tuple[int, ...]:
    """A mistake in the rules, or a loop in which nobody has a say. The stepper can tell what and where."""
    bench, game = inquiry.bench, diaries.games[0]
    replay = FindingReplay(game.seed, len(diaries.answers), "", bench.seats, written_answers(diaries.answers))
    message, where = "it uses up the work or the memory that one game may have", None
    if diaries.overrun:
        message, where = (
            "it goes on until it reaches the limit",
            diaries.overrun.loop and locate(diaries.overrun.loop),
        )
    if not where and not (diaries.overrun and diaries.overrun.budget == "advice"):
        try:
            if failure := replayed(bench.rules, replay).match.failure:
                message, where = failure.diagnostics[0].message, failure.diagnostics[0].location
        except RulesError:
            pass
    home = inquiry.printed.declared_around(where)
    cards = [
        name
        for name, card in inquiry.printed.cards.items()
        if isinstance(home, Trait)
        and any(each[0] == home.trait_number for each in card.fields.get(TRAITS, ()))
    ]
    last = game.picks[-1] if game.picks and game.picks[-1].moment >= game.decisions - 1 else None
    subject = bench.subjects.get(last.taken or last.taken_end) if last else None
    if subject and subject.way in ("take", "use") and subject.value in cards:
        cards = [subject.value]
    cards = cards or [*filter(None, [_needed_card(bench, arm, game, tried)])]
    about, after = cards[:_MOST_NAMED] or ([home.name] if home else []), ""
    if cards:
        after = f" with {listed(about, 'or')}"
    elif subject:
        after = f" after a seat chooses {inquiry.printed.spoken(subject)}"
        # The same mistake may follow any answer, so they are no part of what it is about.
    place: FindingPlace = place_at(where) if where else inquiry.printed.main
    inquiry.report(
        "endless",
        about,
        f"A game {'need never end' if diaries.overrun else 'can break'}{after}: {message}.",
        Evidence(tried, []),
        place,
        attrs.evolve(replay, says="The game goes wrong after this decision."),
        remedy=_remedy(cards[:1] if len(cards) == 1 else [], tried),
    )
    return tuple(
        number for number, each in bench.subjects.items() if each.way != "answer" and each.value in cards
    )


def _needed_card(bench: Bench, arm: Arm, game: DiaryGame, tried: int) -> str | None:
    """One without which no such game fails, where the others make no difference."""
    taken = dict.fromkeys(bench.subjects[each.taken] for each in game.picks[:_LONG] if each.taken)
    names = [*dict.fromkeys(it.value for it in taken if it.way in ("take", "use"))][:_MOST_TRIED]
    needed = []
    for name in names if arm.by_habit and len(names) > 1 else ():
        subjects = (
            number for number, it in bench.subjects.items() if it.way in ("take", "use") and it.value == name
        )
        without = arm._replace(own=Restraint((*arm.own.banned, *sorted(subjects))))
        if bench.watched(without, game.seed).games[0].payoffs:
            _until_failure(bench, without, HABIT, min(8 * tried + 100, bench.most_games))
            needed += [name] * (bench.failures.pop(without, None) is None)
    return needed[0] if len(needed) == 1 else None


def _remedy(cards: list[str], tried: int) -> CureTest:
    arm = Arm(UNTRAINED, by_habit=True)

    def looks_cured(trial: Bench) -> bool:
        _until_failure(trial, arm, HABIT, min(2 * tried + 32, trial.most_games))
        return arm not in trial.failures

    def proof(trial: Bench) -> tuple[str, Evidence] | None:
        games = _until_failure(trial, arm, CURE)[1]
        return None if arm in trial.failures else (f"all of {games:,} such games end", Evidence(games, []))

    # A price that few can pay would only hide it.
    return CureTest(cards, True, looks_cured, proof, price_steps=1)
