from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from replayer.accounts.visitors import keeps_key, visitor_of
from replayer.library.reading.replay import manifest


@require_safe
@keeps_key
def replay(request: HttpRequest, run: str, agent: str, hour: int) -> HttpResponse:
    found = visitor_of(request).hour(run, agent, hour)
    return render(request, "viewer/replay.html", {"manifest": manifest(found)})


urlpatterns = [path("runs/<run>/<agent>/<int:hour>", replay, name="replay")]
