import csv
import itertools
import random
from collections import Counter
from pathlib import Path

import pytest

from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.validation.validation import validate
from tests.games.invariants import GAMES_PER_SET_UP, WatchedGames, game_count
from tests.games.tables import play_out, player, side
from tests.support import rules_of

CARDS = Path(__file__).parents[2] / "rules" / "rivals"
LEVELS = [["red", "blue", "yellow", "purple"], ["green", "pink"], ["black", "white", "orange", "brown"]]
CLUBS = [club for level in LEVELS for club in level]
VARIANTS = {
    "handicap": [True, False],
    "injuries": [True, False],
    "out_of_position": [0, 0.5, 3],
    "chemistry_star": [0, 2],
    "stand_in_xp": [0, 3],
    "starting_creds": [0, 5, 60],
    "stadium_incomes": [[0], [2.5, 20]],
    "upgrade_costs": [[0], [1, 2, 3]],
    "upgrades_per_summer": [0, 3],
    "tokens_by_level": [[0], [9]],
    "cards_by_level": [[0], [8]],
    "draft_size": [0, 5, 30],
    "window_players": [0, 10],
    "window_staff": [0, 5],
    "squad_limit": [11, 14],
    "staff_limit": [1, 10],
    "resale_share": [0, 1],
    "smallest_raise": [2, 10],
    "die_faces": [[0, 1], [1, 2, 2, 3, 3, 8]],
    "match_limit": [1, 2, 12],
    "track_length": [1, 2, 10],
    "steps_per_win": [2, 3],
    "motivation_per_step": [0, 0.5, 3],
    "shootout_kicks": [1, 10],
}

WIN, LOSE, TIE = [6, 5, 1, 2], [1, 2, 6, 5], [2, 5, 3, 4]


def watched(bots, expansions=(), **variants):
    return WatchedGames(rules_of("rivals", expansions, variants), bots, "creds")


def rows_of(name):
    with (CARDS / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_the_examples_pass():
    report = validate(["rivals"])
    assert report.diagnostics == []
    assert report.passed > 20


def test_each_club_has_its_cards_and_each_level_a_stronger_core():
    players, staff, identities = map(rows_of, ["players.csv", "staff.csv", "identities.csv"])
    assert Counter((row["club"], bool(row["core"])) for row in players) == {
        (club, core): 7 if core else 15 for club in CLUBS for core in (True, False)
    }
    assert Counter(row["club"] for row in identities) == dict.fromkeys(CLUBS, 3)
    assert sorted(row["club"] for row in staff if row["club"]) == sorted(CLUBS)
    names = [row["name"] for row in players + staff + identities]
    assert len(set(names)) == len(names)
    cores = [
        [sum(int(row["xp"]) for row in players if row["core"] and row["club"] == club) for club in level]
        for level in LEVELS
    ]
    assert all(max(lower) < min(higher) for lower, higher in itertools.pairwise(cores))


@pytest.mark.parametrize(
    ("position", "strengths"),
    [
        ("defender", [5, 4, 3]),
        ("defensive_midfielder", [5, 5, 3]),
        ("midfielder", [4, 5, 4]),
        ("attacking_midfielder", [3, 5, 5]),
        ("attacker", [3, 4, 5]),
        ("utility", [5, 5, 5]),
    ],
)
def test_strength_in_each_third(position, strengths):
    zones = {third: [None, player(position, 5)] for third in ("defence", "midfield", "attack")}
    assert play_out("rivals", "[p.strength for p in A.squad]", seats={"A": zones})[1] == strengths


@pytest.mark.parametrize(
    ("dice", "winner"),
    [(WIN + WIN + LOSE, "A"), (WIN + LOSE + LOSE, "B"), (LOSE + TIE + WIN, None), (TIE + LOSE + TIE, "B")],
)
def test_all_three_battles_are_played_and_the_larger_share_wins(dice, winner):
    level = side(keeper=1, attack=[player("attacker", 13)])
    assert play_out("rivals", seats={"A": level, "B": level}, run="match(A, B)", dice=dice) == [winner]


def test_the_home_side_attacks_second_and_a_double_injures_there():
    hurt = "[[p.zone for p in m.squad where p.injured] for m in seats]"
    table = {"seats": {"A": side(), "B": side()}, "dice": [*TIE, 3, 3, 1, 1, 5, 6, 4, 4]}
    assert play_out("rivals", hurt, run="match(B, A)", **table)[1] == [["defence"], ["attack"]]


@pytest.mark.parametrize(
    ("kicks", "winner"),
    [
        ((LOSE + WIN) * 3, "B"),
        ((WIN + TIE) * 3, "A"),
        ((WIN + WIN) * 2 + (WIN + LOSE) * 2, "A"),
        ((WIN + WIN) * 3 + LOSE + WIN + LOSE, "B"),
        ((LOSE + LOSE) * 5 + WIN + WIN + WIN + LOSE, "A"),
    ],
)
def test_a_shootout_stops_exactly_when_it_is_decided(kicks, winner):
    assert play_out("rivals", seats={"A": side(), "B": side()}, run="shootout(A, B)", dice=kicks) == [winner]


def test_the_keepers_kick_eleventh_and_then_the_best_player_again():
    # On level dice only A's keeper, and A's reserve who kicks first, are good enough to score.
    seats = {"A": side(keeper=4, bench=[player("keeper", 6)]), "B": side()}
    ten_each = (WIN + WIN) * 10
    for rest in (TIE + LOSE, LOSE + LOSE + TIE + LOSE):
        assert play_out("rivals", seats=seats, run="shootout(A, B)", dice=ten_each + rest) == ["A"]


@pytest.mark.parametrize(
    ("state", "run", "winner"),
    [
        ({"track": 3}, "score_match(A)", "A"),
        ({"track": -3}, "score_match(B)", "B"),
        ({"track": 3}, "score_match(B)", None),
        ({"track": 3, "matches_played": 8}, "score_match(B)", "B"),
    ],
)
def test_the_game_is_won_at_a_stadium_or_in_the_final(state, run, winner):
    assert play_out("rivals", state=state, run=run) == [winner]


@pytest.mark.parametrize(("played", "creds", "tokens"), [(0, 6, 0), (1, 0, 2), (8, 6, 2)])
def test_breaks_alternate_and_the_final_has_both(played, creds, tokens):
    table = {"state": {"matches_played": played}, "variants": {"window_players": 0, "window_staff": 0}}
    outcome = play_out(
        "rivals", "A.creds + 4 * (A.stadium_level - 1)", "A.training_tokens", run="take_break()", **table
    )
    assert outcome[1:] == [creds, tokens]


@pytest.mark.parametrize(
    ("variants", "words"),
    [
        ({"club_b": "red"}, "Both managers"),
        ({"die_faces": [3, 3]}, "die_faces"),
        ({"upgrade_costs": [-1]}, "below 0"),
    ],
)
def test_a_set_up_that_cannot_be_played_is_refused(variants, words):
    with pytest.raises(RulesError) as caught:
        watched(["random", "random"], **variants)
    assert words in caught.value.diagnostics[0].message


def test_games_end_soundly_over_club_pairs_and_variants():
    pick = random.Random(1)
    pairs = list(itertools.permutations(CLUBS, 2))
    pick.shuffle(pairs)
    seatings = itertools.cycle(itertools.product(["random", "greedy"], repeat=2))
    total = game_count(16)
    pairs = pairs[: total // 2]
    for number, (club_a, club_b) in enumerate(pairs):
        variants = {name: pick.choice(VARIANTS[name]) for name in pick.sample(sorted(VARIANTS), 5)}
        expansions = pick.choice([[], ["wildcards"]])
        games = watched(next(seatings), expansions, club_a=club_a, club_b=club_b, **variants)
        for seed in range(number, total, len(pairs)):
            assert games.play(seed) in (1, 2)
        assert games.lineups >= 4
        for seed in range(GAMES_PER_SET_UP):
            assert games.play(number * 10**6 + seed, closely=False) in (1, 2)


def test_a_game_ends_with_empty_decks_no_keeper_and_no_money(tmp_path):
    (tmp_path / "few.csv").write_text(
        "name,club,core,position,xp,fee\nOne,red,true,attacker,3,2\nTwo,,,defender,2,2\n"
    )
    (tmp_path / "one.csv").write_text("name,fee\nHelper,1\n")
    (tmp_path / "bare.rules").write_text(
        'expansion bare "Bare" for rivals\n'
        'cards Player from "few.csv" into player_deck instead\n'
        'cards Staff from "one.csv" into staff_deck instead\n'
    )
    games = watched(["greedy", "random"], [tmp_path / "bare.rules"], starting_creds=0, stadium_incomes=[0])
    assert {games.play(seed) for seed in range(game_count(5))} <= {1, 2}
    assert games.empty_goals == games.lineups > 0


@pytest.mark.parametrize(
    ("clause", "complaint"),
    [
        ("after income(any manager) { manager.creds = -1 }", "in debt"),
        ("allow may_stand(any)", "keeper"),
        ("set formations to [[5, 5, 1]]", "no formation"),
        ("allow available(any)", "injured"),
    ],
)
def test_the_invariants_notice_broken_rules(tmp_path, clause, complaint):
    (tmp_path / "broken.rules").write_text(
        f'expansion broken "Broken" for rivals\nrule fault {{\n{clause}\n}}\n'
    )
    games = watched(
        ["random", "random"], [tmp_path / "broken.rules"], resale_share=1, squad_limit=60, draft_size=30
    )
    with pytest.raises(AssertionError, match=complaint):
        for seed in range(20):
            games.play(seed)


def test_greedy_beats_random_from_either_seat():
    count, wins = game_count(50), 0
    for seat, bots in enumerate([["greedy", "random"], ["random", "greedy"]], 1):
        games = watched(bots)
        wins += sum(games.play(seed, closely=False) == seat for seed in range(count))
    assert wins >= 0.9 * 2 * count


def test_a_bot_fields_the_bearer_of_a_trait_it_has_never_met(tmp_path):
    (tmp_path / "new.rules").write_text(
        'expansion new "New" for rivals\n'
        "trait rally for Player {\n  add 6 to strength(self) when self.owner.lost_midfield\n}\n"
    )
    seats = {
        "A": side(
            bench=[player("attacker", 1, id="plain"), player("attacker", 1, id="odd", traits=["rally"])]
        )
    }
    table = {
        "seats": {**seats, "B": side()},
        "run": "pick_lineups(A, B)",
        "expansions": [str(tmp_path / "new.rules")],
    }
    assert play_out("rivals", "odd.zone", "plain.zone", **table)[1:] == ["attack", "bench"]
