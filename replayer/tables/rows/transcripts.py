"""Rows of `entries` and `responses`."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import msgspec

from replayer.formats.transcripts.model import Entry, Response, entries_with_ids
from replayer.formats.transcripts.response_texts import ResponseText, texts_of
from replayer.library.models import Hour, Transcript
from replayer.library.packed_json import unpack
from replayer.library.queries.transcript import whole
from replayer.tables.rows.batches import as_lists, place_of
from replayer.tables.table import Batch


def entries(hours: Sequence[Hour]) -> Iterator[Batch]:
    for hour in hours:
        if stored := Transcript.objects.filter(hour=hour).first():
            transcript, clock = whole(stored), hour.clock
            rows = [
                {"t": clock.moment(entry.at) / 1000, "id": id, "place": place}
                | _content(entry, transcript.responses)
                for place, (id, entry) in enumerate(entries_with_ids(transcript.entries))
            ]
            yield place_of(hour) | as_lists(rows)


def _content(entry: Entry, responses: Sequence[Response]) -> dict[str, object]:
    call = entry.call
    response = Response() if entry.response is None else responses[entry.response]
    return {
        "epoch": entry.at,
        "kind": entry.kind,
        "label": None if call else entry.label or None,
        "text": entry.text,
        "tool": call and (call.name or None),
        "input": call and msgspec.json.encode(call.input).decode(),
        "result": call and call.result,
        "failed": bool(call and call.failed),
        "seconds": (call.ended_at - entry.at) / 1000 if call and call.ended_at else None,
        "response": entry.response,
        "idle": response.idle,
        "subagent": bool(entry.subagent) or response.subagent,
    }


def responses(hours: Sequence[Hour]) -> Iterator[Batch]:
    by_pk = {hour.pk: hour for hour in hours}
    stored = Transcript.objects.filter(hour__in=by_pk).order_by("hour")
    for pk, packed, packed_texts in stored.values_list(
        "hour", "packed_responses", "responsetexts__packed"
    ):
        hour, made = by_pk[pk], unpack(packed, list[Response])
        if packed_texts is None:  # The last release did not store them.
            texts = texts_of(whole(stored.get(hour=hour)))
        else:
            texts = unpack(packed_texts, list[ResponseText])
        moment = hour.clock.moment
        moments = [moment(each.at) for each in texts]
        idle = [n for n, each in enumerate(made) if each.idle and not each.subagent]
        gaps = {n: (moments[n] - moments[before]) / 1000 for before, n in pairwise(idle)}
        yield place_of(hour) | {
            "t": [ms / 1000 for ms in moments],
            "number": list(range(len(made))),
            "entry": [each.entry for each in texts],
            "model": [each.model for each in made],
            "text": [each.text for each in texts],
            "idle": [each.idle for each in made],
            "idle_gap": [gaps.get(number) for number in range(len(made))],
            "subagent": [each.subagent for each in made],
            "input_tokens": [each.usage.input for each in made],
            "output_tokens": [each.usage.output for each in made],
            "cache_read_tokens": [each.usage.cache_read for each in made],
            "cache_write_tokens": [each.usage.cache_write for each in made],
        }
