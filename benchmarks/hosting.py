"""A screen each, with the real `host` command on loopback."""

import asyncio
import json
import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from playwright.async_api import async_playwright
from playwright.sync_api import expect, sync_playwright
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from benchmarks.timing import COMMAND, Figure, process
from tests.frontends.web.driving import CHROMIUM, OFFLINE, build
from tests.frontends.web.hosts import PHONE, GuestPage, Host, free_port
from tests.frontends.web.playing import NEXT_CONTROL, by_touch

_MOVES, _ONLOOKERS, _GAMES = 300, 20, 200
# Notes when each board has been drawn, and goes past the scenes, which would hold the table back.
_NOTING_FRAMES = """
window.drawn = [];
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    const hasBoard = ({ data }) => /"(outline|zones)":/.test(data);
    this.addEventListener("message", message => hasBoard(message) && requestAnimationFrame(() =>
      setTimeout(() => {
        drawn.push(Date.now() / 1e3);
        [...document.querySelectorAll("button")].find(each => each.textContent.startsWith("Skip"))?.click();
      })));
  }
};
"""


@contextmanager
def _hosting(*arguments: object) -> Iterator[tuple[Host, Path]]:
    build()
    with (
        TemporaryDirectory() as folder,
        patch.dict(os.environ, SUPERCLUB_DSL_SAVES=folder),
        closing(Host()) as host,
    ):
        host.start(folder, "superclub", "--seed", 1, *arguments)
        yield host, Path(folder, "game.jsonl")


def _socket_of(url: str) -> connect:
    return connect(url.replace("http", "ws", 1) + "calls", proxy=None, max_size=None)


class _Page:
    """It only notes when an update comes. Reading 26 of them would take from the host's time."""

    def __init__(self, socket: Any) -> None:
        self.socket, self.updated_at, self.board = socket, 0.0, ""
        self._replies: asyncio.Queue[str] = asyncio.Queue()
        self.listening = asyncio.create_task(self._listen())

    async def _listen(self) -> None:
        await self.socket.send('{"id":0,"method":"guest.follow","params":{"heard":null}}')
        async for text in self.socket:
            if text.startswith('{"id":1,'):
                self._replies.put_nowait(text)
            elif text != "{}":
                self.updated_at, self.board = time.time(), text if '"outline":' in text else self.board

    async def ask(self, method: str, **params: object) -> Any:
        await self.socket.send(json.dumps({"id": 1, "method": f"guest.{method}", "params": params}))
        return json.loads(await self._replies.get())

    @property
    def view(self) -> Any:
        return json.loads(self.board)["progress"]["so_far"]["outline"]["board"]["view"]


async def _flood(url: str) -> None:
    """Asks for work as fast as it can, and comes back whenever it is cut off."""
    while True:
        with suppress(ConnectionClosed):
            async with _socket_of(url) as socket:
                for _ in range(200):
                    await socket.send('{"id":1,"method":"guest.why","params":{"topic":{"seat":"A"}}}')
                async for _ in socket:
                    pass
        await asyncio.sleep(0.05)


def _processor_seconds(pid: int) -> float:
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(each.read_text().split()[0]) for each in threads) / 1e9


async def _delays(host: Host, is_flooded: bool) -> list[tuple[float, float, float]]:
    """For each move that others see: the seconds until the last page has it, and until a phone has drawn it,
    and the host's processor time."""
    links, found = host.links, []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        phone = await browser.new_page(**PHONE, reduced_motion="reduce")
        await phone.add_init_script(_NOTING_FRAMES)
        await phone.goto(links["watch"])
        await phone.locator(".play").wait_for()
        seats = {seat: _Page(await _socket_of(url)) for seat, url in links.items() if seat != "watch"}
        pages = [*seats.values(), *[_Page(await _socket_of(links["watch"])) for _ in range(_ONLOOKERS - 1)]]
        while not all(each.board for each in pages):
            await asyncio.sleep(0.1)
        flood = asyncio.create_task(_flood(links["watch"]) if is_flooded else asyncio.sleep(0))
        for _ in range(_MOVES):
            mover = seats[pages[-1].view["waiting_for"][-1]]
            question = mover.view["question"]["id"]
            answer = (await mover.ask("advice", question=question))["result"]["answer"]
            used, start = _processor_seconds(host.pid), time.time()
            assert "result" in await mover.ask("answer", question=question, answer=answer)
            await mover.ask("nothing")  # its refusal comes after every update
            await asyncio.sleep(0.1)
            used = _processor_seconds(host.pid) - used
            drawn = await phone.evaluate(
                "new Promise(go => requestAnimationFrame(() => setTimeout(go))).then(() => drawn.at(-1))"
            )
            if (last := max(each.updated_at for each in pages if each is not mover)) > start:
                found.append((last - start, max(last, drawn) - start, used))
        for task in (flood, *(each.listening for each in pages)):
            task.cancel()
    return found


def hosting_from_a_move_to_the_screens() -> Iterator[Figure]:
    for is_flooded in (False, True):
        with _hosting("--with", "top_six", "--seats", ",".join(["human"] * 6)) as (host, _):
            delays = asyncio.run(_delays(host, is_flooded))
        had, drawn, used = (quantiles(each, n=20)[-1] * 1e3 for each in zip(*delays, strict=True))
        work = "A Superclub move reaching 6 seats and 20 onlookers, at the 95th percentile"
        yield Figure(
            "The same, while an onlooker floods the host" if is_flooded else work,
            "",
            f"{drawn:.0f} ms until drawn ({had:.0f} until received; the host works for {used:.0f})",
            "none" if is_flooded else "at most 100 ms",
            None if is_flooded else drawn <= 100,
        )


def hosting_through_mishaps() -> Iterator[Figure]:
    test = "tests/frontends/web/test_guest_server.py::test_no_move_is_lost_or_doubled_whatever_befalls"
    printed = process(sys.executable, "-m", "pytest", "-q", test, SUPERCLUB_DSL_HOSTED_GAMES=str(_GAMES))
    sound = int(re.findall(r"(\d+) passed", printed)[-1])
    work = f"{_GAMES} hosted games with random drops, reloads, repeats and kills"
    yield Figure(work, "the same moves in memory", f"{sound} end with the same log", "all", sound == _GAMES)


def _press_on(guest: GuestPage) -> str:
    """Presses one control, unless it is a line-up's. Gives the panel's kind or name, if there is one."""
    control = guest.page.evaluate_handle(NEXT_CONTROL).as_element()
    if control is None:
        return ""
    tag, panel = control.evaluate(
        "each => [each.tagName, (each = document.querySelector('.play-ask')).dataset.kind ?? each.ariaLabel]"
    )
    if tag == "BUTTON" and panel not in ("arrangement", "The game is over"):
        with suppress(AssertionError):  # another's move has just redrawn it
            by_touch(guest.page, control)
    return str(panel)


def _confirm(guest: GuestPage) -> None:
    guest.page.get_by_role("button", name="Confirm").tap()
    expect(guest.page.locator(".play-arranging")).to_be_hidden()


def _shake(host: Host, first: GuestPage, second: GuestPage) -> None:
    """One changes a line-up and reloads. The other confirms while the host is dead."""
    proposed = second.line_up()
    second.page.get_by_role("group", name="Shape").get_by_role("button", pressed=False).first.tap()
    changed = second.line_up()
    assert changed != proposed
    second.page.reload()
    host.kill()
    first.page.get_by_role("button", name="Confirm").tap()
    expect(first.page.get_by_text("Your move is kept here")).to_be_visible()
    host.resume()
    expect(first.page.get_by_role("region", name="Waiting")).to_be_visible()
    second.wait_for_line_up(changed)
    _confirm(second)


def hosting_a_season_on_four_phones() -> Iterator[Figure]:
    expect.set_options(timeout=60_000)
    port, together, deadline = free_port(), 0, time.monotonic() + 1800
    where = ["--port", port, "--public-url", f"http://table.test:{port}"]
    with (
        _hosting("--seats", "human,human,human,human", "--variant", "max_seasons=1", *where) as (host, save),
        sync_playwright() as playwright,
        ExitStack() as stack,
    ):
        browsers = [playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE) for _ in range(4)]
        guests = [
            stack.enter_context(closing(GuestPage(browser, host.links[seat])))
            for browser, seat in zip(browsers, "ABCD", strict=True)
        ]
        while set(panels := [*map(_press_on, guests)]) != {"The game is over"}:
            assert time.monotonic() < deadline, panels
            picking = [guest for guest, panel in zip(guests, panels, strict=True) if panel == "arrangement"]
            if not picking or len(picking) != picking[0].page.locator(".guest-company .awaited").count():
                time.sleep(0.05)
                continue
            together += len(picking) > 1
            if len(picking) > 1 and together == 2:
                _shake(host, *picking)
            else:
                for guest in reversed(picking):
                    _confirm(guest)
        result = json.loads(process(*COMMAND, "replay", save, "--json"))
    is_done = result["finished"] and result["measures"]["seasons"] == 1 and together > 1
    measured = f"{'ends' if is_done else 'fails'}; both sides picked at once in {together} matches"
    yield Figure(
        "A Superclub season on four phones, with a reload and a kill", "", measured, "it ends", is_done
    )
