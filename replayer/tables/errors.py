class QueryError(Exception):
    """A query was refused or failed. `position` and `length` count its characters, from 0."""

    def __init__(self, message: str, position: int | None = None, length: int = 0) -> None:
        super().__init__(message)
        self.position, self.length = position, length

    @classmethod
    def at_bytes(cls, query: str, cause: str, start: int, length: int) -> "QueryError":
        """DuckDB counts bytes of UTF-8, and people count lines and characters."""
        encoded = query.encode()
        before = encoded[:start].decode(errors="ignore")
        marked = encoded[start : start + length].decode(errors="ignore")
        line, column = before.count("\n") + 1, len(before) - before.rfind("\n")
        return cls(f"Line {line}, column {column}: {cause}", len(before), len(marked))


class BusyError(Exception):
    """Too many queries are running. The message says whose."""


class TablesChangedError(Exception):
    """A file that a query was to read has been discarded, since its hours changed."""
