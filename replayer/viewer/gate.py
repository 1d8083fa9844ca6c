"""Turns away unwelcome requests before Django, which would first spool their bodies to disk."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from django.conf import settings
from django.http.request import split_domain_port, validate_host

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

_PROXY_HEADERS = {"forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip"}


class Gate:
    def __init__(self, application: Callable[[Any, Receive, Send], Awaitable[None]]) -> None:
        self._application = application

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        headers = {name.decode("latin-1"): v.decode("latin-1") for name, v in scope["headers"]}
        reason = _refusal(headers)
        if reason is None:
            await self._application(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            plain_text = [(b"content-type", b"text/plain; charset=utf-8")]
            await send({"type": "http.response.start", "status": 403, "headers": plain_text})
            await send({"type": "http.response.body", "body": f"{reason}\n".encode()})


def _refusal(headers: Mapping[str, str]) -> str | None:
    host = headers.get("host", "").lower()
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return "This personal server answers only at localhost."
    if _PROXY_HEADERS & headers.keys():
        return "This personal server has no sign-in, so it does not answer through a proxy."
    # Scripts send no Origin. Another port of localhost is another site.
    if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
        return "Other sites may not use this server."
    return None
