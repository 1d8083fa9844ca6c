"""Answers a visitor's SQL. The page, the API, the commands and saved measures all come here."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
from django.core.exceptions import PermissionDenied
from typing_extensions import TypedDict

from replayer.library.access import Visitor
from replayer.library.models import Run
from replayer.tables import limits
from replayer.tables.definitions import TABLES
from replayer.tables.engine.messages import Check, Checked, Execute, Executed
from replayer.tables.engine.processes import query_process
from replayer.tables.errors import QueryError
from replayer.tables.limits import Size
from replayer.tables.sources import despite_changes, sources_of

_TOO_LARGE = (
    f"A download holds at most {limits.DOWNLOAD.rows:,} rows and {limits.DOWNLOAD.megabytes} MB."
    " Narrow the query, or download the run's tables."
)


class Answer(TypedDict):
    columns: list[str]
    types: list[str]
    """DuckDB's name for the type of each column."""
    rows: list[list[Any]]
    truncated: bool
    """Whether rows were left out, to keep within the limits."""


def may_query(visitor: Visitor) -> bool:
    return visitor.is_administrator or visitor.user is not None


def check_may_query(visitor: Visitor) -> None:
    if not may_query(visitor):
        raise PermissionDenied("Sign in to run queries.")


def run_query(
    visitor: Visitor, sql: str, *, run: Run | None = None, most_rows: int = limits.ANSWER.rows
) -> Answer:
    """`run` narrows every table to that run. The caller then decides who may ask."""
    return _answer(_execute(visitor, sql, run, Size(most_rows, limits.ANSWER.megabytes)))


def whole_answer(visitor: Visitor, sql: str, run: Run | None = None) -> Answer:
    """For a file, which could not say that it was cut short."""
    if (executed := _execute(visitor, sql, run, limits.DOWNLOAD)).truncated:
        raise QueryError(_TOO_LARGE)
    return _answer(executed)


def answer_as_parquet(visitor: Visitor, sql: str, run: Run | None = None) -> bytes:
    with TemporaryDirectory(prefix="replayer-") as folder:
        path = Path(folder, "answer.parquet").resolve()
        if _execute(visitor, sql, run, limits.DOWNLOAD, str(path)).truncated:
            raise QueryError(_TOO_LARGE)
        return path.read_bytes()


def _execute(
    visitor: Visitor, sql: str, run: Run | None, size: Size, parquet: str | None = None
) -> Executed:
    if run is None:
        check_may_query(visitor)
    _check_text(sql)
    visible = visitor.runs().order_by("name").only("name", "owner", "created_at")
    visible = visible.filter(pk=run.pk) if run else visible
    with query_process(visitor.user.pk if visitor.user else None) as process:
        named = process.ask(Check(sql, list(TABLES), limits.SECONDS), Checked).tables

        def attempt() -> Executed:
            sources = sources_of((TABLES[name] for name in named), visitor, list(visible.all()))
            return process.ask(Execute(sql, sources, size, limits.SECONDS, parquet), Executed)

        return despite_changes(attempt)


def _check_text(sql: str) -> None:
    if len(sql) > limits.QUERY_CHARACTERS:
        raise QueryError(f"A query may have {limits.QUERY_CHARACTERS:,} characters at most.")
    if "\0" in sql or sql.encode(errors="ignore").decode() != sql:
        raise QueryError("The query has a character that is not text.")


def _answer(executed: Executed) -> Answer:
    return Answer(
        columns=executed.columns,
        types=executed.types,
        rows=[msgspec.json.decode(row) for row in executed.rows],
        truncated=executed.truncated,
    )
