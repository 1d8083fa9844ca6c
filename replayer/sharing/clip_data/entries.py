from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, cast

from django.db.models import QuerySet

from replayer.formats.transcripts.model import COPIED, ids_by_place
from replayer.library.models import Entry, Hour
from replayer.library.schemas import EntryDetail, EntryRow
from replayer.replay.data import HourData
from replayer.sharing.clip_data.bounds import Bounds
from replayer.sharing.clip_data.fields import pick
from replayer.sharing.content import Content
from replayer.sharing.models import Clip

_PLACE = "id", "t", "kind", "subagent", "parent", "rewound"
_WRITTEN = *_PLACE, "text", "cut", "label", "idle", "input", "input_text", "model", "subagents"
_RETURNED = *_WRITTEN, "end", "failed", "result", "images"
_EDIT_COUNT = "path", "added", "removed"
_CHANGE = "path", "action", "content", "replacements", "creates", "moved_to"

_NO_SUMMARY = "Withheld: a compaction summary tells of what came before this clip."
_NO_COPY = "Withheld: copied history tells of what came before this clip."
_NO_RESULT = "Withheld: this call had not returned by the end of this clip."


def written_in(hour: Hour, epochs: tuple[int, int]) -> tuple[dict[int, int], list[int]]:
    """The entries written in that time, and the calls among them that had not returned in it."""
    found = _stored(hour, epochs).values_list("number", "at", "kind", "ended_at")
    id_at = _ids(hour)
    return (
        {id_at(place): at for place, at, _, _ in found},
        [
            id_at(place)
            for place, _, kind, ended_at in found
            if kind == "tool" and (ended_at is None or ended_at > epochs[1])
        ],
    )


class SharedEntries:
    """A clip's entries, numbered from 0. They keep their ids, so that links to them hold."""

    def __init__(self, whole: HourData, clip: Clip, content: Content, bounds: Bounds) -> None:
        self._whole, self._clip, self._bounds = whole, clip, bounds
        self._unreturned = set(content.unreturned)
        chosen, id_at = content.entries, _ids(clip.hour)
        epochs = min(chosen.values(), default=0), max(chosen.values(), default=-1)
        stored = _stored(clip.hour, epochs).values_list("number", "at")
        # An id alone could name another entry once a session is split into hours again.
        self._found = [(place, at) for place, at in stored if chosen.get(id_at(place)) == at]
        self.ids = [id_at(place) for place, _ in self._found]

    @cached_property
    def places(self) -> dict[int, int]:
        return {id: place for place, id in enumerate(self.ids)}

    def page_starts(self) -> list[float]:
        clock, firsts = self._clip.hour.clock, self._found[:: Entry.PAGE_SIZE]
        return [self._bounds.clamp(clock.moment(at) / 1000) for _, at in firsts]

    def rows(self, places: range) -> list[EntryRow]:
        return cast(list[EntryRow], self._read(self._whole.rows, places))

    def details(self, places: range) -> list[EntryDetail]:
        return cast(list[EntryDetail], self._read(self._whole.details, places))

    def _read(
        self, read: Callable[[range], Sequence[Mapping[str, Any]]], places: range
    ) -> list[dict[str, Any]]:
        """Reads the clip's entries, and skips any that a later import put between them."""
        if not (found := self._found[places.start : places.stop]):
            return []
        around = read(range(found[0][0], found[-1][0] + 1))
        return [self._placed(self._trim(entry)) for entry in around if entry["id"] in self.places]

    def _placed(self, entry: dict[str, Any]) -> dict[str, Any]:
        if (place := self.places[entry["id"]]) != entry["id"]:
            entry["place"] = place
        if entry.get("parent") not in self.places:
            entry.pop("parent", None)
        # A corrected clock may have moved it out of the range.
        return entry | {key: self._bounds.clamp(entry[key]) for key in ("t", "end") if key in entry}

    def _trim(self, entry: Mapping[str, Any]) -> dict[str, Any]:
        if entry["kind"] == "compaction":
            return {**pick(entry, _PLACE), "text": _NO_SUMMARY, "withheld": True}
        if (entry["kind"], entry.get("label")) == ("harness", COPIED):
            return {**pick(entry, _PLACE), "label": COPIED, "text": _NO_COPY, "withheld": True}
        if entry["id"] in self._unreturned:
            result = {"result": _NO_RESULT} if "result" in entry else {}
            return {**pick(entry, _WRITTEN), **result, "withheld": True}

        shared = pick(entry, _RETURNED)
        if "edits" in entry:
            shared["edits"] = [pick(count, _EDIT_COUNT) for count in entry["edits"]]
        if "changes" in entry:
            # The whole file as it was before an edit is the workspace's, not the transcript's.
            fields = (*_CHANGE, "original") if self._clip.workspace else _CHANGE
            shared["changes"] = [pick(change, fields) for change in entry["changes"]]
        if "image_urls" in entry:
            root = f"/api/v1{self._clip.get_absolute_url()}/transcript/{entry['id']}/images"
            shared["image_urls"] = [f"{root}/{index}" for index in range(entry["images"])]
        return shared


def _stored(hour: Hour, epochs: tuple[int, int]) -> QuerySet[Entry]:
    entries = Entry.objects.filter(transcript_id=hour.transcript_id or 0, at__range=epochs)
    return entries.order_by("number")


def _ids(hour: Hour) -> Callable[[int], int]:
    """A function from an index in the hour's transcript to that entry's id."""
    moved = ids_by_place((hour.transcript and hour.transcript.places) or [])
    return lambda place: moved.get(place, place)
