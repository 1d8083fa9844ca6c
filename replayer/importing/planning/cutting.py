"""Where on the wall clock one agent's hours begin and end."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf
from operator import attrgetter

from replayer.analysis.alignment import align
from replayer.analysis.alignment.clues import LEAD_MS
from replayer.analysis.alignment.ties import MOST_DRIFT
from replayer.formats.transcripts.model import Entry
from replayer.importing.planning.sessions import Session
from replayer.importing.planning.stretches import Stretch

Window = tuple[int | None, int | None]


class Cutter:
    """Finds hours' bounds. A recording gives its start, but its end needs the aligned clock."""

    def __init__(self, agent: str, sessions: Sequence[Session], worlds: Sequence[Stretch]) -> None:
        self._agent, self._sessions, self._worlds = agent, sessions, worlds
        self._ends: dict[Stretch, int] = {}
        self._starts = sorted(world.start for world in worlds if world.start)

    def touched(self, session: Session) -> list[Stretch]:
        """The worlds that were running while the session logged something."""
        return [world for world in self._worlds if self.touches(session, world)]

    def windows(self, stretches: Sequence[Stretch]) -> Iterator[tuple[Stretch, Window]]:
        """Divides all of time among consecutive hours."""
        cuts = [
            min(max(self._end(before), (after.start or 0) - LEAD_MS), after.start or 0)
            for before, after in pairwise(stretches)
        ]
        return zip(stretches, pairwise([None, *cuts, None]), strict=False)

    def entries_in(self, world: Stretch) -> list[Entry]:
        """The entries from just before a world began until the next one did, without duplicates."""
        start, end = (world.start or -inf) - LEAD_MS, self._next_start(world)
        entries = {
            (entry.at, entry.kind, entry.text): entry
            for session in self._sessions
            if session.has_entries(start, end)
            for entry in session.entries_between(start, end)
        }
        return sorted(entries.values(), key=attrgetter("at"))

    def touches(self, session: Session, world: Stretch) -> bool:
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

    def _next_start(self, world: Stretch) -> float:
        """The start of the next world that did not run beside this one."""
        later = bisect_right(self._starts, (world.start or inf) + world.length / 2)
        return self._starts[later] if later < len(self._starts) else inf

    def _end(self, stretch: Stretch) -> int:
        """The first wall-clock time after the world ended."""
        if stretch not in self._ends:
            self._ends[stretch] = self._mapped_end(stretch) or stretch.end + 1
        return self._ends[stretch]

    def _mapped_end(self, stretch: Stretch) -> int | None:
        world, start = stretch.outline, stretch.start
        # The ticks of a session that began later would fit this world as well as its own.
        if not (world and start and any(s.has_entries(start, stretch.end) for s in self._sessions)):
            return None
        if not (entries := self.entries_in(stretch)):
            return None
        seat = stretch.seats.get(self._agent)
        own = {player.name for player in world.players if seat and player.id == seat.player}
        others = {player.id for player in world.players if own and player.name not in own}
        return align(entries, entries[0].at, world, others).clock.epoch(stretch.length + 1)
