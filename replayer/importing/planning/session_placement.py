"""Divides one agent's sessions and files among its hours."""

from collections.abc import Sequence
from itertools import chain, groupby
from math import inf

from replayer.formats.history import scan_times
from replayer.importing.files import errors_name_file
from replayer.importing.planning.agent_assignment import FolderSessions
from replayer.importing.planning.agent_sessions import (
    FileSession,
    Session,
    StoredSession,
    longest_copies,
)
from replayer.importing.planning.hour_bounds import HourBounds
from replayer.importing.planning.plan import Excerpt, StoredRange
from replayer.importing.planning.world_sessions import WorldSession, in_order
from replayer.library.models import Hour


class SessionPlacer:
    """Places stored transcripts again along with new ones, so that import order does not matter."""

    def __init__(
        self, agent: str, sessions: Sequence[Session], worlds: list[WorldSession], by_time: bool
    ) -> None:
        """Without `by_time`, hours were numbered by hand, and only a new world splits them."""
        self._agent, self._worlds, self._by_time = agent, worlds, by_time
        self._stored = [each for each in sessions if isinstance(each, StoredSession)]
        self._files = longest_copies(each for each in sessions if isinstance(each, FileSession))
        self._bounds = HourBounds(agent, [*self._stored, *self._files], worlds)
        self._places: dict[Session, list[WorldSession]] = {}
        self.unrecorded: list[WorldSession] = []

    def place_sessions(self) -> None:
        self._find_worlds()
        self._place_unmatched()
        for session in chain(self._stored, self._files):
            self._places[session] = [
                world
                for world, (start, end) in self._bounds.windows(self._places[session])
                if session.has_entries(start or -inf, end or inf)
            ]
            for world, window in self._bounds.windows(self._places[session]):
                session.add_to(world.agent_hour(self._agent), *window)

    def place_unrecorded_hours(self) -> None:
        for session in self._stored:
            if not session.world_session.is_recorded:
                self._reuse(session.hour, self._places[session])

    def place_stored_files(self, hour: Hour) -> None:
        """Gives a stored hour's files to the last of its parts, since they show how it ended."""
        own = self._own()
        changes = [at for at, _, _ in hour.history or [] if at]
        reached = [s for each in self._stored if each.hour == hour for s in self._places[each]]
        reached += [s for s in own if s.agent_hours[self._agent].stored == hour]
        reached += self._during(changes, own)
        receivers = [s for s in own if s in reached and not self._has_other_files(s, hour)]
        for world, window in self._bounds.windows(receivers or in_order(reached)[-1:]):
            if hour.history is not None or window[1] is None:
                world.agent_hour(self._agent).stored_files = StoredRange(hour.pk, *window)

    def place_files_only_hour(self, hour: Hour) -> None:
        last = self._own()[-1:] if self._by_time else []
        if not last or last[0].agent_hours[self._agent].stored:
            last = [self._new_world_session(None, 0)]
        self._reuse(hour, last)

    def place_folder(self, folder: FolderSessions) -> None:
        agent_folder, own = folder.agent_folder, self._own()
        versions = (s for s in self._files if any(map(s.is_version_of, folder.sessions)))
        reached = [s for s in own if s in folder.nearest]
        if not (reached and _beside(folder.sessions)):
            reached += (world for session in versions for world in self._places[session])
        if agent_folder.history:
            with errors_name_file(agent_folder.history):
                reached += self._during(scan_times(agent_folder.history), own)
        ordered = in_order(set(reached)) or folder.nearest[-1:] or own[-1:] or self._worlds[-1:]
        ordered = ordered or [self._new_world_session(None, 0)]
        # The folder shows the files as they are now.
        ordered[-1].agent_hour(self._agent).workspace = agent_folder.workspace
        if agent_folder.history:
            for world, window in self._bounds.windows(ordered):
                world.agent_hour(self._agent).history = Excerpt(agent_folder.history, *window)

    def _find_worlds(self) -> None:
        overlapped = {file: self._bounds.overlapped(file) for file in self._files}
        self._places.update(overlapped.items())
        new = [world for world in self._worlds if not world.digest]
        for stored in self._stored:
            longer = [
                world for file in overlapped if file.overlaps(stored) for world in overlapped[file]
            ]
            meets_new = any(w in longer or self._bounds.overlaps(stored, w) for w in new)
            if self._by_time or meets_new or not stored.world_session.digest:
                self._places[stored] = in_order({*self._bounds.overlapped(stored), *longer})
            else:
                self._places[stored] = [stored.world_session]
        # Its ticks matched it to its recording, though its wall clock is far off.
        taken = set(chain.from_iterable(self._places.values()))
        for stored in self._stored:
            is_tied = stored.world_session.digest and stored.hour.alignment != "assumed"
            if is_tied and not self._places[stored] and stored.world_session not in taken:
                self._places[stored] = [stored.world_session]
        for file in self._files:
            earlier = (self._places[each] for each in self._stored if each.is_version_of(file))
            self._places[file] = in_order({*overlapped[file], *chain.from_iterable(earlier)})

    def _place_unmatched(self) -> None:
        """Places sessions that overlap no world. They pair up with as many free worlds."""
        for beside, grouped in groupby(self._unmatched(), key=_beside):
            unmatched, taken = list(grouped), set(chain.from_iterable(self._places.values()))
            free = [world for world in beside or self._worlds if world not in taken]
            if not self._by_time:
                is_new = not any(isinstance(first, StoredSession) for first, *_ in unmatched)
                free = [w for w in free if not w.digest] or (free if is_new else [])
            if len(free) != len(unmatched):
                free = [self._world_session_for(versions) for versions in unmatched]
            for world, versions in zip(free, unmatched, strict=True):
                self._places |= {session: [world] for session in versions}

    def _unmatched(self) -> list[list[Session]]:
        """Each session that overlaps no world, with any newer files of it."""
        stored = [each for each in self._stored if not self._places[each]]
        groups: dict[Session, list[Session]] = {each: [each] for each in stored}
        for file in self._files:
            if not self._places[file]:
                earlier = max(filter(file.overlaps, stored), key=file.likeness_to, default=None)
                groups.setdefault(earlier or file, []).append(file)
        return sorted(groups.values(), key=lambda group: (not _beside(group), group[0].times[0]))

    def _world_session_for(self, versions: Sequence[Session]) -> WorldSession:
        start = min(session.times[0] for session in versions)
        return self._new_world_session(
            start, max(session.times[-1] for session in versions) - start
        )

    def _new_world_session(self, start: int | None, length: int) -> WorldSession:
        self.unrecorded.append(world := WorldSession(0, start, length))
        world.agent_hour(self._agent)
        return world

    def _reuse(self, hour: Hour, world_sessions: Sequence[WorldSession]) -> None:
        """Keeps a stored hour that had no recording, and its clips, as the first free new hour."""
        for world in world_sessions:
            if (agent_hour := world.agent_hour(self._agent)).stored is None:
                agent_hour.stored, world.number = hour, world.number or hour.number
                return

    def _own(self) -> list[WorldSession]:
        return in_order(s for s in self._worlds + self.unrecorded if self._agent in s.agent_hours)

    def _during(self, times: Sequence[int], own: Sequence[WorldSession]) -> list[WorldSession]:
        first, last = min(times, default=inf), max(times, default=-inf)
        return [s for s in own if s.start and first <= s.end and s.start <= last]

    def _has_other_files(self, world: WorldSession, hour: Hour) -> bool:
        other = world.agent_hours[self._agent].stored
        return other is not None and other != hour and other.snapshot is not None


def _beside(versions: Sequence[Session]) -> list[WorldSession] | None:
    return next((each.beside for each in versions if isinstance(each, FileSession)), None)
