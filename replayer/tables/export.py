"""Writes whole tables as Parquet files that need nothing of ours to be read."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import orjson

from replayer.library.access import Visitor
from replayer.library.hour_range import hour_range
from replayer.library.models import Run
from replayer.tables.definitions import TABLES
from replayer.tables.errors import TablesChangedError
from replayer.tables.sources import despite_changes, sources_of
from replayer.tables.table import Table, literal


def write_tables(
    visitor: Visitor, runs: Sequence[Run], folder: Path, hours: str = ""
) -> dict[Path, int]:
    """Returns the number of rows in each file."""
    numbers, written = hour_range(hours), {}
    for table in TABLES.values():
        path = folder / f"{table.name}.parquet"
        written[path] = despite_changes(partial(_write, table, visitor, runs, numbers, path))
    return written


def _write(table: Table, visitor: Visitor, runs: Sequence[Run], hours: range, path: Path) -> int:
    import duckdb  # Slow to load, and most commands never need it.

    [source] = sources_of([table], visitor, runs)
    columns = orjson.dumps({column.name: column.description for column in table.columns}).decode()
    copy = (
        f"COPY ({source.select} WHERE hour BETWEEN {hours[0]} AND {hours[-1]})"
        f" TO {literal(str(path.resolve()))} (FORMAT parquet, COMPRESSION zstd, KV_METADATA"
        f" {{description: {literal(table.description)}, column_descriptions: {literal(columns)}}})"
    )
    with duckdb.connect(config={"temp_directory": ""}) as database:
        database.execute("SET enable_progress_bar = false")
        try:
            parameters = [] if source.batches is None else [source.batches]
            [(rows,)] = database.execute(copy, parameters).fetchall()
        except duckdb.IOException as error:
            if all(Path(each).exists() for each in source.paths):
                raise OSError(str(error)) from error
            raise TablesChangedError from error
    return int(rows)
