from django.http import HttpRequest
from ninja import Query, Router

from replayer.accounts.visitors import visitor_of
from replayer.server.paging import Listing, Paging
from replayer.story import schemas
from replayer.story.builds import build_item, select_builds
from replayer.story.chat import message_item, select_chat
from replayer.story.events import RunEvents
from replayer.story.hours import select_islands, story_hours
from replayer.story.islands import islands_of

router = Router(tags=["story"])


@router.get("{run}/story", response=Listing[schemas.StoryHour])
def list_story(
    request: HttpRequest, run: str, wanted: Query[schemas.StoryFilter], paging: Query[Paging]
) -> Listing[schemas.StoryHour]:
    """Each hour in its agent's words, with what was measured.

    Choosing an agent keeps those who shared its island too.
    """
    found = visitor_of(request).run(run)
    hours = story_hours(found, select_islands(islands_of(found), wanted).rows)
    return paging.of(request, list(hours.values()))


@router.get("{run}/events", response=Listing[schemas.RunEvent])
def list_run_events(
    request: HttpRequest, run: str, wanted: Query[schemas.EventFilter], paging: Query[Paging]
) -> Listing[schemas.RunEvent]:
    """Every event, once however many agents shared its island."""
    found = visitor_of(request).run(run)
    events = RunEvents(found, islands_of(found), wanted)
    lines = events.lines(range(paging.offset, paging.offset + paging.limit))
    return paging.around(request, [line.item for line in lines], events.total)


@router.get("{run}/chat", response=Listing[schemas.RunMessage])
def list_run_chat(
    request: HttpRequest, run: str, wanted: Query[schemas.ChatFilter], paging: Query[Paging]
) -> Listing[schemas.RunMessage]:
    found = visitor_of(request).run(run)
    rows = select_chat(found, islands_of(found), wanted).rows
    return paging.each(request, rows, message_item)


@router.get("{run}/speakers", response=Listing[schemas.SpeakerCount])
def list_speakers(
    request: HttpRequest, run: str, wanted: Query[schemas.StoryFilter], paging: Query[Paging]
) -> Listing[schemas.SpeakerCount]:
    """How many chat messages each speaker sent, the most first."""
    found = visitor_of(request).run(run)
    chat = select_chat(found, islands_of(found), schemas.ChatFilter(**wanted.dict()))
    counts = chat.counts["speaker"].most_common()
    return paging.of(request, [schemas.SpeakerCount(speaker=s, messages=n) for s, n in counts])


@router.get("{run}/builds", response=Listing[schemas.RunBuild])
def list_builds(
    request: HttpRequest, run: str, wanted: Query[schemas.BuildFilter], paging: Query[Paging]
) -> Listing[schemas.RunBuild]:
    rows = select_builds(islands_of(visitor_of(request).run(run)), wanted).rows
    return paging.each(request, rows, build_item)
