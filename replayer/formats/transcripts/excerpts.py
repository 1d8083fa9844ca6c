"""Cuts and joins transcripts. A session may span several hours, and an hour several sessions."""

from collections.abc import Sequence

from msgspec.structs import replace

from replayer.formats.transcripts.copies import copied_text, has_copies
from replayer.formats.transcripts.model import Lineage, Transcript
from replayer.formats.transcripts.selection import interleave, response_times, select


def excerpt(transcript: Transcript, start: int | None, end: int | None) -> Transcript:
    """The entries from `start` up to `end`. Adjacent excerpts share no response."""
    if start is None and end is None and transcript.places is None:
        return transcript

    def holds(at: int) -> bool:
        return (start is None or start <= at) and (end is None or at < end)

    entries = [entry for entry in transcript.entries if holds(entry.at)]
    responses = [index for index, at in enumerate(response_times(transcript)) if holds(at)]
    started_at = max(transcript.started_at, start or 0)
    return replace(select(transcript, entries, responses), started_at=started_at)


def concatenate(transcripts: Sequence[Transcript]) -> Transcript:
    """Joins sessions, and drops the copy of an earlier one that a later one opens with."""
    whole, *later = sorted(transcripts, key=_originals_first)
    for transcript in later:
        fresh = _without_entries_of(whole, transcript)
        if fresh.entries:
            warnings = list(dict.fromkeys(whole.warnings + transcript.warnings))
            whole = replace(interleave([whole, fresh]), warnings=warnings, lineage=Lineage())
    return whole


def _originals_first(transcript: Transcript) -> tuple[int, int, int]:
    copies = sum(entry.is_copy for entry in transcript.entries)
    return transcript.started_at, copies, len(transcript.entries)


def _without_entries_of(whole: Transcript, transcript: Transcript) -> Transcript:
    seen = {(entry.kind, entry.at, entry.text) for entry in whole.entries}
    originals = set(map(copied_text, whole.entries)) if has_copies(transcript) else set()
    fresh, repeated = [], set()
    for entry in transcript.entries:
        if (entry.kind, entry.at, entry.text) in seen or (
            entry.is_copy and entry.text in originals
        ):
            repeated.add(entry.response)
        else:
            fresh.append(entry)
    # A response without entries is a repeat if it came before anything new did.
    since = fresh[0].at if fresh and repeated else 0
    times = enumerate(response_times(transcript))
    return select(transcript, fresh, [i for i, at in times if at >= since and i not in repeated])
