"""The notes that a clip or an export carries, which is none unless its maker asks."""

from django.db.models import Q

from replayer.library.access import Operator, Visitor
from replayer.library.models import Hour
from replayer.library.schemas import CarriedNote, Manifest
from replayer.notes.access import visible_notes
from replayer.notes.models import HourTitle
from replayer.notes.queries import carried_note, in_order
from replayer.replay.data import HourData
from replayer.sharing.models import Clip


def notes_in_range(clip: Clip) -> list[int]:
    """The ids of the notes that its maker sees, and that lie wholly within its range."""
    start, end = clip.span
    within = Q(start__gte=start, start__lte=end) & (Q(end=None) | Q(end__lte=end))
    maker = Visitor(clip.owner) if clip.owner else Operator()
    notes = visible_notes(maker).filter(within, hour=clip.hour)
    return sorted(notes.values_list("pk", flat=True))


def clip_notes(clip: Clip, chosen: list[int]) -> list[CarriedNote]:
    """The chosen notes as they are now, less any that the maker no longer sees in the range."""
    still = set(chosen).intersection(notes_in_range(clip))
    return [carried_note(note) for note in in_order(clip.hour.notes.all()) if note.pk in still]


class HourWithNotes(HourData):
    """An hour to export with its title, and the notes that `reader` sees."""

    def __init__(self, hour: Hour, reader: Visitor) -> None:
        super().__init__(hour)
        self._reader = reader

    def manifest(self) -> Manifest:
        manifest = super().manifest()
        notes = in_order(visible_notes(self._reader).filter(hour=self.hour))
        manifest["carried_notes"] = [carried_note(note) for note in notes]
        if title := HourTitle.objects.filter(hour=self.hour).first():
            manifest["carried_title"] = title.text
        return manifest
