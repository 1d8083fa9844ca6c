from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe
from typing_extensions import TypedDict

from replayer.accounts.visitors import remembers_run_key, visitor_of
from replayer.file_history.revisions import Revision, files_of, revisions_of


class HourLength(TypedDict):
    hour: int
    duration: float


class AgentFile(TypedDict):
    run: str
    agent: str
    path: str
    hours: list[HourLength]
    versions: list[Revision]


@require_safe
@remembers_run_key
def files(request: HttpRequest, run: str, agent: str) -> HttpResponse:
    found = visitor_of(request).agent(run, agent)
    return render(request, "file_history/files.html", {"agent": found, "files": files_of(found)})


@require_safe
@remembers_run_key
def file_history(request: HttpRequest, run: str, agent: str, path: str) -> HttpResponse:
    found = visitor_of(request).agent(run, agent)
    hours = found.hours.order_by("number").values_list("number", "duration")
    file: AgentFile = {
        "run": found.run.name,
        "agent": found.name,
        "path": path,
        "hours": [{"hour": number, "duration": ms / 1000} for number, ms in hours],
        "versions": revisions_of(found, path),
    }
    return render(request, "file_history/file.html", {"agent": found, "file": file})


urlpatterns = [
    path("runs/<run>/<agent>/files", files, name="files"),
    path("runs/<run>/<agent>/files/<path:path>", file_history, name="file_history"),
]
