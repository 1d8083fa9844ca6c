"""An hour's file versions, where the engine recorded each change with its time."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence

from replayer.analysis.clock import Clock
from replayer.file_history.versions import Version
from replayer.formats.history import Change
from replayer.formats.transcripts.model import Entry, entries_with_ids

_SCAN_DELAY_MS = 1500
"""The engine scans twice a second, so it sees a change some time after the call that made it."""


def recorded_versions(
    changes: Iterable[Change],
    entries: Sequence[Entry],
    clock: Clock,
    end: Mapping[str, bytes] | None,
    duration: int,
) -> list[Version]:
    calls = [(id, entry) for id, entry in entries_with_ids(entries) if entry.call]
    start: dict[str, bytes | None] = {}
    edits: list[Version] = []
    ms = 0
    for at, path, content in changes:
        if at is None or (clock.moment(at) < 0 and not edits):
            start[path] = content
        else:
            # A wall clock that was set back must not put a change before the one that it followed.
            ms = max(ms, min(clock.moment(at), duration))
            edits.append(Version(path, ms, content, "edit", _writer(calls, path, at)))

    versions = [Version(p, None, c, "start") for p, c in sorted(start.items()) if c is not None]
    versions += edits
    if end is not None:
        last = {version.path: version.content for version in versions}
        unseen = sorted(path for path in {*last, *end} if last.get(path) != end.get(path))
        versions += [Version(path, duration, end.get(path), "snapshot") for path in unseen]
    return versions


def _writer(calls: Sequence[tuple[int, Entry]], path: str, at: int) -> int | None:
    """The call that was running, or had just run. Of several, the last that names the file."""
    begun = bisect_right(calls, at, key=lambda call: call[1].at)
    recent = {
        id: entry.call
        for id, entry in calls[max(begun - 16, 0) : begun]
        if entry.call and at <= (entry.call.ended_at or entry.at) + _SCAN_DELAY_MS
    }
    name = path.rpartition("/")[2]
    naming = [id for id, call in recent.items() if name in str(call.input)]
    return naming[-1] if naming else next(iter(recent)) if len(recent) == 1 else None
