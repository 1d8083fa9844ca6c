"""Remembers what a search or a query gave, for as long as all that it could read stays the same."""

import hashlib
from collections.abc import Callable
from functools import cache as once
from typing import TypeVar, cast

from django.core.cache import cache
from django.db.models import Count, Max

from replayer.library.access import Visitor
from replayer.library.models import Hour
from replayer.measures.models import PriceList
from replayer.notes.access import visible_notes

T = TypeVar("T")

_OF_AN_HOUR = "pk", "agent__run", "agent__name", "agent__title", "number"
_VERSIONS = "revision", "masking_version"


class Remembered:
    """For one request, since it looks at each run's state only once. An error is not remembered."""

    def __init__(self, visitor: Visitor, seconds: int) -> None:
        self._visitor, self._seconds = visitor, seconds
        self._state = once(self._read_state)

    def answer(self, question: object, run: str, work_out: Callable[[], T]) -> T:
        """`run` is the name of the one run that the question reads, or blank for all."""
        key = f"answer/{_digest((question, run, self._state(run)))}"
        return cast(T, cache.get_or_set(key, work_out, self._seconds))

    def _read_state(self, run: str) -> str:
        visitor = self._visitor
        runs = visitor.runs().filter(name=run) if run else visitor.runs()
        hours = Hour.objects.filter(agent__run__in=runs).order_by("pk")
        notes = visible_notes(visitor).filter(hour__agent__run__in=runs)
        state = (
            visitor.user and visitor.user.pk,
            list(runs.order_by("pk").values_list("pk", "title", "owner")),
            list(hours.values_list(*_OF_AN_HOUR, *_VERSIONS)),
            notes.aggregate(Count("pk"), Max("changed_at")),
            list(PriceList.objects.order_by("pk").values_list("owner", "prices")),
        )
        return _digest(state)


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()
