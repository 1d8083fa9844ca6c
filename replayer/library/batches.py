from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


def batches(items: Iterable[T], size: int = 500) -> Iterator[list[T]]:
    """Splits items into lists, to bound memory and to stay under SQLite's limit on values."""
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch
