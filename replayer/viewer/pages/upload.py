from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from replayer.accounts.visitors import visitor_of
from replayer.viewer.pages.organize import managed_runs


@require_safe
@never_cache  # Back would offer runs and agents that have gone.
def upload(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    if not visitor.may_upload:
        return redirect_to_login(request.get_full_path())
    if add_to := request.GET.get("add_to"):
        visitor.managed_run(add_to)
    return render(request, "viewer/upload.html", {"destinations": managed_runs(visitor)})


urlpatterns = [path("upload", upload, name="upload")]
