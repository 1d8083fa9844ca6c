"""Filters a run's rows, and counts what each other choice would leave."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from ninja import Schema

T = TypeVar("T")

Values = tuple[tuple[str, ...], ...]
"""A row's values for each filter. An event may have several objects, and no agent."""

Counts = Mapping[str, Counter[str]]
"""How many rows each value of each filter would leave, under the other filters."""


@dataclass(frozen=True)
class Selection(Generic[T]):
    rows: list[T]
    counts: Counts


def select(rows: Iterable[tuple[Values, T]], names: Sequence[str], wanted: Schema) -> Selection[T]:
    """`names` are the filters of `wanted`, in the order of each row's values."""
    rows = list(rows)
    kept, counts = apply_filters(Counter(values for values, _ in rows).items(), names, wanted)
    return Selection([row for values, row in rows if values in kept], counts)


def apply_filters(
    tally: Iterable[tuple[Values, int]], names: Sequence[str], wanted: Schema
) -> tuple[set[Values], Counts]:
    """Takes how many rows have each set of values. Gives the sets that pass, and the counts."""
    chosen = [
        (place, value) for place, name in enumerate(names) if (value := getattr(wanted, name))
    ]
    counts = [defaultdict[str, int](int) for _ in names]
    kept = set()
    for values, count in tally:
        failed = [place for place, value in chosen if value not in values[place]]
        if not failed:
            kept.add(values)
        # A row that fails one filter alone still counts towards that filter's other choices.
        for place in (failed or range(len(names))) if len(failed) < 2 else ():
            for value in values[place]:
                counts[place][value] += count
    return kept, {name: Counter(own) for name, own in zip(names, counts, strict=True)}
