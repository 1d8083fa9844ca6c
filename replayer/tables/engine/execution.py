"""Runs a checked query in a database that holds only the asker's tables."""

import os
from collections.abc import Iterable
from pathlib import Path

import duckdb
import msgspec
from duckdb import DuckDBPyConnection

from replayer.tables import limits
from replayer.tables.engine.messages import Execute, Executed, Source
from replayer.tables.errors import QueryError
from replayer.tables.limits import Size

_ENCODER = msgspec.json.Encoder(enc_hook=str, decimal_format="number")
_ROWS_AT_ONCE = 500


def new_database() -> DuckDBPyConnection:
    database = duckdb.connect(
        config={
            "memory_limit": f"{limits.MEGABYTES}MB",
            "threads": min(limits.THREADS, os.cpu_count() or 1),
            "temp_directory": "",
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "allow_persistent_secrets": False,
        }
    )
    database.execute(
        "SET python_enable_replacements = false; SET enable_progress_bar = false;"
        " SET errors_as_json = true; SET TimeZone = 'UTC'"
    )
    return database


def attach(database: DuckDBPyConnection, sources: Iterable[Source]) -> None:
    for source in sources:
        if source.batches is None:
            database.execute(f"CREATE VIEW {source.name} AS {source.select}")
        else:
            database.execute(f"CREATE TABLE {source.name} AS {source.select}", [source.batches])


def lock(database: DuckDBPyConnection, paths: list[str]) -> None:
    """From here on, no other file or address can be opened, and no setting changed."""
    database.execute("SET allowed_paths = $1", [paths])
    database.execute("SET enable_external_access = false; SET lock_configuration = true")


class Database:
    """Is kept while queries read the very same tables, since opening one is slow."""

    def __init__(self) -> None:
        self.connection = new_database()
        self._sources: list[Source] | None = None

    def execute(self, request: Execute) -> Executed:
        is_reusable = False
        try:
            self._prepare(request)
            if request.parquet:
                path = Path(request.parquet)
                return _write_parquet(self.connection, request.query, request.size, path)
            answer = _fetch(self.connection, request.query, request.size)
            is_reusable = not answer.truncated  # An unfinished query would keep its memory.
            return answer
        finally:
            if not is_reusable:
                self._empty()

    def _prepare(self, request: Execute) -> None:
        if self._sources is not None:
            if request.sources == self._sources and not request.parquet:
                return
            self._empty()
        paths = [path for source in request.sources for path in source.paths]
        lock(self.connection, [*paths, request.parquet] if request.parquet else paths)
        attach(self.connection, request.sources)
        self._sources = request.sources

    def _empty(self) -> None:
        self.connection.close()
        self.connection, self._sources = new_database(), None


def _fetch(database: DuckDBPyConnection, query: str, size: Size) -> Executed:
    described = database.execute(query).description
    answer = Executed(
        [each[0] for each in described], [str(each[1]) for each in described], [], False
    )
    room = size.megabytes * 10**6
    while rows := database.fetchmany(_ROWS_AT_ONCE):
        for row in rows:
            encoded = _encode(row)
            if (room := room - len(encoded)) < 0 or len(answer.rows) == size.rows:
                answer.truncated = True
                return answer
            answer.rows.append(msgspec.Raw(encoded))
    return answer


def _encode(row: object) -> bytes:
    try:
        return _ENCODER.encode(row)
    except TypeError:
        raise QueryError("A map has keys that JSON cannot hold. Cast it to VARCHAR.") from None


def _write_parquet(database: DuckDBPyConnection, query: str, size: Size, path: Path) -> Executed:
    copy = "COPY (FROM query($1) LIMIT $2) TO $3 (FORMAT parquet, COMPRESSION zstd)"
    try:
        [(rows,)] = database.execute(copy, [query, size.rows + 1, str(path)]).fetchall()
    except duckdb.ProgrammingError:
        database.execute(query)  # Fails too, but with the mistake's place in the query itself.
        raise
    return Executed([], [], [], truncated=rows > size.rows)
