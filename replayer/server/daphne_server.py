"""Runs the site under Daphne."""

import asyncio
import time
from collections.abc import Callable
from typing import Any
from weakref import WeakSet

from channels.routing import get_default_application
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.conf import settings
from twisted.internet.defer import Deferred
from twisted.web.http import HTTPChannel

_DRAIN_SECONDS = 5  # Docker waits ten before it kills.


class Site(Server):  # type: ignore[misc]
    def __init__(self, host: str, port: int, on_listening: Callable[[int], None]) -> None:
        super().__init__(
            get_default_application(),
            [f"{e}:backlog=1024" for e in build_endpoint_description_strings(host, port)],
            request_buffer_size=2**20,
            # This covers what is sent too, and a crowded world's chunk can pass the default.
            websocket_max_message_size=32 * 2**20,
            ready_callable=self._use_own_channels,
        )
        self._on_listening = on_listening
        self._ports: list[Any] = []
        self._channels: WeakSet[Any] = WeakSet()
        self.failure: str | None = None

    def listen_success(self, port: Any) -> None:
        self._ports.append(port)
        self._on_listening(port.getHost().port)

    def listen_error(self, failure: Any) -> None:
        self.failure = failure.getErrorMessage()
        self.stop()

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        queue = super().create_application(protocol, scope)
        if queue and scope["type"] == "http":
            application = self.connections[protocol]["application_instance"]
            application.add_done_callback(lambda _: self._hang_up_if_cut_short(protocol))
        return queue

    def _hang_up_if_cut_short(self, request: Any) -> None:
        """Closes an aborted response. Daphne would leave the client waiting for ever."""
        if request._response_started and not request.finished and request.channel:
            self.protocol_disconnected(request)
            request.transport.abortConnection()

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        """Waits for a slow reader, for whom Daphne would buffer without limit."""
        if channel := protocol.transport and protocol.transport.producer:
            await channel.has_room.wait()
        await super().handle_reply(protocol, message)

    def kill_all_applications(self) -> Deferred[None]:
        """Lets requests finish before shutdown. Daphne's own version drops them."""
        return Deferred.fromFuture(asyncio.ensure_future(self._drain()))

    async def _drain(self) -> None:
        """Waits for HTTP requests to end, but not for websockets, which reconnect."""
        for port in self._ports:
            port.stopListening()
        deadline = time.monotonic() + _DRAIN_SECONDS
        while time.monotonic() < deadline and (channels := list(filter(_is_http, self._channels))):
            for channel in channels:
                if not channel.requests:
                    channel.loseConnection()  # Once it has sent what it holds.
            await asyncio.sleep(0.02)

    def _use_own_channels(self) -> None:
        def channel() -> _CappedChannel:
            self._channels.add(made := _CappedChannel())
            return made

        self.http_factory.protocol = channel


def _is_http(channel: Any) -> bool:
    return bool(channel.transport.connected) and channel.transport.protocol is channel


class _CappedChannel(HTTPChannel):
    """Limits a request's size. Daphne reads a whole body before any application sees it."""

    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        # Twisted pauses a channel while its send buffer is full, even once it carries a websocket.
        self.has_room = asyncio.Event()
        self.has_room.set()

    def pauseProducing(self) -> None:  # noqa: N802
        self.has_room.clear()
        super().pauseProducing()  # type: ignore[no-untyped-call]

    def resumeProducing(self) -> None:  # noqa: N802
        self.has_room.set()
        super().resumeProducing()  # type: ignore[no-untyped-call]

    def stopProducing(self) -> None:  # noqa: N802
        self.has_room.set()
        super().stopProducing()  # type: ignore[no-untyped-call]

    def allHeadersReceived(self) -> None:  # noqa: N802
        self._received = 0
        if self._fits(self.length or 0):
            super().allHeadersReceived()  # type: ignore[no-untyped-call]

    def rawDataReceived(self, data: bytes) -> None:  # noqa: N802
        self._received += len(data)
        # Only a chunked body, which declares no length, can get past the check above.
        if self._fits(self._received if self.length is None else self.length):
            super().rawDataReceived(data)

    def _fits(self, size: int) -> bool:
        limit: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if size > limit and not self.transport.disconnecting:  # type: ignore[union-attr]
            reason = b"A request may hold at most %d MiB.\n" % (limit >> 20)
            head = b"HTTP/1.1 413 Content Too Large\r\nContent-Type: text/plain\r\n"
            head += b"Connection: close\r\nContent-Length: %d\r\n\r\n" % len(reason)
            self.write(head + reason)  # type: ignore[no-untyped-call]
            self.loseConnection()  # type: ignore[no-untyped-call]
        return size <= limit
