"""Works out an hour's file versions from its stored record, and stores them."""

from collections.abc import Iterator, Mapping, Sequence

from replayer.analysis.clock import Clock
from replayer.file_history.blame import store_written_lines
from replayer.file_history.changes import file_changes, memory_size
from replayer.file_history.own_words import own_words
from replayer.file_history.recorded_versions import recorded_versions
from replayer.file_history.versions import TimedEdit, Version, file_versions
from replayer.formats.history import Change
from replayer.formats.transcripts.model import Entry, entries_with_ids
from replayer.library.models import FileVersion, Hour


def versions_of(
    hour: Hour,
    entries: Sequence[Entry],
    start: Mapping[str, bytes] | None,
    history: Sequence[Change] | None,
    end: Mapping[str, bytes] | None,
) -> list[Version]:
    if history is None:
        return file_versions(start, _edits(entries, hour.clock), end, hour.duration)
    return recorded_versions(history, entries, hour.clock, end, hour.duration)


def store_versions(
    hour: Hour, versions: Sequence[Version], entries: Sequence[Entry], digests: Mapping[bytes, str]
) -> None:
    """`digests` names the stored blob of each version's content."""
    hour.file_versions.all().delete()
    FileVersion.objects.bulk_create(
        FileVersion(
            hour=hour,
            path=version.path,
            ms=version.ms,
            blob="" if version.content is None else digests[version.content],
            size=len(version.content or b""),
            origin=version.origin,
            entry=version.entry,
        )
        for version in versions
    )
    is_known = hour.snapshot is not None or hour.history is not None
    hour.memory_size = memory_size(versions) if is_known else None
    hour.file_changes = file_changes(versions)
    hour.own_words = own_words(hour, versions, entries)
    hour.save(update_fields=["memory_size", "file_changes", "own_words"])
    store_written_lines(hour, versions, entries, digests)


def _edits(entries: Sequence[Entry], clock: Clock) -> Iterator[TimedEdit]:
    for id, entry in entries_with_ids(entries):
        if entry.call:
            ms = clock.moment(entry.call.ended_at or entry.at)
            yield from (TimedEdit(ms, id, edit) for edit in entry.call.edits)
