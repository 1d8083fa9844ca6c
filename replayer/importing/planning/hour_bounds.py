"""Where on the wall clock one agent's hours begin and end."""

from bisect import bisect_right
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from math import inf
from operator import attrgetter

from replayer.analysis.alignment import align
from replayer.analysis.alignment.clues import LEAD_MS
from replayer.analysis.alignment.sync_points import MOST_DRIFT
from replayer.analysis.own_player import identify
from replayer.formats.recording.outline import Outline
from replayer.formats.transcripts.model import Entry
from replayer.importing.planning.agent_sessions import Session
from replayer.importing.planning.memory import recall
from replayer.importing.planning.world_sessions import WorldSession

Window = tuple[int | None, int | None]


class HourBounds:
    """Finds hours' bounds. A recording gives its start, but its end needs the aligned clock."""

    def __init__(
        self, agent: str, sessions: Sequence[Session], worlds: Sequence[WorldSession]
    ) -> None:
        self._agent, self._sessions, self._worlds = agent, sessions, worlds
        self._ends: dict[WorldSession, int] = {}
        self._starts = sorted(world.start for world in worlds if world.start)

    def overlapped(self, session: Session) -> list[WorldSession]:
        return [world for world in self._worlds if self.overlaps(session, world)]

    def windows(
        self, world_sessions: Sequence[WorldSession]
    ) -> Iterator[tuple[WorldSession, Window]]:
        """Divides all of time among consecutive hours."""
        cuts = [
            min(max(self._end(before), (after.start or 0) - LEAD_MS), after.start or 0)
            for before, after in pairwise(world_sessions)
        ]
        return zip(world_sessions, pairwise([None, *cuts, None]), strict=False)

    def own_player(self, world: WorldSession) -> str:
        """The id of the player who wrote the sessions, or "" if that cannot be told."""
        if (outline := world.outline) is None:
            return ""
        key = "player", self._version_of(world, outline)
        return recall(key, lambda: identify(self._entries_in(world), outline) or "")

    def _entries_in(self, world: WorldSession) -> list[Entry]:
        """Without duplicates."""
        start, end = self._span_of(world)
        entries = {
            (entry.at, entry.kind, entry.text): entry
            for session in self._sessions
            if session.has_entries(start, end)
            for entry in session.entries_between(start, end)
        }
        return sorted(entries.values(), key=attrgetter("at"))

    def overlaps(self, session: Session, world: WorldSession) -> bool:
        if world.start is None:
            return False
        if not world.length:
            return session.has_entries(world.start, world.start + LEAD_MS)
        # Aligning the clocks is slow, and is needed only for a session that begins late.
        latest = self._next_start(world)
        if not session.has_entries(world.start, latest):
            return False
        surely_running = min(world.start + world.length * (1 - MOST_DRIFT), latest)
        if session.has_entries(world.start, surely_running):
            return True
        return session.has_entries(world.start, self._end(world))

    def _span_of(self, world: WorldSession) -> tuple[float, float]:
        """From just before a world began until the next one did."""
        return (world.start or -inf) - LEAD_MS, self._next_start(world)

    def _version_of(self, world: WorldSession, outline: Outline) -> Hashable:
        """Changes when the world's outline or the entries in it may have."""
        start, end = self._span_of(world)
        sessions = (s.version_until(end) for s in self._sessions if s.has_entries(start, end))
        sizes = outline.end, len(outline.actions), len(outline.chat)
        return world.path or world.digest, start, end, sizes, *sessions

    def _next_start(self, world: WorldSession) -> float:
        later = bisect_right(self._starts, (world.start or inf) + world.length / 2)
        return self._starts[later] if later < len(self._starts) else inf

    def _end(self, world_session: WorldSession) -> int:
        if world_session not in self._ends:
            self._ends[world_session] = self._mapped_end(world_session) or world_session.end + 1
        return self._ends[world_session]

    def _mapped_end(self, world_session: WorldSession) -> int | None:
        world, start = world_session.outline, world_session.start
        # The ticks of a session that began later would fit this world as well as its own.
        if not (
            world and start and any(s.has_entries(start, world_session.end) for s in self._sessions)
        ):
            return None
        agent_hour = world_session.agent_hours.get(self._agent)
        own = {
            player.name for player in world.players if agent_hour and player.id == agent_hour.player
        }
        others = {player.id for player in world.players if own and player.name not in own}

        def aligned_end() -> int | None:
            if not (entries := self._entries_in(world_session)):
                return None
            clock = align(entries, entries[0].at, world, others).clock
            return clock.epoch(world_session.length + 1)

        key = "end", frozenset(others), self._version_of(world_session, world)
        return recall(key, aligned_end)
