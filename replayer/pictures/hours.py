from replayer.analysis.events.scene import Scene
from replayer.library.errors import NotFoundError
from replayer.library.models import Hour
from replayer.library.queries import world
from replayer.library.queries.explanation import hour_events
from replayer.pictures.drawing import draw
from replayer.pictures.subject import subject_of_build, subject_of_hour


def picture_of_hour(hour: Hour, build: str | None = None) -> bytes:
    """A JPEG. `build` is the number of one of the hour's arrangements."""
    if hour.recording is None:
        raise NotFoundError("This hour has no recording to picture.")
    events = hour_events(hour)
    builds = {str(number): each for number, each in enumerate(events["arrangements"])}
    if build is None:
        subject = subject_of_hour(events, hour.player, hour.recording.end)
    elif build in builds:
        subject = subject_of_build(builds[build])
    else:
        raise NotFoundError("This hour has no such build.")

    tracks = world.around(hour, subject.ms)
    assert tracks is not None
    return draw(Scene(tracks, hour.recording.log), subject, hour.player)
