"""The programs keep adding types of row. One that may hold something is never dropped silently."""

import re
from collections import Counter
from typing import Any

from replayer.formats.transcripts.rows import MAX_WARNINGS

_LONGEST_NAME = 80
_CONTENT_KEY = re.compile(
    r"(?:text|contents?|messages?|prompt|summary|input|output|arguments|args|command|query|results?"
    r"|changes|diff|patch|edits?|usage|tokens|call_?id)\Z",
    re.IGNORECASE,
)
_PATH_KEYS = "cwd", "gitBranch"


class UnknownRows:
    def __init__(self) -> None:
        self.line = 0  # The line that is being read.
        self._counts: Counter[str] = Counter()
        self._first_lines: dict[str, int] = {}

    def add(self, value: Any, *types: object) -> None:
        """Counts an unknown row. `types` are its type and its unknown subtype, if any."""
        if _has_content(value):
            name = "/".join(map(str, types))[:_LONGEST_NAME]
            self._counts[name] += 1
            self._first_lines.setdefault(name, self.line)

    def warnings(self) -> list[str]:
        found = [self._warning(name, count) for name, count in self._counts.items()]
        if more := found[MAX_WARNINGS:]:
            return [*found[:MAX_WARNINGS], f"Left out rows of {len(more)} more unknown types"]
        return found

    def _warning(self, name: str, count: int) -> str:
        line = self._first_lines[name]
        if count == 1:
            return f"Left out content of the unknown type “{name}” on line {line}"
        return f"Left out content of the unknown type “{name}” {count} times, from line {line} on"


def _has_content(value: Any) -> bool:
    """Whether any field has a content-like name, or holds several words."""
    pending = [("", value)]
    while pending:
        key, value = pending.pop()
        if value and value is not True and _CONTENT_KEY.search(key):
            return True
        if isinstance(value, dict):
            pending += (item for item in value.items() if item[0] not in _PATH_KEYS)
        elif isinstance(value, list):
            pending += (("", item) for item in value)
        elif isinstance(value, str) and (" " in value.strip() or not value.isascii()):
            return True
    return False
