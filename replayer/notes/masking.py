"""Masks notes and titles by their run's rules, when they are written and when the rules grow."""

from typing import Any

from replayer.formats.masking import Masker
from replayer.library.models import Hour
from replayer.notes.models import HourTitle, Note


def mask_note(note: Note, masker: Masker) -> bool:
    """Says whether that changed the note. The caller saves it."""
    before = note.text, note.file, note.model, note.tags
    note.text, note.file = masker.text(note.text), masker.text(note.file)
    note.model = masker.text(note.model)[:100]
    note.tags = list(dict.fromkeys(map(masker.text, note.tags)))
    return before != (note.text, note.file, note.model, note.tags)


def mask_hour(hour: Hour, masker: Masker, **_: Any) -> None:
    for note in hour.notes.all():
        if mask_note(note, masker):
            note.save()
    for title in HourTitle.objects.filter(hour=hour):
        title.text = masker.text(title.text)
        title.save()
