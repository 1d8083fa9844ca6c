"""The one rule for who may see and change which notes."""

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet

from replayer.library.access import Visitor
from replayer.library.errors import NotFoundError
from replayer.library.updates import unmasked_hours
from replayer.notes.models import Note


def visible_notes(visitor: Visitor) -> QuerySet[Note]:
    """The visitor's own notes and the shared ones, in runs that the visitor may see.

    Not even an administrator sees what another user has not shared. The notes of an hour that waits
    to be masked again are left out.
    """
    notes = Note.objects.filter(hour__agent__run__in=visitor.runs())
    notes = notes.exclude(hour__in=unmasked_hours())
    if not settings.REPLAYER_URL:
        return notes
    visible = Q(shared=True)
    if visitor.is_administrator:
        visible |= Q(user=None)
    if visitor.user:
        visible |= Q(user=visitor.user) | Q(user=None, hour__agent__run__owner=visitor.user)
    return notes.filter(visible)


def visible_note(visitor: Visitor, pk: int) -> Note:
    if note := visible_notes(visitor).filter(pk=pk).first():
        return note
    raise NotFoundError("There is no such note.")


def may_add(visitor: Visitor) -> bool:
    return visitor.is_administrator or visitor.user is not None


def check_may_add(visitor: Visitor) -> None:
    if not may_add(visitor):
        raise PermissionDenied("Sign in to add notes.")


def may_edit(visitor: Visitor, note: Note) -> bool:
    """A note that no user wrote belongs to whoever manages its run."""
    if note.user_id is None or not settings.REPLAYER_URL:
        return visitor.may_manage(note.hour.agent.run)
    return visitor.user is not None and note.user_id == visitor.user.pk


def may_delete(visitor: Visitor, note: Note) -> bool:
    return may_edit(visitor, note) or visitor.may_manage(note.hour.agent.run)
