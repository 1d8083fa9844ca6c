"""The history of a workspace, `clawblox-workspace-v1`: a log, and blobs named by their hash."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from replayer.formats.errors import FormatError
from replayer.formats.links import is_own_file
from replayer.formats.workspace import MAX_FILE_BYTES, reason_to_leave_out

MAX_HISTORY_BYTES = 2**30


class Change(NamedTuple):
    at: int | None  # Epoch milliseconds, or None for the state at the start.
    path: str
    content: bytes | None  # None for a deletion.


StoredChange = tuple[int | None, str, str | None]  # With the content's digest.


class History(NamedTuple):
    changes: list[Change]
    warnings: list[str]


class _FileChange(Struct):
    op: str
    path: str
    sha256: Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")] | None = None


class _Scan(Struct):
    wall_time: Annotated[float, Meta(ge=0, le=1e11)]
    changes: list[_FileChange]
    initial: bool = False


def blobs_of(log: Path) -> set[Path]:
    """The blobs that may be read. Those of credential files are not among them."""
    digests = {change.sha256 for scan in _scans(log, []) for change in scan.changes}
    return {_blob_path(log, digest) for digest in digests if digest}


def scan_times(log: Path) -> list[int]:
    return [round(scan.wall_time * 1000) for scan in _scans(log, [])]


def read_history(log: Path, start: int | None, end: int | None) -> History:
    """The state at `start` and the changes before `end`, both in epoch milliseconds."""
    warnings: list[str] = []
    state: dict[str, str | None] = {}
    opening: dict[str, str | None] = {}
    changes: list[StoredChange] = []
    for scan in _scans(log, warnings):
        at = round(scan.wall_time * 1000)
        if end is not None and at >= end:
            break
        # A full listing replaces the state. The hour's first one is its starting state.
        new = dict.fromkeys(state) if scan.initial else {}
        new |= {c.path: c.sha256 for c in scan.changes if c.sha256 or c.op == "delete"}
        if (start is not None and at < start) or (scan.initial and not changes):
            opening |= new
        else:
            changes += [(at, path, new[path]) for path in new if new[path] != state.get(path)]
        state |= new

    changes[:0] = [(None, path, digest) for path, digest in sorted(opening.items()) if digest]
    return History(list(_with_contents(log, changes, warnings)), warnings)


def part_of_history(
    changes: Sequence[StoredChange], start: int | None, end: int | None
) -> list[StoredChange]:
    """Like `read_history`, but cuts a longer history that is already stored."""
    opening: dict[str, str | None] = {}
    during: list[StoredChange] = []
    for at, path, digest in changes:
        if at is None or (start is not None and at < start):
            opening[path] = digest
        elif end is None or at < end:
            during.append((at, path, digest))
    return [*((None, path, digest) for path, digest in sorted(opening.items()) if digest), *during]


def _scans(log: Path, warnings: list[str]) -> Iterator[_Scan]:
    with log.open(encoding="utf-8-sig", errors="replace") as lines:
        for number, line in enumerate(lines, 1):
            try:
                scan = msgspec.json.decode(line, type=_Scan)
            except (msgspec.DecodeError, RecursionError) as error:
                if line.strip() and not warnings:
                    warnings.append(f"unreadable lines were skipped, from line {number}: {error}")
            else:
                scan.changes = [c for c in scan.changes if not reason_to_leave_out(c.path)]
                yield scan


def _with_contents(log: Path, changes: list[StoredChange], warnings: list[str]) -> Iterator[Change]:
    read = missing = 0

    @cache
    def content(digest: str) -> bytes | None:
        nonlocal read
        blob = _blob_path(log, digest)
        if not is_own_file(blob) or blob.stat().st_size > MAX_FILE_BYTES:
            return None
        read += blob.stat().st_size
        if read > MAX_HISTORY_BYTES:
            raise FormatError(f"an hour's versions pass {MAX_HISTORY_BYTES >> 30} GiB, the limit")
        return blob.read_bytes()

    for at, path, digest in changes:
        if digest and content(digest) is None:
            missing += 1
        else:
            yield Change(at, path, content(digest) if digest else None)
    if missing:
        warnings.append(f"{missing} file versions are missing from workspace-blobs")


def _blob_path(log: Path, digest: str) -> Path:
    return log.parent / "workspace-blobs" / digest[:2] / digest[2:4] / digest
