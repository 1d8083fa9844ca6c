from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from replayer.accounts.run_settings import RunSettings, settings_of
from replayer.accounts.visitors import remembers_run_key, visitor_of
from replayer.replay.manifest import manifest


class Access(RunSettings):
    """Who may open the run, and what this visitor may do with it."""

    personal: bool
    signed_in: bool
    may_manage: bool


@require_safe
@remembers_run_key
def replay(request: HttpRequest, run: str, agent: str, hour: int) -> HttpResponse:
    visitor = visitor_of(request)
    found = visitor.hour(run, agent, hour)
    access: Access = {
        "personal": not settings.REPLAYER_URL,
        "signed_in": visitor.user is not None,
        "may_manage": visitor.may_manage(found.agent.run),
        # Whoever can see an unlisted run already has the key that is in its link.
        **settings_of(request, found.agent.run),
    }
    return render(request, "replay/replay.html", {"manifest": manifest(found), "access": access})


urlpatterns = [path("runs/<run>/<agent>/<int:hour>", replay, name="replay")]
