"""Lets in only the workshop's own page."""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_REFUSAL = "This is a private workshop. Open the whole address that `superclub-dsl workshop` printed."
_HEADERS = {
    # Markup from a card template is shown in the page, so nothing in it may run or fetch.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src data:; font-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class Guard:
    """Every path starts with the token. `Host` stops DNS rebinding, and `Origin` other sites' pages.
    The ticket leads to the token, once."""

    def __init__(self, app: ASGIApp, token: str, ticket: str, port: int) -> None:
        self._app, self._token, self._tickets = app, token, [ticket]
        self._hosts = {name + (f":{port}" if port != 80 else "") for name in ("127.0.0.1", "localhost")}

    def _admits(self, scope: Scope, secret: str) -> bool:
        headers = Headers(scope=scope)
        host, given = headers.get("host"), scope["path"].removeprefix("/").partition("/")[0]
        return (
            host in self._hosts
            and headers.get("origin") in (None, f"http://{host}")
            and secrets.compare_digest(given.encode("utf-8", "replace"), secret.encode())
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if self._admits(scope, self._token):
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        elif any(self._admits(scope, each) for each in self._tickets):
            self._tickets.clear()
            await RedirectResponse(f"/{self._token}/", 303)(scope, receive, send_with_headers)
        else:
            await PlainTextResponse(_REFUSAL, 403)(scope, receive, send_with_headers)
