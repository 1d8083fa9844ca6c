from itertools import groupby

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
    runs = visitor.runs() if visitor.is_administrator else visitor.runs().filter(owner=visitor.user)
    rows = runs.order_by("title", "name").values_list("name", "title", "agents__name")
    return [
        ManagedRun(name=name, title=title, agents=sorted(agent for *_, agent in own if agent))
        for (name, title), own in groupby(rows, lambda row: row[:2])
    ]


urlpatterns = [path("upload", upload, name="upload")]
