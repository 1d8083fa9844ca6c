"""Refuses requests from unknown hosts and origins, before Django sees them."""

import re
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from django.conf import settings
from django.http.request import split_domain_port, validate_host

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

_PROXY_HEADERS = {"forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip"}

_SHARED = re.compile(
    r"/(static/|ws/clips/|api/v1/(clips|galleries)/[^/]|clips/[^/]+/poster\.jpg\Z|oembed\Z)"
)
"""What any site may read: static files, and shared data whose address is its only secret."""
_CREDENTIALS = b"cookie", b"authorization"
_OPEN_TO_ALL = {
    b"access-control-allow-origin": b"*",
    b"cross-origin-resource-policy": b"cross-origin",
}


class OriginCheck:
    def __init__(self, application: Callable[[Any, Receive, Send], Awaitable[None]]) -> None:
        self._application = application

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        refusal = _refusal(scope)
        if refusal is None and _is_shared(scope):
            await self._application(_anonymous(scope), receive, _opened(send))
        elif refusal is None:
            await self._application(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            status, reason = refusal
            plain_text = [(b"content-type", b"text/plain; charset=utf-8")]
            await send({"type": "http.response.start", "status": status, "headers": plain_text})
            await send({"type": "http.response.body", "body": f"{reason}\n".encode()})


def _refusal(scope: Message) -> tuple[int, str] | None:
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    host = headers.get("host", "").lower()
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return 403, "This server does not answer at that address. Set REPLAYER_URL to share it."
    if not settings.REPLAYER_URL and _PROXY_HEADERS & headers.keys():
        return 403, "A personal server has no sign-in. Set REPLAYER_URL to put it behind a proxy."
    # Scripts send no Origin. Another port of localhost is another site.
    foreign = "origin" in headers and headers["origin"].lower() not in _own_origins(host)
    if foreign and not _is_shared(scope):
        return 403, "Other sites may not use this server."
    # Postgres cannot even be asked about a NUL.
    if "\0" in scope["path"] or b"%00" in scope["query_string"]:
        return 400, "An address cannot hold a NUL character."
    return None


def _own_origins(host: str) -> list[str]:
    origins = [settings.REPLAYER_URL] if settings.REPLAYER_URL else []
    if split_domain_port(host)[0] in settings.LOOPBACK_HOSTS:
        origins.append(f"http://{host}")
    return origins


def _is_shared(scope: Message) -> bool:
    return scope.get("method", "GET") in ("GET", "HEAD") and bool(_SHARED.match(scope["path"]))


def _anonymous(scope: Message) -> Message:
    """Drops credentials, so that no answer that another site can read depends on who asks."""
    return {**scope, "headers": [pair for pair in scope["headers"] if pair[0] not in _CREDENTIALS]}


def _opened(send: Send) -> Send:
    async def send_opened(message: Message) -> None:
        if message["type"] == "http.response.start":
            kept = [pair for pair in message["headers"] if pair[0].lower() not in _OPEN_TO_ALL]
            message = {**message, "headers": [*kept, *_OPEN_TO_ALL.items()]}
        await send(message)

    return send_opened
