"""Gives the hours that are not live to the ordinary import, and again if their files change."""

from collections.abc import Hashable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from replayer.importing.many_hours import import_hours
from replayer.importing.one_hour import Outcome, import_hour
from replayer.importing.planning import PlannedHour
from replayer.live.folder import Version, WatchedFolder, files_of, sources_of

_MOST_IN_TURN = 8
"""More hours than this are worth starting other processes for."""


class _State(NamedTuple):
    sources: Hashable
    recording: Version | None
    files: dict[Path, Version | None]


class FinishedHours:
    def __init__(self, folder: WatchedFolder) -> None:
        self._folder = folder
        self._imported: dict[str, _State] = {}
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
        has_one_ended = any(h.recording and self._is_new(h, states[h.label]) for h in hours)
        latest = {hour.agent: hour.number for hour in sorted(hours, key=lambda h: h.number)}
        due: list[PlannedHour] = []
        self._waiting = []
        for hour in hours:
            # A file that spans many hours still changes the last ones: a call's result is late.
            is_long_past = hour.number < latest[hour.agent] - 1
            ignored = _files_going_on_after(hour) if is_long_past else set()
            if self._has_changed(hour, states[hour.label], ignored):
                is_due = at_once or self._is_quiet(hour) or (has_one_ended and hour.recording)
                (due if is_due else self._waiting).append(hour)
        for outcome in import_hours(due) if len(due) > _MOST_IN_TURN else map(import_hour, due):
            if not outcome.retryable:
                self._imported[outcome.label] = states[outcome.label]
            yield outcome

    def _state(self, hour: PlannedHour) -> _State:
        versions = self._folder.versions
        of_recording = versions.get(hour.recording) if hour.recording else None
        return _State(sources_of(hour), of_recording, {p: versions.get(p) for p in files_of(hour)})

    def _is_new(self, hour: PlannedHour, state: _State) -> bool:
        """Whether it was never imported from these sources and this version of its recording."""
        old = self._imported.get(hour.label)
        return old is None or (old.sources, old.recording) != (state.sources, state.recording)

    def _has_changed(self, hour: PlannedHour, state: _State, ignored: set[Path]) -> bool:
        return self._is_new(hour, state) or any(
            state.files[path] != self._imported[hour.label].files[path]
            for path in state.files.keys() - ignored
        )

    def _is_quiet(self, hour: PlannedHour) -> bool:
        return all(map(self._folder.is_quiet, files_of(hour)))


def _files_going_on_after(hour: PlannedHour) -> set[Path]:
    ended = (each for each in [*hour.transcripts, hour.history] if each and each.end is not None)
    return {path for each in ended for path in (each.path, *each.related)}
