"""Invite in the workshop, and a guest's phone."""

import socket
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.frontends.web.hosts import GuestPage, free_port
from tests.frontends.web.playing import by_touch, play_on
from tests.frontends.web.receiving import button
from tests.hosting.guests import PARTY, saved
from tests.support import loaded

MARKUP = "<img src=x onerror=alert(1)>"


def check_closed(port):
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))


def test_a_guest_outlives_a_reload_and_a_killed_workshop_and_its_words_stay_text(
    browser, visitor, monkeypatch
):
    monkeypatch.chdir(visitor.folder)
    saved(loaded(party=PARTY), "human,human")
    desk, port = visitor.open("play?file=game.jsonl"), free_port()
    button(desk, "Invite").click()
    desk.get_by_text("Elsewhere", exact=True).click()
    desk.get_by_label("Port").fill(str(port))
    desk.get_by_label("Public address").fill(f"http://table.test:{port}")
    check_closed(port)
    button(desk, "Make the links").click()
    expect(desk.get_by_role("img", name="QR code of the link")).to_have_count(3)
    url = desk.get_by_role("link", name="Play here").first.get_attribute("href")

    with closing(GuestPage(browser, url, color_scheme="dark")) as guest:
        page, proposed = guest.page, guest.line_up()
        assert page.evaluate("isSecureContext") is False
        page.get_by_role("button", name="Add your name").tap()
        page.get_by_label("Your name").fill(MARKUP)
        button(page, "Save").tap()
        page.get_by_role("group", name="Spare cards").get_by_role("button").tap()
        page.locator(".play-field button.play-card").first.tap()
        changed = guest.line_up()
        page.reload()
        guest.wait_for_line_up(changed)
        assert changed != proposed
        guest.check_accessible()

        visitor.server.kill()
        button(page, "Confirm").tap()
        expect(page.get_by_text("Your move is kept here")).to_be_visible()
        visitor.server.start()
        expect(page.get_by_role("heading", name="Waiting for B")).to_be_visible()
        expect(page.get_by_role("list", name="People")).to_contain_text(MARKUP)
        button(page, "Pin a note").tap()
        page.get_by_label("How does this moment feel?").fill(MARKUP)
        button(page, "Pin it").tap()
        expect(desk.get_by_text("Waiting for B. 1 note pinned.")).to_be_visible()
        visitor.check_accessible()

        desk.get_by_label("Who has seat B").select_option("random")
        expect(page.get_by_role("heading", name="Your stake?")).to_be_visible()
        play_on(page, by_touch)
        expect(desk.get_by_role("heading", name=f"A ({MARKUP})")).to_be_visible()
        button(desk, "Replace the link").first.click()
        expect(page.get_by_text("This link no longer works")).to_be_visible()

    button(desk, "Stop hosting").click()
    button(desk, "Replay").click()
    expect(desk.get_by_role("list", name="Notes")).to_have_text(f"{MARKUP}: {MARKUP}")
    check_closed(port)
    assert visitor.read("game.jsonl").count('"seat": "A", "arrange"') == 2
