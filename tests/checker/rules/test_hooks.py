import pytest

from tests.checker.arena import assert_passes, assert_reports, check
from tests.support import cli, validated, write

ENDING = "phase duel(seat: Seat) -> number {; if seat == B { end game with B }; return 1; }"


def test_finally_follows_every_after_hook_and_reads_the_final_result():
    rules = """rule first { finally strike(any) { log += "finally {result} " } }
    rule second { after strike(any) { result += 5 } }"""
    assert_passes(rules, 'let dealt = strike(A); expect dealt == 6 and log == "body finally 6 "')


def test_finally_cannot_change_the_result():
    assert_reports("rule r { finally strike(any) { @result = 2 } }", "not-assignable", "`after` hook")


def test_a_cancelled_phase_has_no_finally():
    rules = 'rule r {; before rest() { cancel }; finally rest() { log += "finally" }; }'
    assert_passes(rules, 'rest(); expect log == ""')


def test_finally_runs_from_the_inside_out_when_the_game_ends():
    rules = f"""{ENDING}; phase bout() {{; duel(B); log += "unreached "; }}
    rule r {{; after duel(any) {{ log += "after " }}; finally bout() {{ log += "bout {{winner}}" }}
    finally duel(any) {{ log += "duel {{result}} " }}; }}"""
    assert_passes(rules, 'bout(); expect log == "duel none bout B"')


@pytest.mark.parametrize("moment", ["before", "after", "finally"])
def test_each_finally_runs_once_when_a_hook_ends_the_game(moment):
    rules = f"""phase outer() {{; rest(); leader = A; }}
    rule one {{ finally rest() {{ A.gold += 1 }} }}; rule two {{ {moment} rest() {{ end game with A }} }}
    rule three {{; after rest() {{ B.gold += 1 }}; finally rest() {{ A.gold += 10 }}; }}"""
    assert_passes(
        rules, f"outer(); expect [A.gold, B.gold] == [11, {int(moment == 'finally')}] and leader == none"
    )


def test_nobody_decides_once_the_game_has_ended():
    rules = f"""{ENDING}
    rule r {{ finally duel(any) {{; A chooses n from [7, 8] prefer n; log += "{{n}} "; }} }}"""
    assert_passes(rules, 'duel(A); duel(B); duel(A); expect log == "8 none 8 "')


def test_finally_counts_in_simulations_and_exact_odds(folder):
    write(
        "g.rules",
        """
        game g "G" for 2 seats
        state bonus: number = 0
        phase toss() { if roll d2 == 1 { end game with A } }
        phase main() {
          toss()
          end game with B
        }
        phase reward() { bonus += roll d2 }
        rule r { finally toss() when game_over { reward() } }
        measure rewarded = (bonus > 0) == (winner == A)
        """,
    )
    write("t.yaml", "game: g.rules\nrun: main()\nshow: [bonus]\n")
    assert (
        cli("simulate", "g.rules", "--games", 20, "--jobs", 1, "--json").json["measures"]["rewarded"]["mean"]
        == 1
    )
    assert cli("odds", "t.yaml", "--json").json["show"]["bonus"] == {"0": 0.5, "1": 0.25, "2": 0.25}


HURT = """phase hurt(unit: Unit) { move unit to A.hand }
trait brave(n: number) for Unit { after hurt(self) { A.gold += n } }"""


@pytest.mark.parametrize(("zone", "gold"), [("row", 3), ("hand", 0)])
def test_a_trait_hears_of_the_phase_that_took_its_card_out_of_play(zone, gold):
    body = f"let unit = new Unit {{ traits: [brave(3)] }} into A.{zone}; hurt(unit); hurt(none)"
    assert_passes(HURT.replace("{ move", "{ if unit != none { move").replace("hand }", "hand } }"),
                  f"{body}; expect A.gold == {gold}")  # fmt: skip


def test_a_trait_that_stays_active_fires_once_at_its_new_rating():
    rules = HURT.replace("move unit to A.hand", "unit.traits = [brave(5)]")
    assert_passes(
        rules, "let unit = new Unit { traits: [brave(3)] } into A.row; hurt(unit); expect A.gold == 5"
    )


@pytest.mark.parametrize(
    "clause",
    [
        "add 2 to total(chosen.owner) when chosen != none",
        "add 2 to total(owner_of(chosen)) when is_chosen",
        "add 2 to total(seats[2 / A.gold]) when A.gold > 0",
        "before strike(chosen.owner) when chosen != none { cancel }",
    ],
)
def test_a_false_when_guards_its_pattern(clause):
    rules = f"""state chosen: Unit = none; value is_chosen = chosen != none
    value owner_of(unit: Unit) = unit.owner; rule r {{ {clause} }}"""
    steps = "let dealt = strike(A); expect total(A) == 0 and dealt == 1"
    again = "A.gold = 2; chosen = new Unit { power: 0 } into A.row; dealt = strike(A)"
    assert_passes(rules, f"{steps}; {again}; expect total(A) == 2 or dealt == none")


def test_a_pattern_still_guards_its_when_and_fails_once_that_holds():
    assert_passes("rule r { add 2 to total(leader) when leader.gold > 0 }", "expect total(A) == 0")
    (found,) = check(
        'rule r { add 2 to total(leader.next) when true }; example "E" { expect total(A) == 0 }'
    ).diagnostics
    assert "`leader` is none" in found.message


def test_an_injured_player_reacts_in_both_games():
    report = validated(
        mine="""
        expansion mine "Mine" for rivals, superclub
        extend Seat { pity: number = 0 }
        trait pitied for Player { after injure(self) { self.owner.pity += 1 } }
        example "Once" {
          let player = new Player { position: attacker, xp: 3, traits: [pitied] } into A.attack
          injure(player)
          expect A.pity == 1
        }
        """
    )
    assert (report.diagnostics, report.passed) == ([], 2)
