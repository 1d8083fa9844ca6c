"""What a transcript holds, whichever program wrote it."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal

from msgspec import Struct, field

READER_VERSION = 1
"""Raise it when a file would be read differently, so that importing it again reads it again."""

COPIED = "Copied history"
"""The label of an entry that a fork took over from the session that it was forked from."""


EntryKind = Literal[
    "user",  # Typed by a person.
    "assistant",
    "thinking",
    "tool",  # A call together with its result.
    "keep_going",  # The harness telling the agent not to stop.
    "harness",  # Anything else that a program put into the conversation.
    "compaction",
    "error",  # A failed request to the model.
]


class Usage(Struct, frozen=True, array_like=True):
    """Token counts. `input` leaves out what was read from or written to the cache."""

    input: int = 0
    output: int = 0
    cache_read: int = 0
    cache_write: int = 0
    cache_write_1h: int = 0  # The part of `cache_write` that is kept for an hour, and costs more.


class Response(Struct, array_like=True):
    """One request to the model and its answer, which may span several entries or none."""

    model: str = ""
    usage: Usage = Usage()
    messages: int = 1  # How many assistant messages the program's counting rule sees here.
    idle: bool = False
    subagent: bool = False  # Made for the agent by a subagent or an advisor, and counted apart.
    at: int = 0  # When it began.
    thread: int = 0  # From `thread_of`: which subagent made it, or 0.


class Image(Struct, frozen=True):
    media_type: str
    data: bytes


class Replacement(Struct, frozen=True, array_like=True):
    old: str
    new: str
    everywhere: bool = False
    line: int = 0  # The line where `old` starts, if logged. It chooses among repeats.


class FileEdit(Struct, frozen=True, omit_defaults=True):
    path: str  # Relative to the agent's working folder where that is known, else as written.
    action: Literal["write", "append", "replace", "delete"]
    content: str = ""
    replacements: tuple[Replacement, ...] = ()
    original: str | None = None  # The whole file beforehand, where the program logged it.
    creates: bool = False  # The file is known not to have existed beforehand.
    moved_to: str | None = None


class ToolCall(Struct, omit_defaults=True):
    name: str  # Empty for a result whose call is not in the file.
    input: Any  # The exact arguments: decoded JSON, or the text of a free-form call.
    result: str | None = None  # None while the call is unanswered.
    failed: bool = False
    ended_at: int | None = None
    edits: list[FileEdit] = field(default_factory=list)
    subagents: list[str] = field(default_factory=list)  # Those that it started or resumed.
    ended_behind: int = 0  # As `Entry.behind`, for its result.


class Entry(Struct, omit_defaults=True):
    kind: EntryKind
    at: int  # Epoch milliseconds, never less than the entry before.
    text: str  # For a tool call, a one-line summary.
    label: str = ""  # A tool's name, or what sort of harness message or error this is.
    response: int | None = None  # Index into `Transcript.responses`.
    call: ToolCall | None = None
    images: list[Image] = field(default_factory=list)
    subagent: str = ""  # The subagent's name. Empty for the agent's own entries.
    rewound: bool = False  # The conversation was later taken back to a point before it.
    behind: int = 0  # How far a call's logged time is before `at`, if the clock went back.
    id: int | None = None  # None while the id equals the entry's index. See `entries_with_ids`.

    @property
    def is_copy(self) -> bool:
        return self.kind == "harness" and self.label == COPIED


class Point(Struct, frozen=True):
    """A point in a transcript: how much came before it, and when."""

    entries: int
    responses: int
    at: int


class Lineage(Struct):
    """How a file relates to others. It is not stored."""

    subagent: str = ""  # The subagent's name, if the file is a subagent's.
    parent: str = ""  # The session that started that subagent.
    rows: dict[tuple[str, int], Point] = field(default_factory=dict)  # By id and time, in order.


class Transcript(Struct):
    program: str  # Its reader's `program`.
    started_at: int  # Epoch milliseconds of the first timed row.
    entries: list[Entry]
    responses: list[Response]
    version: str = ""  # Of the program.
    session_id: str = ""
    prompt: str = ""  # The system or persona prompt, where the file records it.
    folder: str = ""  # The agent's working folder, where it is known.
    warnings: list[str] = field(default_factory=list)
    reader_version: int = READER_VERSION
    # The index of each id's entry, or -1. None while ids are indexes.
    places: list[int] | None = None
    lineage: Lineage = field(default_factory=Lineage)


def entries_with_ids(entries: Iterable[Entry]) -> Iterator[tuple[int, Entry]]:
    """Each entry with its id.

    An id is an entry's place in the list when it was first stored. It keeps that id when a later
    import puts other entries before it, so ids say nothing about order.
    """
    for place, entry in enumerate(entries):
        yield place if entry.id is None else entry.id, entry


def ids_by_place(places: Sequence[int]) -> dict[int, int]:
    """Maps each index to its entry's id. Of several ids for one entry, the lowest is used."""
    return {places[each]: each for each in reversed(range(len(places))) if places[each] >= 0}


def thread_of(subagent: str) -> int:
    """A number for a subagent's conversation. The agent's own is 0."""
    return zlib.crc32(subagent.encode(errors="replace"))
