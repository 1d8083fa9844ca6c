"""Words DuckDB's errors for the person who wrote the query."""

import re

import orjson

from replayer.tables.errors import QueryError

_LONGEST = 1000
_BARE_KEYWORD = re.compile(r"(?:\bselect|\bby|\bwhere|[,(])\s*(at|end)\b", re.IGNORECASE)


def explained(query: str, cause: str, location: str | None) -> QueryError:
    """`location` is DuckDB's: a byte offset and a length, as JSON."""
    cause = cause.strip()[:_LONGEST]
    if cause.startswith("syntax error") and (keyword := _BARE_KEYWORD.search(query)):
        cause += f'. As a column\'s name, "{keyword[1]}" needs its double quotes.'
    if location is None:
        return QueryError(cause)
    start, length = orjson.loads(location)
    return QueryError.at_bytes(query, cause, start, length)


def from_duckdb(query: str, error: Exception) -> QueryError:
    """With `errors_as_json`, a message is like `Binder Error: {...}`."""
    try:
        details = orjson.loads(str(error).partition(": ")[2])
    except orjson.JSONDecodeError:
        return explained(query, str(error), None)
    return explained(query, details["exception_message"], details.get("location"))
