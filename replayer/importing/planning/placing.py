"""Divides one agent's sessions and files among its hours."""

from collections.abc import Sequence
from itertools import chain, groupby
from math import inf

from replayer.formats.history import scan_times
from replayer.importing.files import errors_name_file
from replayer.importing.planning.casting import Folder
from replayer.importing.planning.cutting import Cutter
from replayer.importing.planning.plan import Excerpt, Piece
from replayer.importing.planning.sessions import FileSession, Session, StoredSession, longest_copies
from replayer.importing.planning.stretches import Stretch, in_order
from replayer.library.models import Hour


class Placer:
    """Places stored transcripts again along with new ones, so the order of imports is no matter."""

    def __init__(
        self, agent: str, sessions: Sequence[Session], worlds: list[Stretch], by_time: bool
    ) -> None:
        """Without `by_time`, hours were numbered by hand, and only a new world splits them."""
        self._agent, self._worlds, self._by_time = agent, worlds, by_time
        self._stored = [each for each in sessions if isinstance(each, StoredSession)]
        self._files = longest_copies(each for each in sessions if isinstance(each, FileSession))
        self._cutter = Cutter(agent, [*self._stored, *self._files], worlds)
        self._places: dict[Session, list[Stretch]] = {}
        self.unrecorded: list[Stretch] = []

    def place_sessions(self) -> None:
        self._find_worlds()
        self._place_strays()
        for session in chain(self._stored, self._files):
            self._places[session] = [
                stretch
                for stretch, (start, end) in self._cutter.windows(self._places[session])
                if session.has_entries(start or -inf, end or inf)
            ]
            for stretch, window in self._cutter.windows(self._places[session]):
                session.give(stretch.seat(self._agent), *window)

    def place_unrecorded_hours(self) -> None:
        for session in self._stored:
            if not session.stretch.is_recorded:
                self._reuse(session.hour, self._places[session])

    def place_stored_files(self, hour: Hour) -> None:
        """Gives a stored hour's files to the last of its parts, since they show how it ended."""
        own = self._own()
        changes = [at for at, _, _ in hour.history or [] if at]
        reached = [s for each in self._stored if each.hour == hour for s in self._places[each]]
        reached += [s for s in own if s.seats[self._agent].stored == hour]
        reached += self._during(changes, own)
        heirs = [s for s in own if s in reached and not self._has_other_files(s, hour)]
        for stretch, window in self._cutter.windows(heirs or in_order(reached)[-1:]):
            if hour.history is not None or window[1] is None:
                stretch.seat(self._agent).stored_files = Piece(hour.pk, *window)

    def place_files_only_hour(self, hour: Hour) -> None:
        last = self._own()[-1:] if self._by_time else []
        if not last or last[0].seats[self._agent].stored:
            last = [self._new_stretch(None, 0)]
        self._reuse(hour, last)

    def place_folder(self, folder: Folder) -> None:
        holder, own = folder.holder, self._own()
        versions = (s for s in self._files if any(map(s.is_version_of, folder.sessions)))
        reached = [s for s in own if s in folder.nearest]
        if not (reached and _beside(folder.sessions)):
            reached += (stretch for session in versions for stretch in self._places[session])
        if holder.history:
            with errors_name_file(holder.history):
                reached += self._during(scan_times(holder.history), own)
        ordered = in_order(set(reached)) or folder.nearest[-1:] or own[-1:] or self._worlds[-1:]
        ordered = ordered or [self._new_stretch(None, 0)]
        # The folder shows the files as they are now.
        ordered[-1].seat(self._agent).workspace = holder.workspace
        if holder.history:
            for stretch, window in self._cutter.windows(ordered):
                stretch.seat(self._agent).history = Excerpt(holder.history, *window)

    def _find_worlds(self) -> None:
        touched = {file: self._cutter.touched(file) for file in self._files}
        self._places.update(touched.items())
        new = [world for world in self._worlds if not world.digest]
        for stored in self._stored:
            longer = [world for file in touched if file.overlaps(stored) for world in touched[file]]
            meets_new = any(w in longer or self._cutter.touches(stored, w) for w in new)
            if self._by_time or meets_new or not stored.stretch.digest:
                self._places[stored] = in_order({*self._cutter.touched(stored), *longer})
            else:
                self._places[stored] = [stored.stretch]
        # Its ticks matched it to its recording, though its wall clock is far off.
        taken = set(chain.from_iterable(self._places.values()))
        for stored in self._stored:
            is_tied = stored.stretch.digest and stored.hour.alignment != "assumed"
            if is_tied and not self._places[stored] and stored.stretch not in taken:
                self._places[stored] = [stored.stretch]
        for file in self._files:
            earlier = (self._places[each] for each in self._stored if each.is_version_of(file))
            self._places[file] = in_order({*touched[file], *chain.from_iterable(earlier)})

    def _place_strays(self) -> None:
        """Places sessions that overlap no world. They pair up with as many free worlds."""
        for beside, grouped in groupby(self._strays(), key=_beside):
            strays, taken = list(grouped), set(chain.from_iterable(self._places.values()))
            free = [world for world in beside or self._worlds if world not in taken]
            if not self._by_time:
                is_new = not any(isinstance(first, StoredSession) for first, *_ in strays)
                free = [w for w in free if not w.digest] or (free if is_new else [])
            if len(free) != len(strays):
                free = [self._stretch_for(versions) for versions in strays]
            for stretch, versions in zip(free, strays, strict=True):
                self._places |= {session: [stretch] for session in versions}

    def _strays(self) -> list[list[Session]]:
        """Each session that overlaps no world, with any newer files of it."""
        stored = [each for each in self._stored if not self._places[each]]
        groups: dict[Session, list[Session]] = {each: [each] for each in stored}
        for file in self._files:
            if not self._places[file]:
                earlier = max(filter(file.overlaps, stored), key=file.likeness_to, default=None)
                groups.setdefault(earlier or file, []).append(file)
        return sorted(groups.values(), key=lambda group: (not _beside(group), group[0].times[0]))

    def _stretch_for(self, versions: Sequence[Session]) -> Stretch:
        start = min(session.times[0] for session in versions)
        return self._new_stretch(start, max(session.times[-1] for session in versions) - start)

    def _new_stretch(self, start: int | None, length: int) -> Stretch:
        self.unrecorded.append(stretch := Stretch(0, start, length))
        stretch.seat(self._agent)
        return stretch

    def _reuse(self, hour: Hour, stretches: Sequence[Stretch]) -> None:
        """Keeps a stored hour that had no recording, and its clips, as the first free new hour."""
        for stretch in stretches:
            if (seat := stretch.seat(self._agent)).stored is None:
                seat.stored, stretch.number = hour, stretch.number or hour.number
                return

    def _own(self) -> list[Stretch]:
        return in_order(s for s in self._worlds + self.unrecorded if self._agent in s.seats)

    def _during(self, times: Sequence[int], own: Sequence[Stretch]) -> list[Stretch]:
        first, last = min(times, default=inf), max(times, default=-inf)
        return [s for s in own if s.start and first <= s.end and s.start <= last]

    def _has_other_files(self, stretch: Stretch, hour: Hour) -> bool:
        other = stretch.seats[self._agent].stored
        return other is not None and other != hour and other.snapshot is not None


def _beside(versions: Sequence[Session]) -> list[Stretch] | None:
    return next((each.beside for each in versions if isinstance(each, FileSession)), None)
