"""Works out what a server still lacks of a watched folder. It offers only what an upload would."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from replayer.formats.history import blobs_of
from replayer.formats.layouts.allowlist import Role, select
from replayer.formats.links import is_own_file
from replayer.formats.recording import mirror
from replayer.formats.recording.container import wal_of
from replayer.formats.workspace import MAX_FILE_BYTES
from replayer.live.folder import Version, version_of
from replayer.live.remote.batch import Batch, FeedState, Part, checksum, is_recording
from replayer.uploads.incoming_files import PART_BYTES
from replayer.uploads.local_files import list_local_files

_APPENDED = Role.TRANSCRIPT, Role.HISTORY


class Changes:
    """Takes every batch that it yields as received. After a failure, make a new one."""

    def __init__(self, folder: Path, state: FeedState) -> None:
        self._folder = folder
        self._files: dict[str, tuple[Path, Role]] = {}
        self._unchecked = dict(state["files"])  # What the server had, which may since have changed.
        self._sizes = {name: size for name, (size, _) in state["files"].items()}
        self._rowids = dict(state["recordings"])
        self._versions: dict[str, Version] = {}
        self._is_newly_listed = False

    def list_files(self) -> None:
        if not self._folder.is_dir():
            return
        local = list_local_files([self._folder], scratch=Path(os.devnull))  # Nothing to unpack.
        paths = {file["path"]: path for file, path in zip(local.offered, local.paths, strict=True)}
        selection = select(paths)
        selection.leave_out_large({file["path"]: file["size"] for file in local.offered})
        self._files = {
            name.partition("/")[2]: (paths[name], taken.role)
            for name, taken in selection.taken.items()
            if taken.role not in (Role.WAL, Role.BLOB)
        }
        self._is_newly_listed = True

    def batches(self) -> Iterator[Batch]:
        """What is new. Files that are written whole are looked at only after `list_files`."""
        batch, size = Batch(removed=self._removed()), 0
        for part in self._parts():
            batch.parts.append(part)
            if (size := size + len(part.data) + len(part.path)) >= PART_BYTES:
                yield batch
                batch, size = Batch(), 0
        for name, rows in self._rows():
            if batch.recordings:
                yield batch
                batch = Batch()
            batch.recordings[name] = rows
        batch.is_up_to_date, self._is_newly_listed = True, False
        yield batch

    def _removed(self) -> list[str]:
        """Workspace files that have gone. The server keeps any other file."""
        names = self._sizes.keys() - self._files.keys() if self._is_newly_listed else set()
        removed = sorted(name for name in names if "workspace" in name.split("/")[:-1])
        for name in removed:
            del self._sizes[name]
            self._versions.pop(name, None)
            self._unchecked.pop(name, None)
        return removed

    def _parts(self) -> Iterator[Part]:
        for name, (path, role) in self._files.items():
            if is_recording(name) or not (self._is_newly_listed or role in _APPENDED):
                continue
            version = version_of(path)
            if not version or version == self._versions.get(name) or path.is_symlink():
                continue
            with suppress(OSError):  # It has just gone, which the next listing shows.
                size = path.stat().st_size
                if role == Role.HISTORY:
                    yield from self._blobs(name, path)
                yield from self._parts_of(name, path, size, is_appended=role in _APPENDED)
                self._versions[name] = version

    def _blobs(self, history_name: str, history: Path) -> Iterator[Part]:
        """They go before the lines that name them. Those of credential files are not listed."""
        folder = history_name.removesuffix(history.name)
        for blob in sorted(blobs_of(history)):
            name = folder + blob.relative_to(history.parent).as_posix()
            is_sent = name in self._sizes and name not in self._unchecked
            if not is_sent and is_own_file(blob) and blob.stat().st_size <= MAX_FILE_BYTES:
                yield from self._parts_of(name, blob, blob.stat().st_size, is_appended=True)

    def _parts_of(self, name: str, path: Path, size: int, *, is_appended: bool) -> Iterator[Part]:
        sent = self._sizes.get(name, 0)
        if had := self._unchecked.pop(name, None):
            is_appended = checksum(path, sent) == had[1]
        offset = sent if is_appended and sent <= size else 0
        if offset == size == self._sizes.get(name):
            return
        with path.open("rb") as file:
            for start in range(offset, max(size, offset + 1), PART_BYTES):
                file.seek(start)
                data = file.read(min(PART_BYTES, size - start))
                self._sizes[name] = start + len(data)
                yield Part(name, start, data)

    def _rows(self) -> Iterator[tuple[str, mirror.Rows]]:
        for name, (path, _) in self._files.items():
            if not is_recording(name):
                continue
            # An open file's size and time may be stale, so one that has a log is always read.
            if (version := version_of(path)) == self._versions.get(name) and not wal_of(path):
                continue
            while rows := mirror.rows_after(path, self._rowids.get(name, mirror.NO_ROWS)):
                last = {table: each[-1][0] for table, each in rows.tables.items() if each}
                if last:
                    self._rowids[name] = {**rows.after, **{t: int(n or 0) for t, n in last.items()}}
                    yield name, rows
                if rows.is_all or not last:
                    self._versions[name] = version
                    break
