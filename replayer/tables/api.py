"""SQL over the tables, and the tables as files."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from zipfile import ZipFile

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from ninja import Field, Router, Schema, Status
from typing_extensions import TypedDict

from replayer.accounts.visitors import visitor_of
from replayer.library.access import Visitor
from replayer.library.models import Run
from replayer.server.downloads import attachment, csv_file, streamed_zip
from replayer.tables import queries
from replayer.tables.cells import flat_rows
from replayer.tables.errors import QueryError
from replayer.tables.export import write_tables
from replayer.tables.queries import Answer
from replayer.tables.schema import TablesSchema, schema

router = Router(tags=["tables"])

_BYTES_AT_ONCE = 2**20


class Question(Schema):
    query: str = Field(description="One SELECT, in DuckDB's SQL.")
    run: str | None = Field(None, description="Narrows every table to this run.")


class Mistake(TypedDict):
    detail: str
    position: int | None
    """Where in the query it is, in characters from 0."""
    length: int


@router.post("sql", response={200: Answer, 400: Mistake})
def run_sql(request: HttpRequest, question: Question) -> Answer | Status[Mistake]:
    """Runs a query over the runs that you may see. On a shared server it needs an account."""
    visitor, run = _asker(request, question.run)
    try:
        return queries.run_query(visitor, question.query, run=run)
    except QueryError as error:
        return Status(400, Mistake(detail=str(error), position=error.position, length=error.length))


@router.get("sql/schema", response=TablesSchema)
def read_schema(request: HttpRequest) -> TablesSchema:
    """Every table and column, example queries, and the limits on a query."""
    return schema()


@router.get("sql/answer.csv")
def download_answer_csv(request: HttpRequest, q: str, run: str | None = None) -> HttpResponse:
    visitor, found = _asker(request, run)
    answer = queries.whole_answer(visitor, q, found)
    return csv_file(flat_rows(answer), "answer.csv", for_scripts=True)


@router.get("sql/answer.parquet")
def download_answer_parquet(request: HttpRequest, q: str, run: str | None = None) -> HttpResponse:
    visitor, found = _asker(request, run)
    return HttpResponse(
        queries.answer_as_parquet(visitor, q, found),
        content_type="application/vnd.apache.parquet",
        headers=attachment("answer.parquet"),
    )


@router.get("runs/{run}/tables.zip")
def download_tables(request: HttpRequest, run: str, hours: str = "") -> StreamingHttpResponse:
    """A Parquet file for each table. `hours` is a range such as `11-30`."""
    visitor = visitor_of(request)
    return streamed_zip(_archive(visitor, visitor.run(run), hours), f"{run}-tables.zip")


def _archive(visitor: Visitor, run: Run, hours: str) -> Iterator[bytes]:
    with TemporaryFile() as file:
        with TemporaryDirectory(prefix="replayer-") as folder, ZipFile(file, "w") as archive:
            for path in write_tables(visitor, [run], Path(folder), hours):
                archive.write(path, path.name)
        file.seek(0)
        while part := file.read(_BYTES_AT_ONCE):
            yield part


def _asker(request: HttpRequest, run: str | None) -> tuple[Visitor, Run | None]:
    visitor = visitor_of(request)
    queries.check_may_query(visitor)
    return visitor, visitor.run(run) if run else None
