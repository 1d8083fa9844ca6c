from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from typing_extensions import TypedDict

from replayer.accounts.visitors import visitor_of
from replayer.library.access import Visitor


class ManagedRun(TypedDict):
    name: str
    title: str
    agents: list[str]


@require_safe
@never_cache  # Back would offer runs and agents that have gone.
def upload(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    if not visitor.may_upload:
        return redirect_to_login(request.get_full_path())
    if add_to := request.GET.get("add_to"):
        visitor.managed_run(add_to)
    return render(request, "uploads/upload.html", {"destinations": managed_runs(visitor)})


def managed_runs(visitor: Visitor) -> list[ManagedRun]:
    return [
        {"name": run.name, "title": run.title, "agents": sorted(a.name for a in run.agents.all())}
        for run in visitor.runs().order_by("title").prefetch_related("agents")
        if visitor.may_manage(run)
    ]


urlpatterns = [path("upload", upload, name="upload")]
