"""A home run's transcripts, new and stored alike, as far as planning needs them."""

from bisect import bisect_left
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import orjson

from replayer.formats.transcripts.model import COPIED, Entry
from replayer.importing.files import InputError, group_sessions, transcript_at, versions_of
from replayer.importing.planning.memory import recall
from replayer.importing.planning.plan import Excerpt, Plan, StoredRange
from replayer.importing.planning.world_sessions import AgentHour, WorldSession
from replayer.library.models import Hour
from replayer.library.queries import transcript as transcripts

_SETTLED_MS = 30 * 60_000
"""No later line changes an entry that is this old."""


@dataclass(eq=False, kw_only=True)
class Session:
    id: str
    started_at: int
    times: list[int]  # The times of its own entries, in order. There is at least one.
    agent: str = ""

    @property
    def entries(self) -> list[Entry]:
        raise NotImplementedError

    def version_until(self, end: float) -> Hashable:
        """Changes when its entries before `end` may have."""
        raise NotImplementedError

    def entries_between(self, start: float, end: float) -> list[Entry]:
        return [entry for entry in self.entries if start <= entry.at < end and not entry.is_copy]

    def has_entries(self, start: float, end: float) -> bool:
        return bisect_left(self.times, start) < bisect_left(self.times, end)

    def overlaps(self, other: "Session") -> bool:
        return self.started_at <= other.times[-1] and other.started_at <= self.times[-1]

    def is_version_of(self, other: "Session") -> bool:
        """Whether both are the same session. Kimi Code's have no id, so an entry's time tells."""
        if self.id or other.id:
            return self.id == other.id and self.overlaps(other)
        later = max(self.times[0], other.times[0])
        return self.has_entries(later, later + 1) and other.has_entries(later, later + 1)

    def likeness_to(self, other: "Session") -> tuple[bool, bool, int]:
        """A key for the best match. The latest shared entry tells a fork from its parent."""
        shared = max(set(self.times).intersection(other.times), default=0)
        return self.id == other.id, self.started_at == other.started_at, shared

    def add_to(self, agent_hour: AgentHour, start: int | None, end: int | None) -> None:
        raise NotImplementedError


@dataclass(eq=False, kw_only=True)
class FileSession(Session):
    path: Path
    related: tuple[Path, ...]
    version: Hashable
    beside: list[WorldSession] | None = None  # Its folder's own recordings, if the run has others.

    @property
    def entries(self) -> list[Entry]:
        return transcript_at(self.path, self.related).entries

    def version_until(self, end: float) -> Hashable:
        if self.times[-1] > end + _SETTLED_MS:
            return self.path, self.related, bisect_left(self.times, end)
        return self.version

    def add_to(self, agent_hour: AgentHour, start: int | None, end: int | None) -> None:
        agent_hour.transcripts.append(Excerpt(self.path, start, end, self.related))


@dataclass(eq=False, kw_only=True)
class StoredSession(Session):
    """All of a stored hour's transcript, which may be part of a session or several."""

    hour: Hour
    world_session: WorldSession

    @property
    def entries(self) -> list[Entry]:
        return transcripts.whole(self.hour.transcript).entries if self.hour.transcript else []

    def version_until(self, end: float) -> Hashable:
        return self.hour.revision

    def add_to(self, agent_hour: AgentHour, start: int | None, end: int | None) -> None:
        agent_hour.stored_transcripts.append(StoredRange(self.hour.pk, start, end))


def file_sessions(paths: Sequence[Path], plan: Plan, *, essential: bool) -> list[FileSession]:
    sessions = []
    for path, related in group_sessions(paths).items():
        try:
            version = versions_of(path, related)
            id, start, times = recall(("session", version), partial(_summary, path, related))
        except InputError as error:
            if essential:
                plan.errors.append(str(error))
            else:
                plan.left_out[str(path)] = "not a transcript"
            continue
        sessions.append(
            FileSession(
                id=id, started_at=start, times=times, path=path, related=related, version=version
            )
        )
    return longest_copies(sessions)


def _summary(path: Path, related: Sequence[Path]) -> tuple[str, int, list[int]]:
    """The session's id, its start and the times of its own entries."""
    read = transcript_at(path, related)
    times = [entry.at for entry in read.entries if not entry.is_copy]
    return read.session_id, read.started_at, times or [read.started_at]


def longest_copies(sessions: Iterable[FileSession]) -> list[FileSession]:
    """The sessions in time order. Of two copies of a session, the longer is kept."""
    by_length = sorted(sessions, key=lambda session: len(session.times))
    kept = {(session.id, session.started_at): session for session in by_length}
    return sorted(kept.values(), key=lambda session: session.times[0])


def stored_sessions(world_sessions: Iterable[WorldSession]) -> Iterator[StoredSession]:
    for world_session in world_sessions:
        for agent, agent_hour in world_session.agent_hours.items():
            if agent_hour.stored and (stored := agent_hour.stored.transcript):
                rows = stored.entries.order_by("number").values_list("at", "kind", "listing")
                times = [at for at, kind, listing in rows if not _is_copy(kind, listing)]
                yield StoredSession(
                    id=stored.session_id,
                    started_at=stored.started_at,
                    times=times or [stored.started_at],
                    agent=agent,
                    hour=agent_hour.stored,
                    world_session=world_session,
                )


def _is_copy(kind: str, listing: bytes | memoryview) -> bool:
    return kind == "harness" and orjson.loads(listing).get("label") == COPIED
