"""Follows each line of a file through its versions.

A line is identified by its text. A line that moves, or is removed and comes back, is not new.
A reworded line is new, but is linked to the line that it replaced.
"""

from collections import defaultdict, deque
from dataclasses import dataclass
from typing import NamedTuple

from replayer.file_history.changed_parts import changed_parts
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


_Splice = tuple[slice, list[Line]]


class LineHistory:
    def __init__(self) -> None:
        self._lines: list[Line] = []
        self._content = b""
        self._absent: defaultdict[bytes, deque[Line]] = defaultdict(deque)
        self._splices: list[list[_Splice]] = []  # For each version.

    def at(self, version: int) -> State:
        lines: list[Line] = []
        removed: dict[Line, int] = {}
        for number, splices in enumerate(self._splices[: version + 1]):
            old, new = _splice(lines, splices)
            removed |= dict.fromkeys(set(old).difference(new), number)
            for line in removed.keys() & new:
                del removed[line]
        return State(lines, removed)

    def trace(self, content: bytes | None) -> None:
        """Like `advance`, but slower: it also links each new line to the one that it rewords."""
        before = self._lines.copy()
        new = self.advance(content)
        old, lines = _splice(before, self._splices[-1])
        staying = set(old).intersection(lines)
        if new and len(staying) < len(old):
            gone, added = _changed(old, staying), _changed(lines, staying)
            added = {line: added[line] for line in new}
            for earlier, line in rewordings(gone, added):
                line.earlier = earlier

    def advance(self, content: bytes | None) -> list[Line]:
        """Takes the next version, or None for a deletion, and returns the lines that are new."""
        version, after = len(self._splices), _whole_lines(content or b"")
        parts = list(changed_parts(self._content, after))
        old = [line for part in parts for line in self._lines[part.where]]
        kept = _beside_same_neighbour(old, [text for part in parts for text in part.texts])
        staying = set(kept)
        for gone in [line for line in reversed(old) if line not in staying]:
            self._absent[gone.content].appendleft(gone)

        splices, in_turn, gained = [], iter(kept), 0
        for where, texts in parts:
            lines = [
                next(in_turn) or self._take_back(text) or Line(text, version, number)
                for number, text in enumerate(texts, where.start + gained + 1)
            ]
            splices.append((where, lines))
            gained += len(lines) - (where.stop - where.start)
        self._splices.append(splices)
        self._content = after
        _, new = _splice(self._lines, splices)
        return [line for line in new if line.added == version]

    def _take_back(self, text: bytes) -> Line | None:
        copies = self._absent.get(text)
        return copies.popleft() if copies else None


def _splice(lines: list[Line], splices: list[_Splice]) -> tuple[list[Line], list[Line]]:
    """Changes the list. Returns the lines that were taken out, and those that were put in."""
    old = [line for where, _ in splices for line in lines[where]]
    for where, new in reversed(splices):
        lines[where] = new
    return old, [line for _, new in splices for line in new]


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


def _beside_same_neighbour(old: list[Line], texts: list[bytes]) -> list[Line | None]:
    """Tells apart the copies of a repeated line, by the line that each follows."""
    contents = [line.content for line in old]
    pairs = list(zip([b"", *contents], contents, strict=False))
    by_pair = dict(zip(reversed(pairs), reversed(old), strict=True))
    return [by_pair.pop(pair, None) for pair in zip([b"", *texts], texts, strict=False)]
