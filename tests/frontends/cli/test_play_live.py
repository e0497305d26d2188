"""`play` as a process of its own, on pipes and on a terminal."""

import json
import os
import re
import signal
import subprocess
import threading
from contextlib import contextmanager
from functools import partial

import pytest

from tests.playing import PARLOUR, tiny, typing
from tests.support import COMMAND, ROOT, cli, write

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and pseudo-terminals")
PROMPT = re.compile(r"((\n|1m|question\) )[A-Z]>|Enter>|for more\)) (\x1b\[0m)?$")


def environment(**changes):
    inherited = {
        name: value for name, value in os.environ.items() if name not in ("NO_COLOR", "COLUMNS", "LINES")
    }
    return (
        inherited | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8", "TERM": "xterm-256color"} | changes
    )


class Person:
    def __init__(self, process, reading, writing):
        self.process, self._reading, self._writing = process, reading, writing

    def read(self):
        """Up to the next prompt, or the end."""
        data = b""
        while not PROMPT.search(data[-60:].decode(errors="ignore")):
            try:
                chunk = os.read(self._reading, 65536)
            except OSError:  # how a terminal ends
                break
            if not chunk:
                break
            data += chunk
        return data.decode().replace("\r\n", "\n")

    def type(self, entry):
        os.write(self._writing, f"{entry}\n".encode())
        return self.read()


@contextmanager
def playing(*arguments, terminal=False, **variables):
    command = [*COMMAND, "play", *map(str, arguments)]
    if terminal:
        import termios

        ours, theirs = os.openpty()
        termios.tcsetwinsize(theirs, (24, 80))
    ends = theirs if terminal else subprocess.PIPE
    # A test run in the background ignores Ctrl-C, and its children would too.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL) if os.name == "posix" else None
    with subprocess.Popen(
        command, stdin=ends, stdout=ends, env=environment(**variables), preexec_fn=heed
    ) as process:
        watchdog = threading.Timer(120, process.kill)
        watchdog.start()
        try:
            if terminal:
                os.close(theirs)
                yield Person(process, ours, ours)
            else:
                yield Person(process, process.stdout.fileno(), process.stdin.fileno())
        finally:
            watchdog.cancel()
            process.kill()
            if terminal:
                os.close(ours)


def test_a_person_plays_a_whole_game_of_rivals(folder):
    """They read the screen, ask for the advice and follow it, which makes it the greedy bot's game."""
    options = ["rivals", "--with", "wildcards", "--seed", 6]
    with playing(*options, "--save", "mine") as person:
        screens = [person.read()]
        while "Game over" not in screens[-1]:
            assert PROMPT.search(screens[-1]) and len(screens) < 1000, screens[-1]
            if "Enter accepts" in screens[-1]:
                assert "Red's total in attack: " in person.type("why")
                assert "total(A, attack) = " in person.type("code")
                person.type("2 3")
                person.type("undo")
                screens.append(person.type(""))
                continue
            assert "isn't an answer" in person.type("nonsense")
            advice = re.search(r"Advice: (.*)\.\n", person.type("advice"))[1]
            screens.append(person.type(advice))
            if namesakes := re.match(r"\s*That could be (\d+)", screens[-1]):
                screens.append(person.type(namesakes[1]))
        assert person.process.wait() == 0
    text = "".join(screens)
    assert "B's midfield total" in text and re.search(r"\+ dice \d+ = ", text) and "\x1b" not in text
    assert max(len(line) for line in text.splitlines()) <= 80
    bots, mine = (
        cli("play", *options, "--seats", "greedy,greedy", "--json").json,
        cli("replay", "mine", "--json").json,
    )
    assert (mine["winner"], mine["measures"]) == (bots["winner"], bots["measures"])
    assert f"{mine['winner']} wins." in screens[-1]


@posix_only
@pytest.mark.parametrize(("stop", "status"), [("SIGKILL", -9), ("SIGINT", 130)])
@pytest.mark.parametrize("chosen_file", [True, False])
def test_a_kill_loses_only_the_choice_in_hand(folder, stop, status, chosen_file):
    entries = ["1 4", "", "2", "wild", "", "pass", "calm"]
    options = [write("parlour.rules", PARLOUR), "--seats", "human,random", "--seed", 3]
    typing(entries, "play", *options, "--save", "whole")
    with playing(*options, *["--save", "cut.jsonl"] * chosen_file, SUPERCLUB_DSL_SAVES=str(folder)) as person:
        person.read()
        for entry in entries[:3]:
            person.type(entry)
        person.process.send_signal(getattr(signal, stop))
        assert ("--resume" in person.read()) == (stop == "SIGINT")
        assert person.process.wait() == status
    (cut,) = folder.glob("*.jsonl")
    typing(entries[3:], "play", "--resume", cut)
    assert cut.read_bytes() == (folder / "whole").read_bytes()


def test_one_seed_gives_one_game_under_any_hash_seed(folder):
    options = [
        "play",
        "rivals",
        "--with",
        "wildcards",
        "--variant",
        "match_limit=3",
        "--seats",
        "greedy,random",
    ]
    for name in ("1", "2"):
        command = [*COMMAND, *options, "--seed", "9", "--save", name, "--json"]
        ran = subprocess.run(command, env=environment(PYTHONHASHSEED=name), capture_output=True, check=True)
        assert json.loads(ran.stdout)["finished"]
    assert (folder / "1").read_bytes() == (folder / "2").read_bytes()


SECRETS = tiny(
    """
      for who in seats { for n in 1..2 { new Pip { name: "Secret{who}{n}" } into who.hand } }
      for round in 1..2 {
        say "Round {round}."
        for who in seats { who chooses pip from who.hand }
      }
    """,
    'rule tint { set card_colour(any) to "light red" }',
)


@posix_only
@pytest.mark.parametrize("ending", ["1", "quit"])
def test_two_people_at_one_screen_never_see_each_others_secrets(folder, ending):
    with playing(write("tiny.rules", SECRETS), "--seats", "human,human", terminal=True) as person:
        seen = person.read()
        for entry in ["a", "secreta1", "", "a", "b", "look secretb2", "1", "a", "log", "2", "b", ending]:
            seen += person.type(entry)
    screens = seen.split("\x1b[2J\x1b[H\x1b[3J")
    assert [sorted(set(re.findall("secret([ab])", screen.lower()))) for screen in screens] == [
        ["a"], ["b"], ["a"], ["b"], []
    ]  # fmt: skip
    for screen in screens[:-1]:
        assert "secret" not in screen.lower().rpartition("and Enter>")[0]
    assert "\x1b[1;38;" in seen
    assert "secret" not in re.sub(r"\x1b\[\?1049h.*?\x1b\[\?1049l", "", seen, flags=re.S).lower()


@posix_only
def test_a_terminal_pauses_before_news_scrolls_away_and_honours_no_color(folder):
    rules = write("tiny.rules", SECRETS.replace('say "Round {round}."', 'for n in 1..30 { say "Line {n}." }'))
    with playing(rules, "--seats", "human,greedy", terminal=True, NO_COLOR="1") as person:
        first = person.read()
        assert first.endswith("(Enter for more) ") and first.count("\n") == 23
        second = person.type("")
    assert "Line 30." in second and "SecretA1" in second
    assert not re.search(r"\x1b\[[\d;]*m", first + second)


@posix_only
def test_an_enter_meant_for_paging_does_not_accept_an_arrangement(folder):
    rules = write("parlour.rules", PARLOUR.replace("shuffle bag", 'for n in 1..15 { say "Line {n}." }'))
    with playing(rules, "--seats", "human,greedy", terminal=True, NO_COLOR="1") as person:
        assert person.read().endswith("(Enter for more) ")
        assert "Lay your tiles" in person.type("")
        assert "once more" in person.type("")
        assert "(Enter shows the question) " in person.type("help")
        assert "Lay your tiles" in person.type("")
        assert "B's front" in person.type("")
