"""The websocket that streams an hour or a clip.

The browser owns the clock. It sends the window that it wants next as a list of pieces, world and
transcript together in time order: `{"want": ["world/3", "transcript/1", "world/4"]}`. Each piece
comes back as one binary message: its name, a newline, and its deflated bytes. A new list cancels
what is left of the last, and no piece is sent unasked, nor to a viewer who has stopped reading.
"""

import asyncio
from collections import deque
from collections.abc import Coroutine
from typing import Annotated, Any
from urllib.parse import parse_qs

import msgspec
from cachetools import LRUCache
from channels.generic.websocket import AsyncWebsocketConsumer

from replayer.library.errors import NotFoundError, UpdatingError
from replayer.replay.data import ReplayData
from replayer.replay.feed import in_thread

BAD_MESSAGE = 4400
NOT_FOUND = 4404
OUTDATED = 4409
SERVER_ERROR = 4500

PieceName = Annotated[str, msgspec.Meta(pattern=r"^(world|transcript)/[0-9]{1,6}\Z")]

_piece_cache: LRUCache[tuple[str, str, str], bytes] = LRUCache(64 * 2**20, getsizeof=len)
"""A cache of sent pieces, which viewers of one link share. Only the event loop uses it."""


class WantedPieces(msgspec.Struct):
    want: Annotated[list[PieceName], msgspec.Meta(max_length=16)]


class CloseSocketError(Exception):
    """Carries a close code."""


class ReplayStream(AsyncWebsocketConsumer):  # type: ignore[misc]
    def find(self, **route: Any) -> ReplayData:
        raise NotImplementedError

    def senders(self) -> list[Coroutine[None, None, None]]:
        """What runs for as long as the socket is open."""
        return [self._serve()]

    async def __call__(self, *connection: Any) -> None:
        self._wanted: deque[str] = deque()
        self._asked = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []
        try:
            await super().__call__(*connection)
        finally:
            for task in self._tasks:
                task.cancel()

    async def connect(self) -> None:
        self.query = parse_qs(self.scope["query_string"].decode("latin-1"))
        await self.accept()
        self._asked.set()  # A viewer who wants nothing yet still hears that the hour has gone.
        self._tasks = [asyncio.create_task(self._run(sender)) for sender in self.senders()]

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            window = msgspec.json.decode(text_data or bytes_data or "", type=WantedPieces)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            await self.close(BAD_MESSAGE)
        else:
            self._wanted = deque(window.want)
            self._asked.set()

    async def _run(self, sender: Coroutine[None, None, None]) -> None:
        try:
            await sender
        except CloseSocketError as closing:
            await self._end(*closing.args)
        except Exception:
            await self._end(SERVER_ERROR)  # The browser reconnects.
            raise

    async def _end(self, code: int) -> None:
        for task in self._tasks:
            if task is not asyncio.current_task():
                task.cancel()
        await self.close(code)

    async def _serve(self) -> None:
        while await self._asked.wait():
            # Looked up again for each window, so that a deletion or a new import takes effect.
            replay_data = await in_thread(self.current)()
            self._asked.clear()
            while self._wanted and not self._asked.is_set():
                await self.send(bytes_data=await self._message(replay_data, self._wanted.popleft()))

    async def _message(self, replay_data: ReplayData, name: str) -> bytes:
        key = self.scope["path"], replay_data.content_revision, name
        if (message := _piece_cache.get(key)) is None:
            if (data := await in_thread(replay_data.piece)(name)) is None:
                await in_thread(self.current)()  # It may have gone since the window began.
                raise CloseSocketError(BAD_MESSAGE)
            message = _piece_cache[key] = b"%s\n%s" % (name.encode(), data)
        return message

    def current(self) -> ReplayData:
        try:
            replay_data = self.find(**self.scope["url_route"]["kwargs"])
        except UpdatingError as error:
            raise CloseSocketError(SERVER_ERROR) from error  # The browser tries again.
        except NotFoundError as error:
            raise CloseSocketError(NOT_FOUND) from error
        if self.query.get("revision", [replay_data.revision]) != [replay_data.revision]:
            raise CloseSocketError(OUTDATED)
        return replay_data
