from itertools import groupby

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from replayer.accounts.visitors import keeps_key, visitor_of
from replayer.library.reading.catalogue import hours_of, run_cards


@require_safe
def library(request: HttpRequest) -> HttpResponse:
    return render(request, "viewer/library.html", {"cards": run_cards(visitor_of(request).runs())})


@require_safe
@keeps_key
def run(request: HttpRequest, run: str) -> HttpResponse:
    found = visitor_of(request).run(run)
    agents = [(agent, list(hours)) for agent, hours in groupby(hours_of(found), lambda h: h.agent)]
    return render(request, "viewer/run.html", {"run": found, "agents": agents})


@require_safe
@keeps_key
def agent(request: HttpRequest, run: str, agent: str) -> HttpResponse:
    found = visitor_of(request).run(run)
    hours = [hour for hour in hours_of(found) if hour.agent.name == agent]
    if not hours:
        raise Http404("There is no such agent.")
    context = {"run": found, "agent": hours[0].agent, "hours": hours}
    return render(request, "viewer/agent.html", context)


urlpatterns = [
    path("", library, name="library"),
    path("runs/<run>", run, name="run"),
    path("runs/<run>/<agent>", agent, name="agent"),
]
