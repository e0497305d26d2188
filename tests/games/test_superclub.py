import csv
import itertools
import random
import subprocess
from collections import Counter

import pytest

from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.validation.validation import validate
from tests.games.invariants import GAMES_PER_SET_UP, WatchedGames, game_count
from tests.games.tables import play_out, player, side
from tests.support import COMMAND, ROOT, cli, rules_of, validated

BOXES = ["wildcards", "top_six", "powerhouses"]
BOX_SETS = [list(boxes) for size in range(4) for boxes in itertools.combinations(BOXES, size)]
VARIANTS = {
    "starting_money": [0, 90, 150],
    "quick_game": [True],
    "double_fixtures": [True],
    "unhappy_players": [True],
    "injuries": [False],
    "out_of_position": [0, 3],
    "squad_limit": [16, 30],
    "staff_limit": [1, 6],
    "draft_size": [11],
    "scouting_prices": [[0], [2.5, 50]],
    "smallest_raise": [5],
    "points_to_win": [45, 60],
    "supercup_cards_needed": [1],
    "draw_points": [0, 6],
}
WIN, LOSE, TIE = [6, 5, 1, 2], [1, 2, 6, 5], [2, 5, 3, 4]
STAR = 10_000  # the kernel counts in ten-thousandths


class WatchedLeague(WatchedGames):
    """Adds Superclub's own invariants: the limits on a club, and that no veteran regains a star."""

    def __init__(self, rules, bots, variants):
        super().__init__(rules, bots, "money")
        self.limits = variants.get("squad_limit", 23), variants.get("staff_limit", 3)
        dark_stars = self.column("dark_stars") if "dark_stars" in self._columns else []
        self.veterans = [card for card, stars in enumerate(dark_stars) if stars]
        self.last_seen = {}

    def play(self, seed, closely=True):
        self.last_seen = {}
        return super().play(seed, closely)

    def check_table(self):
        super().check_table()
        for seat in self.state.seats:
            sizes = [self.state.size(self._zones[name] + seat) for name in ("defence", "midfield", "attack")]
            assert sum(sizes) + self.state.size(self._zones["bench"] + seat) <= self.limits[0], (
                "too many players"
            )
            assert self.state.size(self._zones["staff"] + seat) <= self.limits[1], "too many staff"
            assert self.column("stadium_level")[seat] <= 4 * STAR, "a fifth level"
        for card in self.veterans:
            stars = self.column("xp")[card]
            assert stars <= self.last_seen.get(card, stars), "a veteran regained a star"
            self.last_seen[card] = stars


def watched(bots, expansions=(), **variants):
    return WatchedLeague(rules_of("superclub", expansions, variants), bots, variants)


def superclub(*show, **table):
    return play_out("superclub", *show, **table)


def squad_of(stars):
    return [player("defender", 5)] * (stars // 5) + [player("defender", 1)] * (stars % 5)


def rows_of(path):
    with (ROOT / path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def house_toggles():
    def switches(*options):
        listed = cli("variants", "superclub", *options, "--json").json["variants"]
        return {each["name"]: each["assumed"] for each in listed if each["value"] is False}

    official = switches()
    return {name: mark for name, mark in switches("--with", "house_rules").items() if name not in official}


@pytest.mark.parametrize("name", ["superclub", "top_six", "powerhouses", "house_rules"])
def test_the_examples_pass(name):
    report = validate([name])
    assert report.diagnostics == []
    assert report.passed >= 3


@pytest.mark.parametrize("boxes", BOX_SETS[1:], ids="+".join)
def test_the_examples_pass_beside_every_set_of_boxes(boxes):
    report = validate(["superclub", *boxes], RuleChoice(expansions=boxes))
    assert report.diagnostics == []
    assert report.passed > 50


def test_the_boxes_and_house_rules_do_not_conflict():
    assert validate(["house_rules"], RuleChoice(expansions=["wildcards"])).diagnostics == []
    assert rules_of("superclub", [*BOXES, "house_rules"]).warnings == []


def test_the_card_lists():
    players, staff, changers, opponents = (
        rows_of(f"rules/superclub/{name}.csv") for name in ("players", "staff", "game_changers", "supercup")
    )
    assert [len(rows) for rows in (players, staff, changers, opponents)] == [200, 25, 40, 12]
    assert Counter(row["xp"] for row in players)["6"] == 1
    assert [row["traits"] for row in staff if row["name"] == "Mira Clecure"] == ["Physio"]
    assert {row["traits"] for row in changers if row["name"] == "Magic ice spray"} == {"Ice spray"}
    assert all(15 <= int(row[key]) <= 25 for row in opponents for key in row if key != "name")
    more = ["top_six/players", "powerhouses/players", "powerhouses/staff", "wildcards/superclub_players"]
    names = [row["name"] for row in sum((rows_of(f"expansions/{n}.csv") for n in more), players + staff)]
    assert len(set(names)) == len(names)


def test_house_rules_are_many_off_and_never_official(house_toggles):
    assert len(house_toggles) >= 15
    assert all(house_toggles.values())


def test_five_managers_need_top_six():
    with pytest.raises(RulesError) as caught:
        watched(["random"] * 5)
    assert "--with top_six" in caught.value.diagnostics[0].message


@pytest.mark.parametrize("managers", range(2, 7))
def test_everyone_meets_everyone_and_drafts_sixteen(managers):
    table = {"seats": {seat: {} for seat in "ABCDEF"[:managers]}, "expansions": ["top_six"]}
    _, rounds, squads = superclub("fixtures", "[count(m.squad) for m in seats]", run="setup()", **table)
    meetings = Counter(tuple(sorted(pair)) for pairs in rounds for pair in pairs)
    assert len(rounds) == 5
    assert all(len({*itertools.chain(*pairs)}) == 2 * len(pairs) for pairs in rounds)
    assert meetings == dict.fromkeys(itertools.combinations(range(1, managers + 1), 2), 1 + (managers == 2))
    assert squads == [16] * managers


@pytest.mark.parametrize(("stars", "draw", "win"), [(39, 8, 10), (40, 7, 9), (60, 6, 8), (80, 5, 7)])
def test_sim_matches_go_by_the_squad(stars, draw, win):
    dice = [face for thrown in (draw - 1, draw, win - 1, win) for face in (thrown // 2, thrown - thrown // 2)]
    run = [f"let {name} = sim_match(A)" for name in "pqrs"]
    assert superclub("[p, q, r, s]", seats={"A": {"bench": squad_of(stars)}}, run=run, dice=dice)[1] == [
        0,
        2,
        2,
        6,
    ]


@pytest.mark.parametrize(
    ("placing", "points", "level", "income"),
    [(1, 39, 1, 120), (2, 62, 2, 150), (4, 40, 4, 145), (6, 80, 4, 200)],
)
def test_finance(placing, points, level, income):
    club = {"money": 7, "placing": placing, "points": points, "stadium_level": level, "bench": squad_of(43)}
    assert superclub("A.money", seats={"A": club}, run="finance(A)")[1] == 7 + income - 43


@pytest.mark.parametrize(
    ("dice", "winner"),
    [
        (WIN + WIN, "A"),
        (LOSE + LOSE, "B"),
        (TIE + WIN + LOSE, None),
        (WIN + TIE + TIE, "A"),
        (WIN + LOSE * 2, "B"),
    ],
)
def test_a_match_stops_only_at_two_nil(dice, winner):
    level = side(keeper=1, attack=[player("attacker", 13)])
    assert superclub(seats={"A": level, "B": level}, run="match(A, B)", dice=dice) == [winner]


@pytest.mark.parametrize("dice", [[3, 3], [6, 6]])
def test_a_match_by_itself_draws_no_game_changer(dice):
    assert superclub("count(game_changer_deck)", run="throw(A, attack)", dice=dice)[1] == 40


def test_one_manager_on_100_points_wins_and_two_play_off():
    seats = {"A": {**side(), "points": 100, "placing": 2}, "B": {**side(), "points": 99}}
    assert superclub("victory", seats=seats, run="finals()", dice=[]) == ["A", "league_points"]
    seats["B"]["points"] = 101
    assert superclub(seats=seats, run="finals()", dice=[1, 2, 6, 5] * 2, variants={"out_of_position": 3}) == [
        "A"
    ]


def test_a_third_title_brings_the_supercup_final():
    card = {"defence_total": 1, "midfield_total": 1, "attack_total": 1}
    seats = {"A": {**side(outfield=5)}, "B": {"placing": 2}}
    table = {"seats": seats, "shared": {"supercup_deck": [card] * 3}}
    clear = "for card in supercup_deck where card.attack_total > 1 { move card to B.supercup_cards }"
    assert superclub("victory", run=[clear, *["finals()"] * 2], **table) == [None, None]
    assert superclub("victory", run=[clear, *["finals()"] * 3], **table) == ["A", "supercup"]


def test_in_a_drawn_final_the_away_side_kicks_first():
    seats = {
        seat: {"defence": [player("keeper", 3)], "staff": [{"traits": ["coach(attack, 3)"]}]} for seat in "AB"
    }
    assert superclub(seats=seats, run="final(A, B, play_off)", dice=TIE * 3 + [4, 3] * 3) == ["B"]


@pytest.mark.parametrize(
    "run",
    [
        ["grant_star(A)"],
        ["A.training_level = 4", "training(A)"],
        ["new GameChanger { sort: good_news, traits: [breakthrough] } into A.news", "after_the_match(A)"],
    ],
)
def test_no_route_gives_a_veteran_a_star(run):
    seats = {"A": {"bench": [player("attacker", 1, dark_stars=0.5, potential=6, id="vet")]}}
    assert superclub("vet.xp", seats=seats, run=run, expansions=["wildcards"])[1] == 1


def test_neither_the_physio_nor_the_spray_saves_a_veteran():
    club = {
        "bench": [player("attacker", 5, dark_stars=2, id="vet")],
        "staff": ["Mira Clecure"],
        "weapons": [{"sort": "secret_weapon", "traits": ["ice_spray"]}],
    }
    table = {"seats": {"A": club}, "run": "injure(vet)", "expansions": ["wildcards"]}
    assert superclub("vet.injured", "count(A.weapons)", **table)[1:] == [True, 1]


def test_a_club_that_cannot_sell_pays_what_it_has():
    club = {"placing": 6, "bench": [player("defender", 5, dark_stars=2, declined=True)] * 16}
    table = {"seats": {"A": club}, "run": "finance(A)", "expansions": ["wildcards"]}
    assert superclub("A.money", "count(A.squad)", **table)[1:] == [0, 16]


def test_every_club_plays_five_times_in_a_league_with_powerhouses():
    strong = [{"traits": ["coach(midfield, 40)", "coach(attack, 40)"]}]
    table = {
        "seats": {"A": {"staff": strong}, "B": {"placing": 2}},
        "run": "season()",
        "expansions": ["powerhouses"],
    }
    placings = "[m.placing for m in seats] + [club.placing for club in automatic_clubs]"
    gains = "[m.points - m.stars for m in seats] + [c.points - c.season_card.points for c in automatic_clubs]"
    _, places, gained = superclub(placings, gains, **table)
    assert sorted(places) == [1, 2, 3, 4, 5, 6]
    assert gained == [5 * 6, 0, *[6 + 3 * 2] * 4]  # each Powerhouse beats B and draws with the other three


@pytest.mark.parametrize("boxes", [each for each in BOX_SETS if len(each) != 2], ids="+".join)
def test_games_end_soundly_for_any_number_of_managers(boxes, house_toggles):
    pick = random.Random("+".join(boxes))
    for number in range(game_count(1)):
        variants = {name: pick.choice(VARIANTS[name]) for name in pick.sample(sorted(VARIANTS), 4)}
        variants |= dict.fromkeys(pick.sample(sorted(house_toggles), 5), True)
        variants["max_seasons"] = 20 if number else 2
        rules = rules_of("superclub", [*boxes, "house_rules"], variants)
        for managers in {pick.choice([2, 3]), 6 if "top_six" in boxes else 4}:
            bots = [pick.choice(["greedy", "random", "random"]) for _ in range(managers)]
            games = WatchedLeague(rules, bots, variants)
            assert games.play(pick.randrange(10**6)) in (None, *range(1, managers + 1))
            assert games.lineups >= managers
            for _ in range(GAMES_PER_SET_UP // 2):
                games.play(pick.randrange(10**6), closely=False)


def test_the_longest_game_fits_the_limits():
    endless = {
        "points_to_win": 300,
        "supercup_cards_needed": 12,
        "double_fixtures": True,
        "unhappy_players": True,
    }
    games = watched(["random"] * 6, ["top_six", "wildcards"], **endless)
    assert games.play(1, closely=False) is None
    assert games.measures[0] == 20 * STAR


def test_a_game_ends_with_empty_decks_no_keeper_and_no_money(tmp_path):
    (tmp_path / "few.csv").write_text("name,position,xp,copies\nOne,attacker,3,4\nTwo,defender,2,5\n")
    (tmp_path / "staff.csv").write_text("name\nHelper\n")
    (tmp_path / "news.csv").write_text("name,sort,traits\nGift,good news,free player\n")
    (tmp_path / "cup.csv").write_text("name\nNobody\n")
    (tmp_path / "bare.rules").write_text(
        'expansion bare "Bare" for superclub\n'
        'cards Player from "few.csv" into player_deck instead\n'
        'cards Staff from "staff.csv" into staff_deck instead\n'
        'cards GameChanger from "news.csv" into game_changer_deck instead\n'
        'cards Opponent from "cup.csv" into supercup_deck instead\n'
    )
    games = watched(
        ["greedy", "random", "greedy"],
        [tmp_path / "bare.rules"],
        starting_money=0,
        quick_game=True,
        max_seasons=5,
    )
    assert games.play(1) is None
    assert games.empty_goals == games.lineups > 0


def test_greedy_games_are_of_a_fair_length_and_won_both_ways():
    games = watched(["greedy", "greedy"])
    ends = []
    for seed in range(game_count(20)):
        games.play(seed, closely=False)
        ends.append([figure // STAR for figure in games.measures])
    seasons, on_points, by_supercup, _ = zip(*ends, strict=True)
    assert 3 <= sorted(seasons)[len(seasons) // 2] <= 8
    assert any(on_points) and any(by_supercup)


def test_a_person_stops_resumes_and_finishes_a_game(tmp_path):
    def play(*options, rounds):
        # Whatever is asked, one of these lines answers it: decline, accept the line-up, or take the first.
        typed = "pass\n\npass\n1\n" * rounds
        command = [*COMMAND, "play", *map(str, options)]
        return subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", timeout=120).stdout

    save = tmp_path / "league.jsonl"
    short = ["--variant", "points_to_win=60"]
    start = play("superclub", *short, "--seats", "human,greedy", "--seed", 3, "--save", save, rounds=18)
    assert "Off-season 1" in start and "is a Superclub" not in start
    assert "Blue is a Superclub" in play("--resume", save, rounds=500)
    assert cli("replay", save, "--json").json["winner"] == "B"


def test_a_scouted_player_costs_what_his_card_says_or_else_what_his_stars_do():
    report = validated(
        mine="""
        expansion mine "Mine" for superclub
        rule real_numbers { set scouting_prices to [4, 9, 15, 22, 30, 42] }
        example "Both are bought" {
          let kid = new Player { position: attacker, xp: 1 } into player_deck[1]
          let old_hand = new Player { position: defender, xp: 4, scouting_fee: 31 } into player_deck[1]
          A.scouting_level = 2
          A.money = 40
          answers kid, old_hand
          scouting(A)
          expect A.money == 40 - 4 - 31
        }
        """
    )
    assert report.diagnostics == []
