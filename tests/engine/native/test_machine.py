import os
import random
import subprocess
import sys

import pytest

from superclub_dsl.base import limits
from superclub_dsl.base.diagnostics import GameFailed, RulesError
from superclub_dsl.engine.native import build, memory_map
from superclub_dsl.engine.native.instance import OutOfMemory
from superclub_dsl.engine.native.runtime import changes, places
from superclub_dsl.engine.native.translator.statements import translate
from superclub_dsl.seating.bot_games import Games
from tests.engine.test_agreement import check_agreement, check_game
from tests.generated import Author
from tests.support import COMMAND, ROOT, loaded, rules_of


def toy(text, **options):
    rules = loaded(toy=f'game toy "Toy" for 2 seats\n{text}\n'.replace("; ", "\n"))
    rules.step_limit = options.get("steps", rules.step_limit)
    return rules


def agreed(rules, seeds=(1,)):
    return check_agreement(rules, rules.new_state(2), rules.program.main, ["greedy", "random"], seeds)


@pytest.fixture(scope="module")
def rivals():
    return Games(rules_of("rivals", ["wildcards"]), ["greedy", "random"])


def table_of(games):
    table = games.table()
    return table.columns, table.rows, games.machine.applied()


def test_a_fork_at_any_decision_plays_on_as_the_game_did(rivals):
    machine = rivals.machine
    machine.start(5)
    expected, forks = table_of(rivals), []
    question = machine.start(5, 1)
    while question:
        forks.append(machine.fork())
        question = machine.resume(None, machine.decisions + 1)
    assert len(forks) > 50 and table_of(rivals) == expected
    machine.start(6)  # so that nothing is left over from the same game
    for position in reversed(forks):
        machine.restore(position)
        machine.rehearse_forks(2)
        assert machine.resume() is None and table_of(rivals) == expected


def test_forks_can_take_different_answers():
    games = Games(
        toy(
            "state n: number = 0; phase main() { for i in 1..3 {; A chooses c from 1..9; n = 10 * n + c; } }"
        ),
        ["random"] * 2,
    )
    machine, found = games.machine, []
    machine.start(1, 1)
    assert machine.resume([3], 2).options == [10_000 * each for each in range(1, 10)]
    position = machine.fork()
    for answer in (0, 8):
        machine.restore(position)
        machine.resume([answer], 3)
        machine.resume([1])
        found.append(games.table().columns[-1][0] // 10_000)
    assert found == [412, 492]


def test_a_position_too_large_to_fork_is_refused_and_plays_on(monkeypatch):
    monkeypatch.setattr(memory_map, "_FORK_BYTES", 0)
    rules = toy(
        "card C { n: list of number }; zone z of C; state picked: number = 0; phase main() {; "
        "for i in 1..10 { new C { n: 1..(50000 + i) } into z }; A chooses c from 1..9; picked = c; }"
    )
    games = Games(rules, ["random"] * 2)
    games.machine.start(1, 1)
    with pytest.raises(OutOfMemory):
        games.machine.fork()
    assert games.machine.resume([6]) is None and games.table().columns[-1] == [70_000]


def test_any_seed_has_the_dice_that_it_has_on_the_stepper():
    rules = toy(
        "state rolls: list of number = []; phase main() { for i in 1..200 { rolls += [roll d100000] } }"
    )
    seeds = [0, -1, 10**9 - 1, 10**9, -(10**9), 2**64, 10**70, -(10**200) - 7]
    assert len({repr(each["columns"]) for each in agreed(rules, seeds)}) == len(seeds)
    games = Games(
        toy("state n: number = 0; measure m = n; phase main() { n = roll d100000 }"), ["random"] * 2
    )
    for middle in (0, 10**9, -(10**9)):
        together, seeds = [], range(middle - 3, middle + 3)
        games.play_all(seeds, together)
        assert together[1::2] == [games.play(seed)[1] for seed in seeds]


def test_lists_that_are_thrown_away_take_no_lasting_memory():
    rules = toy("""card C { notes: list of text = [] }; zone pile of C: per seat
        state kept: list of number = []
    phase main() {; let mine = [[1], [2]]
    for i in 1..300 { for s in seats secretly {; let c = new C { notes: ["{i}"] } into s.pile
    c.notes += ["{sum(take(900, 1..(1000 + i)))}"]; } }
    kept = mine[2] + [count(A.pile)]; }""")
    assert agreed(rules)[0]["columns"][-1] == [[20_000, 3_000_000]]
    machine = Games(rules, ["random"] * 2).machine
    machine.start(1)
    assert len(machine.fork()) < 1 << 20


def test_memory_has_a_stated_limit(monkeypatch):
    monkeypatch.setattr(limits, "HEAP_BYTES", 4 << 20)
    rules = toy(
        "card C { n: list of number }; zone z of C; "
        "phase main() { for i in 1..50 { new C { n: 1..(50000 + i) } into z } }"
    )
    with pytest.raises(RulesError, match="limit of 4 MB"):
        Games(rules, ["random"] * 2).play(1)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("state n: number = 900000000000; measure m = n + n; phase main() {}", "past the limit"),
        ('state who: Seat = none; phase main() { say "{who.next}" }', "`who` is none"),
        ('state t: text = "ab"; phase main() { while true { t = "{t}{t}" } }', "characters"),
        (
            "phase main() { while true { A chooses c from 1..2 prefer sum(x * c for x in 1..900) } }",
            "advice, dice and moves have gone",
        ),
        ("phase main() { main() }", "100 deep"),
    ],
)
def test_a_failure_is_told_as_the_stepper_tells_it(text, words):
    with pytest.raises(GameFailed, match=words) as caught:
        Games(toy(text, steps=2_000), ["greedy"] * 2).play(3)
    assert caught.value.seed == 3 and caught.value.diagnostics[0].location.line > 1


def test_a_pattern_that_fails_inside_a_supposition_leaves_no_trace():
    rules = toy("""state lead: Seat = none; state n: number = 1; value v(s: Seat) = n; measure m = v(A) + n
    rule r { add 5 to v((lead.next supposing n = 70)) when n > 1 }; phase main() {}""")
    assert agreed(rules)[0]["measures"] == [20_000]


def plant(monkeypatch, routine, replacement):
    def with_bug(library, name):
        if library.routines[name] is routine:
            return translate(library, library.name(replacement))._replace(name=name)
        return translate(library, name)

    monkeypatch.setattr(build, "translate", with_bug)


def test_a_trap_that_the_stepper_cannot_repeat_is_an_internal_error(monkeypatch):
    plant(monkeypatch, places.next_seat, places.look_at)
    with pytest.raises(RuntimeError, match="the stepper did not"):
        Games(
            toy("card C {}; phase main() { for s in seats { end game with s.next } }"), ["random"] * 2
        ).play(1)


@pytest.mark.parametrize(
    ("routine", "replacement", "word"),
    [(places.left_of, places.right_of, "left_of("), (changes.shuffle_place, places.size, "shuffle ")],
)
def test_the_generated_games_catch_a_planted_bug(monkeypatch, routine, replacement, word):
    plant(monkeypatch, routine, replacement)
    with pytest.raises(AssertionError, match="seed"):
        for seed in range(200):
            game = Author(random.Random(seed), 0.15).game()
            if any(word in text for text in game.files.values()):
                check_game(game, may_check=False)


def test_compiled_code_is_cached_and_a_damaged_cache_is_passed_over(tmp_path):
    def simulate():
        command = [*COMMAND, "simulate", ROOT / "examples" / "kuhn_poker.rules", "--games", "50", "--json"]
        return subprocess.run(
            command, env=os.environ | {"SUPERCLUB_DSL_CACHE": str(tmp_path)}, capture_output=True, check=True
        ).stdout

    first = simulate()
    (kept,) = tmp_path.glob("native-*")
    written = kept.stat().st_ino
    assert simulate() == first and kept.stat().st_ino == written
    kept.write_bytes(kept.read_bytes()[:-50] + bytes(50)[::-1].replace(b"\0", b"\1"))
    assert simulate() == first and kept.stat().st_ino != written
    if hasattr(os, "getuid"):
        written = kept.stat().st_ino
        kept.chmod(0o666)
        assert simulate() == first and kept.stat().st_ino != written


def test_validate_does_not_load_the_native_engine():
    code = (
        "import sys, superclub_dsl as s; s.validate('wildcards');"
        "print([m for m in sys.modules if 'wasmtime' in m or '.native' in m])"
    )
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
        == "[]\n"
    )
