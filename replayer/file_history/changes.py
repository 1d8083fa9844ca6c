"""How an hour changed its files, and how much memory they hold."""

import re
from collections.abc import Sequence
from typing import Literal, TypedDict

from replayer.file_history.versions import Version, line_counts
from replayer.formats.transcripts.model import FileEdit

# Agents name these files as they please, and in any language, so the kind of file counts too.
_MEMORY_FILE = re.compile(
    r"memor(?:y|ies)|diar(?:y|ies)|journal|(?<![a-z])notes?(?![a-z])|\.(?:md|markdown|txt|jsonl)\Z"
)


class FileChange(TypedDict):
    path: str
    change: Literal["created", "changed", "deleted"]
    added: int  # In lines, so 0 for a binary file.
    removed: int


def memory_size(versions: Sequence[Version]) -> int:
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
