"""Serves the built app and its WebSocket, on loopback only."""

import mimetypes
import secrets
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.routing import Mount, WebSocketRoute
from starlette.staticfiles import StaticFiles

from superclub_dsl.base import Diagnostic, RulesError
from superclub_dsl.frontends.web.connection import Connections
from superclub_dsl.frontends.web.guard import Guard
from superclub_dsl.protocol import Workshop, keep_address, last_address
from superclub_dsl.share import built

_LOOPBACK = "127.0.0.1"
# A browser runs no script that is served as `text/plain`, which is what some Windows registries say.
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
_LONGEST_MESSAGE = 64 << 20  # the largest card list, as JSON


def serve(folder: Path, port: int | None, on_listening: Callable[[str, str], None]) -> None:
    """Until it is interrupted. With no port it takes the folder's last one, or else any that is free.
    `on_listening` gets the address, and one that works only once, for where other users could see it."""
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    pages, workshop = built("dist", "index.html"), Workshop(folder)
    token, last_port = last_address(workshop.workspace.root)
    listener = _listen([last_port or 0, 0] if port is None else [port])
    port = listener.getsockname()[1]
    keep_address(workshop.workspace.root, token, port)
    ticket = secrets.token_urlsafe(24)
    routes = [
        WebSocketRoute(f"/{token}/calls", Connections(workshop).serve),
        Mount(f"/{token}", StaticFiles(directory=pages, html=True)),
    ]
    config = uvicorn.Config(
        Guard(Starlette(routes=routes), token, ticket, port),
        ws="websockets-sansio",
        ws_max_size=_LONGEST_MESSAGE,
        ws_per_message_deflate=False,
        lifespan="off",
        log_config=None,
        log_level="critical",
        timeout_graceful_shutdown=2,
    )
    on_listening(f"http://{_LOOPBACK}:{port}/{token}/", f"http://{_LOOPBACK}:{port}/{ticket}/")
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _listen(ports: list[int]) -> socket.socket:
    for port in ports:
        with suppress(OSError):
            return socket.create_server((_LOOPBACK, port))
    help = "leave out `--port`, and a free one is picked"
    raise RulesError(Diagnostic("port", f"port {ports[0]} is in use, or is not allowed", None, help))
