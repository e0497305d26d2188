"""The guests' own listener. It has their page and one game, and no way to anything else."""

import threading
from collections.abc import Callable
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import RedirectResponse
from starlette.routing import Mount, Route, WebSocketRoute

from superclub_dsl.frontends.web.guard import Guard
from superclub_dsl.frontends.web.guest_connection import GuestConnections
from superclub_dsl.frontends.web.serving import pages_in, server_for
from superclub_dsl.hosting import Invitation
from superclub_dsl.share import built

_REFUSAL = "This link doesn't work, or no longer does. Ask the host of the game for yours."
_LONGEST_MESSAGE = 256 << 10  # the cards of a large table, whose faces are wanted


def guest_pages() -> Path:
    return built("guest/dist", "index.html")


def _with_slash(request: Request) -> RedirectResponse:
    """Some chat programs drop it. Only a relative address is right behind any proxy."""
    return RedirectResponse(f"{request.path_params['token']}/")


def serve_guests(invitation: Invitation) -> Callable[[], None]:
    """On a thread of its own. Gives the way to stop."""
    connections = GuestConnections(invitation)
    routes = [
        Route("/{token}", _with_slash),
        WebSocketRoute("/{token}/calls", connections.serve),
        Mount("/{token}", pages_in(guest_pages())),
    ]
    guard = Guard(
        Starlette(routes=routes), invitation.holder, invitation.origins, _REFUSAL, invitation.public_url
    )
    server = server_for(guard, _LONGEST_MESSAGE)
    thread = threading.Thread(target=server.run, args=[[invitation.socket]], daemon=True)
    thread.start()

    def stop() -> None:
        server.should_exit = True
        thread.join()
        connections.close()

    return stop
