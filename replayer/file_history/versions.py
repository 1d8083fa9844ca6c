"""An hour's file versions, from the snapshots around it and the edits recovered in between.

Snapshots are the truth. Edits are partial, because a shell command leaves no record of its writes.
"""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import replace

from replayer.formats.transcripts.edits import edited_bytes, encoded, is_absolute
from replayer.formats.transcripts.model import FileEdit
from replayer.formats.workspace import MAX_HOUR_BYTES, reason_to_leave_out

GAP = "[…]"
"""Stands for an unknown part of a file."""

_ROOT = re.compile(r"\A(?:[A-Za-z]:|~)?(?:/|\.\./)*")


class TimedEdit(Struct, frozen=True):
    ms: int
    entry: int | None
    edit: FileEdit


class Version(Struct, frozen=True):
    path: str
    ms: int | None  # None for the state in which the hour starts.
    content: bytes | None  # None once the file is deleted.
    origin: Literal["start", "assumed", "edit", "snapshot"]
    entry: int | None = None


def file_versions(
    start: Mapping[str, bytes] | None,
    edits: Iterable[TimedEdit],
    end: Mapping[str, bytes] | None,
    duration: int,
) -> list[Version]:
    """Returns versions in time order. If `end` is given, the last ones always equal it."""
    history = _History(start, has_end=end is not None)
    for timed in _within_limit(sorted(edits, key=lambda timed: timed.ms), start or {}):
        edit = timed.edit
        if start is None and end is None:
            moved_to = edit.moved_to and _without_root(edit.moved_to)
            edit = replace(edit, path=_without_root(edit.path), moved_to=moved_to)
        history.apply(edit, min(max(timed.ms, 0), duration), timed.entry)
    if end is not None:
        history.end_with(end, duration)
    return sorted(history.starts.values(), key=lambda version: version.path) + history.changes


def line_counts(edit: FileEdit) -> tuple[int, int]:
    """Lines added and removed. A line that only moved is neither."""
    if edit.action == "replace":
        pairs = [(each.old, each.new) for each in edit.replacements]
    else:
        pairs = [("" if edit.action == "append" else edit.original or "", edit.content)]
    added = removed = 0
    for old, new in pairs:
        before, after = _lines(old), _lines(new)
        added += (after - before).total()
        removed += (before - after).total()
    return added, removed


def _within_limit(edits: list[TimedEdit], start: Mapping[str, bytes]) -> list[TimedEdit]:
    """Leaves out the edits of the costliest files, until the rest would fit in the limit.

    It estimates from lengths alone, so that no version is built in vain.
    """
    sizes = {path: len(content) for path, content in start.items()}
    totals = Counter[str]()
    for edit in (timed.edit for timed in edits):
        size = sizes.get(edit.path, 0) if edit.original is None else len(edit.original)
        size = 0 if edit.action in ("write", "delete") else size
        size += len(edit.content) + sum(len(each.new) - len(each.old) for each in edit.replacements)
        sizes[edit.moved_to or edit.path] = max(size, 0)
        totals[edit.path] += max(size, 0)
    while totals.total() > MAX_HOUR_BYTES:
        del totals[totals.most_common(1)[0][0]]
    return [timed for timed in edits if timed.edit.path in totals]


def _lines(text: str) -> Counter[str]:
    return Counter(text.removesuffix("\n").split("\n") if text else ())


def _ended(text: str) -> str:
    return text.removesuffix("\n") + "\n"


def _without_root(path: str) -> str:
    return _ROOT.sub("", normalize("NFC", posixpath.normpath(path)))


def _is_kept(path: str) -> bool:
    outside = is_absolute(path) or path.partition("/")[0] in ("", ".", "..")
    return not outside and not reason_to_leave_out(path)


class _History:
    def __init__(self, start: Mapping[str, bytes] | None, has_end: bool) -> None:
        self._start_is_known, self._has_end = start is not None, has_end
        self._partial: set[str] = set()  # Files of which only pieces are known.
        # What each file holds now, or None if it is known not to exist.
        self._current: dict[str, bytes | None] = dict(start or {})
        self._touched: set[str] = set()
        self._created: set[str] = set()
        self.starts = {
            path: Version(path, None, content, "start") for path, content in (start or {}).items()
        }
        self.changes: list[Version] = []

    def apply(self, edit: FileEdit, ms: int, entry: int | None) -> None:
        if not _is_kept(edit.path):
            return
        self._learn_from(edit, ms)
        if edit.action == "delete":
            self._change(Version(edit.path, ms, None, "edit", entry))
            return
        if edit.action == "write" or edit.original is not None:
            self._partial.discard(edit.path)
        elif not self._has_end:
            self._learn_pieces(edit, ms)
        after = edited_bytes(edit, self._before(edit))
        if after is None:
            return
        if edit.moved_to and edit.moved_to != edit.path:
            self._change(Version(edit.path, ms, None, "edit", entry))
            if self._is_untouched(edit.moved_to):
                self._created.add(edit.moved_to)
        if _is_kept(target := edit.moved_to or edit.path):
            self._change(Version(target, ms, after, "edit", entry))

    def end_with(self, end: Mapping[str, bytes], duration: int) -> None:
        if not self._start_is_known:
            for path in end.keys() - self.starts.keys() - self._created:
                self.starts[path] = Version(path, None, end[path], "assumed")
                self._current.setdefault(path, end[path])
        for path in sorted(end.keys() | self._current.keys()):
            self._change(Version(path, duration, end.get(path), "snapshot"))

    def _learn_from(self, edit: FileEdit, ms: int) -> None:
        """Takes in what the program saw of the file just before it made the edit."""
        path = edit.path
        if edit.original is not None and self._is_untouched(path):
            self._current[path] = encoded(edit.original)
            self.starts[path] = Version(path, None, self._current[path], "start")
        elif edit.original is not None:
            # If this differs, something else wrote it, so the change is not this call's.
            self._change(Version(path, ms, encoded(edit.original), "edit"))
        elif edit.creates and self._is_untouched(path):
            self._created.add(path)
        self._touched.add(path)

    def _learn_pieces(self, edit: FileEdit, ms: int) -> None:
        """Without a snapshot, builds a partial file from the text that its edits replace."""
        path, known = edit.path, self._before(edit)
        if known is not None and path not in self._partial:
            return
        self._partial.add(path)
        text = known.decode(errors="surrogateescape") if known else f"{GAP}\n"
        for piece in (each.old for each in edit.replacements):
            if piece not in text:
                text = "".join(_ended(part) for part in (text, piece, GAP))
        self._change(Version(path, ms, encoded(text), "edit"))

    def _is_untouched(self, path: str) -> bool:
        return not (self._start_is_known or path in self._touched or path in self._current)

    def _before(self, edit: FileEdit) -> bytes | None:
        if (content := self._current.get(edit.path)) is not None:
            return content
        is_absent = self._start_is_known or edit.creates or edit.path in self._current
        return b"" if is_absent and edit.action == "append" else None

    def _change(self, version: Version) -> None:
        if version.content != self._current.get(version.path):
            self.changes.append(version)
        self._current[version.path] = version.content
