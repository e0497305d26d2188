"""Carries one page's calls over a WebSocket. Besides requests it hears `{"stop": id}`."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from superclub_dsl.frontends.web.serving import NOT_A_REQUEST, parsed
from superclub_dsl.protocol import Workshop

_LONG_CALLS = 16


class Connections:
    def __init__(self, workshop: Workshop) -> None:
        self._workshop = workshop
        self._quick, self._long = ThreadPoolExecutor(1), ThreadPoolExecutor(_LONG_CALLS)

    async def serve(self, socket: WebSocket) -> None:
        loop, outbox = asyncio.get_running_loop(), asyncio.Queue[str]()
        stops: dict[int, threading.Event] = {}

        def post(message: str) -> None:
            with suppress(RuntimeError):  # the server is closing
                loop.call_soon_threadsafe(outbox.put_nowait, message)

        def work(request: dict[str, Any], stop: threading.Event) -> None:
            post(self._workshop.answer(request, post, stop.is_set))
            stops.pop(request["id"], None)

        async def deliver() -> None:
            with suppress(WebSocketDisconnect, RuntimeError):
                while True:
                    await socket.send_text(await outbox.get())

        await socket.accept()
        delivering = asyncio.create_task(deliver())
        try:
            while (received := await socket.receive())["type"] == "websocket.receive":
                match message := parsed(received.get("text")):
                    case {"stop": int(number)}:
                        stops.get(number, threading.Event()).set()
                    case {"id": int(number)}:
                        stop = stops[number] = threading.Event()
                        is_long = await asyncio.to_thread(self._workshop.is_long, message)  # it may import
                        (self._long if is_long else self._quick).submit(work, message, stop)
                    case _:
                        await socket.close(NOT_A_REQUEST)
                        break
        finally:
            delivering.cancel()
            for stop in list(stops.values()):
                stop.set()
