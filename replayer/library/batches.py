from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")

_ROWS_AT_ONCE = 500


def batches(items: Iterable[T]) -> Iterator[list[T]]:
    """`bulk_create` would hold every row at once, and SQLite takes only so many values."""
    remaining = iter(items)
    while batch := list(islice(remaining, _ROWS_AT_ONCE)):
        yield batch
