"""Reads notes, tags and titles, each in one query."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.conf import settings
from django.db.models import F, QuerySet

from replayer.library.access import Visitor
from replayer.library.models import Agent, Hour, Run
from replayer.library.schemas import CarriedNote
from replayer.library.updates import unmasked_hours
from replayer.notes import access
from replayer.notes.models import HourTitle, Note
from replayer.notes.schemas import NoteItem


class Outline(NamedTuple):
    """As much of a note as filters and counts need."""

    pk: int
    tags: list[str]
    agent: str
    agent_label: str
    hour: int


def in_order(notes: QuerySet[Note]) -> QuerySet[Note]:
    """By agent, hour and moment, with all that a note's link, author and item need."""
    needed = {"id", "number", "agent"}
    bulky = [f"hour__{field.name}" for field in Hour._meta.fields if field.name not in needed]
    return (
        notes.select_related("hour__agent__run", "user")
        .defer(*bulky, "hour__agent__run__token_digests", "hour__agent__run__chosen_texts")
        .order_by("hour__agent__name", "hour__number", F("start").asc(nulls_first=True), "pk")
    )


def outlines(notes: QuerySet[Note]) -> list[Outline]:
    """In order. A run may have thousands of notes, so only those of one page are read whole."""
    fields = "pk", "tags", "hour__agent__name", "hour__agent__title", "hour__number"
    return [
        Outline(pk, tags, agent, title or agent, number)
        for pk, tags, agent, title, number in in_order(notes).values_list(*fields)
    ]


def whole(page: Iterable[Outline]) -> QuerySet[Note]:
    return in_order(Note.objects.filter(pk__in=[note.pk for note in page]))


def notes_of(visitor: Visitor, run: Run) -> QuerySet[Note]:
    return access.visible_notes(visitor).filter(hour__agent__run=run)


def tag_counts(visitor: Visitor, run: Run) -> dict[str, Counter[int]]:
    """For each tag, in alphabetical order, how many notes have it, by the hour's primary key."""
    counts: dict[str, Counter[int]] = defaultdict(Counter)
    for hour, tags in notes_of(visitor, run).values_list("hour", "tags"):
        for tag in tags:
            counts[tag][hour] += 1
    return {tag: counts[tag] for tag in sorted(counts, key=str.casefold)}


def hour_titles(within: Run | Agent) -> dict[int, str]:
    """By the hour's primary key. Hours that wait to be masked again are left out."""
    field = "hour__agent__run" if isinstance(within, Run) else "hour__agent"
    titles = HourTitle.objects.filter(**{field: within}).exclude(hour__in=unmasked_hours())
    return dict(titles.values_list("hour", "text"))


def carried_note(note: Note) -> CarriedNote:
    return CarriedNote(
        t=None if note.start is None else note.start / 1000,
        end=None if note.end is None else note.end / 1000,
        entry=note.entry,
        file=note.file or None,
        line=note.line,
        text=note.text,
        tags=note.tags,
        author=note.author,
        model=note.model or None,
        model_labelled=bool(note.model),
    )


def note_item(visitor: Visitor, note: Note) -> NoteItem:
    agent, may_edit = note.hour.agent, access.may_edit(visitor, note)
    return NoteItem(
        **carried_note(note),
        id=note.pk,
        run=agent.run.name,
        agent=agent.name,
        hour=note.hour.number,
        url=note.get_absolute_url(),
        shared=note.shared,
        may_edit=may_edit,
        may_share=may_edit and bool(settings.REPLAYER_URL),
        may_delete=access.may_delete(visitor, note),
        may_clip=note.start is not None and visitor.may_clip(agent.run),
    )
