import json
import os
import signal
import subprocess
import sys
from contextlib import closing
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.files.saves import FORMAT, parse_save
from superclub_dsl.match.keeping import SaveFile, read_save, write_save
from superclub_dsl.workspace.workspace import Workspace
from tests.playing import PARLOUR, follow_advice, parlour, replayed, started
from tests.support import ROOT, cli, write

# Written out by hand and never to be edited: every later release has to replay it.
FORMAT_1 = r"""{"format": "superclub-dsl save", "version": 1, "seed": 5, "seats": ["human", "random"], "rules": {"game": "C:\\games\\old.rules", "with": [], "variants": {"bonus": 2.5}, "max_steps": 1000, "files": {"found": {"path pips.csv C:\\games\\old.rules": "C:\\games\\pips.csv"}, "rules": {"C:\\games\\old.rules": {"bundled": false, "text": "game old \"Old\" for 2 seats\nvariant bonus \"Extra.\" = 0\ncard Pip { rank: number }\nzone deck of Pip\nzone row of Pip: per seat, 2 slots\ncards Pip from \"pips.csv\" into deck\nstate score: number = 0\nmeasure total = score\nphase main() {\nshuffle deck\nA chooses pip from deck\nB arranges each from deck into row\nscore = 1000 * deck[1].rank + 100 * pip.rank + 10 * B.row[1].rank + roll d6 + bonus\nend game with B\n}\n"}}, "card_lists": {"C:\\games\\pips.csv": {"text": "name,rank\nÉ,1\nÉ,2\nZ,3\n"}}}}}
{"shuffle": "deck", "order": ["Z", {"name": "É", "copy": 2}, "É"]}
{"seat": "A", "choose": "pip", "answer": {"name": "É", "copy": 2}}
{"seat": "B", "arrange": "each", "rows": [["Z", {"name": "É", "copy": 2}]]}
{"roll": 4}
{"winner": "B"}
""".encode()  # noqa: E501
EARLY = b'{"early": {"seat": "B", "choose": "pip", "answer": 1}}'


@cache
def records():
    match = started(parlour(1), "greedy,random")
    return [{"format": FORMAT, "version": 1, **match.header._asdict()}, *match.log]


def as_bytes(lines):
    return "".join(json.dumps(line) + "\n" for line in lines).encode()


@pytest.mark.parametrize(
    "data", [FORMAT_1, b"\xef\xbb\xbf" + FORMAT_1.replace(b"\n", b"\r\n\r\n"), FORMAT_1[:-1]]
)
def test_the_first_format_replays(data):
    match = replayed(data)
    assert (match.winner, match.result().measures) == ("B", {"total": 1236.5})


def test_an_answer_given_early_waits_in_a_stored_save_for_its_turn():
    match = replayed((ROOT / "tests" / "promises" / "release_3" / "early.jsonl").read_bytes())
    match.play_on()
    assert match.waiting_for == ("A",)
    assert follow_advice(match).log[-3] == {"seat": "B", "choose": "bid", "answer": 2} and match.over


def test_a_save_cut_anywhere_after_its_header_keeps_every_whole_line():
    start = FORMAT_1.index(b"\n")
    for length in range(start, len(FORMAT_1)):
        save = parse_save(FORMAT_1[:length], "game.jsonl")
        assert len(save.entries) == FORMAT_1[start + 1 : length + 1].count(b"\n")
        assert bool(save.warnings) == (b"\n" not in FORMAT_1[length - 1 : length + 1])


@pytest.mark.parametrize(
    "cut", [b'{"roll": 4}\n{"winner": "B"}\n', b': 4}\n{"winner": "B"}\n', b'\n{"winner": "B"}\n']
)
@pytest.mark.parametrize("padding", [b"", b"\0" * 300])
def test_resuming_mends_a_torn_last_line(folder, cut, padding):
    (folder / "game").write_bytes(FORMAT_1.removesuffix(cut) + padding)
    resumed = cli("play", "--resume", "game", "--json")
    again = cli("replay", "game", "--json").json
    assert (resumed.status, again["diagnostics"], again["finished"]) == (0, [], True)
    assert again["measures"] == resumed.json["measures"]
    assert (folder / "game").read_bytes().startswith(FORMAT_1.partition(b'{"roll')[0])


@pytest.mark.parametrize(
    ("data", "code", "line", "words"),
    [
        (b"", "not-a-save", 1, "not a saved game"),
        (b"name,xp\nA,1", "not-a-save", 1, "not a saved game"),
        (b'{"format": "other"}\n', "not-a-save", 1, "not a saved game"),
        (b"[" * 100_000, "not-a-save", 1, "not a saved game"),
        (FORMAT_1[:200], "damaged-save", 1, "cut short"),
        (FORMAT_1.replace(b'"version": 1', b'"version": 2'), "later-save", 1, "format 2"),
        (FORMAT_1.replace(b'"seed": 5', b'"seed": true'), "damaged-save", 1, "seed"),
        (FORMAT_1.replace(b"shuffle deck", b"shuffle dock"), "damaged-save", 1, "can't be played"),
        (FORMAT_1.replace(b'"random"', b'"clever"'), "damaged-save", 1, "can't be played"),
        (FORMAT_1.replace(b'["Z", {', b'["\xc3\x89", {', 1), "damaged-save", 2, "not the cards"),
        (FORMAT_1.replace(b'"A", "choose"', b'"B", "choose"'), "damaged-save", 3, "rules ask for"),
        (FORMAT_1.replace(b'"copy": 2}}', b'"copy": 3}}'), "damaged-save", 3, "not one of A's options"),
        (FORMAT_1.replace(b'[["Z", ', b"[["), "damaged-save", 4, "is empty"),
        (FORMAT_1.replace(b'"roll": 4}', b'"roll": 7}'), "damaged-save", 5, "can't show 7"),
        (FORMAT_1.replace(b'"roll": 4}', b'"ro'), "damaged-save", 5, "not a die"),
        (FORMAT_1.replace(b'"winner": "B"', b'"winner": "A"'), "damaged-save", 6, "end with B"),
        (FORMAT_1.replace(b'{"roll": 4}', b'{"early": {"roll": 4}}'), "damaged-save", 5, "not a die"),
        (FORMAT_1.replace(b'{"roll": 4}', EARLY), "damaged-save", 5, "no turn to come"),
        (FORMAT_1 + b'{"roll": 1}\n', "damaged-save", 7, "game is over"),
        (FORMAT_1 + b"my notes", "damaged-save", 7, "not a die"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_a_located_error_and_is_left_untouched(folder, data, code, line, words):
    (folder / "game").write_bytes(data)
    for command in (["replay"], ["play", "--resume"]):
        ran = cli(*command, "game", "--json")
        (found,) = ran.json["diagnostics"]
        assert (ran.status, found["code"], found["file"], found["line"]) == (1, code, "game", line)
        assert words in found["message"]
        assert (folder / "game").read_bytes() == data


@pytest.mark.parametrize(("path", "words"), [("none", "no file"), (".", "a folder"), ("a/b", "no file")])
def test_what_is_no_file_is_refused(folder, path, words):
    for command in (["replay"], ["play", "--resume"]):
        ran = cli(*command, path)
        assert ran.status == 1 and words in ran.err
    assert not list(folder.iterdir())


def test_only_one_writer_at_a_time_but_any_reader(folder):
    path = folder / "game"
    path.write_bytes(FORMAT_1)
    with closing(SaveFile(Workspace(), "game")):
        assert cli("play", "--resume", path, "--json").json["diagnostics"][0]["code"] == "save-in-use"
        assert cli("replay", path).status == 0
    assert cli("play", "--resume", path).status == 0
    assert path.read_bytes() == FORMAT_1


@pytest.fixture
def kept(folder):
    match = started(parlour())
    write_save(Workspace(), "game", match)
    with closing(SaveFile(Workspace(), "game")) as file:
        yield match, file


@pytest.mark.parametrize("meddle", [lambda path: path.write_bytes(FORMAT_1), lambda path: path.unlink()])
def test_a_writer_that_ignores_the_lock_is_noticed(folder, kept, meddle):
    match, file = kept
    meddle(folder / "game")
    with pytest.raises(RulesError, match="another program"):
        file(follow_advice(match, 1))
    assert [each.read_bytes() for each in folder.iterdir()] in ([], [FORMAT_1])


def test_an_interrupted_write_is_done_again_without_doubling(kept, monkeypatch):
    def interrupt(descriptor):
        raise KeyboardInterrupt

    match, file = kept
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, "fsync", interrupt)
        file(follow_advice(match, 1))
    file(follow_advice(match, 1))
    assert [entry for _, entry in read_save(Workspace(), "game").entries] == match.log


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on the size of files")
def test_a_kill_in_the_first_line_leaves_no_save(folder):
    """The system kills a process that writes past its limit, which is here inside the header."""
    code = "import resource, signal, sys; from superclub_dsl.frontends.cli.main import run; "
    code += "signal.signal(signal.SIGXFSZ, signal.SIG_DFL); "
    code += "resource.setrlimit(resource.RLIMIT_FSIZE, (900, 900)); "
    arguments = ["play", str(write("parlour.rules", PARLOUR)), "--seats", "random,random", "--save", "game"]
    assert cli("validate", arguments[1]).status == 0  # so that the cache has nothing left to write
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONDONTWRITEBYTECODE": "1"}
    killed = subprocess.run([sys.executable, "-c", f"{code}run({arguments})"], env=environment)
    assert killed.returncode == -signal.SIGXFSZ
    assert [each.stat().st_size for each in folder.glob("*game*") if each.name != "game"] == [900]
    assert not (folder / "game").exists() and cli(*arguments).status == 0


_WORDS = st.sampled_from(
    ["A", "B", "Ash", "bag", "name", "copy", "roll", "winner", "namesake", "text", "\ud800", "\0"]
)
_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3) | _WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_WORDS, inner, max_size=3),
    max_leaves=5,
)


def _spots(data):
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, key
        yield from _spots(data[key])


def replays_or_is_refused(data):
    try:
        match = replayed(data)
    except RulesError as error:
        assert all(found.location for found in error.diagnostics)
    else:
        assert sorted(card for row in match.timeline.state.rows.values() for card in row if card) == list(
            match.timeline.state.cards
        )


@settings(max_examples=150)
@given(st.randoms(use_true_random=False), _JSON, st.booleans())
def test_any_value_anywhere_replays_or_is_refused(chance, value, removing):
    lines = json.loads(json.dumps(records()))
    holder, key = chance.choice(list(_spots(lines)))
    holder[key] = value
    if removing:
        del holder[key]
    replays_or_is_refused(as_bytes(lines))


@settings(max_examples=100)
@given(st.randoms(use_true_random=False), st.binary(max_size=4), st.integers(0, 9))
def test_any_bytes_anywhere_replay_or_are_refused(chance, patch, dropped):
    data = as_bytes(records())
    start = chance.randrange(len(data))
    replays_or_is_refused(data[:start] + patch + data[start + dropped :])
