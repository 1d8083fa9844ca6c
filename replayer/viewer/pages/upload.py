from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe

from replayer.accounts.visitors import visitor_of


@require_safe
def upload(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    if not visitor.may_upload:
        return redirect_to_login(request.get_full_path())
    runs = [
        {"name": run.name, "title": run.title, "agents": sorted(a.name for a in run.agents.all())}
        for run in visitor.runs().order_by("title").prefetch_related("agents")
        if visitor.may_manage(run)
    ]
    add_to = request.GET.get("add_to", "")
    destinations = {"runs": runs, "chosen": add_to and visitor.managed_run(add_to).name}
    return render(request, "viewer/upload.html", {"destinations": destinations})


urlpatterns = [path("upload", upload, name="upload")]
