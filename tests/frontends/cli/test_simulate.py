import os
import shlex
import signal
import subprocess

import pytest

from superclub_dsl.frontends.cli import runs
from superclub_dsl.lab.batches import Batches
from tests.lab.games import DRAFT, DUEL, FLAKY, KUHN
from tests.support import COMMAND, cli, write


def test_the_json_has_counts_and_measures(folder):
    ran = cli("simulate", KUHN, "--games", 40, "--seats", "Greedy, random", "--json")
    assert (ran.status, ran.err, ran.json["games"], ran.json["seats"]) == (0, "", 40, ["greedy", "random"])
    assert list(ran.json["wins"]) == ["A", "B", "none"] and sum(ran.json["wins"].values()) == 40
    pot = ran.json["measures"]["pot"]
    assert 2 < pot["low"] < pot["mean"] < pot["high"] < 4


def test_the_text_names_what_was_never_used_and_keeps_escapes_inert(folder):
    ran = cli("simulate", write("draft.rules", DRAFT.replace("Spoon", "Spoon\x1b[2J")), "--games", 10)
    lines = [" ".join(line.split()) for line in ran.out.splitlines()]
    assert "A (greedy) 10 100.0% 72.2% to 100.0%" in lines and "cheer, rusty" in lines
    assert "stance (draft, line 30): timid" in lines and "cards: Spoon␛[2J" in lines
    assert "\x1b" not in ran.out and max(map(len, ran.out.splitlines())) < 80


def test_a_failing_game_gives_the_command_that_repeats_it(folder):
    ran = cli("simulate", write("flaky.rules", FLAKY), "--seed", 4, "--json")
    (problem,) = ran.json["diagnostics"]
    command = shlex.split(problem["notes"][-1].partition("superclub-dsl ")[2])
    assert ran.status == 1 and command[-2:] == ["--seed", str(ran.json["failed_seed"])]
    (again,) = cli(*command, "--json").json["diagnostics"]
    assert (again["code"], again["line"]) == (problem["code"], problem["line"]) == ("division-by-zero", 3)


def test_an_interrupted_run_equals_a_shorter_one(folder, monkeypatch):
    play = Batches.play

    def interrupted(self, numbers):
        if numbers.start > 50:
            raise KeyboardInterrupt
        return play(self, numbers)

    with monkeypatch.context() as patch:
        patch.setattr(Batches, "play", interrupted)
        cut = cli("simulate", KUHN, "--games", 10**6, "--jobs", 1, "--json")
    assert cut.status == 130
    assert cut.json == cli("simulate", KUHN, "--games", cut.json["games"], "--json").json | {
        "games_asked": 10**6
    }


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_bar_and_ctrl_c_reports_what_is_done():
    import pty

    screen, terminal = pty.openpty()
    command = [*COMMAND, "simulate", KUHN, "--games", "900000000", "--jobs", "2"]
    options = {"stdout": subprocess.PIPE, "stderr": terminal, "start_new_session": True, "text": True}
    with subprocess.Popen(command, env=os.environ | {"TERM": "xterm"}, **options) as process:
        os.close(terminal)
        try:
            shown = b""
            while shown.count(b"of 900,000,000 games") < 5:
                shown += os.read(screen, 4096)
            os.killpg(process.pid, signal.SIGINT)  # as a terminal does, to the workers too
            out = process.communicate(timeout=60)[0]
            shown += os.read(screen, 65536)
        finally:
            process.kill()
            os.close(screen)
    assert process.returncode == 130 and b"Traceback" not in shown
    assert "stopped after" in out and "A (greedy)" in out and "\x1b" not in out


@pytest.mark.parametrize(
    "options",
    [
        ["--games", "0"],
        ["--jobs", "0"],
        ["--seats", "human,greedy"],
        ["--report", "my.rules"],
        ["--jobs", "2", "--scheduler", ""],
    ],
)
def test_wrong_usage_is_status_two(options):
    assert cli("simulate", KUHN, *options).status == 2


@pytest.mark.parametrize(
    ("options", "installed", "said"),
    [
        (["--report", "out.html"], False, 'pip install ".[report]"'),
        (["--scheduler", ""], False, 'pip install ".[cluster]"'),
        (["--report", "nowhere/out.html"], True, "there is no folder `nowhere`"),
    ],
)
def test_what_would_fail_later_fails_before_any_game(options, installed, said, folder, monkeypatch):
    monkeypatch.setattr(runs, "find_spec", lambda name: installed)
    monkeypatch.setattr(Batches, "play", lambda *_: pytest.fail("a game was played"))
    ran = cli("simulate", KUHN, *options)
    assert ran.status == 1 and said in ran.err


def test_compare_makes_a_trial_of_each_change(folder):
    write("wind.rules", 'expansion wind "Wind" for duel\nrule gust { add 2 to bonus(B) }\n')
    options = ["--variant", "edge=1", "--try", "edge=4", "--try", "lucky_coin", "--try-with", "wind.rules"]
    arguments = ["compare", write("duel.rules", DUEL), "--games", 100, *options]
    figures = cli(*arguments, "--json").json
    assert figures["baseline"]["variants"] == {"edge": 1}
    moved = {
        each["name"]: each["differences"]["measures"]["margin"]["difference"] for each in figures["trials"]
    }
    assert moved == {"edge=4": 3, "lucky_coin": 0, "with wind.rules": -2}
    text = " ".join(cli(*arguments).out.split())
    assert all(each["verdict"] in text for each in figures["trials"])


def test_compare_blames_each_wrong_trial(folder):
    game = write("duel.rules", DUEL)
    assert cli("compare", game).status == 2
    ran = cli("compare", game, "--try", "egde=1", "--try", "edge=99")
    assert ran.status == 1 and "--try egde" in ran.err and "did you mean `edge`" in ran.err
    assert "out-of-range" in ran.err


def test_a_warning_from_the_rules_is_given_once(folder):
    game = write("duel.rules", DUEL + '    rule doubt { warn "That is a large edge." when edge > 5 }\n')
    ran = cli("compare", game, "--variant", "edge=6", "--try", "lucky_coin", "--games", 3)
    assert ran.status == 0 and ran.err.count("warning[check]") == 1
