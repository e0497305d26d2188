"""The workshop in Chromium, for figures that are measured against a whole `validate` command."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from benchmarks.timing import COMMAND, ROOT, Figure, process, ratio
from tests.frontends.web.driving import CHROMIUM, OFFLINE, Server, Visitor, build

WILD_CARDS = ROOT / "expansions" / "wildcards.rules"


@contextmanager
def blank_page() -> Iterator[Page]:
    build()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        yield browser.new_page(viewport={"width": 1280, "height": 800})


@contextmanager
def visiting() -> Iterator[Visitor]:
    """The real server on an empty folder, as the browser tests have it."""
    with blank_page() as page, TemporaryDirectory() as folder:
        server = Server(Path(folder, "designs"))
        try:
            yield Visitor(server, page)
        finally:
            server.kill()


def seconds_until(page: Page, act: Callable[[], object], event: str, condition: str) -> float:
    """From the last `event` that `act` causes to the first frame in which `condition`, in JavaScript, holds.
    It is timed inside the page, so Playwright's own delays don't count."""
    page.evaluate(f"""() => {{
      let started;
      const note = (event) => (started = event.timeStamp);
      addEventListener("{event}", note, true);
      window.taken = new Promise((resolve) => requestAnimationFrame(function look() {{
        if (!(started && ({condition}))) return requestAnimationFrame(look);
        removeEventListener("{event}", note, true);
        resolve(performance.now() - started);
      }}));
    }}""")
    act()
    return page.evaluate("Promise.race([taken, new Promise((_, fail) => setTimeout(fail, 60000))])") / 1e3


def against_validate(
    work: str, measure: Callable[[], float], goal: float, path: Path = WILD_CARDS, rounds: int = 21
) -> Figure:
    """`measure` gives its own seconds. It takes turns with the command, after one round to warm up."""
    ours, theirs = [], []
    for _ in range(rounds + 1):
        ours.append(measure())
        started = time.perf_counter()
        process(*COMMAND, "validate", path)
        theirs.append(time.perf_counter() - started)
    share = ratio(ours[1:], theirs[1:])
    measured = f"{share:.2f}× ({median(ours[1:]) * 1e3:.0f} ms)"
    return Figure(work, "`validate` in a new process", measured, f"at most {goal:g}×", share <= goal)
