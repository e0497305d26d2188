"""The reports, as Chromium shows them."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.frontends.web.driving import OFFLINE
from tests.lab.games import DRAFT, DUEL
from tests.support import cli, write

NAMES = {"Sword": "<i>$x$ & 剣", "Shield": "</svg><script>$\\\\oops{1}$"}


@pytest.fixture(scope="module")
def browser():
    found = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not found:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=OFFLINE)


def opened(browser, path):
    """Checks what holds for every report: it is one file, with no errors, that fits a phone too."""
    page, requests, messages = browser.new_page(), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: messages.append(message.text))
    page.goto(path.as_uri())
    assert (requests, messages) == ([path.as_uri()], [])
    for width in (375, 1000):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") == width
    return page


def test_a_simulation_has_true_charts_and_keeps_text_as_text(browser, folder):
    game = DRAFT.replace('"Draft"', '"<b>Draft</b>"').replace("Adds 2.", "<u>Adds</u> 2.")
    for name, odd in NAMES.items():
        game = game.replace(name, odd)
    ran = cli(
        "simulate", write("draft.rules", game), "--seats", "random,random", "--report", "r.html", "--json"
    )
    page, wins = opened(browser, folder / "r.html"), ran.json["wins"]
    first, second, _ = page.eval_on_selector_all(
        "#wins svg path[clip-path][style^='fill: #']", "bars => bars.map(bar => bar.getBBox().width)"
    )
    assert first / second == pytest.approx(wins["A"] / wins["B"], rel=1e-3)
    assert f"{wins['A']:,}" in page.inner_text("#wins table")
    assert page.inner_text("h1") == "<b>Draft</b>" and "<u>Adds</u> 2." in page.inner_text("#traits")
    names = {card["name"] for card in ran.json["cards"]}
    assert names == {"<i>$x$ & 剣", "</svg><script>$\\oops1$", "Secret", "Spoon"}
    assert names - {"Secret"} <= set(page.locator("#cards svg text").all_text_contents())
    assert names == set(page.locator("#cards tbody th").all_inner_texts())
    assert page.locator("script, u, h1 b, th i").count() == 0
    assert page.locator("#measures svg").count() == 1
    assert not page.locator("#cards tbody tr").first.is_hidden()


def test_a_comparison_shows_each_verdict_and_its_charts(browser, folder):
    options = ["--try", "edge=3", "--try", "lucky_coin", "--games", 200, "--report", "r.html", "--json"]
    trials = cli("compare", write("duel.rules", DUEL), *options).json["trials"]
    page = opened(browser, folder / "r.html")
    assert page.locator(".verdict").all_inner_texts() == [each["verdict"].replace("`", "") for each in trials]
    assert page.locator("tr.higher th").all_inner_texts() == ["A wins", "margin"]
    assert "A: edge=3" in page.locator("#wins svg text").all_text_contents()
    assert page.locator("#measures svg").bounding_box()["height"] > 60


def test_one_game_with_nothing_to_count_still_makes_a_page(folder):
    game = write("idle.rules", 'game idle "Idle" for 1 seat\nphase main() { say "Hello" }\n')
    assert cli("simulate", game, "--games", 1, "--report", "r.html").status == 0
    assert (folder / "r.html").read_text(encoding="utf-8").count("<svg") == 1
