"""A fork opens with a copy of its parent's conversation. That is shown, and never counted."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from replayer.formats.transcripts.model import COPIED, Entry, Lineage, Point, Transcript
from replayer.formats.transcripts.selection import select

_DEEPEST_ARGUMENT = 4


def with_copies(transcript: Transcript, own_start: Point) -> Transcript:
    entries = transcript.entries
    # The point counts the agent's own entries, and a subagent's may lie among them.
    own = (place for place, entry in enumerate(entries) if not entry.subagent)
    count = next(islice(own, own_start.entries, None), len(entries))
    copies = [Entry("harness", entry.at, copied_text(entry), COPIED) for entry in entries[:count]]
    copied = {*range(own_start.responses), *(e.response for e in entries[:count] if e.subagent)}
    responses = [index for index in range(len(transcript.responses)) if index not in copied]
    return select(transcript, copies + entries[count:], responses)


def has_copies(transcript: Transcript) -> bool:
    return any(entry.is_copy for entry in transcript.entries)


def copied_text(entry: Entry) -> str:
    """An entry as plain text. A call's summary is not used, since it may cut a secret in two."""
    if entry.call is None:
        return entry.text
    return "\n".join([entry.call.name, *_lines(entry.call.input), entry.call.result or ""])


def _lines(value: Any, name: str = "", depth: int = 0) -> Iterator[str]:
    if not isinstance(value, dict | list):
        yield f"{name}: {value}" if name else str(value)
    elif depth < _DEEPEST_ARGUMENT:
        items = value.items() if isinstance(value, dict) else ((name, item) for item in value)
        for key, item in items:
            yield from _lines(item, key, depth + 1)


def end_of_shared_rows(lineage: Lineage, other: Lineage) -> Point | None:
    """Where the first row that the other file lacks begins. None if the other has them all."""
    return next((point for row, point in lineage.rows.items() if row not in other.rows), None)


def with_copies_from(transcript: Transcript, original: Lineage) -> Transcript:
    """Marks a transcript's opening rows as copied, as far as the original has them too."""
    first_row = next(iter(transcript.lineage.rows), None)
    if has_copies(transcript) or first_row not in original.rows:
        return transcript
    everything = Point(len(transcript.entries), len(transcript.responses), 0)
    return with_copies(transcript, end_of_shared_rows(transcript.lineage, original) or everything)
