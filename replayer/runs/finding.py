"""Finds runs by name, for the library and for choosing which to compare."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef

from replayer.library.access import Visitor
from replayer.library.models import Hour

RUNS_PER_PAGE = 24


class RunName(NamedTuple):
    pk: int
    name: str
    title: str
    scripted: bool


_ORDERS: dict[str, Callable[[RunName], Any]] = {
    # The demos come last, in the order in which they are meant to be seen.
    "newest": lambda run: (run.scripted, run.pk if run.scripted else -run.pk),
    "oldest": lambda run: run.pk,
    "title": lambda run: (run.title.casefold(), run.pk),
}
ORDERS = tuple(_ORDERS)


def find_runs(visitor: Visitor, text: str = "", order: str = "") -> list[RunName]:
    """The runs that have hours, and every word of `text` in their title or name.

    Matched and sorted here, since databases differ in what they know of case.
    """
    with_hours = visitor.runs().filter(Exists(Hour.objects.filter(agent__run=OuterRef("pk"))))
    words = text.casefold().split()
    found = [
        run
        for run in map(RunName._make, with_hours.values_list(*RunName._fields))
        if all(word in f"{run.title} {run.name}".casefold() for word in words)
    ]
    return sorted(found, key=_ORDERS.get(order, _ORDERS["newest"]))
