"""Polls the database for the growth of a live hour, once for all of a process's viewers.

The database is all that a watcher and a web process share. Each message is built once too.
"""

import asyncio
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, ClassVar

import orjson
from channels.db import database_sync_to_async
from django.utils import timezone

from replayer.library.access import BULKY_FIELDS
from replayer.library.models import Hour
from replayer.library.queries.explanation import explanation
from replayer.replay.growth import Cursor, LiveMessage, changes, growth
from replayer.replay.manifest import overview

_POLL_SECONDS = 0.05
_UNFOLLOWED_POLL_SECONDS = 1
_OUTLINE_SECONDS = 0.25

_ACCESS = (
    *("agent", "number", "masking_version"),
    *("agent__run__visibility", "agent__run__key", "agent__run__owner"),
)

in_thread = partial(database_sync_to_async, thread_sensitive=False)
# Threads of their own, so that those who watch do not wait behind a crowd that is arriving.
_in_feed_thread = partial(in_thread, executor=ThreadPoolExecutor(thread_name_prefix="feed"))


def access_of(hour: Hour) -> tuple[object, ...]:
    """When this changes, viewers may have lost the right to the hour, or need it afresh."""
    run = hour.agent.run
    rights = run.visibility, run.key, run.owner_id
    return hour.agent_id, hour.number, hour.masking_version, hour.lasting_revision, *rights


@dataclass(eq=False)
class _Messages:
    """Builds the message for viewers who are equally far behind once."""

    _built: dict[Hashable, asyncio.Task[str]] = field(default_factory=dict, init=False)

    async def _once(self, key: Hashable, build: Callable[[], LiveMessage]) -> str:
        if key not in self._built:
            encode = _in_feed_thread(lambda: orjson.dumps(build()).decode())
            self._built[key] = asyncio.create_task(encode())
        return await asyncio.shield(self._built[key])  # One viewer's leaving must not cancel it.


@dataclass(eq=False)
class Reading(_Messages):
    """The hour as one poll found it."""

    hour: Hour

    async def message(self, since: Cursor) -> str:
        return await self._once(since, lambda: {"growth": growth(self.hour, since)})


@dataclass(eq=False)
class Outline(_Messages):
    """The overview and the explanation, which change less often than motion and entries."""

    edition: tuple[str, int]
    content: dict[str, Any]

    async def message(self, since: "Outline | None") -> str:
        edition, old = (since.edition, since.content) if since else (None, None)
        return await self._once(edition, lambda: {"changes": list(changes(old, self.content))})


class Feed:
    """The latest of one hour. Only the event loop uses it."""

    _open: ClassVar[dict[int, "Feed"]] = {}

    def __init__(self, pk: int) -> None:
        self.reading: Reading | None = None
        self.outline: Outline | None = None
        self._pk = pk
        self._viewers: set[asyncio.Event] = set()
        self._tasks = [asyncio.create_task(job) for job in (self._poll(), self._keep_outline())]
        for task in self._tasks:
            task.add_done_callback(lambda _: self._wake())

    @classmethod
    @contextmanager
    def joined(cls, pk: int, news: asyncio.Event) -> Iterator["Feed"]:
        """Sets `news` now, and whenever the feed changes."""
        if pk not in cls._open or cls._open[pk].has_ended:
            cls._open[pk] = cls(pk)
        feed = cls._open[pk]
        feed._viewers.add(news)
        news.set()
        try:
            yield feed
        finally:
            feed._viewers.remove(news)
            if not feed._viewers:
                for task in feed._tasks:
                    task.cancel()
                if cls._open.get(pk) is feed:
                    del cls._open[pk]

    @property
    def has_ended(self) -> bool:
        """The hour has gone, or the database has failed."""
        return any(task.done() for task in self._tasks)

    def _wake(self) -> None:
        for news in self._viewers:
            news.set()

    async def _poll(self) -> None:
        same = Hour.objects.filter(pk=self._pk)
        marks = same.values_list("live_until", "revision", *_ACCESS)
        whole = same.select_related("agent__run", "recording", "transcript").defer(*BULKY_FIELDS)
        seen = None
        while row := await _in_feed_thread(marks.first)():
            live_until, revision, *access = row
            is_live = live_until is not None and live_until > timezone.now()
            if seen != (seen := (is_live, live_until is None, revision, access)):
                if (hour := await _in_feed_thread(whole.first)()) is None:
                    return
                self.reading = Reading(hour)
                self._wake()
            await asyncio.sleep(_POLL_SECONDS if is_live else _UNFOLLOWED_POLL_SECONDS)

    async def _keep_outline(self) -> None:
        """Apart from the poll, so that a long list of events never holds up the motion."""
        while True:
            if self.reading and (hour := self.reading.hour).is_masked:
                edition = hour.lasting_revision, hour.overview_edition
                is_new = self.outline is None or self.outline.edition != edition
                if is_new and (content := await in_thread(_outline_of)(self._pk, edition[0])):
                    self.outline = Outline(edition, content)
                    self._wake()
            await asyncio.sleep(_OUTLINE_SECONDS)


def _outline_of(pk: int, revision: str) -> dict[str, Any] | None:
    """None if the hour has been replaced since it was polled."""
    hour = Hour.objects.filter(pk=pk).select_related("agent__run", "recording").first()
    if hour is None or not hour.is_masked or hour.lasting_revision != revision:
        return None
    return {
        "overview": overview(hour),
        "explanation": explanation(hour) if hour.recording else None,
        "agents": hour.recording.hours.count() if hour.recording else 1,
    }
