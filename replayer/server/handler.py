"""An ASGI handler that releases the database connection before it sends a response."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http.response import HttpResponseBase


class ReleasingHandler(ASGIHandler):
    """Django's own handler keeps the connection until the client has read the whole answer."""

    async def send_response(
        self, response: HttpResponseBase, send: Callable[[Mapping[str, Any]], Awaitable[None]]
    ) -> None:
        async def release_and_send(message: Mapping[str, Any]) -> None:
            # A stream may have connected again to make its next part.
            if response.streaming or message["type"] == "http.response.start":
                await sync_to_async(close_old_connections)()
            await send(message)

        await super().send_response(response, release_and_send)
