"""Adds and changes notes and titles. Each is masked and placed while its hour is locked."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet

from replayer.library.access import Visitor
from replayer.library.errors import NotFoundError
from replayer.library.models import Hour
from replayer.notes import NoteError, access
from replayer.notes.masking import mask_note
from replayer.notes.models import HourTitle, Note
from replayer.notes.placement import note_at
from replayer.notes.schemas import MAX_TAGS, NewNote, NewNotes, NoteChanges, NoteContent, NotePlace

_SAME_TAGGING = "hour", "start", "end", "entry", "file", "line", "text", "user", "model", "shared"


@transaction.atomic
def add_note(visitor: Visitor, hour: Hour, new: NewNote) -> Note:
    """Adds a note to an hour from `visitor.hour`. With `new.model`, it is model-labelled."""
    access.check_may_add(visitor)
    note = _unsaved(visitor, _locked([hour])[hour.pk], new, new)
    note.save()
    return note


def tag_places(visitor: Visitor, new: NewNotes) -> list[Note]:
    """Puts a note on every place, or on none. Returns each place's note.

    Where the author already has a note with the same text, that one gets the tags, so tagging a
    place twice does not count it twice.
    """
    addresses = [(place.run, place.agent, place.hour) for place in new.places]
    hours = {address: visitor.hour(*address) for address in dict.fromkeys(addresses)}
    access.check_may_add(visitor)
    with transaction.atomic():
        locked = _locked(list(hours.values()))
        return [
            _save_or_join(_unsaved(visitor, locked[hours[address].pk], place, new))
            for address, place in zip(addresses, new.places, strict=True)
        ]


@transaction.atomic
def change_note(visitor: Visitor, pk: int, changes: NoteChanges) -> Note:
    found = access.visible_note(visitor, pk)
    if not access.may_edit(visitor, found):
        raise PermissionDenied("Only its author can change a note.")
    hour = _locked([found.hour])[found.hour_id]
    note = access.visible_note(visitor, pk)  # An import may have moved it before the lock.
    for name, value in changes.model_dump(exclude_none=True).items():
        setattr(note, name, value)
    mask_note(note, hour.agent.run.masker())
    note.save()
    return note


def delete_note(visitor: Visitor, pk: int) -> None:
    note = access.visible_note(visitor, pk)
    if not access.may_delete(visitor, note):
        raise PermissionDenied("Only its author, or whoever manages the run, can delete a note.")
    note.delete()


@transaction.atomic
def set_title(visitor: Visitor, hour: Hour, title: str) -> str:
    """An empty title removes it. Returns the title as it was stored."""
    if not visitor.may_manage(hour.agent.run):
        raise PermissionDenied("Only the run's owner or an administrator can title an hour.")
    if text := _locked([hour])[hour.pk].agent.run.masker().text(title):
        HourTitle.objects.update_or_create(hour=hour, defaults={"text": text})
    else:
        HourTitle.objects.filter(hour=hour).delete()
    return text


def _locked(hours: Sequence[Hour]) -> dict[int, Hour]:
    """Reads the hours again, since their clocks and their run's masking may have changed."""
    same: QuerySet[Hour] = Hour.objects.filter(pk__in=[hour.pk for hour in hours])
    in_lock_order = same.order_by("agent", "number").select_for_update(no_key=True)
    if len(in_lock_order.values_list("pk")) < len(hours):
        raise NotFoundError("There is no such hour.")
    fresh = same.select_related("agent__run", "transcript")
    return fresh.defer("snapshot", "history", "transcript__packed_responses").in_bulk()


def _unsaved(visitor: Visitor, hour: Hour, place: NotePlace, content: NoteContent) -> Note:
    note = note_at(hour, place)
    note.text, note.tags = content.text, content.tags
    note.user, note.model, note.shared = visitor.user, content.model, content.shared
    mask_note(note, hour.agent.run.masker())
    return note


def _save_or_join(new: Note) -> Note:
    alike = Note.objects.filter(import_key="", **{f: getattr(new, f) for f in _SAME_TAGGING})
    note = alike.order_by("pk").first() or new
    note.hour, note.tags = new.hour, list(dict.fromkeys([*note.tags, *new.tags]))
    if len(note.tags) > MAX_TAGS:
        raise NoteError(f"A note on {new.hour} would have more than {MAX_TAGS} tags.")
    note.save()
    return note
