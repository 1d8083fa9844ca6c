"""The websocket of a whole hour, which can also follow it while it grows.

With `follow=CURSOR` in its address, from the manifest's `live`, the socket is sent each
`LiveMessage` as text. A viewer who reads slowly gets fewer and larger ones.
"""

import asyncio
import random
import re
from collections.abc import Coroutine
from time import monotonic
from typing import Any, cast

from replayer.accounts.visitors import visitor_of_socket
from replayer.replay.data import HourData
from replayer.replay.feed import Feed, Outline, Reading, access_of, in_thread
from replayer.replay.growth import Cursor
from replayer.replay.stream import BAD_MESSAGE, SERVER_ERROR, CloseSocketError, ReplayStream

_CURSOR = re.compile(r"[0-9]{1,10}(\.[0-9]{1,10}){3}")
_SESSION_CHECK_SECONDS = 5, 15
"""A change to the run is noticed at once. This is for a session or a token that has ended."""


class HourStream(ReplayStream):
    def find(self, **route: Any) -> HourData:
        visitor = visitor_of_socket(self.scope)
        return HourData(visitor.hour(route["run"], route["agent"], route["hour"]))

    def senders(self) -> list[Coroutine[None, None, None]]:
        return [*super().senders(), *([self._follow()] if "follow" in self.query else [])]

    async def _follow(self) -> None:
        if not _CURSOR.fullmatch(given := self.query["follow"][0]):
            raise CloseSocketError(BAD_MESSAGE)
        cursor = Cursor(*map(int, given.split(".")))
        hour = cast(HourData, await in_thread(self.current)()).hour
        revision = hour.lasting_revision
        sent: Reading | None = None
        outlined: Outline | None = None
        access, check_at = access_of(hour), _next_session_check()
        with Feed.joined(hour.pk, news := asyncio.Event()) as feed:
            while await news.wait():
                news.clear()
                reading, outline = feed.reading, feed.outline
                if feed.has_ended:
                    await in_thread(self.current)()
                    raise CloseSocketError(SERVER_ERROR)
                if reading is None:
                    continue
                if access_of(reading.hour) != access or monotonic() > check_at:
                    await in_thread(self.current)()
                    access, check_at = access_of(reading.hour), _next_session_check()
                if not reading.hour.is_masked or reading.hour.lasting_revision != revision:
                    continue
                # A viewer who has just come may know more than the last poll did.
                if reading is not sent and not cursor.is_past(Cursor.of(reading.hour)):
                    await self.send(await reading.message(cursor))
                    sent, cursor = reading, Cursor.of(reading.hour)
                if outline and outline is not outlined and outline.edition[0] == revision:
                    await self.send(await outline.message(outlined))
                    outlined = outline


def _next_session_check() -> float:
    return monotonic() + random.uniform(*_SESSION_CHECK_SECONDS)
