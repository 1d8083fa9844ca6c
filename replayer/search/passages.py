"""The searchable passages of an hour. A passage is one hit, however often it matches."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from replayer.analysis.clock import Clock
from replayer.analysis.explanation.schemas import WorldEvent
from replayer.file_history.certainty import is_timed, moment_of
from replayer.file_history.lines import Line
from replayer.file_history.versions import Version
from replayer.formats.recording.model import ChatMessage, Player
from replayer.formats.transcripts.harness import STOP_HOOK
from replayer.formats.transcripts.model import Entry, Transcript, entries_with_ids
from replayer.library.models import Hour
from replayer.search.displayed_text import without_escapes, without_markdown

HitKind = Literal[
    "message", "thinking", "call", "result", "chat", "file", "harness", "event", "note"
]

_ENTRY_KINDS: dict[str, HitKind] = {
    "user": "message",
    "assistant": "message",
    "thinking": "thinking",
}


class Place(Struct, array_like=True, gc=False):
    ms: int
    label: str  # The tool, the player, the file's path, or the entry's own kind.
    entry: int | None = None
    line: int | None = None
    timed: bool = True
    subagent: bool = False
    id: int | None = None  # Of an event or a note.

    def runs_into(self, other: "Place") -> bool:
        """Whether they are lines of a file, one after the other, which a phrase may cross."""
        follows = self.line is not None and other.line == self.line + 1
        return follows and (other.label, other.ms) == (self.label, self.ms)


class Passage(NamedTuple):
    kind: HitKind
    text: str
    place: Place

    def shown(self) -> str:
        is_prose = self.kind in ("message", "thinking") or self.place.label == "compaction"
        if is_prose or (self.kind == "file" and self.place.label.lower().endswith(".md")):
            return without_markdown(self.text)
        return without_escapes(self.text)


def of_transcript(transcript: Transcript, clock: Clock) -> Iterator[Passage]:
    for number, entry in entries_with_ids(transcript.entries):
        ms, call, delegated = clock.moment(entry.at), entry.call, bool(entry.subagent)
        if entry.is_copy:
            continue
        if call is None:
            kind = _ENTRY_KINDS.get(entry.kind, "harness")
            text = _labelled(entry, transcript.program) if kind == "harness" else entry.text
            yield Passage(kind, text, Place(ms, entry.kind, number, subagent=delegated))
            continue
        if call.name:
            text = "\n".join([call.name, *_arguments(call.input)])
            yield Passage("call", text, Place(ms, call.name, number, subagent=delegated))
        answered = Place(
            clock.moment(call.ended_at or entry.at), call.name, number, subagent=delegated
        )
        yield Passage("result", call.result or "", answered)


def of_chat(messages: Iterable[ChatMessage]) -> Iterator[Passage]:
    return (Passage("chat", message.text, Place(message.ms, message.name)) for message in messages)


def of_events(events: Iterable[WorldEvent], players: Iterable[Player]) -> Iterator[Passage]:
    names = {player.id: player.name for player in players}
    for event in events:
        who, ms = names.get(event["player"] or "", ""), round(event["t"] * 1000)
        yield Passage("event", event["text"], Place(ms, who, event["entry"], id=event["id"]))


def of_lines(lines: Iterable[Line], version: Version, hour: Hour) -> Iterator[Passage]:
    ms, timed = moment_of(version, hour.duration), is_timed(version, hour.history is not None)
    for line in lines:
        yield Passage("file", line.text, Place(ms, version.path, version.entry, line.number, timed))


def _labelled(entry: Entry, program: str) -> str:
    """An entry's text after its label, which Claude Code's reader strips from keep-going texts."""
    is_hook = entry.kind == "keep_going" and program == "claude"
    label = entry.label or (STOP_HOOK if is_hook else "")
    return entry.text if entry.text.startswith(label) else f"{label}: {entry.text}"


def _arguments(value: Any, name: str = "") -> Iterator[str]:
    """A call's arguments as plain text. Values that are not strings get their names."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _arguments(item, f"{key}: ")
    elif isinstance(value, list) and any(isinstance(item, str | dict | list) for item in value):
        yield " ".join(text for item in value for text in _arguments(item))
    elif value is not None:
        yield value if isinstance(value, str) else f"{name}{value}"
