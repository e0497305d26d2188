"""What becomes of the work that a person does inside a shared file."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from superclub_dsl.share import sharing
from tests.frontends.web.driving import Visitor
from tests.frontends.web.playing import play_on
from tests.frontends.web.receiving import TOSS, button, my_work, replayed, share
from tests.support import ROOT, write

PROMISES = ROOT / "tests" / "promises"
RULES = TOSS.read_text(encoding="utf-8")

# All that any page on the disk can read, with bytes as characters.
STORED = """async () => {
  const done = request => new Promise(resolve => (request.onsuccess = () => resolve(request.result)));
  const database = await done(indexedDB.open("superclub-dsl"));
  const store = database.transaction("files").objectStore("files");
  const [keys, values] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
  const plain = value => (value instanceof Uint8Array ? String.fromCharCode(...value) : value);
  const records = keys.map((key, at) => [key, plain(values[at])]);
  return { database: database.name, version: database.version, store: "files", records,
    localStorage: { ...localStorage } };
}"""
RESTORE = """
  for (const [key, value] of Object.entries(kept.localStorage)) localStorage[key] ??= value;
  const opening = indexedDB.open(kept.database, kept.version);
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore(kept.store);
    for (const [key, value] of kept.records) {
      if (value.content) value.content = new TextEncoder().encode(value.content);
      store.put(typeof value === "string" ? Uint8Array.from(value, each => each.charCodeAt()) : value, key);
    }
  };
  opening.onsuccess = () => opening.result.close();
"""


def version(folder, text, name="sent.html"):
    return share([write(folder / "toss.rules", text)], folder / name)


def edit(page, line):
    page.locator(".cm-content").click()
    page.keyboard.press("Control+End")
    page.keyboard.insert_text(line)


@pytest.mark.parametrize("sample", ["browser_1", "browser_2"])
def test_stored_work_opens_whole_and_is_offered_to_the_next_version(
    shared, receiver, tmp_path, monkeypatch, sample
):
    """The samples are frozen: never change them to make this pass."""
    kept = (PROMISES / sample / "stored.json").read_text(encoding="utf-8")
    monkeypatch.setattr(sharing, "trained", lambda *_: None)  # the saved game seats no learner
    page = receiver.open(
        shared(PROMISES / "browser_1" / "toss.rules"), script=f"const kept = {kept};{RESTORE}"
    )
    page.get_by_role("link", name="Carry on").wait_for()
    first = json.loads((PROMISES / "browser_1" / "stored.json").read_text(encoding="utf-8"))
    files = {value["name"]: value["content"].encode() for _, value in first["records"]}
    assert my_work(receiver) == files
    assert "toss" not in json.dumps(page.evaluate(STORED))
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    if sample == "browser_1":  # the others hold the same save
        page.get_by_role("link", name="Carry on").click()
        play_on(page)
    page.close()

    page = receiver.open(version(tmp_path, RULES.replace("three", "3"), "next.html"))
    button(page, "Bring it back").wait_for()
    assert list(my_work(receiver)) == ["toss.rules"]
    offered = receiver.download(button(page, "Download the work in sent"))
    assert offered.keys() == files.keys() and offered["toss.rules"] == files["toss.rules"]


def test_release_2s_work_on_another_version_is_sealed_when_it_is_brought_back(receiver, tmp_path):
    kept = (PROMISES / "browser_1" / "stored.json").read_text(encoding="utf-8")
    page = receiver.open(
        version(tmp_path, RULES.replace("three", "3")), script=f"const kept = {kept};{RESTORE}"
    )
    before = receiver.download(button(page, "Download the work in sent"))
    assert "toss" in json.dumps(page.evaluate(STORED))
    button(page, "Bring it back").click()
    page.get_by_role("dialog").wait_for()  # it asks which toss.rules to keep
    assert "toss" not in json.dumps(page.evaluate(STORED))
    page.keyboard.press("Escape")
    page.get_by_role("link", name="About").click()
    assert receiver.download(button(page, "Download the work in sent")) == before


def test_edits_follow_a_moved_file_and_the_next_version_but_no_other_page(
    shared, receiver, tmp_path, monkeypatch
):
    spying = write(tmp_path / "other.html", "<title>Another page</title>")
    listening = """window.overheard = [];
      for (const name of names) new BroadcastChannel(name).onmessage = ({ data }) => overheard.push(data);"""
    page = receiver.open(shared(TOSS), "rules?file=toss.rules")
    edit(page, "# My own idea")
    receiver.heard("rules.save")
    spy = receiver.open(tmp_path / spying)
    stored = spy.evaluate(STORED)
    assert stored["records"] and stored["localStorage"]
    assert not re.search("idea|toss", json.dumps(stored))
    spy.evaluate(f"names => {{ {listening} }}", [f"superclub-dsl {key[0]}" for key, _ in stored["records"]])

    # A second tab hears of the edit, and a page that listens in learns nothing.
    moved = receiver.open(
        tmp_path / shutil.copy(shared(TOSS), tmp_path / "moved.html"), "rules?file=toss.rules"
    )
    moved.locator(".cm-content", has_text="# My own idea").wait_for()
    page.bring_to_front()
    edit(page, ", twice")
    moved.bring_to_front()
    expect(moved.locator(".cm-content")).to_contain_text("# My own idea, twice")
    heard = spy.evaluate("overheard.flat().map(each => String.fromCharCode(...each))")
    assert heard and not re.search("idea|toss", str(heard))
    page.close()
    moved.close()

    page = receiver.open(version(tmp_path, RULES.replace("three", "3"), "toss 2.html"))
    button(page, "Bring it back").wait_for()
    receiver.check_accessible()
    button(page, "Bring it back").click()
    page.locator(".cm-content", has_text=re.compile("3 times each.*# My own idea, twice")).wait_for()
    expect(button(page, "Bring it back")).to_have_count(0)
    page.close()

    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "stranger")
    page = receiver.open(version(tmp_path, RULES), "rules?file=toss.rules")
    page.locator(".cm-content", has_text="three times each").wait_for()
    expect(page.get_by_text(re.compile("My own idea|another version"))).to_have_count(0)


FIREFOX = 'Object.defineProperty(navigator, "userAgent", { value: "Mozilla/5.0 Firefox/140.0" });'
FULL = """
  window.put = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError") };
"""
BLOCKED = """
  for (const name of ["indexedDB", "localStorage"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError") } });
  }
"""


def test_work_that_the_browser_cannot_keep_or_carry_is_downloaded_and_opened_again(
    shared, receiver, tmp_path
):
    page = receiver.open(shared(TOSS), script=FULL + FIREFOX)
    button(page, "Play Toss").click()
    play_on(page)
    warning = page.get_by_role("status").filter(has_text="storage is full")
    assert replayed(receiver.download(button(warning, "Download my work")), tmp_path)["finished"]
    page.evaluate("void (IDBObjectStore.prototype.put = put)")
    page.evaluate("location.hash = '#/rules?file=toss.rules'")
    edit(page, "# My own idea")
    notice = page.get_by_role("status").filter(has_text="stays where it is")
    with page.expect_download() as caught:
        button(notice, "Download my work").click()
    expect(notice).to_have_count(0)
    expect(receiver.open(shared(TOSS)).get_by_role("list", name="2 files")).to_contain_text(".jsonl")
    receiver.page.close()
    page.close()

    page = receiver.open(shared(TOSS), script=BLOCKED)
    page.get_by_role("status").filter(has_text="storage is blocked").wait_for()
    Visitor.drop(receiver, {"work.zip": caught.value.path().read_bytes()})
    button(page, "Replace toss.rules").click()
    expect(page.locator(".cm-content")).to_contain_text("# My own idea")
    assert replayed(my_work(receiver), tmp_path)["finished"]
    button(page, "Play Toss").click()
    play_on(page)
