"""Cards that seats choose to take: those that are too strong alone, in a pair, or as one way to win."""

from collections.abc import Sequence
from itertools import combinations
from statistics import fmean

from superclub_dsl.base import listed
from superclub_dsl.engine import DiaryGame
from superclub_dsl.lab.playtest.bans import ban_evidence, ban_example, ban_remedy, tried_without
from superclub_dsl.lab.playtest.bench import FRESH, HUNT, Arm, Sighting
from superclub_dsl.lab.playtest.inquiry import HOPELESS, CureTest, Inquiry, letter, takings, times
from superclub_dsl.lab.playtest.judging import figure, interval
from superclub_dsl.lab.playtest.notes import odd_seat
from superclub_dsl.lab.playtest.pairs import pair_sentence
from superclub_dsl.lab.playtest.results import Evidence, finding_id

_LIKED = 0.25  # of the games in which a seat could take it
_MOST_RARE_SUSPECTS, _MOST_PAIRS = 8, 3
_MISSED = -10  # points from par, without a card that may be half of a pair
_TOGETHER = 10, 15  # points more than the two give apart
_WATCHED_GAMES = 100
_ONE_WAY = 0.75  # of all that is taken


class MarketChecks:
    def __init__(self, inquiry: Inquiry) -> None:
        self._inquiry, self._bench, self._survey = inquiry, inquiry.bench, inquiry.survey
        market = self._market = inquiry.survey.market
        self.staples = [name for name in market if inquiry.printed.is_staple(name, [*market])]
        self._wares = sorted(
            set(market) - set(self.staples), key=lambda it: (-self._survey.taken[market[it]], it)
        )
        liked = [name for name in self._wares if self._survey.take_rate(market[name]) >= _LIKED]
        self._favourites = [name for name in liked if self._survey.is_common(market[name])]
        self._rare = [name for name in liked if name not in self._favourites]
        self._together: dict[frozenset[str], tuple[Sequence[float], float]] = {}  # with both, and with one

    # Too strong

    def check_strong(self) -> None:
        inquiry, scale = self._inquiry, self._bench.scale
        for name in self._wares:
            if not self._survey.is_seen_enough(self._market[name]):
                inquiry.open["strong_card"].append([name])
        for name in [*self._favourites, *self._rare_suspects()]:
            if name in inquiry.harmless:
                continue
            inquiry.doing(f"trying to do without {name}")
            ban = tried_without(inquiry, [self._market[name]])
            if inquiry.holds("strong_card", [name], ban.test):
                when = "" if name in self._favourites else " when it is on offer"
                inquiry.report(
                    "strong_card",
                    [name],
                    f"{name} is too strong: a seat that may not take it{when}, and has learnt to do without, "
                    f"{scale.does(ban.test.mean)}.",
                    ban_evidence(inquiry, ban, "A seat that may not take it"),
                    inquiry.printed.place([name]),
                    ban_example(inquiry, ban, "take", name),
                    -ban.test.mean,
                    ban_remedy(inquiry, ban.arm, [name]),
                )

    def _rare_suspects(self) -> list[str]:
        """A ban on a card that is seldom offered takes many games, so its takers must first do well."""
        scale, claim, leads = self._bench.scale, self._bench.of_score(10, -HOPELESS), {}
        for name in (each for each in self._rare if self._survey.is_seen_enough(self._market[each])):
            scores = self._survey.scores_of_takers(self._market[name])
            low, high = interval(scores, 2.0, claim.centre, claim.spread)
            if high > claim.gross:
                leads[name] = low
        ranked = sorted(
            leads,
            key=lambda name: (leads[name] < scale.above(5), self._inquiry.printed.rank(name), -leads[name]),
        )
        suspects = [name for name in ranked[:_MOST_RARE_SUSPECTS] if leads[name] > scale.par]
        self._inquiry.open["strong_card"] += [[name] for name in ranked if name not in suspects]
        return suspects

    # Broken together

    def check_pairs(self) -> None:
        inquiry, missed = self._inquiry, {}
        for name in self._favourites:
            inquiry.doing(f"trying to do without {name}")
            if (points := inquiry.gauge(inquiry.unready([self._market[name]]))) < _MISSED - 5:
                missed[name] = points
        if len(missed) > 1:
            for name in [*missed]:
                inquiry.doing(f"learning to do without {name}")
                missed[name] = inquiry.gauge(inquiry.without([self._market[name]]))
        halves = [name for name in missed if missed[name] < _MISSED]
        pairs = sorted(combinations(halves, 2), key=lambda pair: max(missed[each] for each in pair))
        inquiry.open["pair"] += map(list, pairs[_MOST_PAIRS:])
        for first, second in pairs[:_MOST_PAIRS]:
            inquiry.doing(f"trying {first} with {second}")
            self._check_pair(first, second)
        if len(self._together) == 3 == len(frozenset().union(*self._together)):
            self._join_three()

    def _join_three(self) -> None:
        """Each two of them were tried with the third at hand, so it is the three that are broken."""
        inquiry, scale = self._inquiry, self._bench.scale
        ids = [finding_id("pair", [*each]) for each in self._together]
        if not all(each in inquiry.cases for each in ids):
            return
        first, *_ = (inquiry.cases.pop(each) for each in ids)
        names = sorted(frozenset().union(*self._together))
        together, lacking = (
            next(iter(self._together.values()))[0],
            max(it[1] for it in self._together.values()),
        )
        inquiry.report(
            "pair",
            names,
            f"{listed(names)} are broken together: a seat {scale.does(fmean(together))} with all three, "
            f"but at most {scale.amount(lacking)} when it lacks any one.",
            Evidence(first.finding.evidence.games, [scale.figure("With all three", together)]),
            inquiry.printed.place(names),
            first.finding.replay,
            -first.rank[1],
            first.remedy and first.remedy._replace(cards=names),
        )

    def _check_pair(self, *names: str) -> None:
        """Against rivals that may take neither, since against free ones every lesser hand just loses."""
        inquiry, bench, scale = self._inquiry, self._bench, self._bench.scale
        subjects = [self._market[each] for each in names]
        neither = inquiry.without(subjects)

        def meeting(arm: Arm) -> Arm:
            return Arm(arm.bot, arm.own, neither.bot if scale.has_rivals else None, neither.own)

        both, halves = (
            meeting(Arm(neither.rival or bench.bot)),
            [meeting(inquiry.without([each])) for each in reversed(subjects)],
        )
        if scores := judge_pair(
            inquiry, [*names], both, halves, neither, ban_remedy(inquiry, neither, [*names])
        ):
            self._together[frozenset(names)] = scores
            inquiry.broken.update(subjects)

    # One way to win

    def check_dominant(self) -> None:
        """A few cards that can stand in for each other, so that no ban on one of them shows it."""
        inquiry, taken = self._inquiry, self._survey.taken
        total, names = sum(taken[self._market[each]] for each in self._wares), list[str]()
        for name in self._favourites[: max(2, len(self._wares) // 3)]:
            if sum(taken[self._market[each]] for each in names) < _ONE_WAY * total:
                names.append(name)
        subjects = [self._market[each] for each in names]
        if (
            not 1 < len(names) <= len(self._wares) / 2
            or sum(taken[each] for each in subjects) < _ONE_WAY * total
            or inquiry.blamed("strong_card", "pair").intersection(names)
        ):
            return
        inquiry.doing(f"trying to win without {listed(names, 'or')}")
        ban = tried_without(inquiry, subjects)
        if inquiry.holds("dominant", names, ban.test):
            inquiry.report(
                "dominant",
                names,
                f"Taking {listed(names)} beats every other way to win: a seat that may not, and has trained "
                f"against it, {self._bench.scale.does(ban.test.mean)}.",
                ban_evidence(inquiry, ban, "A seat that may take none of them"),
                inquiry.printed.place(names),
                ban_example(inquiry, ban, "take", listed(names, "or")),
                -ban.test.mean,
            )


def judge_pair(
    inquiry: Inquiry, names: list[str], both: Arm, halves: list[Arm], neither: Arm, remedy: CureTest
) -> tuple[Sequence[float], float] | None:
    """If it is found: the scores with both, and the mean with the better one alone."""
    bench, scale, subjects = inquiry.bench, inquiry.bench.scale, [inquiry.survey.market[it] for it in names]
    floor = 0.0 if scale.has_rivals else inquiry.gauge(neither)
    lead, *alone = (inquiry.gauge(each) - floor for each in (both, *halves))
    if lead < -HOPELESS - 5 or lead - sum(max(each, 0) for each in alone) < lead / 2 - 10:
        return None
    # A seat is free not to take its half. If it does worse than with neither, that is its training.
    terms = [(both, 1), *((arm, -1) for arm, points in zip(halves, alone, strict=True) if points > 0)]
    terms += [] if scale.has_rivals else [(neither, len(terms) - 2)]

    def excesses(games: int) -> list[float]:
        played = [({it.seed: it for it in bench.games(arm, FRESH, games)}, sign) for arm, sign in terms]
        seeds = (seed for seed in played[0][0] if all(seed in each for each, _ in played))
        return [sum(sign * (bench.score(it[seed]) - scale.par) for it, sign in played) for seed in seeds]

    test = bench.confirm(excesses, bench.of_gain(*_TOGETHER))
    if not inquiry.holds("pair", names, test):
        return None
    together, *apart = (bench.scores(each, FRESH)(test.games) for each in (both, *halves))
    if not _TOGETHER[1] * scale.point < fmean(together) - scale.above(floor) <= 2 * test.mean:
        return None
    inquiry.harmless |= {
        name for name, it in zip(names, apart, strict=True) if fmean(it) < scale.above(floor - HOPELESS)
    }
    watched = bench.games(both._replace(is_detailed=True), HUNT, min(_WATCHED_GAMES, bench.most_games))
    built = [
        all(it in game.seats[odd_seat(game.seed, bench.seats)].taken for it in subjects) for game in watched
    ]

    def sight(game: DiaryGame) -> Sighting | None:
        odd = odd_seat(game.seed, bench.seats)
        moments = [takings(game, odd, [each]) for each in subjects]
        if not all(moments):
            return None
        takes = listed(f"{name} {times(len(it))}" for name, it in zip(names, moments, strict=True))
        says = f"{letter(odd)} completes the pair here. It takes {takes}, and wins."
        return Sighting(min(map(len, moments)), max(each[0] for each in moments), says)

    who = "against rivals with neither, " * scale.has_rivals + "a seat"
    won = (each for each in bench.games(both, FRESH, test.games) if bench.score(each) > scale.par)
    inquiry.report(
        "pair",
        names,
        pair_sentence(scale, who, names, fmean(together), [*map(fmean, apart)], fmean(built)),
        Evidence(
            test.games,
            [
                scale.figure("With both", together),
                *(scale.figure(f"With {name} alone", it) for name, it in zip(names, apart, strict=True)),
                figure("Games in which a seat gets both", built),
            ],
        ),
        inquiry.printed.place(names),
        bench.example(both, won, sight),
        test.mean,
        remedy,
    )
    return together, max(map(fmean, apart))
