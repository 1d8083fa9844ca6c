"""What of an hour can be found. A passage that matches is one hit, however often it matches."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from replayer.analysis.clock import Clock
from replayer.analysis.file_history import Version
from replayer.analysis.line_history import Line
from replayer.formats.recording.model import ChatMessage
from replayer.formats.transcripts.model import Transcript
from replayer.library.models import Hour
from replayer.search.versions import is_timed, moment_of

Kind = Literal["message", "thinking", "call", "result", "chat", "file", "harness"]

_ENTRY_KINDS: dict[str, Kind] = {"user": "message", "assistant": "message", "thinking": "thinking"}


class Place(Struct, array_like=True, gc=False):
    ms: int
    label: str  # The tool, the speaker, the file's path, or the entry's own kind.
    entry: int | None = None
    line: int | None = None
    timed: bool = True


class Passage(NamedTuple):
    kind: Kind
    text: str
    place: Place


def of_transcript(transcript: Transcript, clock: Clock) -> Iterator[Passage]:
    for number, entry in enumerate(transcript.entries):
        ms, call = clock.moment(entry.at), entry.call
        if call is None:
            kind = _ENTRY_KINDS.get(entry.kind, "harness")
            yield Passage(kind, entry.text, Place(ms, entry.kind, number))
            continue
        if call.name:
            text = "\n".join([call.name, *_arguments(call.input)])
            yield Passage("call", text, Place(ms, call.name, number))
        answered = clock.moment(call.ended_at or entry.at)
        yield Passage("result", call.result or "", Place(answered, call.name, number))


def of_chat(messages: Iterable[ChatMessage]) -> Iterator[Passage]:
    return (Passage("chat", message.text, Place(message.ms, message.name)) for message in messages)


def of_lines(lines: Iterable[Line], version: Version, hour: Hour) -> Iterator[Passage]:
    ms, timed = moment_of(version, hour.duration), is_timed(version, hour.history is not None)
    for line in lines:
        yield Passage("file", line.text, Place(ms, version.path, version.entry, line.number, timed))


def _arguments(value: Any, name: str = "") -> Iterator[str]:
    """Text as the agent wrote it, free of JSON's escapes. Other values need their names."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _arguments(item, f"{key}: ")
    elif isinstance(value, list) and any(isinstance(item, str | dict | list) for item in value):
        yield " ".join(text for item in value for text in _arguments(item))
    elif value is not None:
        yield value if isinstance(value, str) else f"{name}{value}"
