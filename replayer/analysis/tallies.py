"""What is counted once for each hour, so that pages about many hours read no entries or files."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, TypedDict

from replayer.analysis.activity import Span
from replayer.analysis.file_history import Version, line_counts
from replayer.formats.transcripts.model import FileEdit, Transcript

TOKEN_KINDS = "input", "output", "cache_read", "cache_write"

Tokens = dict[str, dict[str, int]]
"""By model, then by kind of token. Nothing is listed at zero."""


class Tally(TypedDict):
    idle_ms: int
    responses: int  # The agent's own. Tools and tokens take in its subagents too.
    tools: dict[str, int]
    tokens: Tokens


class FileChange(TypedDict):
    path: str
    change: Literal["created", "changed", "deleted"]
    added: int  # Lines, so none for a file that is not text.
    removed: int


def tally(transcript: Transcript | None, idle: Sequence[Span]) -> Tally:
    entries, responses = (transcript.entries, transcript.responses) if transcript else ([], [])
    tokens: Tokens = {}
    for response in responses:
        for kind in TOKEN_KINDS:
            if count := getattr(response.usage, kind):
                of_model = tokens.setdefault(response.model, {})
                of_model[kind] = of_model.get(kind, 0) + count
    return Tally(
        idle_ms=sum(end - start for start, end in idle),
        responses=sum(not response.subagent for response in responses),
        tools=Counter(entry.call.name for entry in entries if entry.call and entry.call.name),
        tokens=tokens,
    )


def memory_size(versions: Sequence[Version]) -> int:
    """The bytes in memory files after the last of the versions."""
    latest = {version.path: version.content or b"" for version in versions}
    return sum(len(content) for path, content in latest.items() if "memory" in path.lower())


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
