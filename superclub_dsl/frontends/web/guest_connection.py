"""Carries guests' calls and updates over WebSockets, so that no guest can keep the others waiting.

One thread does all the game's work, in order. Each link has at most one call in its queue.
"""

import asyncio
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from superclub_dsl.frontends.web.serving import NOT_A_REQUEST, parsed
from superclub_dsl.hosting import WATCH, Guest, Invitation, Unwelcome
from superclub_dsl.protocol import answer_guest

_PAGES_FOR_A_SEAT, _ONLOOKERS = 4, 50
_SECONDS_BETWEEN_BEATS = 5
# Why a WebSocket was closed. The page knows these.
_FLOODING, _FULL, _UNWELCOME, _DISPLACED = 1008, 1013, 4000, 4001


class Allowance:
    """So much at once, and so much more each second."""

    def __init__(self, most: float, rate: float) -> None:
        self._most, self._rate, self._left, self._at = most, rate, most, time.monotonic()

    def spend(self, amount: float) -> float:
        """The seconds until it is out of debt."""
        now = time.monotonic()
        self._left, self._at = min(self._most, self._left + (now - self._at) * self._rate) - amount, now
        return max(0, -self._left / self._rate)

    def allows_one(self) -> bool:
        if is_refused := self.spend(1) > 0:
            self.spend(-1)
        return not is_refused


class _Door:
    """What the pages that have one link share."""

    def __init__(self) -> None:
        self.pages: list[asyncio.Future[int]] = []  # each is given the reason to close it
        self.turn = asyncio.Lock()
        self.arrivals, self.work = Allowance(2 * _ONLOOKERS, 2), Allowance(3, 0.2)


class GuestConnections:
    def __init__(self, invitation: Invitation) -> None:
        self._invitation, self._worker = invitation, ThreadPoolExecutor(1)
        self._doors: dict[str, _Door] = defaultdict(_Door)  # by token, so a new link starts afresh

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)

    async def serve(self, socket: WebSocket) -> None:
        with suppress(Unwelcome, WebSocketDisconnect, RuntimeError):  # the last: it has closed already
            token = socket.path_params["token"]
            guest, door = Guest(self._invitation, token), self._doors[token]
            await socket.accept()
            if not door.arrivals.allows_one():
                await socket.close(_FLOODING)
            elif guest.holder == WATCH and len(door.pages) >= _ONLOOKERS:
                await socket.close(_FULL)
            else:
                await socket.close(await self._attend(socket, guest, door))

    async def _attend(self, socket: WebSocket, guest: Guest, door: _Door) -> int:
        """Until there is a reason to close it."""
        loop, game, present = asyncio.get_running_loop(), self._invitation.game, self._invitation.present
        ending: asyncio.Future[int] = loop.create_future()
        changed = asyncio.Event()

        def on_change() -> None:
            with suppress(RuntimeError):  # the server is closing
                loop.call_soon_threadsafe(changed.set)

        async def listen() -> int:
            messages = Allowance(100, 20)
            while (received := await socket.receive())["type"] == "websocket.receive":
                if not messages.allows_one():
                    return _FLOODING
                match request := parsed(received.get("text")):
                    case {"id": int()}:
                        if reply := await self._answer(guest, door, request):
                            await socket.send_text(reply)
                    case _:
                        break
            return NOT_A_REQUEST

        async def update() -> int:
            """A page that is slow to read gets only the latest."""
            while True:
                await changed.wait()
                changed.clear()
                if text := await loop.run_in_executor(self._worker, guest.update):
                    await socket.send_text(text)

        async def beat() -> int:
            """By its silence a phone that has slept knows to come back."""
            while True:
                await asyncio.sleep(_SECONDS_BETWEEN_BEATS)
                await socket.send_text("{}")

        # A phone's last page may linger after it has gone, so it is the oldest that gives way.
        if guest.holder != WATCH and len(door.pages) >= _PAGES_FOR_A_SEAT:
            door.pages.pop(0).set_result(_DISPLACED)
        door.pages.append(ending)
        game.listeners.append(on_change)
        present[guest.holder] += 1
        if guest.holder != WATCH:
            game.tell()
        tasks = [asyncio.create_task(each()) for each in (listen, update, beat)]
        try:
            done, _ = await asyncio.wait([ending, *tasks], return_when=asyncio.FIRST_COMPLETED)
            reasons = await asyncio.gather(*done, return_exceptions=True)
            return next((each for each in reasons if isinstance(each, int)), _UNWELCOME)
        finally:
            for task in tasks:
                task.cancel()
            door.pages[:] = [each for each in door.pages if each is not ending]
            game.listeners.remove(on_change)
            present[guest.holder] -= 1
            if guest.holder != WATCH:
                game.tell()

    async def _answer(self, guest: Guest, door: _Door, request: dict[str, Any]) -> str:
        """A link that asks for much work waits longer for it. The bots' thinking after a move is free."""
        game = self._invitation.game

        def work() -> str:
            started, before = time.thread_time(), game.so_far
            reply = answer_guest(guest, request)
            if game.so_far is before:
                door.work.spend(time.thread_time() - started)
            return reply

        async with door.turn:
            await asyncio.sleep(door.work.spend(0))
            return await asyncio.get_running_loop().run_in_executor(self._worker, work)
