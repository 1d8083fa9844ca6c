from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


def batches(items: Iterable[T], size: int = 500) -> Iterator[list[T]]:
    """`bulk_create` would hold every row at once, and SQLite takes only so many values."""
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch
