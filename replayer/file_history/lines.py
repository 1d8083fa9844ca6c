"""Follows each line of a file through its versions.

A line is identified by its text. A line that moves, or is removed and comes back, is not new.
A reworded line is new, but is linked to the line that it replaced.
"""

from collections import defaultdict, deque
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from replayer.file_history.reworded_lines import Wording, rewordings


@dataclass(slots=True, eq=False)
class Line:
    content: bytes
    added: int  # Versions are counted from 0.
    number: int  # Where it stood in the version that added it, from 1.
    earlier: "Line | None" = None  # The line that this one rewords.

    @property
    def text(self) -> str:
        return self.content.decode(errors="replace")

    def wordings(self) -> list["Line"]:
        found = [self]
        while earlier := found[-1].earlier:
            found.append(earlier)
        return found[::-1]


class State(NamedTuple):
    lines: list[Line]
    removed: dict[Line, int]  # Each line that has not come back, and the version that removed it.


class LineHistory:
    def __init__(self) -> None:
        self._lines: list[Line] = []
        self._content = b""
        self._absent: defaultdict[bytes, deque[Line]] = defaultdict(deque)
        self._splices: list[tuple[slice, list[Line]]] = []

    def at(self, version: int) -> State:
        lines: list[Line] = []
        removed: dict[Line, int] = {}
        for number, (where, new) in enumerate(self._splices[: version + 1]):
            removed |= dict.fromkeys(set(lines[where]).difference(new), number)
            for line in removed.keys() & new:
                del removed[line]
            lines[where] = new
        return State(lines, removed)

    def trace(self, content: bytes | None) -> None:
        """Like `advance`, but slower: it also links each new line to the one that it rewords."""
        before = self._lines.copy()
        new = self.advance(content)
        where, lines = self._splices[-1]
        staying = set(before[where]).intersection(lines)
        if new and len(staying) < len(before[where]):
            gone, added = _changed(before[where], staying), _changed(lines, staying)
            added = {line: added[line] for line in new}
            for old, line in rewordings(gone, added):
                line.earlier = old

    def advance(self, content: bytes | None) -> list[Line]:
        """Takes the next version, or None for a deletion, and returns the lines that are new."""
        version = len(self._splices)
        before, after = self._content, _whole_lines(content or b"")
        head, tail = _shared_ends(before, after)
        first = before.count(b"\n", 0, head)
        last = first + before.count(b"\n", head, len(before) - tail)
        texts = after[head : len(after) - tail].split(b"\n")[:-1]

        old = self._lines[first:last]
        kept = _beside_same_neighbour(old, texts)
        staying = set(kept)
        for gone in [line for line in reversed(old) if line not in staying]:
            self._absent[gone.content].appendleft(gone)
        lines = [
            line or self._take_back(text) or Line(text, version, number)
            for number, (line, text) in enumerate(zip(kept, texts, strict=True), first + 1)
        ]

        self._lines[first:last], self._content = lines, after
        self._splices.append((slice(first, last), lines))
        return [line for line in lines if line.added == version]

    def _take_back(self, text: bytes) -> Line | None:
        copies = self._absent.get(text)
        return copies.popleft() if copies else None


def _changed(lines: list[Line], staying: set[Line]) -> dict[Line, Wording]:
    """The changed lines, each with the nearest unchanged, non-blank line before it."""
    changed, neighbour = {}, b""
    for line in lines:
        if line not in staying:
            changed[line] = Wording(line.text, neighbour)
        elif line.content.strip():
            neighbour = line.content
    return changed


def _whole_lines(content: bytes) -> bytes:
    """Ends each line with one line feed. A binary file has no lines."""
    if not content or b"\0" in content:
        return b""
    ended = content if content.endswith(b"\n") else content + b"\n"
    return ended.replace(b"\r\n", b"\n") if b"\r" in ended else ended


def _shared_ends(before: bytes, after: bytes) -> tuple[int, int]:
    """How many bytes of whole lines both start with, and how many of the rest both end with."""
    old, new = np.frombuffer(before, np.uint8), np.frombuffer(after, np.uint8)
    shorter = min(len(old), len(new))
    differs = (old[:shorter] != new[:shorter]).tobytes() + b"\1"
    head = before.rfind(b"\n", 0, differs.find(1)) + 1
    # The line feed before the rest is compared too, to tell whether the rest starts a line in both.
    rest = min(shorter - head + 1, shorter)
    differs = (old[len(old) - rest :] != new[len(new) - rest :]).tobytes()
    line_feed = before.find(b"\n", len(old) - rest + differs.rfind(1) + 1)
    return head, len(old) - line_feed - 1 if line_feed >= 0 else 0


def _beside_same_neighbour(old: list[Line], texts: list[bytes]) -> list[Line | None]:
    """Tells apart the copies of a repeated line, by the line that each follows."""
    contents = [line.content for line in old]
    pairs = list(zip([b"", *contents], contents, strict=False))
    by_pair = dict(zip(reversed(pairs), reversed(old), strict=True))
    return [by_pair.pop(pair, None) for pair in zip([b"", *texts], texts, strict=False)]
