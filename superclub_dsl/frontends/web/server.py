"""Serves the built app and its WebSocket, on loopback only."""

import secrets
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from starlette.applications import Starlette
from starlette.routing import Mount, WebSocketRoute

from superclub_dsl.base import Diagnostic, RulesError
from superclub_dsl.frontends.web.connection import Connections
from superclub_dsl.frontends.web.guard import Guard, is_secret
from superclub_dsl.frontends.web.guest_server import serve_guests
from superclub_dsl.frontends.web.serving import pages_in, server_for
from superclub_dsl.hosting import Invitations
from superclub_dsl.protocol import Workshop, keep_address, last_address
from superclub_dsl.share import built

_LOOPBACK = "127.0.0.1"
_REFUSAL = "This is a private workshop. Open the whole address that `superclub-dsl workshop` printed."
_LONGEST_MESSAGE = 64 << 20  # the largest card list, as JSON


def serve(folder: Path, port: int | None, on_listening: Callable[[str, str], None]) -> None:
    """Until it is interrupted. With no port it takes the folder's last one, or else any that is free.
    `on_listening` gets the address, and one that works only once, for where other users could see it."""
    pages, workshop = built("dist", "index.html"), Workshop(folder)
    token, last_port = last_address(workshop.workspace.root)
    listener = _listen([last_port or 0, 0] if port is None else [port])
    port = listener.getsockname()[1]
    keep_address(workshop.workspace.root, token, port)
    ticket = secrets.token_urlsafe(24)
    routes = [
        WebSocketRoute(f"/{token}/calls", Connections(workshop).serve),
        Mount(f"/{token}", pages_in(pages)),
    ]
    origins = [f"http://{name}" + f":{port}" * (port != 80) for name in (_LOOPBACK, "localhost")]
    guard = Guard(Starlette(routes=routes), lambda given: is_secret(given, token), origins, _REFUSAL)
    guard.tickets[ticket] = token
    workshop.kept(Invitations).serve = serve_guests
    on_listening(f"http://{_LOOPBACK}:{port}/{token}/", f"http://{_LOOPBACK}:{port}/{ticket}/")
    with suppress(KeyboardInterrupt):
        server_for(guard, _LONGEST_MESSAGE).run([listener])


def _listen(ports: list[int]) -> socket.socket:
    for port in ports:
        with suppress(OSError):
            return socket.create_server((_LOOPBACK, port))
    help = "leave out `--port`, and a free one is picked"
    raise RulesError(Diagnostic("port", f"port {ports[0]} is in use, or is not allowed", None, help))
