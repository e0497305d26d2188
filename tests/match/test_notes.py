"""Names, notes and changes of seat, in a match and in its save."""

import json
from contextlib import closing

import pytest

from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.files.asides import PinnedNote, Sitter
from superclub_dsl.files.saves import parse_save
from superclub_dsl.match.keeping import SaveFile, read_save, write_save
from superclub_dsl.match.noting import give_name, pin_note
from superclub_dsl.match.views import IllegalAnswer
from superclub_dsl.workspace.workspace import Workspace
from tests.playing import asked, follow_advice, parlour, replayed, started
from tests.support import ROOT, cli

SAMPLE = (ROOT / "tests" / "promises" / "release_3" / "notes.jsonl").read_bytes()


def test_the_stored_sample_keeps_its_names_its_notes_and_who_played_when():
    save = parse_save(SAMPLE, "notes.jsonl")
    assert save.notes == [
        PinnedNote("This felt unfair", "A", "Zoë", 2, 2),
        PinnedNote("Good to watch", None, "", 4, 4),
    ]
    assert [(each.name, each.player) for each in save.sitters(3)] == [("Zoë", "human"), ("", "human")]
    assert save.sitters(4)[1] == save.sitters()[1] == Sitter("B", "greedy", "", 4)
    assert replayed(SAMPLE).seats == ["human", "greedy"] and replayed(SAMPLE).over


def test_a_note_keeps_its_moment_and_outlasts_taking_back(folder):
    match = started(parlour(3))
    write_save(Workspace(), "game", match)
    with closing(SaveFile(Workspace(), "game")) as file:
        match.listeners.append(file)
        give_name(match, "A", " Al\x1b[2J\n\u202e\ud800 ")
        follow_advice(match, 4)
        for _ in range(2):
            pin_note(match, "A", "The first roll", 2)
            pin_note(match, "A", "Now", 99)
        first, now = read_save(Workspace(), "game").notes
        assert (first.by, now.turn) == ("Al [2J", len(match.log))
        assert "roll" in match.log[first.turn - 1] and not any(
            "roll" in e for e in match.log[: first.turn - 1]
        )
        match.take_back(*asked(match))
        length = len(match.log)
        follow_advice(match)
    save = read_save(Workspace(), "game")
    assert [entry for _, entry in save.entries] == match.log
    assert [(each.text, each.turn) for each in save.notes] == [(first.text, first.turn), ("Now", length)]
    assert cli("replay", "game", "--json").json["finished"]


def test_a_bot_that_takes_over_is_on_record(folder):
    match = follow_advice(started(parlour()), 2)
    write_save(Workspace(), "game", match)
    assert cli("play", "--resume", "game", "--seats", "greedy,greedy").status == 0
    save = read_save(Workspace(), "game")
    assert [save.sitters(turn)[0].player for turn in (len(match.log) - 1, len(match.log))] == [
        "human",
        "greedy",
    ]


def test_what_people_type_has_limits():
    match = started(parlour())
    for at in range(200):
        pin_note(match, "A", f"note {at}", 0)
    for wrong in (
        lambda: pin_note(match, "A", "one more", 0),
        lambda: pin_note(match, None, "x" * 501, 0),
        lambda: pin_note(match, None, " \n", 0),
        lambda: pin_note(match, "Z", "x", 0),
        lambda: give_name(match, "A", "x" * 41),
        lambda: give_name(match, "B", "A bot"),
        lambda: [give_name(match, "A", str(at)) for at in range(21)],
    ):
        with pytest.raises(IllegalAnswer):
            wrong()
    assert len(match.asides) == 220


@pytest.mark.parametrize(
    "change", [{"note": 1}, {"note": "x" * 501}, {"seat": "C"}, {"seat": []}, {"turn": -1}, {"by": "x" * 41}]
)
def test_a_garbled_note_is_named_by_its_line(change):
    line = json.dumps({"note": "Hm", "seat": "A", "by": "", "turn": 0, "heard": 0} | change)
    with pytest.raises(RulesError) as raised:
        parse_save(SAMPLE + line.encode() + b"\n", "game")
    assert raised.value.diagnostics[0].location.line == SAMPLE.count(b"\n") + 1
