"""A result that a hook changes counts: in the score, on the table and in the commentary."""

import pytest

from tests.support import cli, write

both_games = pytest.mark.parametrize("game", ["rivals", "superclub"])
AWAY_GOALS = "after battle(any, any, any away, any) when result == none { result = away }"
TIE, HOME_WIN, AWAY_WIN = [1, 2, 1, 2], [5, 6, 1, 2], [1, 2, 5, 6]


def played(game, hooks, run, dice=(), show=(), **table):
    """The result, then each expression in `show`; and the commentary."""
    write(
        "mine.rules", f'expansion mine "Mine" for {game}\nstate seen: number = 0\nrule mine {{\n{hooks}\n}}'
    )
    table = {
        "game": game,
        "with": ["mine.rules"],
        "run": run,
        "dice": list(dice),
        "show": list(show),
        **table,
    }
    write("table.yaml", str(table))
    ran = cli("run", "table.yaml", "--json")
    assert ran.status == 0, ran.out
    return [ran.json["result"], *(ran.json["show"][each] for each in show)], "\n".join(ran.json["messages"])


@pytest.fixture(autouse=True)
def in_a_folder(folder):
    pass


@pytest.mark.parametrize(("game", "battles"), [("rivals", 3), ("superclub", 2)])
def test_away_goals_win_a_match_of_ties(game, battles):
    found, said = played(game, AWAY_GOALS, "match(A, B)", TIE * battles, variants={"stand_in_xp": 0})
    assert found == ["B"]
    assert said.count("The battle goes to Blue.") == battles


@both_games
@pytest.mark.parametrize(
    ("hooks", "dice", "tally"),
    [
        ("", HOME_WIN, [1, 0]),
        (AWAY_GOALS, TIE, [0, 1]),
        ("after battle(any, any, any, any) { result = B }", HOME_WIN, [0, 1]),
        ("after battle(any, any, any, any) { result = none }", HOME_WIN, [0, 0]),
        (AWAY_GOALS + "\nafter battle(any, any, any, any) { result = A }", TIE, [1, 0]),
        ("instead of battle(any, any, any, any) { return B }", [], [0, 1]),
        ("before battle(any, any, any, any) { cancel }", [], [0, 0]),
        # These two count for themselves, and must not be counted twice.
        (
            "after battle(any, any, any, any) {\nresult = B\nA.battle_wins -= 1\nB.battle_wins += 1\n}",
            HOME_WIN,
            [0, 1],
        ),
        (
            "after battle(any, midfield, any, any) { result = battle(A, attack, B, defence) }",
            TIE + AWAY_WIN,
            [0, 1],
        ),
        # A battle inside a hook, whose result replaces the first or stands beside it.
        (
            "after battle(any, midfield, any, any) { result = battle(A, attack, B, defence) }",
            HOME_WIN + AWAY_WIN,
            [0, 1],
        ),
        (
            "after battle(any, midfield, any, any) { battle(A, attack, B, defence) }\n" + AWAY_GOALS,
            TIE + HOME_WIN,
            [1, 1],
        ),
        (
            "after battle(any, midfield, any, any) { battle(A, attack, B, defence) }\n"
            + "before battle(any, attack, any, any) { cancel }\n"
            + AWAY_GOALS,
            TIE,
            [0, 1],
        ),
    ],
)
def test_a_battle_is_counted_once_for_its_final_winner(game, hooks, dice, tally):
    show = ["A.battles_won", "B.battles_won", "_open_counts + count(_shelved_winners)"]
    found, _ = played(game, hooks or "set stand_in_xp to 1", "battle(A, midfield, B, midfield)", dice, show)
    assert found[1:] == [*tally, 0]


@both_games
@pytest.mark.parametrize(
    ("hooks", "dice"),
    [
        ("after battle(any, any, any, any) { seen = B.battles_won }", AWAY_WIN),
        (AWAY_GOALS + "\nfinally battle(any, any, any, any) { seen = B.battles_won }", TIE),
    ],
)
def test_hooks_see_the_battle_counted(game, hooks, dice):
    assert played(game, hooks, "battle(A, midfield, B, midfield)", dice, ["seen"])[0] == ["B", 1]


@pytest.mark.parametrize(
    ("game", "pattern", "result", "run", "dice", "line"),
    [
        (
            "rivals",
            "battle(any, any, any, any)",
            "none",
            "battle(A, attack, B, attack)",
            HOME_WIN,
            "The battle counts as level.",
        ),
        ("rivals", "match(any, any)", "B", "match(A, B)", HOME_WIN * 3, "The match goes to Blue."),
        ("rivals", "match_day(any, any)", "B", "match_day(A, B)", HOME_WIN * 3, "The match goes to Blue."),
        (
            "rivals",
            "penalty(any, any)",
            "false",
            "penalty(A, none)",
            HOME_WIN,
            "Red's kick counts as a miss.",
        ),
        (
            "superclub",
            "match(any, any)",
            "B",
            "play_match(A, B, league_match)",
            HOME_WIN * 2,
            "Blue wins the match.",
        ),
        (
            "superclub",
            "play_match(any, any, any)",
            "B",
            "play_match(A, B, league_match)",
            HOME_WIN * 2,
            "The match goes to Blue.",
        ),
        (
            "superclub",
            "final(any, any, any)",
            "B",
            "final(A, B, play_off)",
            HOME_WIN * 2,
            "The final goes to Blue.",
        ),
        ("superclub", "penalty(any, any)", "true", "penalty(A, 1)", [1], "Red's kick counts as a goal."),
        ("superclub", "sim_match(any)", "3", "sim_match(A)", [1, 2], "Points for Red: 3."),
    ],
)
def test_the_commentary_is_corrected_only_when_the_result_changes(game, pattern, result, run, dice, line):
    assert line in played(game, f"after {pattern} {{ result = {result} }}", run, dice)[1]
    assert line not in played(game, f"after {pattern} {{ seen = 1 }}", run, dice)[1]


def test_a_supercup_win_that_is_taken_away_forfeits_the_cards():
    hooks = """
        before play_supercup(any) { for n in 1..3 { move supercup_deck[1] to A.supercup_cards } }
        instead of final(any, any, any) { return A }
        after play_supercup(any) { result = false }
    """
    found, _ = played("superclub", hooks, "play_supercup(A)", show=["count(supercup_deck)"])
    assert found == [False, 12]


@both_games
@pytest.mark.parametrize(
    ("phase", "deck", "place"),
    [("draw_player", "player_deck", "for_sale"), ("draw_staff", "staff_deck", "for_hire")],
)
@pytest.mark.parametrize(
    ("hook", "arrived", "on_top"),
    [
        ("after {phase}(any) {{ result = {deck}[1] }}", ["2"], "1"),
        ("after {phase}(any) {{ result = none }}", [], "1"),
        ("instead of {phase}(any) {{ return {deck}[2] }}", ["2"], "1"),
        (
            "instead of {phase}(any place) {{\n{phase}(place)\n{phase}(place)\nreturn none\n}}",
            ["1", "2"],
            "3",
        ),
    ],
)
def test_the_card_that_a_draw_gives_is_the_one_that_arrives(game, phase, deck, place, hook, arrived, on_top):
    named = f'before {phase}(any) {{ for card in {deck} {{ card.name = "{{card.slot}}" }} }}\n'
    show = [f"[card.name for card in {place}]", f"{deck}[1].name"]
    found, _ = played(game, named + hook.format(phase=phase, deck=deck), f"{phase}({place})", show=show)
    assert found[1:] == [arrived, on_top]


@both_games
@pytest.mark.parametrize(
    ("hook", "after"),
    [
        ("after auction(any, any) { result = B }", [0, 1, 20, 13]),
        ("after auction(any, any) { result = none }", [0, 0, 20, 20]),
        ("instead of auction(any, any) { return B }", [0, 1, 20, 15]),
        ("instead of auction(any card, any opener) {\nauction(card, opener)\nreturn none\n}", [1, 0, 13, 20]),
        ("after auction(any card: Player, any) { move card to B.bench }", [0, 1, 13, 20]),
    ],
)
def test_an_auctioned_card_goes_to_the_final_buyer(game, hook, after):
    hooks = """
        before auction(any card: Player, any) {
          card.fee = 5
          for manager in seats { earn(manager, 20 - funds(manager)) }
        }
        instead of bid(any manager, any) { return if manager == A then 7 else none }
    """
    show = ["count(A.squad)", "count(B.squad)", "funds(A)", "funds(B)"]
    assert played(game, hooks + hook, "auction(player_deck[1])", show=show)[0][1:] == after


LATE_GOAL = "after last_word(any manager, any) when result == -1 { result = 1 }"


@both_games
@pytest.mark.parametrize(
    ("hooks", "dice", "winner", "correction"),
    [
        (
            "after last_word(A, any) when result == -1 { result = 1 }",
            [1, 2, 1, 3],
            "A",
            "goes to",
        ),
        (
            "after last_word(B, any) when result == -1 { result = 0 }",
            [1, 3, 1, 2],
            None,
            "counts as level.",
        ),
        (LATE_GOAL, [1, 2, 1, 4], "B", None),
        # Whoever is behind speaks first, so the other side can answer, at home or away.
        (LATE_GOAL, [1, 2, 1, 3], "B", None),
        (LATE_GOAL, [1, 3, 1, 2], "A", None),
    ],
)
def test_the_last_word_decides_a_battle(game, hooks, dice, winner, correction):
    found, said = played(
        game, hooks, "battle(A, midfield, B, midfield)", dice, ["A.battles_won", "B.battles_won"]
    )
    assert found == [winner, winner == "A", winner == "B"]
    assert f"The battle {correction}" in said if correction else "The battle" not in said


@pytest.mark.parametrize(
    ("game", "fixture"), [("rivals", "match_day(A, B)"), ("superclub", "play_match(A, B, play_off)")]
)
@pytest.mark.parametrize(
    ("moment", "picked"),
    [
        ("before pick_lineups(any, any)", [False, True, True]),
        ("after pick_lineups(any, any)", [True, False, True]),
        ("after throw(A, midfield)", [True, False, True]),
        ("after match(any, any)", [True, False, True]),
    ],
)
def test_a_suspension_costs_exactly_one_match(game, fixture, moment, picked):
    write(
        "mine.rules",
        f"""
        expansion mine "Mine" for {game}
        state picked: list of bool = []
        rule ban {{
          {moment} once per main {{ suspend(A.squad[1]) }}
          before final_whistle() {{ picked += [count(A.fielded) == 1] }}
        }}
        example "Three matches" {{
          new Player {{ position: attacker, xp: 3 }} into A.bench
          for n in 1..3 {{
            dice {", ".join(map(str, HOME_WIN * (3 if game == "rivals" else 2)))}
            {fixture}
          }}
          expect picked == {str(picked).lower()}
        }}
        """,
    )
    ran = cli("validate", "mine.rules")
    assert ran.status == 0 and "1 example passed" in ran.out, ran.out
