"""The tables, examples and limits, as an editor or an agent needs them."""

from typing_extensions import TypedDict

from replayer.tables import limits
from replayer.tables.definitions import TABLES
from replayer.tables.examples import EXAMPLES, Example


class ColumnSchema(TypedDict):
    name: str
    type: str
    """DuckDB's name for it."""
    description: str


class TableSchema(TypedDict):
    name: str
    description: str
    """What each row is."""
    columns: list[ColumnSchema]


class QueryLimits(TypedDict):
    seconds: int
    megabytes: int
    """Of memory."""
    rows: int
    download_rows: int


class TablesSchema(TypedDict):
    tables: list[TableSchema]
    examples: list[Example]
    limits: QueryLimits


def schema() -> TablesSchema:
    tables = [
        TableSchema(
            name=table.name,
            description=table.description,
            columns=[
                ColumnSchema(name=column.name, type=column.type, description=column.description)
                for column in table.columns
            ],
        )
        for table in TABLES.values()
    ]
    stated = QueryLimits(
        seconds=limits.SECONDS,
        megabytes=limits.MEGABYTES,
        rows=limits.ANSWER.rows,
        download_rows=limits.DOWNLOAD.rows,
    )
    return TablesSchema(tables=tables, examples=EXAMPLES, limits=stated)
