"""Runs the site under Daphne."""

from collections.abc import Callable
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server

from replayer.asgi import application


class Site(Server):  # type: ignore[misc]
    def __init__(self, host: str, port: int, on_listening: Callable[[int], None]) -> None:
        endpoints = [f"{e}:backlog=1024" for e in build_endpoint_description_strings(host, port)]
        # The size limit covers what is sent too, and a crowded world's chunk can pass the default.
        super().__init__(application, endpoints, websocket_max_message_size=32 * 2**20)
        self._on_listening = on_listening
        self.failure: str | None = None

    def listen_success(self, port: Any) -> None:
        self._on_listening(port.getHost().port)

    def listen_error(self, failure: Any) -> None:
        self.failure = failure.getErrorMessage()
        self.stop()
