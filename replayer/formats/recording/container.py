"""The SQLite file around a recording. Anyone may have written it, so nothing in it is trusted."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import orjson

from replayer.formats.errors import FormatError, refuse_lfs_pointer
from replayer.formats.links import is_foreign_link
from replayer.formats.recording.model import Action, ChatMessage

MAX_ROW_BYTES = 64 * 2**20
ALL_ROWS = -(2**63), 2**63 - 1
"""The first and last rowid that a table can have."""

_TABLES = "meta", "checkpoints", "deltas", "inputs", "chat_messages"
_LATEST_MS = 2**31 - 1  # Moments are stored in 32 bits.
_MOST_TICK_DIGITS = 15
_OPTIONAL_COLUMNS = {"tick", "created_at"}

# Nearly every delta repeats the one before it, and is best dropped before Python sees it. The first
# after a checkpoint (whose tick divides by 60) stays, since it is relative to a new state.
_REPEATS_THE_LAST = """
    last.rowid = this.rowid - 1 AND last.data = this.data
    AND last.tick = this.tick - 1 AND this.tick % 60
"""
_DISTINCT_DELTAS = f"""
    SELECT this.tick, this.time_ms, this.data, this.rowid
    FROM deltas AS this NOT INDEXED LEFT JOIN deltas AS last ON {_REPEATS_THE_LAST}
    WHERE last.rowid ISNULL AND this.tick >= ? AND this.rowid BETWEEN ? AND ?
    ORDER BY this.rowid
"""
_REPEAT_AT = f"""
    SELECT 1 FROM deltas AS this JOIN deltas AS last ON {_REPEATS_THE_LAST} WHERE this.rowid = ? + 1
"""


def wal_of(path: Path) -> Path | None:
    """The write-ahead log that holds the last minutes of an unfinished recording."""
    wal = path.with_name(f"{path.name}-wal")
    return wal if wal.is_file() and not is_foreign_link(wal) else None


def has_unfitting_wal(path: Path) -> bool:
    with ExitStack() as stack:
        return bool(wal_of(path)) and _with_wal(path, stack) is None


@contextmanager
def open_container(path: Path) -> Iterator["Container"]:
    with path.open("rb") as file:
        refuse_lfs_pointer(file.read(64).decode(errors="replace"))
    with ExitStack() as stack:
        try:
            yield _with_wal(path, stack) or _alone(path, stack)
        except sqlite3.Error as error:
            raise FormatError(f"not a readable recording: {error}") from error


def _alone(path: Path, stack: ExitStack) -> "Container":
    return _connect(f"{path.resolve().as_uri()}?immutable=1", stack)


def _with_wal(path: Path, stack: ExitStack) -> "Container | None":
    """Opens a recording with its write-ahead log. None if the log is from another moment."""
    if not (wal := wal_of(path)):
        return None
    # Reading a log writes beside it, so that happens to a copy.
    folder = Path(stack.enter_context(TemporaryDirectory()))
    shutil.copyfile(wal, folder / "copy-wal")
    address = f"{shutil.copyfile(path, folder / 'copy').as_uri()}?mode=ro"
    without = 0
    with suppress(sqlite3.Error, FormatError):
        without = _alone(path, stack).last_delta_time()
    with suppress(sqlite3.Error, FormatError):
        both = _connect(address, stack)
        if both.is_intact() and both.last_delta_time() >= without:
            return both
    return None


def _connect(address: str, stack: ExitStack) -> "Container":
    return Container(stack.enter_context(closing(sqlite3.connect(address, uri=True))))


class Container:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.text_factory = lambda text: text.decode(errors="replace")
        database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, MAX_ROW_BYTES)
        database.execute("PRAGMA trusted_schema = OFF")
        database.execute("PRAGMA cell_size_check = ON")
        for table in ("checkpoints", "deltas"):
            if not self._has(table):
                raise FormatError(
                    f"not a recording: it has no {table} table "
                    "(if the world was killed, its -wal file is needed too)"
                )

    def meta(self) -> dict[str, str]:
        return dict(self._select("meta", "CAST(key AS TEXT), CAST(value AS TEXT)", "value NOTNULL"))

    def created_at(self) -> int | None:
        """Epoch milliseconds."""
        return _epoch_ms(self.meta().get("created_at", ""))

    def checkpoint_clock(self) -> list[tuple[int, int]]:
        columns = "CAST(tick AS INTEGER), CAST(time_ms AS INTEGER)"
        return sorted(self._select("checkpoints", columns, "tick NOTNULL AND time_ms NOTNULL"))

    def checkpoints_around(self, ms: int) -> sqlite3.Cursor:
        query = """SELECT tick, time_ms, data FROM checkpoints
                   WHERE time_ms > ? - 1500 ORDER BY tick LIMIT 3"""
        return self._database.execute(query, (ms,))

    def checkpoints(self) -> sqlite3.Cursor:
        return self._database.execute("SELECT tick, time_ms, data FROM checkpoints ORDER BY tick")

    def deltas(self, first_tick: int, rowids: tuple[int, int] = ALL_ROWS) -> sqlite3.Cursor:
        """Rows of tick, time, data and rowid, without those that repeat the one before."""
        return self._database.execute(_DISTINCT_DELTAS, (first_tick, *rowids))

    def is_repeated(self, rowid: int) -> bool:
        """Whether `deltas` leaves out the delta after this one."""
        return bool(self._database.execute(_REPEAT_AT, (rowid,)).fetchone())

    def last_delta_time(self) -> int:
        query = "SELECT CAST(time_ms AS INTEGER) FROM deltas ORDER BY rowid DESC LIMIT 1"
        row = self._database.execute(query).fetchone()
        return (row and row[0]) or 0

    def is_intact(self) -> bool:
        self._database.execute("PRAGMA ignore_check_constraints = ON")
        tables = filter(self._has, _TABLES)
        checks = (self._database.execute(f"PRAGMA quick_check({table})") for table in tables)
        return all(check.fetchone() == ("ok",) for check in checks)

    def actions(self, after: int = 0) -> list[Action]:
        """All of them, or those after a rowid."""
        rows = self._timed_text("inputs", after, "agent_id", "input_type", "data", "tick")
        return [
            Action(ms, player, kind, _json_or_text(data), _tick(tick))
            for ms, player, kind, data, tick in rows
        ]

    def chat(self, after: int = 0) -> list[ChatMessage]:
        columns = "agent_id", "agent_name", "content", "created_at"
        rows = self._timed_text("chat_messages", after, *columns)
        return [
            ChatMessage(ms, player, name, text, _epoch_ms(sent_at))
            for ms, player, name, text, sent_at in rows
        ]

    def _timed_text(self, table: str, after: int, *columns: str) -> list[Any]:
        """Reads a table's rows as text, in time order. Columns that older files lack are empty."""
        listed = self._database.execute("SELECT lower(name) FROM pragma_table_info(?)", (table,))
        absent = _OPTIONAL_COLUMNS - {name for (name,) in listed}
        text = ", ".join(
            "''" if column in absent else f"coalesce(CAST({column} AS TEXT), '')"
            for column in columns
        )
        ms = f"max(min(CAST(time_ms AS INTEGER), {_LATEST_MS}), -{_LATEST_MS})"
        later = f" AND rowid > {after:d}" if after else ""
        rows = self._select(table, f"{ms}, {text}", f"time_ms NOTNULL{later}")
        return sorted(rows, key=lambda row: row[0])

    def _select(self, table: str, columns: str, condition: str) -> list[Any]:
        if not self._has(table):
            return []
        return self._database.execute(f"SELECT {columns} FROM {table} WHERE {condition}").fetchall()

    def _has(self, table: str) -> bool:
        """Whether a plain table exists. Anything else, such as a view, could run code."""
        query = (
            "SELECT type, rootpage FROM sqlite_master WHERE lower(name) = ? AND type != 'trigger'"
        )
        found = self._database.execute(query, (table,)).fetchone()
        if found is None:
            return False
        columns = "SELECT 1 FROM pragma_table_xinfo(?) WHERE hidden"
        stored = found[0] == "table" and found[1]
        if not stored or self._database.execute(columns, (table,)).fetchone():
            raise FormatError(f"not a recording: {table} is not a plain table")
        return True


def _epoch_ms(text: str) -> int | None:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return None
    return round(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() * 1000)


def _tick(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) <= _MOST_TICK_DIGITS else None


def _json_or_text(data: str) -> Any:
    try:
        return orjson.loads(data)
    except orjson.JSONDecodeError:
        return data
