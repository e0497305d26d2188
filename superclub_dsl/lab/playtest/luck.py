"""Cards that come by luck. The shuffle is an experiment already, so no seat need be given anything."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from itertools import combinations
from math import sqrt
from operator import or_
from statistics import fmean, median

from superclub_dsl.base import listed
from superclub_dsl.engine import DiaryGame, Restraint
from superclub_dsl.lab.playtest.bans import ban_evidence, ban_example, ban_remedy, tried_without
from superclub_dsl.lab.playtest.bench import CURE, FRESH, HUNT, Bench, Sighting
from superclub_dsl.lab.playtest.inquiry import CureTest, Inquiry, letter, takings
from superclub_dsl.lab.playtest.judging import FEWEST, Sample, Scale, figure, interval, outliers
from superclub_dsl.lab.playtest.notes import GameNotes
from superclub_dsl.lab.playtest.results import Evidence
from superclub_dsl.lab.playtest.survey import luckiest, scores_of_luckiest

_DECISIVE, _SLACK = 15, 5  # points above the usual card
_TOGETHER = 10  # points more than the two give apart
_MOST_PAIRS, _MOST_USED = 4, 30
_USE_GAMES = 400
_LEVELS = 12  # of a score, in the hunt for pairs
_SIGNS = 1, -1, -1, 1  # with neither, the first, the second, and both


class LuckChecks:
    def __init__(self, inquiry: Inquiry) -> None:
        self._inquiry, self._bench, self._survey = inquiry, inquiry.bench, inquiry.survey
        survey, scale = inquiry.survey, inquiry.bench.scale
        self._scores = {
            name: scores_of_luckiest(survey.games, got, scale) for name, got in survey.dealt.items()
        }
        by_type = defaultdict[int | None, dict[str, float]](dict)
        for name, scores in self._scores.items():
            if len(scores) >= FEWEST:
                by_type[inquiry.printed.card_type(name)][name] = fmean(scores)
        self._groups = list(by_type.values())
        # Whoever wins has often drawn more cards of every sort, so a card is set against its fellows.
        self._usual = {name: median(group.values()) for group in self._groups for name in group}
        self.edges = {
            name: (it - self._usual[name]) / scale.point for each in self._groups for name, it in each.items()
        }
        self._harmless: set[str] = set()
        self.pairs = self.judged_pairs = 0

    # Too strong

    def check_strong(self) -> None:
        scale, survey = self._bench.scale, self._survey
        suspects = [name for each in self._groups for name in outliers(each, (_DECISIVE - 3) * scale.point)]
        for name, scores in self._scores.items():
            if name in suspects and name not in self._harmless:
                self._check_drawn(name)
            elif name not in suspects and 2 * survey.had[survey.dealt[name]] < survey.seat_games:
                usual = self._usual.get(name, scale.par)
                low, high = interval(scores, 2.0, usual, scale.spread)
                if (
                    low < usual + _DECISIVE * scale.point
                    and high > usual + (_DECISIVE + _SLACK) * scale.point
                ):
                    self._inquiry.open["strong_card"].append([name])
        self._check_used()

    def _check_drawn(self, name: str) -> None:
        inquiry, bench, scale, got = self._inquiry, self._bench, self._bench.scale, self._survey.dealt[name]
        inquiry.doing(f"watching who gets {name}")
        usual = max(self._usual[name] - scale.par, 0) / scale.point
        claim = bench.of_score(usual + _DECISIVE, usual + _DECISIVE + 2)

        def scores(on: Bench, lot: int) -> Sample:
            return lambda games: scores_of_luckiest(on.games(on.free, lot, games), got, scale)

        test = bench.confirm(scores(bench, FRESH), claim)
        if not inquiry.holds("strong_card", [name], test):
            return
        cured = claim._replace(bar=claim.bar - 3 * scale.point, gross=claim.bar)

        def proof(trial: Bench) -> tuple[str, Evidence] | None:
            trial.bot = trial.train(trial.bot)
            after = trial.screen(scores(trial, CURE), cured, trial.most_games)
            if after.verdict != "sound":
                return None
            evidence = Evidence(after.games, [scale.figure("A seat that gets it", after.values)])
            return f"a seat that gets it {scale.does(after.mean)}", evidence

        won = (
            game
            for game in bench.games(bench.free, FRESH, test.games)
            if (seat := luckiest(game, got, scale)) is not None
            and scale.score(game.payoffs, seat) > scale.par
        )
        inquiry.report(
            "strong_card",
            [name],
            f"{name} is too strong: a seat that gets it{' more often than its rivals' * scale.has_rivals} "
            f"{scale.does(test.mean)}, where with the usual card it {scale.does(self._usual[name])}.",
            Evidence(test.games, [scale.figure("A seat that gets it", test.values)]),
            inquiry.printed.place([name]),
            bench.example(bench.free, won, lambda game: self._winner_with(game, [name])),
            test.mean - 2 * scale.par,
            CureTest(
                [name],
                True,
                lambda trial: trial.screen(scores(trial, HUNT), cured, 1600).verdict == "sound",
                proof,
            ),
        )

    def _winner_with(self, game: DiaryGame, names: Sequence[str]) -> Sighting | None:
        """At its best, the winner is seen to play them."""
        survey, winner = self._survey, game.payoffs.index(max(game.payoffs))
        came = [
            [at + 1 for seat, at, got in game.arrivals if seat == winner + 1 and got == survey.gets.get(name)]
            + takings(game, winner, [survey.market.get(name, -1)])
            for name in names
        ]
        used = [takings(game, winner, survey.uses.get(name, [])[:1]) for name in names]
        if not all(came):
            return None
        *others, last = sorted(range(len(names)), key=lambda at: min(used[at] if all(used) else came[at]))
        moment, verb = (used[last][0], "uses") if all(used) else (min(came[last]), "gets")
        after = f", after {listed(names[at] for at in others)}" * bool(others)
        says = f"{letter(winner)} {verb} {names[last]} here{after}, and wins."
        return Sighting(
            all(used) + 1 / game.decisions if game.decisions else 0, min(moment, game.decisions), says
        )

    def _check_used(self) -> None:
        """Where every seat gets a card, luck shows nothing, but a ban on playing it does."""
        inquiry, bench, survey, scale = self._inquiry, self._bench, self._survey, self._bench.scale
        used = {
            name: max(subjects, key=survey.taken.__getitem__)
            for name, subjects in survey.uses.items()
            if name not in survey.market and survey.is_common(subjects[0])
        }
        if not 4 <= len(used) <= _MOST_USED:
            return
        losses = {}
        for name, subject in used.items():
            inquiry.doing(f"trying not to use {name}")
            arm, got = bench.among(bench.bot, Restraint((subject,))), survey.gets.get(name, 0)
            if gains := bench.gains(arm, bench.free, HUNT)(min(_USE_GAMES, bench.most_games)):
                losses[name] = -fmean(gains) / max(survey.got[got] / max(survey.had[got], 1), 1)
        for name in outliers(losses, 5 * scale.point):
            if name in self._harmless | inquiry.blamed("strong_card"):
                continue
            inquiry.doing(f"trying to do without {name}")
            ban = tried_without(inquiry, [used[name]])
            if inquiry.holds("strong_card", [name], ban.test):
                inquiry.report(
                    "strong_card",
                    [name],
                    f"{name} is too strong: a seat that has it but may not use it, and has learnt to do "
                    f"without, {scale.does(ban.test.mean)}.",
                    ban_evidence(inquiry, ban, "A seat that may not use it"),
                    inquiry.printed.place([name]),
                    ban_example(inquiry, ban, "use", name),
                    -ban.test.mean,
                    ban_remedy(inquiry, ban.arm, [name]),
                )

    # Broken together

    def check_pairs(self) -> None:
        """Also of cards that are chosen, but too seldom on offer for a ban to tell."""
        survey, scale = self._survey, self._bench.scale
        rare = {
            name: it for name, it in survey.market.items() if not survey.is_common(it) and survey.took[it]
        }
        held = {name: it for name, it in (rare | survey.dealt).items() if survey.had[it] < survey.seat_games}
        found = _pair_excesses(survey.games, held, scale)
        self.pairs, self.judged_pairs = len(held) * (len(held) - 1) // 2, len(found)
        usual = max(median(excess for excess, _, _ in found.values()), 0) if len(found) > 2 else 0.0
        leads = {
            pair: excess - 2.5 * error
            for pair, (excess, error, both) in found.items()
            if excess - usual > max(_TOGETHER * scale.point, 2.5 * error) and both > scale.above(_TOGETHER)
        }
        ranked = sorted(leads, key=lambda pair: -leads[pair])
        for pair in ranked[:_MOST_PAIRS]:
            self._inquiry.doing(f"watching who gets {listed(pair)}")
            self._check_pair([*pair], [held[each] for each in pair], usual / scale.point)
        self._inquiry.open["pair"] += map(list, ranked[_MOST_PAIRS:])

    def _check_pair(self, names: list[str], subjects: list[int], usual: float) -> None:
        inquiry, bench, scale = self._inquiry, self._bench, self._bench.scale

        def excesses(on: Bench, lot: int) -> Sample:
            return lambda games: _excesses(_hands(on.games(on.free, lot, games), subjects, scale))

        test = bench.confirm(
            excesses(bench, FRESH), bench.of_gain(usual + _TOGETHER, usual + _TOGETHER + _SLACK)
        )
        if not inquiry.holds("pair", names, test):
            return
        games = bench.games(bench.free, FRESH, test.games)
        hands = _hands(games, subjects, scale)
        neither, *apart, both = ([it for game in hands for hand, it in game if hand == at] for at in range(4))
        if fmean(both) < scale.above(_DECISIVE) or 2 * test.mean < fmean(both) - fmean(neither):
            return
        self._harmless |= {
            name
            for name, it in zip(names, apart, strict=True)
            if fmean(it) - fmean(neither) < 20 * scale.point
        }
        built = [
            all(it in seat.got or it in seat.taken for it in subjects)
            for game in games
            for seat in game.seats
        ]
        cured = bench.of_gain(usual + _TOGETHER, usual + _TOGETHER + _SLACK)

        def proof(trial: Bench) -> tuple[str, Evidence] | None:
            trial.bot = trial.train(trial.bot)
            after = trial.screen(excesses(trial, CURE), cured, trial.most_games)
            if after.verdict != "sound":
                return None
            played = _hands(trial.games(trial.free, CURE, after.games), subjects, scale)
            scores = [it for game in played for hand, it in game if hand == 3]
            return f"a seat with both {scale.does(fmean(scores))}", Evidence(
                after.games, [scale.figure("With both", scores)]
            )

        won = (
            it
            for it, hand in zip(games, hands, strict=True)
            if any(at == 3 and s > scale.par for at, s in hand)
        )
        inquiry.report(
            "pair",
            names,
            f"{listed(names)} are broken together: a seat {scale.does(fmean(both))} with both, but "
            f"{scale.does(fmean(apart[0]))} with {names[0]} alone, {scale.does(fmean(apart[1]))} "
            f"with {names[1]} alone and {scale.does(fmean(neither))} with neither, and it gets both in "
            f"{fmean(built):.0%} of its games.",
            Evidence(
                test.games,
                [
                    scale.figure("With both", both),
                    *(scale.figure(f"With {name} alone", it) for name, it in zip(names, apart, strict=True)),
                    scale.figure("With neither", neither),
                    figure("Games in which a seat gets both", built),
                ],
            ),
            inquiry.printed.place(names),
            bench.example(bench.free, won, lambda game: self._winner_with(game, names)),
            test.mean,
            CureTest(
                names,
                True,
                lambda trial: trial.screen(excesses(trial, HUNT), cured, 3200).verdict == "sound",
                proof,
            ),
        )


def _hands(
    games: Sequence[GameNotes], subjects: Sequence[int], scale: Scale
) -> list[list[tuple[int, float]]]:
    """By game, which of two cards each seat had, as two bits, and its score. Rivals of both are left out."""
    found = []
    for game in games:
        hands = [
            sum(1 << at for at, it in enumerate(subjects) if it in seat.got or it in seat.taken)
            for seat in game.seats
        ]
        unopposed = (
            at for at, hand in enumerate(hands) if not scale.has_rivals or hands.count(3) == (hand == 3)
        )
        found.append([(hands[at], scale.score(game.payoffs, at)) for at in unopposed])
    return found


def _excesses(hands: list[list[tuple[int, float]]]) -> list[float]:
    """One a game. Their mean is what both give beyond each alone, and they vary as that estimate does."""
    cells = [[score for game in hands for hand, score in game if hand == at] for at in range(4)]
    if min(map(len, cells)) < FEWEST:
        return []
    means = [*map(fmean, cells)]
    excess = sum(sign * mean for sign, mean in zip(_SIGNS, means, strict=True))
    return [
        excess + len(hands) * sum(_SIGNS[at] * (score - means[at]) / len(cells[at]) for at, score in game)
        for game in hands
    ]


def _pair_excesses(
    games: Sequence[GameNotes], held: dict[str, int], scale: Scale
) -> dict[tuple[str, str], tuple[float, float, float]]:
    """The same for all pairs at once, roughly: the excess, its error, and the score with both.

    There may be tens of thousands, so a set of seats is one number, with a bit for each seat of each game."""
    size, seats = len(games), len(games[0].seats)
    rows = [(game.seats[at], scale.score(game.payoffs, at)) for at in range(seats) for game in games]
    least = min(score for _, score in rows)
    step = (max(score for _, score in rows) - least) / _LEVELS or 1.0

    def bits(flags: Sequence[bool]) -> int:
        return int("".join("01"[each] for each in reversed(flags)), 2)

    planes = [bits([bool(round((score - least) / step) >> at & 1) for _, score in rows]) for at in range(4)]
    has = {name: bits([it in seat.got or it in seat.taken for seat, _ in rows]) for name, it in held.items()}
    everyone, found = (1 << len(rows)) - 1, {}
    for first, second in combinations(sorted(held), 2):
        if (both := has[first] & has[second]).bit_count() < FEWEST:
            continue
        turned = (
            both << at * size | both >> (seats - at) * size for at in range(1, seats) if scale.has_rivals
        )
        unopposed = everyone & ~reduce(or_, turned, 0)
        cells = [
            unopposed & it
            for it in (~(has[first] | has[second]), has[first] ^ both, has[second] ^ both, both)
        ]
        if min(counts := [each.bit_count() for each in cells]) >= FEWEST:
            means = [
                least
                + step * sum((cell & plane).bit_count() << at for at, plane in enumerate(planes)) / count
                for cell, count in zip(cells, counts, strict=True)
            ]
            excess = sum(sign * mean for sign, mean in zip(_SIGNS, means, strict=True))
            found[first, second] = excess, scale.spread * sqrt(sum(1 / each for each in counts)), means[3]
    return found
