"""What a watched folder holds, and when each of its files last changed. Found by polling."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from pathlib import Path

from replayer.formats.errors import FormatError
from replayer.formats.layouts.bundle import Inventory
from replayer.formats.recording.container import wal_of
from replayer.formats.recording.growing import GrowingRecording
from replayer.formats.workspace import list_workspace
from replayer.importing.planning import PlannedHour

QUIET_SECONDS = 30
"""A file that has not changed for this long is taken to be finished."""

QUIET_SECONDS_AFTER_STOP = 5
"""The same for a recording without a -wal file, which the engine removes when it stops."""

Version = tuple[tuple[str, int, int], ...]


def version_of(path: Path) -> Version:
    """The names, sizes and times of a file and its -wal file, or of a workspace's files."""
    files = list_workspace(path).files.values() if path.is_dir() else [path, wal_of(path)]
    version = []
    for file in filter(None, files):
        with suppress(OSError):
            status = file.stat()
            version.append((str(file), status.st_size, status.st_mtime_ns))
    return tuple(sorted(version))


def files_of(hour: PlannedHour) -> set[Path]:
    """The hour's transcripts, history and workspace."""
    sessions = (path for each in hour.transcripts for path in (each.path, *each.related))
    history = hour.history.path if hour.history else None
    return set(filter(None, [*sessions, history, hour.workspace]))


def sources_of(hour: PlannedHour) -> Hashable:
    """Equal for two plans of an hour if they take the same parts of the same files."""
    return hour.recording, hour.player, *hour.transcripts, hour.history, hour.workspace


class WatchedFolder:
    def __init__(
        self, path: Path, name: str | None, own_sessions: bool, clock: Callable[[], float]
    ) -> None:
        self._path, self._name, self._own_sessions, self._clock = path, name, own_sessions, clock
        self.inventory = Inventory()
        self.fault = ""  # Why the last scan failed, which left the inventory as it was.
        self.recordings: set[Path] = set()
        self.versions: dict[Path, Version] = {}
        self._noticed: set[Path] = set()
        self._changed_at: dict[Path, float] = {}

    def scan(self) -> set[Path]:
        """Lists the folder again. Returns the files that are new or have changed."""
        inventory = Inventory()
        # The run may not have begun, and any file may go while the folder is listed.
        try:
            inventory.add(self._path, self._name)
            if self._own_sessions:
                inventory.add_own_sessions()
            versions = {path: version_of(path) for path in _files_in(inventory)}
        except (FormatError, OSError) as error:
            self.fault = str(error)
            return set()
        self.fault = ""
        changed = {path for path in versions if versions[path] != self.versions.get(path)}
        now = self._clock()
        for path in changed:
            written = max((ns / 1e9 for _, _, ns in versions[path]), default=now)
            self._changed_at[path] = now if path in self.versions else min(written, now)
        self.versions, self.inventory = versions, inventory
        for bundle in inventory.bundles.values():
            for path in bundle.recordings.keys() - self.recordings:
                # The engine makes the file a moment before it has anything to play.
                if self.is_quiet(path) or GrowingRecording(path).is_playable():
                    self.recordings.add(path)
                    changed.add(path)
                else:
                    del bundle.recordings[path]
                    changed.discard(path)
        self.recordings &= versions.keys()
        return changed

    @property
    def awaits_a_recording(self) -> bool:
        """Whether one has been made that has nothing to play yet."""
        return any(map(_is_recording, self.versions.keys() - self.recordings))

    def has_new_recording_beside(self, recording: Path) -> bool:
        """Much quicker than a scan, and true as soon as most runs begin their next hour."""
        new = set(recording.parent.glob("*.clawrec")) - self._noticed - self.recordings
        playable = {p for p in new if not p.is_symlink() and GrowingRecording(p).is_playable()}
        self._noticed |= playable
        return bool(playable)

    def note_growth(self, path: Path) -> None:
        """Some drives do not update a file's time while it is open."""
        self._changed_at[path] = self._clock()

    def is_quiet(self, path: Path) -> bool:
        has_stopped = _is_recording(path) and not wal_of(path)
        wait = QUIET_SECONDS_AFTER_STOP if has_stopped else QUIET_SECONDS
        return self._clock() - self._changed_at.get(path, 0) >= wait


def _is_recording(path: Path) -> bool:
    return path.suffix.lower() == ".clawrec"


def _files_in(inventory: Inventory) -> Iterator[Path]:
    for bundle in inventory.bundles.values():
        yield from (*bundle.recordings, *bundle.transcripts)
        for folder in bundle.agent_folders:
            yield from folder.transcripts
            yield from filter(None, (folder.recording, folder.history, folder.workspace))
