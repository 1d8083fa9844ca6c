from threading import Lock

from cachetools import LRUCache, cached
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_safe

from replayer.accounts.visitors import visitor_of
from replayer.pictures.hours import picture_of_hour

# Drawing takes up to a tenth of a second, and this holds about a thousand pictures.
_drawn_once = cached(
    LRUCache(32 * 2**20, getsizeof=len), lambda hour, build: (hour.revision, build), Lock()
)(picture_of_hour)


@require_safe
def hour_picture(request: HttpRequest, run: str, agent: str, hour: int) -> HttpResponse:
    """`build` picks one of the hour's arrangements. With its revision in `v`, it is cached."""
    found = visitor_of(request).hour(run, agent, hour)
    picture = _drawn_once(found, request.GET.get("build"))
    caching = "max-age=3600" if request.GET.get("v") == found.revision else "no-cache"
    return HttpResponse(picture, "image/jpeg", headers={"Cache-Control": f"private, {caching}"})


urlpatterns = [path("runs/<run>/<agent>/<int:hour>/picture.jpg", hour_picture, name="hour_picture")]
