"""Adds and changes notes and titles. Each is masked and placed while its hour is locked."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from operator import attrgetter

from django.core.exceptions import PermissionDenied
from django.db import transaction

from replayer.library.access import Visitor
from replayer.library.errors import NotFoundError
from replayer.library.models import Hour
from replayer.library.updates import require_masked
from replayer.notes import NoteError, access
from replayer.notes.masking import mask_note
from replayer.notes.models import HourTitle, Note
from replayer.notes.placement import notes_at
from replayer.notes.schemas import (
    MAX_TAGS,
    LibraryPlace,
    NewNote,
    NewNotes,
    NoteChanges,
    NoteContent,
    NotePlace,
)

_tagging = attrgetter("hour_id", "start", "end", "entry", "file", "line", "text", "model", "shared")
_TO_PLACE_A_NOTE = (
    *("agent", "number", "recording", "duration", "origin", "clock_points"),
    *("transcript__length", "transcript__places"),
)


@transaction.atomic
def add_note(visitor: Visitor, hour: Hour, new: NewNote) -> Note:
    """Adds a note to an hour from `visitor.hour`. With `new.model`, it is model-labelled."""
    access.check_may_add(visitor)
    [note] = _unsaved(visitor, _locked([hour.pk])[hour.pk], [new], new)
    note.save()
    return note


def tag_places(visitor: Visitor, new: NewNotes) -> list[Note]:
    """Puts a note on every place, or on none. Returns each place's note.

    Where the author already has a note with the same text, that one gets the tags, so tagging a
    place twice does not count it twice.
    """
    pks = _hours_at(visitor, new.places)
    access.check_may_add(visitor)
    by_hour = defaultdict(list)
    for pk, place in zip(pks, new.places, strict=True):
        by_hour[pk].append(place)
    with transaction.atomic():
        hours = _locked(by_hour)
        unsaved = {pk: iter(_unsaved(visitor, hours[pk], own, new)) for pk, own in by_hour.items()}
        earlier = Note.objects.filter(hour__in=by_hour, user=visitor.user, import_key="")
        known: dict[object, Note] = {_tagging(note): note for note in earlier.order_by("-pk")}
        return [_save_or_join(next(unsaved[pk]), known) for pk in pks]


@transaction.atomic
def change_note(visitor: Visitor, pk: int, changes: NoteChanges) -> Note:
    found = access.visible_note(visitor, pk)
    if not access.may_edit(visitor, found):
        raise PermissionDenied("Only its author can change a note.")
    hour = _locked([found.hour_id])[found.hour_id]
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
    if text := _locked([hour.pk])[hour.pk].agent.run.masker().text(title):
        HourTitle.objects.update_or_create(hour=hour, defaults={"text": text})
    else:
        HourTitle.objects.filter(hour=hour).delete()
    return text


def _hours_at(visitor: Visitor, places: Sequence[LibraryPlace]) -> list[int]:
    """The primary key of each place's hour."""
    runs = visitor.runs().filter(name__in={place.run for place in places})
    hours = Hour.objects.filter(agent__run__in=runs, number__in={place.hour for place in places})
    rows = hours.values_list("agent__run__name", "agent__name", "number", "pk")
    known = {(run, agent, number): pk for run, agent, number, pk in rows}
    pks = [known.get((place.run, place.agent, place.hour), 0) for place in places]
    if not all(pks):
        raise NotFoundError("There is no such hour.")
    require_masked(Hour.objects.filter(pk__in=pks))
    return pks


def _locked(pks: Collection[int]) -> dict[int, Hour]:
    """Reads the hours again, since their clocks and their run's masking may have changed."""
    same = Hour.objects.filter(pk__in=pks)
    in_lock_order = same.order_by("agent", "number").select_for_update(no_key=True)
    if len(in_lock_order.values_list("pk")) < len(pks):
        raise NotFoundError("There is no such hour.")
    fresh = same.select_related("transcript").prefetch_related("agent__run")
    return fresh.only(*_TO_PLACE_A_NOTE).in_bulk()


def _unsaved(
    visitor: Visitor, hour: Hour, places: Sequence[NotePlace], content: NoteContent
) -> list[Note]:
    notes, masker = notes_at(hour, places), hour.agent.run.masker()
    for note in notes:
        note.text, note.tags = content.text, content.tags
        note.user, note.model, note.shared = visitor.user, content.model, content.shared
        mask_note(note, masker)
    return notes


def _save_or_join(new: Note, known: dict[object, Note]) -> Note:
    note = known.setdefault(_tagging(new), new)
    note.hour, note.user = new.hour, new.user  # These are already read.
    note.tags = list(dict.fromkeys([*note.tags, *new.tags]))
    if len(note.tags) > MAX_TAGS:
        raise NoteError(f"A note on {new.hour} would have more than {MAX_TAGS} tags.")
    note.save()
    return note
