"""The websocket that streams an hour or a clip.

The browser owns the clock. It sends the window that it wants next as a list of pieces, world and
transcript together in time order: `{"want": ["world/3", "transcript/1", "world/4"]}`. Each piece
comes back as one binary message: its name, a newline, and its deflated bytes. A new list cancels
what is left of the last, and nothing is sent unasked, nor to a viewer who has stopped reading.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any
from urllib.parse import parse_qs

import msgspec
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import Http404

from replayer.accounts.visitors import visitor_of_socket
from replayer.library.reading.footage import Footage, WholeHour

BAD_MESSAGE = 4400
NOT_FOUND = 4404
OUTDATED = 4409
SERVER_ERROR = 4500

PieceName = Annotated[str, msgspec.Meta(pattern=r"^(world|transcript)/[0-9]{1,6}\Z")]


class Window(msgspec.Struct):
    want: Annotated[list[PieceName], msgspec.Meta(max_length=16)]


class _HangUpError(Exception):
    """Carries a close code and its reason."""


class FootageStream(AsyncWebsocketConsumer):  # type: ignore[misc]
    def find(self, **route: Any) -> Footage:
        raise NotImplementedError

    async def connect(self) -> None:
        self._wanted: deque[str] = deque()
        self._asked = asyncio.Event()
        await self.accept()
        self._sender = asyncio.create_task(self._send_pieces())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            window = msgspec.json.decode(text_data or bytes_data or "", type=Window)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            await self.close(BAD_MESSAGE, 'Send {"want": [up to 16 names such as "world/0"]}.')
        else:
            self._wanted = deque(window.want)
            self._asked.set()

    async def disconnect(self, code: int) -> None:
        self._sender.cancel()

    async def _send_pieces(self) -> None:
        try:
            await database_sync_to_async(self._current, thread_sensitive=False)()
            while await self._asked.wait():
                self._asked.clear()
                window = self._wanted
                read = database_sync_to_async(self._reader(), thread_sensitive=False)
                while window and window is self._wanted:
                    name = window.popleft()
                    data = await read(name)
                    await self.send(bytes_data=b"%s\n%s" % (name.encode(), data))
        except _HangUpError as hang_up:
            await self.close(*hang_up.args)
        except Exception:
            await self.close(SERVER_ERROR)  # The browser reconnects.
            raise

    def _current(self) -> Footage:
        query = parse_qs(self.scope["query_string"].decode("latin-1"))
        try:
            footage = self.find(**self.scope["url_route"]["kwargs"])
        except Http404 as error:
            raise _HangUpError(NOT_FOUND, str(error)) from error
        if query.get("revision", [footage.revision]) != [footage.revision]:
            raise _HangUpError(OUTDATED, "It has changed since it was opened.")
        return footage

    def _reader(self) -> Callable[[str], bytes]:
        """One for each window, so that a deletion or a new import takes effect with the next."""
        current = cache(self._current)

        def read(name: str) -> bytes:
            if (data := current().piece(name)) is None:
                self._current()  # It may have gone since the window began.
                raise _HangUpError(BAD_MESSAGE, f"There is no piece {name}.")
            return data

        return read


class HourStream(FootageStream):
    def find(self, **route: Any) -> Footage:
        visitor = visitor_of_socket(self.scope)
        return WholeHour(visitor.hour(route["run"], route["agent"], route["hour"]))
