"""What is counted once for each hour, so that pages about many hours read no entries or files."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, TypedDict

from replayer.analysis.activity import Span
from replayer.analysis.file_history import Version, line_counts
from replayer.analysis.stats import is_own
from replayer.formats.transcripts.model import Entry, FileEdit, Response, Transcript
from replayer.formats.transcripts.subagents import missing_subagents

TOKEN_KINDS = "input", "output", "cache_read", "cache_write", "cache_write_1h"
"""They do not overlap: here `cache_write` leaves out what is kept for an hour."""

# Agents name these files as they please, and in any language, so the kind of file counts too.
_MEMORY_FILE = re.compile(
    r"memor(?:y|ies)|diar(?:y|ies)|journal|(?<![a-z])notes?(?![a-z])|\.(?:md|markdown|txt|jsonl)\Z"
)

Tokens = dict[str, dict[str, int]]
"""By model, then by kind of token. Nothing is listed at zero."""


class Tally(TypedDict):
    idle_ms: int
    responses: int  # The agent's own. Tools and tokens take in its subagents too.
    tools: dict[str, int]
    tokens: Tokens
    subagent_tools: dict[str, int]  # The part of `tools` that is not the agent's own.
    subagent_tokens: Tokens  # Likewise.
    missing_subagents: int  # Those that were started, but whose logs were not imported.


class FileChange(TypedDict):
    path: str
    change: Literal["created", "changed", "deleted"]
    added: int  # Lines, so none for a file that is not text.
    removed: int


def tally(transcript: Transcript | None, idle: Sequence[Span]) -> Tally:
    entries, responses = (transcript.entries, transcript.responses) if transcript else ([], [])
    return Tally(
        idle_ms=sum(end - start for start, end in idle),
        responses=sum(not response.subagent for response in responses),
        tools=_tools(entries),
        tokens=_tokens(responses),
        subagent_tools=_tools(entry for entry in entries if not is_own(entry, responses)),
        subagent_tokens=_tokens(response for response in responses if response.subagent),
        missing_subagents=len(missing_subagents(entries)),
    )


def _tools(entries: Iterable[Entry]) -> dict[str, int]:
    return Counter(entry.call.name for entry in entries if entry.call and entry.call.name)


def _tokens(responses: Iterable[Response]) -> Tokens:
    tokens: Tokens = {}
    for response in responses:
        usage = response.usage
        brief = usage.cache_write - usage.cache_write_1h
        counts = usage.input, usage.output, usage.cache_read, brief, usage.cache_write_1h
        for kind, count in zip(TOKEN_KINDS, counts, strict=True):
            if count:
                of_model = tokens.setdefault(response.model, {})
                of_model[kind] = of_model.get(kind, 0) + count
    return tokens


def memory_size(versions: Sequence[Version]) -> int:
    """The bytes in memory files after the last of the versions."""
    latest = {version.path: version.content or b"" for version in versions}
    return sum(len(content) for path, content in latest.items() if is_memory_file(path))


def is_memory_file(path: str) -> bool:
    return bool(_MEMORY_FILE.search(path.lower()))


def file_changes(versions: Sequence[Version]) -> list[FileChange]:
    """How the hour's end differs from its start, the largest change first."""
    start = {version.path: version.content for version in versions if version.ms is None}
    end = {version.path: version.content for version in versions}
    changes = [
        _change(path, start.get(path), after)
        for path, after in sorted(end.items())
        if after != start.get(path)
    ]
    return sorted(changes, key=lambda change: -change["added"] - change["removed"])


def _change(path: str, before: bytes | None, after: bytes | None) -> FileChange:
    added, removed = line_counts(FileEdit(path, "write", _text(after), original=_text(before)))
    return FileChange(
        path=path,
        change="created" if before is None else "deleted" if after is None else "changed",
        added=added,
        removed=removed,
    )


def _text(content: bytes | None) -> str:
    return "" if content is None or b"\0" in content else content.decode(errors="replace")
