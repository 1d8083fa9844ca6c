"""Reads the rows that a recording gains while the engine is still writing it.

Each read opens the file, takes a few rows and closes it again. A reader that stayed would keep the
engine from merging its log, and from stopping cleanly.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from replayer.formats.errors import FormatError
from replayer.formats.recording.container import ALL_ROWS, Container, wal_of
from replayer.formats.recording.model import Action, ChatMessage, Recording, Scheme
from replayer.formats.recording.reader import RecordingReader, timed_by_ticks

_CHECKPOINTS_A_READ = 30


@dataclass(frozen=True)
class NewRows:
    recording: Recording  # From a checkpoint that was read before. It has no actions or chat.
    end: int  # Nothing up to this moment can change any more.
    actions: list[Action]
    chat: list[ChatMessage]


class _Window(Container):
    """The checkpoints and deltas from one checkpoint on, as if they were a whole recording."""

    def move_to(self, tick: int, rowid: int) -> None:
        """`rowid` is at or before that of the first delta wanted."""
        query = "SELECT tick FROM checkpoints WHERE tick >= ? ORDER BY tick LIMIT ?"
        clock = self._database.execute(query, (tick, _CHECKPOINTS_A_READ)).fetchall()
        self.is_empty, self.is_last = not clock, len(clock) < _CHECKPOINTS_A_READ
        if clock:
            self._ticks = clock[0][0], clock[-1][0]
            first = self._first_delta(clock[0][0], rowid)
            last = ALL_ROWS[1] if self.is_last else self._first_delta(clock[-1][0], first) - 1
            self.rowids = first, last

    def last_rowid(self, table: str) -> int:
        return max((rowid or 0 for (rowid,) in self._select(table, "max(rowid)", "1")), default=0)

    def last_delta_clock(self) -> list[tuple[int, int]]:
        columns = "CAST(tick AS INTEGER), CAST(time_ms AS INTEGER)"
        return self._select("deltas", columns, "rowid = (SELECT max(rowid) FROM deltas)")

    def checkpoints(self) -> sqlite3.Cursor:
        query = "SELECT tick, time_ms, data FROM checkpoints WHERE tick BETWEEN ? AND ? ORDER BY 1"
        return self._database.execute(query, self._ticks)

    def deltas(self, first_tick: int, rowids: tuple[int, int] = ALL_ROWS) -> sqlite3.Cursor:
        return super().deltas(first_tick, self.rowids)

    def last_delta_time(self) -> int:
        return super().last_delta_time() if self.is_last else 0

    def actions(self, after: int = 0) -> list[Action]:
        return []

    def chat(self, after: int = 0) -> list[ChatMessage]:
        return []

    def _first_delta(self, tick: int, rowid: int) -> int:
        query = """SELECT rowid FROM deltas NOT INDEXED
                   WHERE rowid >= ? AND tick >= ? ORDER BY rowid LIMIT 1"""
        found = self._database.execute(query, (rowid, tick)).fetchone()
        return int(found[0]) if found else self.last_rowid("deltas") + 1


class GrowingRecording:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._scheme: Scheme | None = None
        self._tick, self._rowid = ALL_ROWS[0], 0  # Where the next read starts.
        self._last_rowids = dict.fromkeys(("checkpoints", "deltas", "inputs", "chat_messages"), 0)
        self._clock: dict[int, int] = {}  # Each checkpoint's time, by its tick.

    def is_playable(self) -> bool:
        try:
            with _open_briefly(self._path) as window:
                window.move_to(self._tick, self._rowid)
                return not window.is_empty
        except (sqlite3.Error, FormatError):
            return False

    def new_rows(self) -> Iterator[NewRows]:
        """What was committed since the last call, half a minute at a time."""
        is_last = False
        while not is_last:
            try:
                with _open_briefly(self._path) as window:
                    rows = self._read(window)
            except sqlite3.Error:
                return  # The engine is between two states, as when it stops. The next call tells.
            if rows is None:
                return
            is_last = window.is_last
            yield rows

    def _read(self, window: _Window) -> NewRows | None:
        last_rowids = {table: window.last_rowid(table) for table in self._last_rowids}
        if last_rowids == self._last_rowids:
            return None
        window.move_to(self._tick, self._rowid)
        if window.is_empty:
            return None
        reader = RecordingReader(window, self._scheme)
        recording = reader.read()
        log = recording.log
        clock = list(zip(log.checkpoint_ticks, log.checkpoint_times, strict=True))
        self._clock.update(clock)
        actions, chat = self._actions_and_chat(window, last_rowids) if window.is_last else ([], [])

        # More rows may come for the last millisecond.
        end = max(recording.motion.end - 1, log.checkpoint_times[0])
        tick = max(tick for tick, ms in clock if ms <= end)
        if not window.is_last and tick == log.checkpoint_ticks[0]:
            raise FormatError("its clock stands still")
        self._scheme, self._tick, self._rowid = reader.scheme, tick, window.rowids[0]
        if window.is_last:
            self._last_rowids = last_rowids
        return NewRows(recording, end, actions, chat)

    def _actions_and_chat(
        self, window: _Window, last_rowids: dict[str, int]
    ) -> tuple[list[Action], list[ChatMessage]]:
        actions, chat, read = [], [], self._last_rowids
        if last_rowids["inputs"] != read["inputs"]:
            ticks, times = np.array(sorted([*self._clock.items(), *window.last_delta_clock()])).T
            actions = timed_by_ticks(Container.actions(window, read["inputs"]), ticks, times)
        if last_rowids["chat_messages"] != read["chat_messages"]:
            chat = Container.chat(window, read["chat_messages"])
        return actions, chat


@contextmanager
def _open_briefly(path: Path) -> Iterator[_Window]:
    with connect_briefly(path) as database:
        yield _Window(database)


@contextmanager
def connect_briefly(path: Path) -> Iterator[sqlite3.Connection]:
    """Opens a recording so that SQLite creates and changes no file, not even the log's index."""
    has_log = wal_of(path) and path.with_name(f"{path.name}-shm").exists()
    options = "mode=ro&readonly_shm=1" if has_log else "immutable=1"
    address = f"{path.absolute().as_uri()}?{options}"
    with closing(sqlite3.connect(address, timeout=0, uri=True, isolation_level=None)) as database:
        database.execute("BEGIN")  # All tables are then read as of one commit.
        yield database
