"""When stored hours are split or merged, takes each note to the hour that now has its subject."""

from collections.abc import Mapping, Sequence
from functools import cache

from replayer.formats.transcripts.entry_ids import pair
from replayer.formats.transcripts.model import Entry
from replayer.importing.derived_data import stored_transcript
from replayer.importing.files import InputError
from replayer.importing.planning.plan import Placement, StoredRange
from replayer.library.models import Hour
from replayer.library.queries.transcript import place_of
from replayer.notes.models import HourTitle, Note

_Placed = Sequence[tuple[Placement, Hour]]
_Parts = list[tuple[StoredRange, Hour]]
"""The parts of an old hour, each with the hour that has it now."""


def move_notes(old: Mapping[int, Hour], placed: _Placed) -> None:
    """`old` has the hours as they were. Reindex the placed ones afterwards, to set notes' times."""
    # All are read first, so that no note is moved twice.
    notes = {pk: list(hour.notes.all()) for pk, hour in old.items()}
    titles = HourTitle.objects.in_bulk(old)
    for pk, hour in old.items():
        if notes[pk] or pk in titles:
            _move_from(hour, notes[pk], titles.get(pk), placed)


def _move_from(old: Hour, notes: list[Note], title: HourTitle | None, placed: _Placed) -> None:
    parts = [(piece, hour) for p, hour in placed for piece in p.transcripts if piece.hour == old.pk]
    parts = parts or [(p.files, hour) for p, hour in placed if p.files and p.files.hour == old.pk]
    if kept := next((hour for _, hour in placed if hour.pk == old.pk), None):
        parts.append((StoredRange(old.pk), kept))
    if not parts:
        raise InputError(
            f"{old}: these files show it to be part of another hour, but its notes have no place "
            "there. Delete them first, or import under another name."
        )
    mover = _NoteMover(old, parts, kept or parts[0][1])
    for note in notes:
        mover.move(note)
    if title and not kept:
        _move_title(title, parts[0][1])


class _NoteMover:
    def __init__(self, old: Hour, parts: _Parts, main_target: Hour) -> None:
        self._old, self._parts, self._main_target = old, parts, main_target
        self._entries = _entries_of(old)
        self._new_ids = cache(self._pair_ids)

    def move(self, note: Note) -> None:
        target = self._main_target
        if note.start is not None:
            start = self._old.clock.epoch(note.start)
            if note.origin is not None:
                start = note.origin + note.start
            place = -1 if note.entry is None else place_of(self._old, note.entry)
            if place >= 0:
                at = self._entries[place].at
                start, target = at + note.start - (note.entry_moment or 0), self._target_at(at)
            elif self._old.recording_id is None:  # A moment of a recording stays with it.
                target = self._target_at(start)
            if target != self._old:
                note.entry, note.entry_moment = self._new_ids(target).get(place), None
                note.origin, note.start, note.end = start, 0, note.end and note.end - note.start
        if target != self._old:
            note.hour = target
            note.save()

    def _target_at(self, epoch: int) -> Hour:
        holding = (
            hour
            for (_, start, end), hour in self._parts
            if (start is None or start <= epoch) and (end is None or epoch < end)
        )
        return next(holding, self._main_target)

    def _pair_ids(self, target: Hour) -> dict[int, int]:
        """For each index in the old transcript, the id that the entry has in the target's."""
        new = _entries_of(target)
        ids = [place if entry.id is None else entry.id for place, entry in enumerate(new)]
        return {before: ids[after] for before, after in pair(self._entries, new).items()}


def _entries_of(hour: Hour) -> list[Entry]:
    transcript = stored_transcript(hour)
    return transcript.entries if transcript else []


def _move_title(title: HourTitle, target: Hour) -> None:
    """If the hour has a title of its own, this one is kept as a note that the same people see."""
    _, moved = HourTitle.objects.get_or_create(hour=target, defaults={"text": title.text})
    if not moved:
        Note.objects.create(hour=target, text=title.text, shared=True)
