"""The rows of links that narrow a page."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest

_MOST_SHOWN = 14
_MOST_LISTED = 300


@dataclass(frozen=True)
class Choice:
    label: str
    count: int | None
    url: str
    is_chosen: bool


@dataclass(frozen=True)
class Filter:
    name: str
    shown: list[Choice]
    folded: list[Choice]


def filter_row(
    request: HttpRequest,
    name: str,
    counts: Counter[str],
    labels: Mapping[str, str] | None = None,
    order: Callable[[str], Any] | None = None,
    *,
    shows_counts: bool = True,
) -> Filter:
    """A link for each value of the parameter `name`. Unless ordered, the commonest come first."""
    chosen = request.GET.get(name, "")

    def choice(value: str) -> Choice:
        label = (labels or {}).get(value, value) if value else "All"
        count = counts[value] if value and shows_counts else None
        return Choice(label, count, address_with(request, name, value), value == chosen)

    values = sorted(filter(None, counts), key=order or (lambda value: (-counts[value], value)))
    shown = values[: _MOST_SHOWN if shows_counts else _MOST_LISTED]
    if chosen and chosen not in shown:
        shown.append(chosen)
    folded = [value for value in values[:_MOST_LISTED] if value not in shown]
    return Filter(name, list(map(choice, ["", *shown])), list(map(choice, folded)))


def address_with(request: HttpRequest, name: str, value: str) -> str:
    """The first page of this address, with one parameter changed."""
    query = request.GET.copy()
    for dropped in name, "page":
        query.pop(dropped, None)
    if value:
        query[name] = value
    return f"?{query.urlencode()}"
