"""What passes between the web process and a query process: a line of JSON each."""

from msgspec import Raw, Struct

from replayer.tables.limits import Size


class Source(Struct, frozen=True):
    """One table. `select` reads either `paths`, or `batches` as its one parameter."""

    name: str
    select: str
    paths: list[str] = []
    batches: str | None = None


class Check(Struct, tag=True):
    query: str
    tables: list[str]
    seconds: float


class Checked(Struct, tag=True):
    tables: list[str]  # Those that the query names.


class Execute(Struct, tag=True):
    """Always follows a `Check` of the same query."""

    query: str
    sources: list[Source]
    size: Size
    seconds: float
    parquet: str | None = None  # Where to write the answer, instead of sending its rows.


class Executed(Struct, tag=True):
    columns: list[str]
    types: list[str]
    rows: list[Raw]
    truncated: bool


class Refused(Struct, tag=True):
    message: str
    position: int | None
    length: int


class FileGone(Struct, tag=True):
    pass
