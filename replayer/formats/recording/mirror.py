"""Copies a growing recording row by row, since its file is only ever consistent to SQLite."""

import sqlite3
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path

from msgspec import Struct

from replayer.formats.errors import FormatError
from replayer.formats.recording.container import Container
from replayer.formats.recording.growing import connect_briefly

Value = int | float | bytes | None
"""Text travels as bytes, since it need not be valid."""

COLUMNS = {
    "checkpoints": ("time_ms", "data"),  # Its tick is its rowid.
    "deltas": ("tick", "time_ms", "data"),
    "inputs": ("tick", "time_ms", "agent_id", "input_type", "data"),
    "chat_messages": ("time_ms", "agent_id", "agent_name", "content", "created_at"),
}
"""All that an import reads."""

NO_ROWS = dict.fromkeys(COLUMNS, -1)

_META_KEYS = "version", "world_name", "created_at"
_MOST_ROWS = 1800
_MOST_BYTES_A_TABLE = 2 * 2**20
_TABLES = """
    CREATE TABLE IF NOT EXISTS meta (key TEXT PRIMARY KEY, value TEXT);
    CREATE TABLE IF NOT EXISTS checkpoints (tick INTEGER PRIMARY KEY, time_ms, data);
    CREATE TABLE IF NOT EXISTS deltas (tick, time_ms, data);
    CREATE TABLE IF NOT EXISTS inputs (tick, time_ms, agent_id, input_type, data);
    CREATE TABLE IF NOT EXISTS chat_messages (time_ms, agent_id, agent_name, content, created_at);
"""


class Rows(Struct):
    meta: dict[str, str]
    after: dict[str, int]  # By table, the rowid that these follow.
    tables: dict[str, list[tuple[Value, ...]]]  # Each row starts with its rowid.
    is_all: bool


def rows_after(path: Path, after: Mapping[str, int]) -> Rows | None:
    """The next rows of each table. None if the file cannot be read just now."""
    with suppress(sqlite3.Error, FormatError), connect_briefly(path) as database:
        meta = Container(database).meta()
        tables, cut = {}, set()
        for table in COLUMNS:
            tables[table], is_cut = _next_rows(database, table, after[table])
            cut |= {table} if is_cut else set()
        # Neither table may get ahead of the other, or the copy would show a world that never was.
        ticks = {"checkpoints": 0, "deltas": 1}  # The tick's place in a row.
        if ends := [_number(tables[t][-1][ticks[t]]) for t in cut & ticks.keys()]:
            for table, place in ticks.items():
                tables[table] = [row for row in tables[table] if _number(row[place]) <= min(ends)]
        return Rows({k: meta[k] for k in _META_KEYS if k in meta}, dict(after), tables, not cut)
    return None


def last_rowids(path: Path) -> dict[str, int]:
    """Of a copy."""
    with closing(sqlite3.connect(path)) as database:
        database.executescript(_TABLES)
        query = "SELECT coalesce(max(rowid), -1) FROM {}"
        return {table: database.execute(query.format(table)).fetchone()[0] for table in COLUMNS}


def add_rows(path: Path, rows: Rows) -> bool:
    """Adds rows to a copy, all or none. False if it lacks earlier ones. Repeats do no harm."""
    try:
        if any(rows.after.get(table, -1) > last for table, last in last_rowids(path).items()):
            return False
        with closing(sqlite3.connect(path)) as database, database:
            meta = [(key, rows.meta[key]) for key in _META_KEYS if key in rows.meta]
            database.executemany("INSERT OR IGNORE INTO meta VALUES (?, ?)", meta)
            for table, columns in COLUMNS.items():
                into = f"{table} (rowid, {', '.join(columns)}) VALUES (?{', ?' * len(columns)})"
                database.executemany(f"INSERT OR IGNORE INTO {into}", rows.tables.get(table, ()))
    except (sqlite3.Error, OverflowError) as error:
        raise FormatError(f"its rows cannot be stored: {error}") from error
    return True


def _next_rows(
    database: sqlite3.Connection, table: str, after: int
) -> tuple[list[tuple[Value, ...]], bool]:
    """Also says whether more may follow. A column or a table that an older file lacks is empty."""
    listed = database.execute("SELECT lower(name) FROM pragma_table_info(?)", (table,))
    if not (present := {name for (name,) in listed}):
        return [], False
    columns = ", ".join(column if column in present else "NULL" for column in COLUMNS[table])
    query = f"SELECT rowid, {columns} FROM {table} WHERE rowid > ? ORDER BY rowid"
    rows: list[tuple[Value, ...]] = []
    size = 0
    with closing(database.execute(query, (after,))) as cursor:
        for row in cursor:
            rows.append(tuple(each.encode() if isinstance(each, str) else each for each in row))
            size += sum(len(each) for each in rows[-1] if isinstance(each, bytes))
            if len(rows) == _MOST_ROWS or size > _MOST_BYTES_A_TABLE:
                return rows, True
    return rows, False


def _number(value: Value) -> float:
    return value if isinstance(value, int | float) else 0
