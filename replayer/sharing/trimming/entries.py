from collections.abc import Mapping
from typing import Any, cast

from django.db.models import Max, Min

from replayer.formats.transcripts import model
from replayer.library.models import Entry
from replayer.library.packing import unpack
from replayer.library.reading.footage import WholeHour
from replayer.library.shapes import EntryDetail, EntryRow
from replayer.sharing.models import Clip

_PLACE = "id", "t", "kind"
_WRITTEN = *_PLACE, "text", "cut", "label", "idle", "input", "model"
_RETURNED = *_WRITTEN, "end", "failed", "result", "images"
_EDIT_COUNT = "path", "added", "removed"
_CHANGE = "path", "action", "content", "replacements", "creates", "moved_to"

_NO_SUMMARY = "Withheld: a compaction summary tells of what came before this clip."
_NO_RESULT = "Withheld: this call had not returned by the end of this clip."


class SharedEntries:
    """The entries written in a clip's range. They keep their ids, so that links to them hold."""

    def __init__(self, whole: WholeHour, clip: Clip) -> None:
        self._whole, self._clip, self._clock = whole, clip, clip.hour.clock
        start, self._end = clip.span
        stored = Entry.objects.filter(transcript_id=clip.hour.transcript_id or 0)
        self._stored = stored if clip.transcript else stored.none()
        # Times never go back, so the ids in a range have no gaps.
        bounds = self._stored.filter(at__range=self._clock.epochs(start, self._end)).aggregate(
            first=Min("number", default=0), last=Max("number", default=-1)
        )
        self.ids = range(bounds["first"], bounds["last"] + 1)

    def times(self, ids: range) -> list[float]:
        found = self._stored.filter(number__in=ids).order_by("number")
        return [self._clock.moment(at) / 1000 for at in found.values_list("at", flat=True)]

    def rows(self, ids: range) -> list[EntryRow]:
        return [cast(EntryRow, self._trim(row)) for row in self._whole.rows(ids)]

    def details(self, ids: range) -> list[EntryDetail]:
        return [cast(EntryDetail, self._trim(entry)) for entry in self._whole.details(ids)]

    def record(self) -> list[model.Entry]:
        """What analysis may read: the shared entries, each at the index of its id."""
        stored = self._stored.filter(number__gte=self.ids.start, number__lt=self.ids.stop)
        packed = stored.order_by("number").values_list("packed_entry", flat=True)
        shared = [self._trim_record(unpack(entry, model.Entry)) for entry in packed]
        return [model.Entry("harness", 0, "")] * self.ids.start + shared

    def _trim_record(self, entry: model.Entry) -> model.Entry:
        text = "" if entry.kind == "compaction" else entry.text
        call = entry.call and model.ToolCall(entry.call.name, entry.call.input)
        if call and entry.call and self._has_returned(entry.call.ended_at):
            call.result, call.ended_at = entry.call.result, entry.call.ended_at
        return model.Entry(entry.kind, entry.at, text, response=entry.response, call=call)

    def _has_returned(self, at: int | None) -> bool:
        return at is not None and self._clock.moment(at) <= self._end

    def _trim(self, entry: Mapping[str, Any]) -> dict[str, Any]:
        if entry["kind"] == "compaction":
            return {**_pick(entry, _PLACE), "text": _NO_SUMMARY, "withheld": True}
        if entry["kind"] == "tool" and entry.get("end", float("inf")) > self._end / 1000:
            result = {"result": _NO_RESULT} if "result" in entry else {}
            return {**_pick(entry, _WRITTEN), **result, "withheld": True}

        shared = _pick(entry, _RETURNED)
        if "edits" in entry:
            shared["edits"] = [_pick(count, _EDIT_COUNT) for count in entry["edits"]]
        if "changes" in entry:
            # The whole file as it was before an edit is the workspace's, not the transcript's.
            fields = (*_CHANGE, "original") if self._clip.workspace else _CHANGE
            shared["changes"] = [_pick(change, fields) for change in entry["changes"]]
        if "image_urls" in entry:
            root = f"/api/v1{self._clip.get_absolute_url()}/transcript/{entry['id']}/images"
            shared["image_urls"] = [f"{root}/{index}" for index in range(entry["images"])]
        return shared


def _pick(record: Mapping[str, Any], fields: tuple[str, ...]) -> dict[str, Any]:
    return {name: record[name] for name in fields if name in record}
