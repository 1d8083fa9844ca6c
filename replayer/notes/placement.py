"""Puts a note on its hour's clock, and keeps it on the same thing when that clock changes."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from replayer.library.models import Entry, Hour
from replayer.library.queries.transcript import place_of
from replayer.notes import NoteError
from replayer.notes.models import Note

if TYPE_CHECKING:  # Every import follows clocks, and need not wait for the API's libraries to load.
    from replayer.notes.schemas import NotePlace


def notes_at(hour: Hour, places: Sequence["NotePlace"]) -> list[Note]:
    """An empty, unsaved note at each place."""
    moments = _entry_moments(hour, (place.entry for place in places))
    return [_note_at(hour, place, moments.get(place.entry)) for place in places]


def _note_at(hour: Hour, place: "NotePlace", moment: int | None) -> Note:
    start, end = (None if t is None else round(t * 1000) for t in (place.t, place.end))
    if place.entry is not None and moment is None:
        raise NoteError(f"{hour} has no entry {place.entry}.")
    if place.line is not None and not place.file:
        raise NoteError("A line needs its file.")
    if start is not None and start > hour.duration:
        raise NoteError(f"t is past the end of {hour}, which is at {hour.duration / 1000}.")
    if start is None:
        # Without a moment, a file is meant as it was when the hour ended.
        start = hour.duration if moment is None and place.file else moment
    if end is not None and (start is None or end < start):
        raise NoteError("A range needs a t that is before its end.")
    note = Note(hour=hour, entry=place.entry, entry_moment=moment)
    note.file, note.line = place.file or "", place.line
    _set_times(note, hour, start, end)
    return note


def follow_clock(hour: Hour) -> None:
    """Moves an hour's notes with their entries, or with the wall clock if they had no recording."""
    notes = hour.notes.filter(start__isnull=False)
    moments = _entry_moments(hour, (note.entry for note in notes))
    for note in notes:
        assert note.start is not None
        before = _times(note)
        times, epoch = [note.start, note.end], None
        moment = moments.get(note.entry)
        if moment is not None and note.entry_moment is not None:
            shift = moment - note.entry_moment
            times = [None if ms is None else ms + shift for ms in times]
        elif (origin := note.origin) is not None:
            epoch = origin + note.start
            times = [None if ms is None else hour.clock.moment(origin + ms) for ms in times]
        note.entry, note.entry_moment = None if moment is None else note.entry, moment
        _set_times(note, hour, *times)
        if epoch is not None and note.origin is not None:
            # It may lie outside the transcript, and yet inside a recording that is still to come.
            note.origin = epoch - note.start
        if _times(note) != before:
            note.save()


def _entry_moments(hour: Hour, entries: Iterable[int | None]) -> dict[int | None, int]:
    """Of those entries that exist. One from before the recording began is at 0."""
    places = {entry: place_of(hour, entry) for entry in entries if entry is not None}
    stored = Entry.objects.filter(transcript_id=hour.transcript_id or 0, number__in=places.values())
    at = dict(stored.values_list("number", "at"))
    return {
        entry: _within(hour, hour.clock.moment(at[place]))
        for entry, place in places.items()
        if place in at
    }


def _set_times(note: Note, hour: Hour, start: int | None, end: int | None) -> None:
    note.start, note.end = (None if ms is None else _within(hour, ms) for ms in (start, end))
    if note.end == note.start:
        note.end = None
    note.origin = None if hour.recording_id else hour.origin


def _within(hour: Hour, ms: int) -> int:
    return min(max(ms, 0), hour.duration)


def _times(note: Note) -> tuple[int | None, ...]:
    return note.start, note.end, note.origin, note.entry, note.entry_moment
