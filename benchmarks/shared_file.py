"""A shared file in Chromium, opened from disk by someone who has never opened it before."""

import json
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from benchmarks.browser import WILD_CARDS, against_validate, blank_page
from benchmarks.timing import Figure, ratio
from superclub_dsl.base.wire import to_json
from superclub_dsl.lab.runs import RunPlan
from superclub_dsl.lab.simulation import simulate
from tests.frontends.web.playing import AT_REST
from tests.frontends.web.receiving import Receiver, build_parts, share
from tests.support import rules_of

_GAMES = 2000
# It presses Play as soon as that is drawn. Times are from when the browser began to open the file.
_EAGER = f"""
const drawn = (selector) => new Promise((resolve) => {{
  (function look() {{
    if (document.querySelector(selector)) requestAnimationFrame(resolve);
    else setTimeout(look, 10);
  }})();
}}).then(() => performance.now() / 1000);
window.firstScreen = drawn(".shared-play");
window.firstQuestion = firstScreen.then(() => {{
  document.querySelector(".shared-play").click();
  return drawn({json.dumps(AT_REST)});
}});
"""


@contextmanager
def _sent(*paths: Path) -> Iterator[tuple[Browser, Path]]:
    build_parts()
    with blank_page() as page, TemporaryDirectory() as folder:
        yield page.context.browser, share(paths, Path(folder, "sent.html"))


def opening_a_shared_file() -> Iterator[Figure]:
    with _sent(WILD_CARDS) as (browser, file):
        screens = []

        def first_question() -> float:
            with closing(Receiver(browser)) as person:
                page = person.open(file, script=_EAGER)
                screens.append(page.evaluate("firstScreen"))
                return page.evaluate("firstQuestion")

        yield against_validate("Rivals' first question, from a shared file", first_question, 20, rounds=5)
        yield Figure("Its first screen", "", f"{median(screens[1:]) * 1e3:.0f} ms", "none", None)
        size = file.stat().st_size / 1e6
        yield Figure("Its size, with Wild cards", "", f"{size:.1f} MB", "under 15 MB", size < 15)


def simulating_in_a_shared_file() -> Iterator[Figure]:
    rules, here, there, alike = rules_of("rivals"), [], [], True
    with _sent() as (browser, file), closing(Receiver(browser)) as person:
        page = person.open(file, "balance?ask=simulate")
        page.get_by_role("button", name=f"{_GAMES:,}", exact=True).click()
        for times in range(1, 5):
            page.get_by_role("button", name="Play them").click()
            heard = person.heard("balance.simulate", times)
            there.append((heard["ended"] - heard["started"]) / 1e3)
            started = time.perf_counter()
            figures = to_json(simulate(rules, _GAMES, RunPlan(**heard["params"]["players"])))
            here.append(time.perf_counter() - started)
            alike &= all(figures[key] == heard["result"][key] for key in ("games", "win_rates", "measures"))
    speed = ratio(here[1:], there[1:])  # the first round warms up
    measured = f"{speed:.2f}× as fast ({_GAMES / median(there[1:]):.0f} a second)"
    measured += ", with the same figures" if alike else ", with other figures"
    work = f"{_GAMES:,} greedy Rivals games in a shared file"
    yield Figure(work, "one desktop core", measured, "at least 0.5×", alike and speed >= 0.5)
