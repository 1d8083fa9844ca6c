"""Filters a run's rows, and counts what each other choice would leave."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from ninja import Schema

T = TypeVar("T")

Values = tuple[tuple[str, ...], ...]
"""A row's values for each filter. An event may have several objects, and no agent."""


@dataclass(frozen=True)
class Selection(Generic[T]):
    rows: list[T]
    counts: Mapping[str, Counter[str]]  # By filter and value, under the other filters.


def select(rows: Iterable[tuple[Values, T]], names: Sequence[str], wanted: Schema) -> Selection[T]:
    """`names` are the filters of `wanted`, in the order of each row's values."""
    rows, chosen = list(rows), [getattr(wanted, name) for name in names]
    counts: dict[str, Counter[str]] = {name: Counter() for name in names}
    kept = set()
    for values, count in Counter(values for values, _ in rows).items():
        failed = [n for n, c, own in zip(names, chosen, values, strict=True) if c and c not in own]
        if not failed:
            kept.add(values)
        for name, own in zip(names, values, strict=True):
            if failed in ([], [name]):
                for value in own:
                    counts[name][value] += count
    return Selection([row for values, row in rows if values in kept], counts)
