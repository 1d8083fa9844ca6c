from typing import cast

import msgspec
import orjson
from django.db.models import QuerySet
from django.http import Http404

from replayer.formats.transcripts import model
from replayer.library.models import Entry, Hour, Transcript
from replayer.library.packing import unpack
from replayer.library.reading.catalogue import api_root
from replayer.library.shapes import EntryDetail, EntryRow


def rows(hour: Hour, first: int, count: int) -> list[EntryRow]:
    entries = _entries(hour).filter(number__gte=first, number__lt=first + count).order_by("number")
    found = []
    for number, at, ended_at, listing in entries.values_list("number", "at", "ended_at", "listing"):
        row: EntryRow = orjson.loads(listing)
        row.update({"id": number, "t": (at - hour.origin) / 1000})
        if ended_at is not None:
            row["end"] = (ended_at - hour.origin) / 1000
        found.append(row)
    return found


def details(hour: Hour, ids: range) -> list[EntryDetail]:
    """Those entries in full."""
    stored = _entries(hour).filter(number__gte=ids.start, number__lt=ids.stop).order_by("number")
    packed = stored.values_list("packed_entry", flat=True)
    responses = _responses(hour.transcript) if hour.transcript else []
    return [
        _detail(hour, row, unpack(entry, model.Entry), responses)
        for row, entry in zip(rows(hour, ids.start, len(ids)), packed, strict=True)
    ]


def image(hour: Hour, number: int, index: int) -> model.Image:
    images = _whole_entry(hour, number).images
    if index >= len(images):
        raise Http404("There is no such image.")
    return images[index]


def whole(stored: Transcript) -> model.Transcript:
    """The transcript as it was after parsing and masking."""
    packed = stored.entries.order_by("number").values_list("packed_entry", flat=True)
    return model.Transcript(
        program=msgspec.convert(stored.program, model.Program),
        started_at=stored.started_at,
        entries=[unpack(entry, model.Entry) for entry in packed.iterator()],
        responses=_responses(stored),
        version=stored.version,
        session_id=stored.session_id,
        prompt=stored.prompt,
        warnings=stored.warnings,
    )


def _detail(
    hour: Hour, row: EntryRow, entry: model.Entry, responses: list[model.Response]
) -> EntryDetail:
    row.pop("cut", None)
    found = cast(EntryDetail, {**row, "text": entry.text})
    if entry.call:
        found["input"], found["result"] = entry.call.input, entry.call.result
        found["changes"] = msgspec.to_builtins(entry.call.edits)
    if entry.images:
        root = f"{api_root(hour)}/transcript/{row['id']}/images"
        found["image_urls"] = [f"{root}/{index}" for index in range(len(entry.images))]
    if entry.response is not None:
        found["model"] = responses[entry.response].model
    return found


def _entries(hour: Hour) -> QuerySet[Entry]:
    return Entry.objects.filter(transcript_id=hour.transcript_id or 0)


def _whole_entry(hour: Hour, number: int) -> model.Entry:
    packed = _entries(hour).filter(number=number).values_list("packed_entry", flat=True).first()
    if packed is None:
        raise Http404("There is no such entry.")
    return unpack(packed, model.Entry)


def _responses(stored: Transcript) -> list[model.Response]:
    return unpack(stored.packed_responses, list[model.Response])
