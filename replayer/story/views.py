"""The story, events, chat and builds of a run. None is cached, so Back shows a new title."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, cast

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from replayer.accounts.visitors import remembers_run_key, visitor_of
from replayer.story import schemas
from replayer.story.builds import build_item, select_builds
from replayer.story.chat import message_item, select_chat
from replayer.story.events import RunEvents
from replayer.story.filters import Filter, address_with, filter_row
from replayer.story.hours import select_islands, story_hours
from replayer.story.islands import Island, agent_labels, islands_of
from replayer.story.selection import Counts

AGENT_HOURS_PER_PAGE = 80
ROWS_PER_PAGE = 200
BUILDS_PER_PAGE = 60

_KINDS = {
    "tower": "Towers",
    "collapse": "Collapses",
    "summit": "Summits",
    "spawn": "New blocks",
    "fall": "Falls",
    "throw": "Throws",
    "jump": "Jumps",
    "pickup": "Pickups",
    "place": "Placements",
}


@require_safe
@never_cache
@remembers_run_key
def story(request: HttpRequest, run: str) -> HttpResponse:
    visitor = visitor_of(request)
    found = visitor.run(run)
    islands = islands_of(found)
    chosen = select_islands(islands, schemas.StoryFilter(**request.GET.dict()))
    by_number = [list(own) for _, own in groupby(chosen.rows, lambda each: each.first.number)]
    most_agents = max((sum(len(island.hours) for island in own) for own in by_number), default=1)
    page = _page(request, by_number, max(AGENT_HOURS_PER_PAGE // most_agents, 1))
    told = story_hours(found, [island for own in page for island in own])
    context = {
        "run": found,
        "page": page,
        "sections": [
            [(island, [(hour, told[hour.pk]) for hour in island.hours]) for island in own]
            for own in page
        ],
        "filters": _agent_and_hour(request, islands, chosen.counts, shows_counts=False),
        "may_title": visitor.may_manage(found),
    }
    return render(request, "story/story.html", context)


@require_safe
@never_cache
@remembers_run_key
def events(request: HttpRequest, run: str) -> HttpResponse:
    found = visitor_of(request).run(run)
    islands = islands_of(found)
    chosen = RunEvents(found, islands, schemas.EventFilter(**request.GET.dict()))
    page, objects = _page(request, range(chosen.total), ROWS_PER_PAGE), chosen.counts["object"]

    def landmarks_first(name: str) -> tuple[bool, int, str]:
        return name not in chosen.landmarks, -objects[name], name

    context = {
        "run": found,
        "page": page,
        "lines": [
            {"island": island, "who": actor.agent.label if actor else "", **item}
            for island, actor, item in chosen.lines(cast(range, page.object_list))
        ],
        "filters": [
            filter_row(request, "kind", chosen.counts["kind"], _KINDS, list(_KINDS).index),
            filter_row(request, "object", objects, order=landmarks_first),
            *_agent_and_hour(request, islands, chosen.counts),
        ],
    }
    return render(request, "story/events.html", context)


@require_safe
@never_cache
@remembers_run_key
def chat(request: HttpRequest, run: str) -> HttpResponse:
    found = visitor_of(request).run(run)
    islands = islands_of(found)
    chosen = select_chat(found, islands, schemas.ChatFilter(**request.GET.dict()))
    page = _page(request, chosen.rows, ROWS_PER_PAGE)
    context = {
        "run": found,
        "page": page,
        "lines": [
            {
                "island": row.island,
                "who": row.speaker.agent.label if row.speaker else row.message.name,
                **message_item(row),
            }
            for row in page
        ],
        "filters": [
            filter_row(request, "speaker", chosen.counts["speaker"], agent_labels(islands)),
            _hours(request, chosen.counts),
        ],
    }
    return render(request, "story/chat.html", context)


@require_safe
@never_cache
@remembers_run_key
def builds(request: HttpRequest, run: str) -> HttpResponse:
    found = visitor_of(request).run(run)
    islands, is_by_size = islands_of(found), request.GET.get("order") == "size"
    wanted = {**request.GET.dict(), "order": "size" if is_by_size else "time"}
    chosen = select_builds(islands, schemas.BuildFilter.model_validate(wanted))
    page = _page(request, chosen.rows, BUILDS_PER_PAGE)
    context = {
        "run": found,
        "page": page,
        "builds": [(row.island, row.number, build_item(row)) for row in page],
        "filters": _agent_and_hour(request, islands, chosen.counts),
        "is_by_size": is_by_size,
        "other_order": address_with(request, "order", "" if is_by_size else "size"),
    }
    return render(request, "story/builds.html", context)


def _page(request: HttpRequest, rows: Sequence[Any], size: int) -> Page[Any]:
    return Paginator(rows, size).get_page(request.GET.get("page"))


def _agent_and_hour(
    request: HttpRequest, islands: list[Island], counts: Counts, shows_counts: bool = True
) -> list[Filter]:
    labels = agent_labels(islands)
    agents = filter_row(request, "agent", counts["agent"], labels, str, shows_counts=shows_counts)
    return [agents, _hours(request, counts)]


def _hours(request: HttpRequest, counts: Counts) -> Filter:
    return filter_row(request, "hour", counts["hour"], order=int, shows_counts=False)


urlpatterns = [
    path("runs/<run>/-/story", story, name="run_story"),
    path("runs/<run>/-/events", events, name="run_events"),
    path("runs/<run>/-/chat", chat, name="run_chat"),
    path("runs/<run>/-/builds", builds, name="run_builds"),
]
