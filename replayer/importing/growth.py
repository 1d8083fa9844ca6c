"""Whether a part that arrives for a stored hour is the same, a longer copy, or something else."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from enum import Enum, auto
from itertools import accumulate
from pathlib import Path

from django.db.models import Max

from replayer.formats.transcripts.excerpts import concatenate, excerpt
from replayer.formats.transcripts.merge import DifferentTranscriptError, TranscriptMerge
from replayer.formats.transcripts.model import Transcript
from replayer.importing.files import InputError
from replayer.importing.parts import RecordingPart, TranscriptPart, WorkspacePart
from replayer.library.models import Entry, Hour, Recording
from replayer.library.queries import transcript, workspace, world


class Growth(Enum):
    SHORTER = auto()
    SAME = auto()
    LONGER = auto()
    NEW = auto()

    @property
    def adds(self) -> bool:
        return self in (Growth.LONGER, Growth.NEW)


def of_recording(hour: Hour, part: RecordingPart | Recording | None) -> Growth:
    if part is None or part == hour.recording:
        return Growth.SAME
    if hour.recording is None:
        return Growth.NEW
    if isinstance(part, Recording):  # Another agent of the same hour has brought it.
        part = RecordingPart(Path(str(hour)), part.digest, part.log, world.tracks(part), {})
    log, tracks = hour.recording.log, world.tracks(hour.recording)
    # The shorter copy's last millisecond may have had more rows to come.
    shared = tracks.start, max(tracks.start, min(tracks.end, part.tracks.end) - 1)
    same_start = (log.created_at, tracks.start) == (part.log.created_at, part.tracks.start)
    if not (same_start and tracks.cut(*shared).moves_like(part.tracks.cut(*shared))):
        raise _conflict(hour, part, "recording")
    return _compare(
        (part.tracks.end, len(part.log.actions) + len(part.log.chat)),
        (tracks.end, len(log.actions) + len(log.chat)),
    )


def finishes_live_hour(
    hour: Hour, part: RecordingPart | Recording | None, sessions: TranscriptPart | None
) -> bool:
    """Whether a watcher stored the hour from these files, and had read no further in them."""
    if hour.live_until is None:
        return False
    if hour.recording is None:
        last = Entry.objects.filter(transcript=hour.transcript).aggregate(at=Max("at", default=0))
        return sessions is not None and last["at"] <= max((e for _, e in sessions.spans), default=0)
    if part is None:
        return False
    end = part.end if isinstance(part, Recording) else part.tracks.end
    return part.log.created_at == hour.recording.log.created_at and end >= hour.recording.end


def merge_transcript(
    hour: Hour, part: TranscriptPart | None, *, joins: bool
) -> tuple[Growth, TranscriptPart | None]:
    """Compares with the stored transcript. Also returns the merged part, with stable entry ids."""
    if part is None:
        return Growth.SAME, None
    if hour.transcript is None:
        return Growth.NEW, part
    stored = transcript.whole(hour.transcript)
    merge = _merge(stored, part.transcript, part)
    if merge is None and joins:
        merge = _merge(stored, with_other_sessions(stored, part), part)
    if merge is None:
        raise _conflict(hour, part, "transcript")
    if merge.adds:
        return Growth.LONGER, replace(part, transcript=merge.result())
    return Growth.SHORTER if merge.is_shorter else Growth.SAME, part


def _merge(stored: Transcript, new: Transcript, part: TranscriptPart) -> TranscriptMerge | None:
    try:
        return TranscriptMerge(stored, new, came_alone=part.came_alone)
    except DifferentTranscriptError:
        return None


def with_other_sessions(stored: Transcript, part: TranscriptPart) -> Transcript:
    return concatenate([part.transcript, *other_sessions(stored, part.spans)])


def other_sessions(stored: Transcript, spans: Iterable[tuple[int, int]]) -> list[Transcript]:
    """What the hour holds from before, between and after the sessions that arrive."""
    spans = sorted(spans)
    starts = [None, *accumulate((last + 1 for _, last in spans), max)]
    ends = [*(first for first, _ in spans), None]
    others = (excerpt(stored, start, end) for start, end in zip(starts, ends, strict=True))
    return [other for other in others if other.entries]


def of_workspace(hour: Hour, part: WorkspacePart | None, others: set[Growth]) -> Growth:
    """A workspace may change freely while the hour goes on; otherwise it may only be added to."""
    if part is None:
        return Growth.SAME
    if hour.snapshot is None:
        return Growth.NEW
    if part.history is not None and len(part.history) != len(hour.history or []):
        return Growth.LONGER if len(part.history) > len(hour.history or []) else Growth.SHORTER
    stored = workspace.snapshot(hour)
    if stored == part.files:
        return Growth.SAME
    if Growth.LONGER in others or _extends(part.files, stored):
        return Growth.LONGER
    # For an earlier hour of a reused folder, only the history tells how it ended.
    if Growth.SHORTER in others or part.history or _extends(stored, part.files):
        return Growth.SHORTER
    raise _conflict(hour, part, "workspace")


def _extends(files: Mapping[str, bytes], base: Mapping[str, bytes]) -> bool:
    return all(path in files and files[path].startswith(old) for path, old in base.items())


def _compare(new: tuple[int, int], old: tuple[int, int]) -> Growth:
    return Growth.SAME if new == old else Growth.LONGER if new > old else Growth.SHORTER


def _conflict(
    hour: Hour, part: RecordingPart | TranscriptPart | WorkspacePart, what: str
) -> InputError:
    return InputError(
        f"{part.path}: {hour} already has a different {what}. "
        "Import this one under another name, or delete that run first."
    )
