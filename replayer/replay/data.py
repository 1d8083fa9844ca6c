"""What the browser may read of an hour or a clip. Routes, sockets and exports all use this."""

import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from itertools import count

import orjson

from replayer.analysis.explanation.schemas import Explanation
from replayer.formats.deltas import Content
from replayer.formats.transcripts.model import Image
from replayer.library import schemas
from replayer.library.errors import NotFoundError
from replayer.library.models import Entry, Hour
from replayer.library.queries import explanation, transcript, workspace, world
from replayer.replay.items import api_root
from replayer.replay.manifest import manifest, overview
from replayer.tracks import codec
from replayer.tracks.tracks import Tracks


class ReplayData(ABC):
    """An hour, or as much of one as is shared. Moments are milliseconds on the hour's clock."""

    start: int
    end: int
    revision: str  # A viewer who holds another must load it afresh.
    content_revision: str  # This also changes as a live hour grows.
    entries: range  # Indexes into the transcript, which is in time order.

    @abstractmethod
    def manifest(self) -> schemas.Manifest: ...

    @abstractmethod
    def overview(self) -> schemas.Overview: ...

    @abstractmethod
    def explanation(self) -> Explanation: ...

    @abstractmethod
    def chunk(self, number: int) -> bytes | None: ...

    @abstractmethod
    def state(self, ms: int) -> schemas.WorldState: ...

    @abstractmethod
    def rows(self, places: range) -> list[schemas.EntryRow]:
        """`places` is a slice of `entries`."""

    @abstractmethod
    def details(self, places: range) -> list[schemas.EntryDetail]:
        """`places` is a slice of `entries`."""

    @abstractmethod
    def place_of(self, entry: int) -> int:
        """The index of the entry with this id. It need not be within `entries`."""

    @abstractmethod
    def image(self, entry: int, index: int) -> Image: ...

    @abstractmethod
    def chat(self) -> list[schemas.ChatItem]: ...

    @abstractmethod
    def versions(self) -> list[schemas.FileItem]: ...

    @abstractmethod
    def blob(self, digest: str) -> bytes: ...

    @abstractmethod
    def contents(self) -> Iterator[Content]:
        """Each different content among `versions`, by path and then by time."""

    def piece(self, name: str) -> bytes | None:
        """A chunk such as `world/3` or a page such as `transcript/0`, deflated."""
        kind, number = name.split("/")
        if kind == "world":
            return self.chunk(int(number))
        rows = self.rows(self.entries[int(number) * Entry.PAGE_SIZE :][: Entry.PAGE_SIZE])
        return zlib.compress(orjson.dumps(rows), level=1) if rows else None

    def parts(self) -> Iterator[Tracks]:
        for number in count():
            if (data := self.chunk(number)) is None:
                return
            yield codec.decode(data)

    def track(self, entity: int) -> schemas.Track:
        return world.track(self.parts(), entity)

    def files(self, ms: int) -> dict[str, schemas.FileItem]:
        return workspace.files_at(self.versions(), ms)

    def file(self, path: str, ms: int) -> bytes:
        return self.blob(workspace.digest_of(self.files(ms), path))

    def detail(self, entry: int) -> schemas.EntryDetail:
        if (place := self.place_of(entry)) not in self.entries:
            raise NotFoundError("There is no such entry.")
        return self.details(range(place, place + 1))[0]


class HourData(ReplayData):
    def __init__(self, hour: Hour) -> None:
        self.hour = hour
        self.start, self.end, self.revision = 0, hour.duration, hour.lasting_revision
        self.content_revision = hour.revision
        self.entries = range(hour.transcript.length if hour.transcript else 0)

    def manifest(self) -> schemas.Manifest:
        return manifest(self.hour)

    def overview(self) -> schemas.Overview:
        return overview(self.hour)

    def explanation(self) -> Explanation:
        return explanation.explanation(self.hour)

    def chunk(self, number: int) -> bytes | None:
        return world.chunk(self.hour, number)

    def state(self, ms: int) -> schemas.WorldState:
        return world.state(self.hour, ms)

    def rows(self, places: range) -> list[schemas.EntryRow]:
        return transcript.rows(self.hour, places.start, len(places))

    def details(self, places: range) -> list[schemas.EntryDetail]:
        return transcript.details(self.hour, places, api_root(self.hour), self._models)

    @cached_property
    def _models(self) -> list[str]:
        """Unpacked once, since an export asks for details hundreds of times."""
        return transcript.response_models(self.hour)

    def place_of(self, entry: int) -> int:
        return transcript.place_of(self.hour, entry)

    def image(self, entry: int, index: int) -> Image:
        return transcript.image(self.hour, entry, index)

    def chat(self) -> list[schemas.ChatItem]:
        return world.chat(self.hour)

    def versions(self) -> list[schemas.FileItem]:
        return workspace.versions(self.hour)

    def blob(self, digest: str) -> bytes:
        return workspace.blob(self.hour, digest)

    def contents(self) -> Iterator[Content]:
        return workspace.with_contents(self.hour, self.versions())
