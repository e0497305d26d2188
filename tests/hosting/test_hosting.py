"""A hosted game, below the network."""

import json
import random
import shutil
import threading
from contextlib import closing
from types import SimpleNamespace

import ifaddr
import pytest

from superclub_dsl.base.diagnostics import RulesError
from superclub_dsl.hosting import hosted, places
from superclub_dsl.hosting.guests import Unwelcome
from superclub_dsl.hosting.links import links_file, read_links
from superclub_dsl.hosting.places import Reach
from superclub_dsl.match.keeping import read_save
from superclub_dsl.rulesets.choice import RuleChoice
from superclub_dsl.rulesets.loading import load
from superclub_dsl.workspace.logs import LogFile
from superclub_dsl.workspace.workspace import Workspace
from tests.hosting.guests import PARTY, Caller, any_answer, invited, saved, urls
from tests.support import ROOT, cli, loaded, write

SAMPLE = ROOT / "tests" / "promises" / "release_3" / "links.json"


@pytest.fixture(scope="module")
def party():
    return loaded(party=PARTY)


@pytest.fixture
def table(folder, party):
    with closing(invited(saved(party, "human,human,human"))) as invitation:
        yield invitation


def move(caller):
    question = caller.question
    return caller("answer", question=question["id"], answer=any_answer(question, random.Random(1)))


def test_secret_turns_are_open_at_once_and_a_move_counts_once(table):
    a, b, c, watcher = (Caller(table, each) for each in ["A", "B", "C", "watch"])
    assert watcher.look()["board"]["view"]["waiting_for"] == ["A", "B", "C"]
    first, last = a.question, c.question
    assert move(c) == {"id": 1, "result": None}
    assert c.refusal("answer", question=last["id"], answer=[[0, 1]]) == "stale-question"
    assert [each["is_awaited"] for each in watcher.look()["chairs"]] == [True, True, False]
    for intruder in (b, c, watcher):
        for method, more in [("answer", {"answer": [[0, 1]]}), ("lay", {}), ("advice", {})]:
            assert intruder.refusal(method, question=first["id"], **more) in (
                "stale-question",
                "illegal-answer",
            )
    assert b.refusal("answer", seat="A", question=first["id"], answer=[[0, 1]]) == "usage"
    assert a.question == first and len(table.game.match.timeline.moves) == 1
    move(a), move(b), move(a)
    assert [each["line"] for each in a.look()["scenes"]] == [a.now["board"]["lines"][-1]["number"]]
    assert b.look()["scenes"] == []


def test_a_guest_gets_the_faces_of_its_own_cards_alone(table):
    a, b = Caller(table, "A"), Caller(table, "B")
    card = {key: a.question["cards"][0]["card"][key] for key in ("name", "type", "fields", "traits")}
    assert card["name"] in a("faces", cards=[card])["result"]
    assert b.refusal("faces", cards=[card]) == a.refusal("faces", cards=[card | {"fields": {"pips": 99}}])


def test_a_game_from_another_folder_keeps_its_pictures_and_its_place_a_secret(folder, monkeypatch):
    pictured = PARTY.replace("pips: number", 'pips: number\n  art: picture = "tile.svg"', 1)
    path = write(folder / "far" / "party.rules", pictured)
    write(folder / "far" / "tile.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 2"/>')
    (folder / "here").mkdir()
    monkeypatch.chdir(folder / "here")
    saved(rules := load(RuleChoice(str(path)), Workspace()), "human,human")

    def has_picture(new=None):
        with closing(invited(new=new)) as table:
            a = Caller(table, "A")
            card = {key: a.question["cards"][0]["card"][key] for key in ("name", "type", "fields", "traits")}
            page = a("faces", cards=[card])["result"]
            assert str(folder) not in "".join(a.transcript)
            return "data:image" in page.partition("<!--pictures")[2]

    assert has_picture(rules) and has_picture()
    path.unlink()
    assert not has_picture()


def test_names_are_for_all_and_notes_for_the_save(table):
    a, b, watcher = Caller(table, "A"), Caller(table, "B"), Caller(table, "watch")
    a("name", name="<b>Al</b>")
    a("note", text="My hand is poor", heard=0, by="Somebody else")
    watcher("note", text="Slow", heard=0, by="Wu")
    assert watcher.refusal("name", name="Wu") == "illegal-answer"
    assert [each.look()["notes"] for each in (a, b, watcher)] == [["My hand is poor"], [], []]
    assert b.now["chairs"][0]["name"] == "<b>Al</b>"
    assert [(each.seat, each.by) for each in read_save(Workspace(), "game.jsonl").notes] == [
        ("A", "<b>Al</b>"),
        (None, "Wu"),
    ]


def test_a_bot_takes_a_seat_and_gives_it_back(table):
    a, b, c, links = *(Caller(table, each) for each in "ABC"), urls(table)
    move(c)
    waiting = b.question
    table.game.give_seat("A", "random")
    with pytest.raises(Unwelcome):
        a.look()
    assert b.question == waiting and b.now["board"]["view"]["waiting_for"] == ["B"]
    move(b)
    for seat, player in [("D", "random"), ("B", "nobody")]:
        with pytest.raises(RulesError, match="there is no"):
            table.game.give_seat(seat, player)
    table.close()
    with closing(invited(reach=Reach())) as again:
        assert urls(again) == {key: url for key, url in links.items() if key != "A"}
        again.game.give_seat("A", "human")
        assert urls(again) == links
        for seat in "ABC":
            again.game.give_seat(seat, "random")
        assert Caller(again, "watch").now["board"]["result"]["finished"]
    assert cli("replay", "game.jsonl", "--json").json["finished"]


def test_links_belong_to_one_game_and_never_travel_with_it(table, folder, party):
    old, a = urls(table), Caller(table, "A")
    table.replace("A")
    with pytest.raises(Unwelcome):
        a("name", name="Al")
    links = urls(table)
    assert [links[each] == old[each] for each in links] == [False, True, True, True]
    with pytest.raises(RulesError, match="another window"):
        invited()
    table.close()
    tokens = {url.split("/")[-2] for url in [*links.values(), old["A"]]}
    assert [each.name for each in folder.iterdir()] == ["game.jsonl"]
    assert not any(token in (folder / "game.jsonl").read_text() for token in tokens)
    assert links_file(folder / "game.jsonl", 1).stat().st_mode & 0o077 == 0
    with closing(invited(reach=Reach())) as again:
        assert urls(again) == links
    for name, new in [(shutil.copy("game.jsonl", "copy.jsonl"), None), ("game.jsonl", party)]:
        with closing(invited(name, new=new)) as other:
            assert not any(url.split("/")[-2] in tokens for url in urls(other).values())


def test_the_stored_sample_of_links_still_opens_its_seats(table, folder):
    table.close()
    shutil.copy(SAMPLE, kept := links_file(folder / "game.jsonl", 1))
    assert kept.parent.name == ".links" and len(kept.stem) == 32
    with closing(invited(reach=Reach(port=0))) as again:
        tokens = json.loads(SAMPLE.read_text())["tokens"]
        assert urls(again) == {
            key: f"https://games.example.org/table/{each}/" for key, each in tokens.items()
        }
    for damaged in (b"", b"\xff", b"[]", b'{"tokens": {"A": ""}}', b'{"tokens": {}, "port": 99999}'):
        kept.write_bytes(damaged)
        assert read_links(kept) is None


def test_while_the_disk_is_full_nothing_unsaved_is_shown(table, monkeypatch):
    a, b, watcher, recovered = *(Caller(table, each) for each in ["A", "B", "watch"]), threading.Event()
    monkeypatch.setattr(hosted, "_SECONDS_BETWEEN_TRIES", 0.01)
    with monkeypatch.context() as full:
        full.setattr(
            LogFile, "put", lambda self, *_: (_ for _ in ()).throw(self._in_use("/home/secret is full"))
        )
        for caller in (a, b):
            refusal = move(caller)["problems"][0]
            assert refusal["code"] == "host" and "secret" not in json.dumps(refusal)
        assert watcher.look()["board"]["view"]["waiting_for"] == ["A", "B", "C"]
        assert "is full" in table.desk().game.problems[0].message
        table.game.listeners.append(recovered.set)
    assert recovered.wait(30) and not table.desk().game.problems
    assert watcher.look()["board"]["view"]["waiting_for"] == ["B", "C"]
    assert read_save(Workspace(), "game.jsonl").entries[-1][1]["seat"] == "A"


@pytest.mark.parametrize(
    ("adapters", "public_url", "address"),
    [
        ({"docker0": "192.168.9.1", "eth0": "172.20.0.2", "wlan0": "10.1.2.3"}, "", "10.1.2.3"),
        ({"en0": "10.1.2.3", "en1": "192.168.1.20", "en2": ("fe80::1", 0, 0)}, "", "192.168.1.20"),
        ({"lo": "127.0.0.1", "eth0": "203.0.113.7", "eth1": "169.254.3.3"}, "", "127.0.0.1"),
        ({"wlan0": "192.168.1.20"}, "https://games.example.org", "127.0.0.1"),
    ],
)
def test_by_default_it_would_listen_on_the_home_network_alone(monkeypatch, adapters, public_url, address):
    found = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    assert str(places.address_for("", public_url)) == address


def test_a_port_that_is_taken_is_refused_if_named_and_else_given_up(table, folder):
    port = table.socket.getsockname()[1]
    write("party.rules", PARTY)
    for wrong, words in [
        (["--port", port], "is in use"),
        (["--listen", "my laptop"], "not an address to listen on"),
        *(
            (["--public-url", url], "not a public address")
            for url in ["games.org", "http://a:b", "http://a/?b"]
        ),
    ]:
        ran = cli("host", "party.rules", "--listen", "127.0.0.1", "--save", "new.jsonl", *wrong)
        assert ran.status and words in ran.err and not (folder / "new.jsonl").exists()
    table.game.close()
    with closing(invited()) as again:
        assert again.socket.getsockname()[1] != port and "links are new" in again.desk().cautions[0]
