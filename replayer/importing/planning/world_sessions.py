"""A home run's hours, in order. The engine has no notion of hours: each recording is one."""

import filecmp
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import pairwise
from math import inf
from pathlib import Path

from replayer.formats.errors import FormatError
from replayer.formats.recording.outline import Outline, outline_of, read_outline
from replayer.importing.planning.plan import Excerpt, StoredRange
from replayer.library.models import Hour

_ENGINE_NAME = re.compile(r"[0-9]{8}_[0-9]{6}|recording")
_GENERATION = re.compile(r"-g0*([1-9][0-9]{0,3})/")
_WORLD = re.compile(r"/worlds/world-([0-9]+)/")


@dataclass(eq=False)
class AgentHour:
    """One agent's part of a world session, from the new files and from stored hours."""

    player: str = ""
    transcripts: list[Excerpt] = field(default_factory=list)
    workspace: Path | None = None
    history: Excerpt | None = None
    stored: Hour | None = None
    stored_transcripts: list[StoredRange] = field(default_factory=list)
    stored_files: StoredRange | None = None


@dataclass(eq=False)
class WorldSession:
    """One hour of one world, with a part for each agent who was in it."""

    number: int  # 0 until it has one.
    start: int | None  # Epoch milliseconds.
    length: int
    outline: Outline | None = None
    path: Path | None = None  # The recording, if it is among the files.
    digest: str = ""  # The recording's, if it is stored.
    sorts_at: int | None = None  # Sorts by this if a manifest gives the order.
    agent_hours: dict[str, AgentHour] = field(default_factory=dict)

    @property
    def end(self) -> int:
        """The end, assuming that the wall clock kept step with the recording."""
        return (self.start or 0) + self.length

    @property
    def is_recorded(self) -> bool:
        return bool(self.path or self.digest)

    def agent_hour(self, agent: str) -> AgentHour:
        return self.agent_hours.setdefault(agent, AgentHour())

    def coincides_with(self, other: "WorldSession") -> bool:
        if self.start is None or other.start is None:
            return False
        shared = min(self.end, other.end) - max(self.start, other.start)
        return 2 * shared >= min(self.length, other.length)


def in_order(world_sessions: Iterable[WorldSession]) -> list[WorldSession]:
    return sorted(
        world_sessions, key=lambda each: (each.sorts_at or each.start or inf, each.number)
    )


def stored_world_sessions(run: str) -> list[WorldSession]:
    world_sessions: dict[tuple[int, int | str], WorldSession] = {}
    hours = Hour.objects.filter(agent__run__name=run).order_by("number", "agent__name")
    for hour in hours.select_related("agent", "recording", "transcript"):
        if (key := (hour.number, hour.recording_id or hour.agent.name)) not in world_sessions:
            world_sessions[key] = _stored_world_session(hour)
        world_sessions[key].agent_hours[hour.agent.name] = AgentHour(hour.player, stored=hour)
    return in_order(world_sessions.values())


def found_world_sessions(recordings: dict[Path, int | None]) -> list[WorldSession]:
    found = in_order(map(_outlined, sorted(recordings)))
    found[1:] = [new for before, new in pairwise(found) if not _is_copy(new, before)]
    if None not in recordings.values():
        indexed = sorted(found, key=lambda each: recordings[each.path or Path()] or 0)
        for world_session, in_time in zip(indexed, found, strict=True):
            world_session.sorts_at = in_time.start
    return found


def with_recordings(stored: list[WorldSession], found: list[WorldSession]) -> list[WorldSession]:
    """Merges found recordings into stored ones. Two with the same start are the same."""
    unmatched = [old for old in stored if old.digest]
    world_sessions = list(stored)
    for new in found:
        if old := next((old for old in unmatched if old.start == new.start), None):
            unmatched.remove(old)
            old.path, old.sorts_at = new.path, new.sorts_at
            if new.length >= old.length:
                old.length, old.outline = new.length, new.outline
        else:
            world_sessions.append(new)
    return in_order(world_sessions)


def world_of(path: Path | None) -> str:
    """The world's number in a path, or "". The launchers can run several side by side."""
    return "".join(_WORLD.findall(f"{path.as_posix()}/")[-1:]) if path else ""


def generation_of(path: Path | None) -> int:
    """The hour number that the launchers put in a path, or 0."""
    return int([0, *_GENERATION.findall(path.as_posix())][-1]) if path else 0


def is_named_by_engine(path: Path) -> bool:
    return bool(_ENGINE_NAME.fullmatch(path.stem)) or path.parent.name == "recordings"


def _is_copy(one: WorldSession, other: WorldSession) -> bool:
    if not (one.path and other.path and one.outline and one.outline == other.outline):
        return False
    return filecmp.cmp(one.path, other.path, shallow=False)


def _stored_world_session(hour: Hour) -> WorldSession:
    if hour.recording is None:
        return WorldSession(hour.number, hour.origin if hour.transcript else None, hour.duration)
    log, end = hour.recording.log, hour.recording.end
    outline = outline_of(log, end)
    return WorldSession(hour.number, log.created_at, end, outline, digest=hour.recording.digest)


def _outlined(path: Path) -> WorldSession:
    """Reads a recording's outline. An unreadable one is ordered by its name, and fails later."""
    world_session = WorldSession(0, None, 0, path=path)
    with suppress(ValueError):
        named = datetime.strptime(path.stem, "%Y%m%d_%H%M%S").replace(tzinfo=UTC)
        world_session.start = round(named.timestamp() * 1000)
    with suppress(FormatError, OSError):
        world_session.outline = read_outline(path)
        world_session.start, world_session.length = (
            world_session.outline.created_at,
            world_session.outline.end,
        )
    return world_session
