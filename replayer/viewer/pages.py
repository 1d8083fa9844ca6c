from itertools import groupby

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from replayer.library.access import Visitor
from replayer.library.reading.catalogue import hours_of, run_cards
from replayer.library.reading.replay import manifest


@require_safe
def library(request: HttpRequest) -> HttpResponse:
    return render(request, "viewer/library.html", {"cards": run_cards(Visitor().runs())})


@require_safe
def run(request: HttpRequest, run: str) -> HttpResponse:
    found = Visitor().run(run)
    agents = [(agent, list(hours)) for agent, hours in groupby(hours_of(found), lambda h: h.agent)]
    return render(request, "viewer/run.html", {"run": found, "agents": agents})


@require_safe
def agent(request: HttpRequest, run: str, agent: str) -> HttpResponse:
    found = Visitor().run(run)
    hours = [hour for hour in hours_of(found) if hour.agent.name == agent]
    if not hours:
        raise Http404("There is no such agent.")
    context = {"run": found, "agent": hours[0].agent, "hours": hours}
    return render(request, "viewer/agent.html", context)


@require_safe
def replay(request: HttpRequest, run: str, agent: str, hour: int) -> HttpResponse:
    found = Visitor().hour(run, agent, hour)
    return render(request, "viewer/replay.html", {"manifest": manifest(found)})
