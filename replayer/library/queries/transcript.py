from functools import partial
from itertools import starmap
from typing import cast

import msgspec
import orjson
from django.db.models import QuerySet

from replayer.analysis.clock import Clock
from replayer.formats.transcripts import model
from replayer.library.errors import NotFoundError
from replayer.library.models import Entry, Hour, Transcript
from replayer.library.packed_json import unpack
from replayer.library.schemas import EntryDetail, EntryRow

_ROW = "number", "at", "ended_at", "listing"


def rows(hour: Hour, first: int, count: int) -> list[EntryRow]:
    stored = _slice(hour, range(first, first + count)).values_list(*_ROW)
    return list(starmap(partial(_row, hour.clock), stored))


def rows_since(hour: Hour, edition: int) -> list[EntryRow]:
    """The entries that a watcher has added or changed after that edition."""
    stored = _entries(hour).filter(edition__gt=edition).order_by("number").values_list(*_ROW)
    return list(starmap(partial(_row, hour.clock), stored))


def times(hour: Hour) -> list[tuple[float, float | None]]:
    """When each entry began and ended, in seconds."""
    moment = hour.clock.moment
    return [
        (moment(at) / 1000, None if ended_at is None else moment(ended_at) / 1000)
        for at, ended_at in _entries(hour).order_by("number").values_list("at", "ended_at")
    ]


def place_of(hour: Hour, entry: int) -> int:
    """The index of the entry with this id, or -1."""
    if hour.transcript is None:
        return -1
    places = hour.transcript.places
    leads_to = range(hour.transcript.length) if places is None else places
    return leads_to[entry] if 0 <= entry < len(leads_to) else -1


def response_models(hour: Hour) -> list[str]:
    return [response.model for response in _responses(hour.transcript)] if hour.transcript else []


def details(hour: Hour, places: range, api_root: str, models: list[str]) -> list[EntryDetail]:
    """The entries at those indexes, in full. Their images are served under `api_root`."""
    clock = hour.clock
    return [
        _detail(api_root, _row(clock, *columns), unpack(packed, model.Entry), models)
        for packed, *columns in _slice(hour, places).values_list("packed_entry", *_ROW)
    ]


def image(hour: Hour, entry: int, index: int) -> model.Image:
    images = _whole_entry(hour, place_of(hour, entry)).images
    if index >= len(images):
        raise NotFoundError("There is no such image.")
    return images[index]


def whole(stored: Transcript) -> model.Transcript:
    """The transcript as it was after parsing and masking."""
    packed = stored.entries.order_by("number").values_list("packed_entry", flat=True)
    return model.Transcript(
        program=stored.program,
        started_at=stored.started_at,
        entries=[unpack(entry, model.Entry) for entry in packed.iterator()],
        responses=_responses(stored),
        version=stored.version,
        session_id=stored.session_id,
        prompt=stored.prompt,
        warnings=stored.warnings,
        reader_version=stored.reader_version,
        places=stored.places,
    )


def _row(clock: Clock, number: int, at: int, ended_at: int | None, listing: bytes) -> EntryRow:
    row: EntryRow = orjson.loads(listing)
    if row.setdefault("id", number) != number:
        row["place"] = number
    row.update({"t": clock.moment(at) / 1000})
    if ended_at is not None:
        row["end"] = clock.moment(ended_at) / 1000
    return row


def _detail(api_root: str, row: EntryRow, entry: model.Entry, models: list[str]) -> EntryDetail:
    row.pop("cut", None)
    found = cast(EntryDetail, {**row, "text": entry.text})
    if entry.call:
        found["input"], found["result"] = entry.call.input, entry.call.result
        found["input_text"] = _as_text(entry.call.input)
        found["changes"] = msgspec.to_builtins(entry.call.edits)
    if entry.images:
        root = f"{api_root}/transcript/{row['id']}/images"
        found["image_urls"] = [f"{root}/{index}" for index in range(len(entry.images))]
    if entry.response is not None:
        found["model"] = models[entry.response]
    return found


def _as_text(arguments: object) -> str:
    """Formats a call's input. A browser would round long numbers, drop `.0` and reorder keys."""
    if isinstance(arguments, str):
        return arguments
    return msgspec.json.format(msgspec.json.encode(arguments)).decode()


def _entries(hour: Hour) -> QuerySet[Entry]:
    return Entry.objects.filter(transcript_id=hour.transcript_id or 0)


def _slice(hour: Hour, places: range) -> QuerySet[Entry]:
    return (
        _entries(hour).filter(number__gte=places.start, number__lt=places.stop).order_by("number")
    )


def _whole_entry(hour: Hour, number: int) -> model.Entry:
    packed = _entries(hour).filter(number=number).values_list("packed_entry", flat=True).first()
    if packed is None:
        raise NotFoundError("There is no such entry.")
    return unpack(packed, model.Entry)


def _responses(stored: Transcript) -> list[model.Response]:
    return unpack(stored.packed_responses, list[model.Response])
