"""At home, one session may span several hours, and one hour may hold several sessions."""

from bisect import bisect_left
from collections.abc import Sequence

from msgspec.structs import replace

from replayer.formats.transcripts.model import Entry, Transcript


def excerpt(transcript: Transcript, start: int | None, end: int | None) -> Transcript:
    """The entries from `start` up to `end`. Consecutive excerpts share out every response."""
    first, stop = _cut(transcript, start, 0), _cut(transcript, end, len(transcript.entries))
    first_response = 0 if start is None else _responses_before(transcript, first)
    stop_response = None if end is None else _responses_before(transcript, stop)
    return replace(
        transcript,
        started_at=max(transcript.started_at, start or 0),
        entries=[_renumbered(entry, -first_response) for entry in transcript.entries[first:stop]],
        responses=transcript.responses[first_response:stop_response],
    )


def concatenate(transcripts: Sequence[Transcript]) -> Transcript:
    """A resumed session opens with a copy of the one before, which is dropped."""
    whole, *later = sorted(transcripts, key=lambda each: (each.started_at, len(each.entries)))
    for transcript in later:
        seen = {(entry.kind, entry.at, entry.text) for entry in whole.entries}
        fresh = [e for e in transcript.entries if (e.kind, e.at, e.text) not in seen]
        if not fresh:
            continue
        if len(fresh) < len(transcript.entries):
            transcript = excerpt(transcript, fresh[0].at, None)
        entries = [_renumbered(entry, len(whole.responses)) for entry in transcript.entries]
        whole = replace(
            whole,
            entries=sorted(whole.entries + entries, key=lambda entry: entry.at),
            responses=whole.responses + transcript.responses,
            warnings=whole.warnings + transcript.warnings,
        )
    return whole


def _cut(transcript: Transcript, at: int | None, default: int) -> int:
    return default if at is None else bisect_left(transcript.entries, at, key=lambda e: e.at)


def _responses_before(transcript: Transcript, cut: int) -> int:
    used = (entry.response for entry in transcript.entries[:cut] if entry.response is not None)
    return max(used, default=-1) + 1


def _renumbered(entry: Entry, shift: int) -> Entry:
    if entry.response is None or not shift:
        return entry
    # A response that began before the cut is counted there.
    return replace(entry, response=entry.response + shift if entry.response + shift >= 0 else None)
