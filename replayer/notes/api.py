"""The routes for notes, tags and the titles of hours."""

from functools import partial

from django.http import HttpRequest
from ninja import Path, Query, Router, Schema, Status

from replayer.accounts.visitors import visitor_of
from replayer.library.models import Hour
from replayer.library.updates import require_masked
from replayer.notes import queries, writing
from replayer.notes.models import HourTitle
from replayer.notes.schemas import (
    Name,
    NewNote,
    NewNotes,
    NewTitle,
    NoteChanges,
    NoteItem,
    TagCount,
    Title,
    Whole,
)
from replayer.replay.api import Address
from replayer.server.paging import Listing, Paging

router = Router(tags=["notes"])

_HOUR = "runs/{run}/{agent}/{int:hour}"


class NoteFilter(Schema):
    tag: str | None = None
    agent: Name | None = None
    hour: Whole | None = None


@router.post(f"{_HOUR}/notes", response={201: NoteItem})
def add_note(request: HttpRequest, at: Path[Address], new: NewNote) -> Status[NoteItem]:
    """Adds a note. On a shared server, anyone who is signed in and sees the run may."""
    visitor = visitor_of(request)
    return Status(201, queries.note_item(visitor, writing.add_note(visitor, at.find(request), new)))


@router.get(f"{_HOUR}/notes", response=Listing[NoteItem])
def list_hour_notes(
    request: HttpRequest, at: Path[Address], paging: Query[Paging]
) -> Listing[NoteItem]:
    visitor, hour = visitor_of(request), at.find(request)
    notes = queries.in_order(queries.notes_of(visitor, hour.agent.run).filter(hour=hour))
    return paging.each(request, notes, partial(queries.note_item, visitor))


@router.get(f"{_HOUR}/title", response=Title)
def get_title(request: HttpRequest, at: Path[Address]) -> Title:
    title = HourTitle.objects.filter(hour=at.find(request)).first()
    return Title(title=title.text if title else "")


@router.put(f"{_HOUR}/title", response=Title)
def set_title(request: HttpRequest, at: Path[Address], new: NewTitle) -> Title:
    """Whoever manages the run may title an hour. All who see the run see the title."""
    title = writing.set_title(visitor_of(request), at.find(request), new.title)
    return Title(title=title)


@router.get("runs/{run}/notes", response=Listing[NoteItem])
def list_notes(
    request: HttpRequest, run: str, only: Query[NoteFilter], paging: Query[Paging]
) -> Listing[NoteItem]:
    """A run's notes, by agent, hour and moment."""
    visitor = visitor_of(request)
    found = visitor.run(run)
    require_masked(Hour.objects.filter(agent__run=found))
    wanted = {"hour__agent__name": only.agent, "hour__number": only.hour}
    notes = queries.notes_of(visitor, found).filter(
        **{field: value for field, value in wanted.items() if value is not None}
    )
    tagged = [note for note in queries.outlines(notes) if not only.tag or only.tag in note.tags]
    page = queries.whole(tagged[paging.offset : paging.offset + paging.limit])
    return paging.around(request, [queries.note_item(visitor, note) for note in page], len(tagged))


@router.get("runs/{run}/tags", response=Listing[TagCount])
def count_tags(request: HttpRequest, run: str, paging: Query[Paging]) -> Listing[TagCount]:
    """How many notes have each tag, in each hour that has any."""
    visitor = visitor_of(request)
    found = visitor.run(run)
    require_masked(hours := Hour.objects.filter(agent__run=found))
    places = list(
        hours.order_by("agent__name", "number").values_list("pk", "agent__name", "number")
    )
    counts = [
        TagCount(tag=tag, agent=agent, hour=number, count=by_hour[pk])
        for tag, by_hour in queries.tag_counts(visitor, found).items()
        for pk, agent, number in places
        if pk in by_hour
    ]
    return paging.of(request, counts)


@router.post("notes", response={201: Listing[NoteItem]})
def tag_places(request: HttpRequest, new: NewNotes) -> Status[Listing[NoteItem]]:
    """Puts a note on every place, or on none. Your note there with the same text gains the tags."""
    visitor = visitor_of(request)
    items = [queries.note_item(visitor, note) for note in writing.tag_places(visitor, new)]
    return Status(201, Listing(items=items, next=None))


@router.patch("notes/{int:note}", response=NoteItem)
def change_note(request: HttpRequest, note: int, changes: NoteChanges) -> NoteItem:
    """Its author may edit a note, share it, or stop sharing it."""
    visitor = visitor_of(request)
    return queries.note_item(visitor, writing.change_note(visitor, note, changes))


@router.delete("notes/{int:note}", response={204: None})
def delete_note(request: HttpRequest, note: int) -> Status[None]:
    """Its author may delete a note. Whoever manages the run may delete a shared one."""
    writing.delete_note(visitor_of(request), note)
    return Status(204, None)
