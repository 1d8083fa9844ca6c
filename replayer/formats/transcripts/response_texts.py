"""Gathers each model response's text, which may be spread over several entries."""

from msgspec import Struct

from replayer.formats.transcripts.model import Transcript, entries_with_ids


class ResponseText(Struct, array_like=True, gc=False):
    at: int  # Of its first entry, in epoch milliseconds.
    entry: int | None = None  # The id of its first entry.
    text: str = ""  # Its messages, without thinking or tool calls.


def texts_of(transcript: Transcript) -> list[ResponseText]:
    """One for each of the transcript's responses, in their order."""
    texts = [ResponseText(each.at or transcript.started_at) for each in transcript.responses]
    for id, entry in entries_with_ids(transcript.entries):
        if entry.response is None:
            continue
        own = texts[entry.response]
        if own.entry is None:
            own.at, own.entry = entry.at, id
        if entry.kind == "assistant":
            own.text = f"{own.text}\n{entry.text}" if own.text else entry.text
    return texts
