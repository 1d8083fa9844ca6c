"""What a live hour has gained since a viewer last heard of it."""

import zlib
from base64 import b64encode
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.utils import timezone
from typing_extensions import TypedDict

from replayer.library import schemas
from replayer.library.models import Hour
from replayer.library.queries import transcript, world

QUIET_SECONDS = 10
"""After this long with nothing new, pages say that the files have stopped growing."""

_CHUNKS_SENT = 2
"""A viewer who is further behind asks for the others if it needs them."""


class Cursor(NamedTuple):
    """How much of a live hour a viewer has."""

    chunks: int
    end: int
    edition: int
    clock: int

    @classmethod
    def of(cls, hour: Hour) -> "Cursor":
        recording = hour.recording
        return cls(
            chunks=len(recording.chunk_starts) if recording else 0,
            end=recording.end if recording else 0,
            edition=hour.transcript.edition if hour.transcript else 0,
            clock=zlib.crc32(repr((hour.origin, hour.clock_points)).encode()),
        )

    def __str__(self) -> str:
        return ".".join(map(str, self))

    def is_past(self, other: "Cursor") -> bool:
        return self.end > other.end or self.edition > other.edition


class Growth(TypedDict):
    live: schemas.LiveState
    duration: float
    first_chunk: int
    """This chunk and those after it have changed."""
    chunk_starts: list[float]
    """When each of those starts."""
    chunks: list[str]
    """The last few of them, in base64."""
    entries: int
    pages: list[float]
    rows: list[schemas.EntryRow]
    """The entries that are new or have changed."""
    times: list[tuple[float, float | None]]
    """Every entry's start and end, if the hour's clock has been corrected."""


class OutlineChange(TypedDict):
    path: list[str]
    keep: int | None
    """`value` goes after this many items of the list at `path`. If null, it replaces the whole."""
    value: Any


class LiveMessage(TypedDict, total=False):
    growth: Growth
    changes: list[OutlineChange]
    """To an object that has the hour's `overview`, its `explanation` and its count of `agents`."""


def live_state(hour: Hour) -> schemas.LiveState:
    now = timezone.now()
    return schemas.LiveState(
        followed=hour.is_live,
        edge=(hour.recording.end if hour.recording else hour.duration) / 1000,
        quiet=round((now - (hour.grew_at or now)).total_seconds(), 1),
        cursor=str(Cursor.of(hour)),
    )


def growth(hour: Hour, since: Cursor) -> Growth:
    now = Cursor.of(hour)
    starts = hour.recording.chunk_starts if hour.recording else []
    moved = (now.chunks, now.end) != (since.chunks, since.end)
    # Only the last chunk is ever rewritten.
    changed = range(now.chunks)[max(since.chunks - 1, 0) if moved else now.chunks :]
    pages = hour.transcript.page_starts if hour.transcript else []
    return Growth(
        live=live_state(hour),
        duration=hour.duration / 1000,
        first_chunk=changed.start,
        chunk_starts=[start / 1000 for start in starts[changed.start :]],
        chunks=[b64encode(world.chunk(hour, n) or b"").decode() for n in changed[-_CHUNKS_SENT:]],
        entries=hour.transcript.length if hour.transcript else 0,
        pages=[hour.clock.moment(start) / 1000 for start in pages],
        rows=transcript.rows_since(hour, since.edition) if now.edition != since.edition else [],
        times=transcript.times(hour) if now.clock != since.clock else [],
    )


def changes(old: Any, new: Any, path: tuple[str, ...] = ()) -> Iterator[OutlineChange]:
    """What turns one JSON value into another. Lists are expected to change near their ends."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        for key, value in new.items():
            yield from changes(old[key], value, (*path, key))
    elif isinstance(old, list) and isinstance(new, list):
        differing = (index for index, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
        keep = next(differing, min(len(old), len(new)))
        yield OutlineChange(path=list(path), keep=keep, value=new[keep:])
    else:
        yield OutlineChange(path=list(path), keep=None, value=new)
