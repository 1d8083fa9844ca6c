"""Notes are read afresh for each search, since they change often and differ by visitor."""

from collections import defaultdict

from django.db.models import QuerySet

from replayer.library.access import Visitor
from replayer.library.models import Hour
from replayer.notes.access import visible_notes
from replayer.notes.models import Note
from replayer.notes.queries import in_order
from replayer.search.blocks import PackedBlock, pack_block
from replayer.search.passages import Passage, Place


def note_blocks(
    visitor: Visitor, hours: QuerySet[Hour], *, with_tags: bool
) -> dict[int, PackedBlock]:
    """A block for each hour that has notes, by its primary key."""
    notes = visible_notes(visitor).filter(hour__in=hours)
    rows = (notes if with_tags else notes.exclude(text="")).order_by("pk")
    by_hour = defaultdict[int, list[Passage]](list)
    fields = "pk", "hour", "start", "entry", "text", "tags"
    for pk, hour, start, entry, text, tags in rows.values_list(*fields):
        whole = " ".join([text, *(f"#{tag}" for tag in tags if with_tags)]).strip()
        place = Place(start or 0, "", entry, timed=start is not None, id=pk)
        by_hour[hour].append(Passage("note", whole.replace("\0", " "), place))
    # In the order of `Match`, which the scan of a block must keep.
    return {
        hour: pack_block(sorted(own, key=lambda each: (each.place.ms, each.place.entry or 0)))
        for hour, own in by_hour.items()
    }


def notes_in(visitor: Visitor, run: str, hour: int) -> dict[int | None, Note]:
    notes = visible_notes(visitor).filter(hour__agent__run__name=run, hour__number=hour)
    return {note.pk: note for note in in_order(notes)}
