from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.views.decorators.http import require_safe

from replayer.accounts.visitors import visitor_of
from replayer.analysis.events.scene import Scene
from replayer.library.errors import NotFoundError
from replayer.library.queries import world
from replayer.library.queries.explanation import hour_events
from replayer.pictures.drawing import draw
from replayer.pictures.subject import subject_of_build, subject_of_hour


@require_safe
def hour_picture(request: HttpRequest, run: str, agent: str, hour: int) -> HttpResponse:
    """`build` picks one of the hour's arrangements. With its revision in `v`, it is cached."""
    found = visitor_of(request).hour(run, agent, hour)
    if found.recording is None:
        raise NotFoundError("This hour has no recording to picture.")
    events = hour_events(found)
    builds = {str(number): build for number, build in enumerate(events["arrangements"])}
    if (build := request.GET.get("build")) is None:
        subject = subject_of_hour(events, found.player, found.recording.end)
    elif build in builds:
        subject = subject_of_build(builds[build])
    else:
        raise NotFoundError("This hour has no such build.")

    tracks = world.around(found, subject.ms)
    assert tracks is not None
    picture = draw(Scene(tracks, found.recording.log), subject, found.player)
    caching = "max-age=3600" if request.GET.get("v") == found.revision else "no-cache"
    return HttpResponse(picture, "image/jpeg", headers={"Cache-Control": f"private, {caching}"})


urlpatterns = [path("runs/<run>/<agent>/<int:hour>/picture.jpg", hour_picture, name="hour_picture")]
