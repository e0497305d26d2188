"""The printed pages, as Chromium lays them out."""

import math
import re
import shutil
from pathlib import Path

import pytest

from tests.publish.album import album
from tests.support import ROOT, cli, write

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PIXELS_PER_MM = 96 / 25.4
CLIPPED = """[...document.querySelectorAll('.face, .face footer, .plain, [data-fit]')]
    .filter(part => part.scrollHeight > part.clientHeight + 6).map(part => part.innerText)"""


@pytest.fixture(scope="module")
def tab():
    chromium = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if chromium is None:
        pytest.skip("printing is tested in Chromium, and there is none on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page = browser.new_page()
        page.emulate_media(media="print")
        yield page
        browser.close()


def show(tab, *arguments):
    ran = cli(*arguments, "--out", "page.html", "--json")
    assert ran.status == 0, ran.out
    tab.set_content(Path("page.html").read_text(encoding="utf-8"))
    return ran.json


def pages(tab, paper):
    return len(re.findall(rb"/Type /Page\b", tab.pdf(format=paper)))


@pytest.mark.parametrize(
    "choice", ["rivals --with wildcards", "superclub --with wildcards --with top_six --with powerhouses"]
)
def test_every_bundled_card_is_printed_whole(folder, tab, choice):
    cards = show(tab, "cards", *choice.split())["cards"]
    assert tab.locator(".card h2").all_text_contents() == [card["name"] for card in cards]
    assert tab.evaluate(CLIPPED) == [] and tab.locator(".advice strong").count() == 0


@pytest.mark.parametrize(("options", "each", "width"), [([], 16, 46), (["--template", "plain.html"], 9, 63)])
def test_a_sheet_fits_both_papers_at_its_true_size(folder, tab, options, each, width):
    write("plain.html", '{% extends "sheet.html" %}')
    count = len(show(tab, "cards", "rivals", "--type", "Staff", *options)["cards"])
    assert pages(tab, "A4") == pages(tab, "Letter") == math.ceil(count / each) > 1
    assert tab.locator(".card").first.bounding_box()["width"] == pytest.approx(width * PIXELS_PER_MM, abs=0.5)
    sheet = tab.locator(".page").first.bounding_box()
    assert sheet["width"] / PIXELS_PER_MM <= 210 - 6 and sheet["height"] / PIXELS_PER_MM <= 279.4 - 6
    assert tab.locator(".page").first.locator(".marks path").count() == 2 * (math.isqrt(each) + 1)


def test_a_player_shows_his_stars_halves_colours_and_traits(folder, tab):
    write(
        "few.csv",
        """
        name,position,club,xp,potential,dark_stars,chemistry,traits
        <i>,defender,blue,5,,2,right,"tactician, playmaker(2)"
        Kid,attacker,,1,3,,left,
        """,
    )
    write(
        "few.rules",
        """
        expansion few for rivals
        use wildcards
        trait playmaker(level: number) "Runs the <b>game." for Player
        cards Player from "few.csv" into player_deck instead
        """,
    )
    show(tab, "cards", "rivals", "--with", "few.rules", "--type", "Player")
    veteran, kid = tab.locator(".card").all()

    def stars(card):
        return [card.locator(f".stars .{shade}").count() for shade in ("dark", "light", "promise")]

    def background(part):
        return part.evaluate("part => getComputedStyle(part).backgroundColor")

    assert (stars(veteran), stars(kid)) == ([2, 3, 0], [0, 1, 2])
    assert veteran.locator(".half").bounding_box() == pytest.approx(
        kid.locator(".half").bounding_box(), abs=0.1
    )
    assert background(veteran.locator("header")) == "rgb(200, 55, 45)"
    assert background(veteran.locator("footer")) == "rgb(37, 99, 176)"
    text = " ".join(veteran.inner_text().split())
    assert "<i>" in text and "Playmaker Level 2 Runs the <b>game." in text and "won the midfield" in text


def test_text_runs_its_own_way_on_each_line_and_shrinks_to_fit(folder, tab):
    album()
    write("album.csv", f'name,cost,text\nShort,1,"שלום לכם!\nHello!"\nLong,1,{"Many words. " * 40}\n')
    show(tab, "cards", "album.rules", "--type", "Sight")
    short, long = tab.locator(".text p").all()
    ends = """part => [part.firstChild, part.lastChild].map(text => [0, text.length - 1].map(at => {
        const range = new Range();
        range.setStart(text, at), range.setEnd(text, at + 1);
        return range.getBoundingClientRect().toJSON();
    }))"""
    (first, last), (below, end) = short.evaluate(ends)
    assert last["x"] < first["x"] and below["x"] < end["x"] and below["y"] > first["y"]
    size = "part => parseFloat(getComputedStyle(part).fontSize) * 72 / 96"
    assert 5 <= long.evaluate(size) < short.evaluate(size) and tab.evaluate(CLIPPED) == []


def test_the_rulebook_prints_with_working_contents(folder, tab):
    book = show(tab, "rulebook", ROOT / "rules" / "rivals.rules", "--with", "wildcards")
    targets = tab.eval_on_selector_all("nav a", "links => links.map(a => !!document.querySelector(a.hash))")
    assert targets == [True] * tab.locator("section").count()
    assert "Wild cards" in tab.inner_text("nav") and "Advice" not in tab.inner_text("nav")
    assumed = sum(entry["assumed"] for chapter in book["chapters"] for entry in chapter["entries"])
    assert tab.locator("section .tag.assumed").count() == assumed > 0
    assert 1 < pages(tab, "A4") < 30
