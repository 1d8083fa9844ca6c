"""The page on which an owner moves or deletes a run's agents and hours."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from replayer.accounts.visitors import visitor_of
from replayer.organizing.contents import contents_of


@require_safe
@never_cache  # Back would show the hours where they were.
def organize(request: HttpRequest) -> HttpResponse:
    contents = contents_of(visitor_of(request), request.GET.get("run", ""))
    return render(request, "organizing/organize.html", {"contents": contents})


urlpatterns = [path("organize", organize, name="organize")]
