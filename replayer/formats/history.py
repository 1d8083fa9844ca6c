"""The history of a workspace, `clawblox-workspace-v1`: a log, and blobs named by their hash."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from replayer.formats.errors import FormatError
from replayer.formats.links import is_own_file
from replayer.formats.workspace import MAX_FILE_BYTES, MAX_HOUR_BYTES, reason_to_leave_out


class Change(NamedTuple):
    at: int | None  # Epoch milliseconds, or None for the state at the start.
    path: str
    content: bytes | None  # None for a deletion.


StoredChange = tuple[int | None, str, str | None]  # With the content's digest.


class History(NamedTuple):
    """What a log lists. No blob is opened until `read` is called."""

    changes: list[StoredChange]
    blobs: dict[str, Path]  # By digest.
    size: int  # Of all the blobs, in bytes.
    warnings: list[str]

    @property
    def is_too_large(self) -> bool:
        return self.size > MAX_HOUR_BYTES

    def read(self) -> list[Change]:
        if self.is_too_large:
            raise FormatError(f"an hour's versions pass {MAX_HOUR_BYTES >> 30} GiB, the limit")
        contents = {digest: blob.read_bytes() for digest, blob in self.blobs.items()}
        return [Change(at, path, contents.get(digest or "")) for at, path, digest in self.changes]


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


def list_history(log: Path, start: int | None, end: int | None) -> History:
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

    named = {digest: _blob_path(log, digest) for _, _, digest in changes if digest}
    sizes = {digest: blob.stat().st_size for digest, blob in named.items() if is_own_file(blob)}
    blobs = {digest: named[digest] for digest, size in sizes.items() if size <= MAX_FILE_BYTES}
    present = [change for change in changes if change[2] is None or change[2] in blobs]
    if missing := len(changes) - len(present):
        warnings.append(f"{missing} file versions are missing from workspace-blobs")
    return History(present, blobs, sum(sizes[digest] for digest in blobs), warnings)


def part_of_history(
    changes: Sequence[StoredChange], start: int | None, end: int | None
) -> list[StoredChange]:
    """Like `list_history`, but cuts a longer history that is already stored."""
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


def _blob_path(log: Path, digest: str) -> Path:
    return log.parent / "workspace-blobs" / digest[:2] / digest[2:4] / digest
