"""Gives the hours that are not live to the ordinary import, and again if their files change."""

from collections.abc import Hashable, Iterator, Sequence

from replayer.importing.many_hours import import_hours
from replayer.importing.one_hour import Outcome, import_hour
from replayer.importing.planning import PlannedHour
from replayer.live.folder import WatchedFolder, files_of, sources_of

_MOST_IN_TURN = 8
"""More hours than this are worth starting other processes for."""


class FinishedHours:
    def __init__(self, folder: WatchedFolder) -> None:
        self._folder = folder
        self._imported: dict[str, tuple[Hashable, Hashable]] = {}
        self._waiting: list[PlannedHour] = []

    @property
    def has_quiet_hour(self) -> bool:
        """Whether an hour that was put off can be imported now."""
        return any(map(self._is_quiet, self._waiting))

    def forget(self, label: str) -> None:
        self._imported.pop(label, None)

    def import_changed(self, hours: Sequence[PlannedHour], *, at_once: bool) -> Iterator[Outcome]:
        """Without `at_once`, an hour whose files are still changing may be put off."""
        states = {hour.label: self._state(hour) for hour in hours}
        known = {label: self._imported.get(label, (None, None)) for label in states}
        ended = {h.label for h in hours if h.recording and known[h.label][0] != states[h.label][0]}
        latest = {hour.agent: hour.number for hour in sorted(hours, key=lambda h: h.number)}
        due: list[PlannedHour] = []
        self._waiting = []
        for hour in hours:
            (sources, versions), (old_sources, old_versions) = states[hour.label], known[hour.label]
            # A session that spans many hours still changes the last ones: a call's result is late.
            is_long_past = hour.number < latest[hour.agent] - 1 and _has_closed_end(hour)
            if sources == old_sources and (versions == old_versions or is_long_past):
                continue
            is_due = at_once or self._is_quiet(hour) or (ended and hour.recording)
            (due if is_due else self._waiting).append(hour)
        for outcome in import_hours(due) if len(due) > _MOST_IN_TURN else map(import_hour, due):
            if not outcome.retryable:
                self._imported[outcome.label] = states[outcome.label]
            yield outcome

    def _state(self, hour: PlannedHour) -> tuple[Hashable, Hashable]:
        versions = self._folder.versions
        of_recording = hour.recording and versions.get(hour.recording)
        return (sources_of(hour), of_recording), tuple(map(versions.get, sorted(files_of(hour))))

    def _is_quiet(self, hour: PlannedHour) -> bool:
        return all(map(self._folder.is_quiet, files_of(hour)))


def _has_closed_end(hour: PlannedHour) -> bool:
    excerpts = filter(None, [*hour.transcripts, hour.history])
    return hour.workspace is None and all(excerpt.end is not None for excerpt in excerpts)
