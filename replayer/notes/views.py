"""A run's Notes page: its tags, their counts by hour, and the notes themselves."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import ceil
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from typing_extensions import TypedDict

from replayer.accounts.visitors import remembers_run_key, visitor_of
from replayer.library.models import Hour
from replayer.library.updates import require_masked
from replayer.notes import access, queries
from replayer.notes.queries import Outline
from replayer.notes.schemas import NoteItem

NOTES_PER_PAGE = 200
MOST_COUNTED_TAGS = 50


class NoteGroup(TypedDict):
    """The notes of one hour."""

    label: str
    title: str
    url: str
    notes: list[NoteItem]


@dataclass
class _Count:
    count: int
    level: int  # Up to 3, for the table's largest count.
    query: str  # Lists the notes that it counts.


@dataclass
class _CountRow:
    label: str
    query: str
    total: int
    by_hour: list[_Count]


@require_safe
@never_cache  # Back would show notes as they were.
@remembers_run_key
def notes_page(request: HttpRequest, run: str) -> HttpResponse:
    visitor = visitor_of(request)
    found = visitor.run(run)
    require_masked(hours := Hour.objects.filter(agent__run=found))
    tag, agent, number = (request.GET.get(name, "") for name in ("tag", "agent", "hour"))
    notes = queries.outlines(queries.notes_of(visitor, found))
    tagged = [note for note in notes if not tag or tag in note.tags]
    chosen = [
        note for note in tagged if agent in ("", note.agent) and number in ("", str(note.hour))
    ]
    page = Paginator(chosen, NOTES_PER_PAGE).get_page(request.GET.get("page"))
    titles = queries.hour_titles(found)
    groups = [
        NoteGroup(
            label=f"{hour.agent.label}, hour {hour.number}",
            title=titles.get(hour.pk, ""),
            url=hour.get_absolute_url(),
            notes=[queries.note_item(visitor, note) for note in own],
        )
        for hour, own in groupby(queries.whole(page), lambda note: note.hour)
    ]
    numbers = list(hours.order_by("number").values_list("number", flat=True).distinct())
    tags = Counter(each for note in notes for each in note.tags).most_common()
    counted = [each for each, _ in tags[:MOST_COUNTED_TAGS]]
    context = {
        "run": found,
        "may_add": access.may_add(visitor),
        "total": len(notes),
        "tags": tags,
        "tag": tag,
        "agent": agent,
        "number": number,
        "numbers": numbers,
        "counts": _by_agent(tagged, tag, numbers) if tag else _by_tag(notes, counted, numbers),
        "page": page,
        "groups": groups,
    }
    return render(request, "notes/notes.html", context)


# A row's label, and the filter that lists its notes.
_RowKey = tuple[str, str]


def _by_tag(
    notes: Sequence[Outline], tags: Sequence[str], numbers: Sequence[int]
) -> list[_CountRow]:
    counts: dict[str, Counter[int]] = defaultdict(Counter)
    for note in notes:
        for tag in note.tags:
            counts[tag][note.hour] += 1
    return _count_rows({(tag, urlencode({"tag": tag})): counts[tag] for tag in tags}, numbers)


def _by_agent(notes: Sequence[Outline], tag: str, numbers: Sequence[int]) -> list[_CountRow]:
    counts = {
        (label, urlencode({"tag": tag, "agent": agent})): Counter(note.hour for note in own)
        for (agent, label), own in groupby(notes, lambda note: (note.agent, note.agent_label))
    }
    return _count_rows(counts, numbers)


def _count_rows(counts: dict[_RowKey, Counter[int]], numbers: Sequence[int]) -> list[_CountRow]:
    most = max((count for row in counts.values() for count in row.values()), default=1)
    return [
        _CountRow(
            label,
            query,
            row.total(),
            [_Count(row[n], ceil(3 * row[n] / most), f"{query}&hour={n}") for n in numbers],
        )
        for (label, query), row in counts.items()
    ]


urlpatterns = [path("runs/<run>/-/notes", notes_page, name="notes")]
