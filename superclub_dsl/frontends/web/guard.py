"""Lets in only the pages that have a token."""

import secrets
from collections.abc import Callable
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    # Markup from a card template is shown in the page, so nothing in it may run or fetch.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src data:; font-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def is_secret(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode("utf-8", "replace"), secret.encode())


class Guard:
    """Every path starts with a token. `Host` stops DNS rebinding, and `Origin` other sites' pages.
    A proxy at the `public_url` may pass on either host. Each of the `tickets` leads to its token, once."""

    def __init__(
        self,
        app: ASGIApp,
        is_token: Callable[[str], object],
        origins: list[str],
        refusal: str,
        public_url: str = "",
    ) -> None:
        self._app, self._is_token, self._refusal = app, is_token, refusal
        self.tickets: dict[str, str] = {}
        public = urlsplit(public_url)
        self._public = [f"{public.scheme}://{public.netloc}"] * bool(public_url)
        self._hosts, self._prefix = {urlsplit(each).netloc for each in origins + self._public}, public.path

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers = Headers(scope=scope)
        host = headers.get("host")
        is_ours = host in self._hosts and headers.get("origin") in (None, f"http://{host}", *self._public)
        if scope["path"].startswith(f"{self._prefix}/"):
            scope["path"] = scope["path"].removeprefix(self._prefix)
        given = scope["path"].removeprefix("/").partition("/")[0]
        if is_ours and self._is_token(given):
            await self._app(scope, receive, send_with_headers)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        elif is_ours and any(is_secret(given, each) for each in self.tickets):
            await RedirectResponse(f"/{self.tickets.pop(given)}/", 303)(scope, receive, send_with_headers)
        else:
            await PlainTextResponse(self._refusal, 403)(scope, receive, send_with_headers)
