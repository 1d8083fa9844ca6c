from copy import copy
from typing import Annotated

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema, Status
from ninja.errors import HttpError
from pydantic import StringConstraints
from typing_extensions import TypedDict

from replayer.accounts.visitors import visitor_of
from replayer.replay.routes import ReplayAddress, replay_router
from replayer.server.fields import Line
from replayer.server.paging import Listing, Paging
from replayer.sharing import access
from replayer.sharing.api.schemas import ClipItem, OwnClipItem, clip_item, own_clip_item
from replayer.sharing.clip_data import ClipData
from replayer.sharing.clip_data.content_choice import current_content, edited_content
from replayer.sharing.clip_data.files import versions_in_range
from replayer.sharing.marks import clip_marks
from replayer.sharing.models import Camera, Clip
from replayer.sharing.posters import store_poster
from replayer.sharing.posters.images import read_poster

MIN_CLIP_SPEED, MAX_CLIP_SPEED = 0.1, 64

Seconds = Annotated[float, Field(ge=0, le=1e9)]
Name = Annotated[str, StringConstraints(pattern=r"^[^\x00]*$")]


class ClipAddress(ReplayAddress):
    clip: str

    def replay_data(self, request: HttpRequest) -> ClipData:
        return ClipData(access.shared_clip(self.clip))


router = Router(tags=["clips"])
replay_routes = replay_router(ClipAddress, "clips")


class ClipChanges(Schema):
    """What is left out stays as it is, or has its default in a new clip."""

    title: Line | None = None
    start: Seconds | None = None
    end: Seconds | None = Field(None, description="A time past the hour's end means that end.")
    camera: Camera | None = None
    pose: Annotated[str, StringConstraints(max_length=200, pattern="^[ -~]*$")] | None = None
    marks: Annotated[str, StringConstraints(max_length=2000)] | None = Field(
        None,
        description="What to draw over the island, as a replay page's query string. "
        "Only `diagram`, `show`, `entity`, `trail`, `aims` and `ruler` are kept.",
    )
    speed: float | None = Field(None, ge=MIN_CLIP_SPEED, le=MAX_CLIP_SPEED)
    transcript: bool | None = Field(None, description="On by default.")
    workspace: bool | None = Field(None, description="Off by default.")
    untimed_files: bool | None = Field(
        None, description="Also file versions whose time is not known. Off by default."
    )
    notes: bool | None = Field(None, description="The notes that you see in it. Off by default.")
    poster: str | None = Field(None, description="A JPEG or PNG, as base64 or a data URL.")


class ClipEdit(ClipChanges):
    refresh: bool = Field(False, description="Also share what imports have added to its range.")


class NewClip(ClipChanges):
    run: Name
    agent: Name
    hour: int
    start: Seconds
    end: Seconds


class DrawnPoster(Schema):
    poster: str
    edition: int


class Contents(TypedDict):
    entries: int
    withheld_entries: int
    chat: int
    files: list[str]
    untimed_files: list[str]
    """The files that the option of that name adds, or adds a version of."""
    notes: list[str]
    carried_notes: int


class Preview(ClipItem):
    contents: Contents


class ClipFilter(Schema):
    run: str | None = None
    agent: str | None = None
    hour: int | None = None
    others: bool = Field(False, description="Instead, those that others made of runs you manage.")


@router.post("", response={201: OwnClipItem})
def make_clip(request: HttpRequest, new: NewClip) -> Status[OwnClipItem]:
    """Makes a clip. The run's manager may, and so may anyone signed in if the run is public."""
    clip = _unsaved(request, new)
    clip.content = current_content(clip)
    clip.poster = _poster(new.poster)
    clip.save()
    return Status(201, own_clip_item(request, clip))


@router.post("preview", response=Preview)
def preview_clip(request: HttpRequest, new: NewClip) -> Preview:
    """Previews a clip without storing it. For an hour, its id works wherever a clip's does."""
    clip = _unsaved(request, new)
    clip.pk = access.preview_id(clip)
    shared, (timed, every) = ClipData(clip), versions_in_range(clip.hour, *clip.span)
    manifest = shared.manifest()
    contents = Contents(
        entries=len(shared.entries),
        withheld_entries=sum("withheld" in row for row in shared.rows(shared.entries)),
        chat=len(shared.chat()),
        files=sorted({version["path"] for version in shared.versions()}),
        untimed_files=sorted({version["path"] for version in every if version not in timed}),
        notes=manifest["notes"],
        carried_notes=len(manifest["carried_notes"]),
    )
    return Preview(**clip_item(request, clip), contents=contents)


@router.get("", response=Listing[OwnClipItem])
def list_clips(
    request: HttpRequest, only: Query[ClipFilter], paging: Query[Paging]
) -> Listing[OwnClipItem]:
    """Your own clips, newest first."""
    wanted = {"agent__run__name": only.run, "agent__name": only.agent, "number": only.hour}
    visitor = visitor_of(request)
    clips = access.others_clips(visitor) if only.others else access.own_clips(visitor)
    clips = clips.filter(
        **{f"hour__{field}": value for field, value in wanted.items() if value is not None}
    )
    return paging.of(request, [own_clip_item(request, clip) for clip in clips])


@router.get("{clip}", response=ClipItem)
def get_clip(request: HttpRequest, clip: str) -> ClipItem:
    return clip_item(request, access.shared_clip(clip))


@router.patch("{clip}", response=OwnClipItem)
def change_clip(request: HttpRequest, clip: str, changes: ClipEdit) -> OwnClipItem:
    """Edits a clip, whose link stays the same. A narrower range gets a new poster."""
    visitor = visitor_of(request)
    found = access.one_of(access.own_clips(visitor), clip)
    access.check_may_clip(visitor, found.hour.agent.run)
    before, (start, end) = copy(found), found.span
    _apply(changes, found)
    found.content = current_content(found) if changes.refresh else edited_content(before, found)
    if poster := _poster(changes.poster):
        found.poster = poster
    elif found.start > start or found.end < end or _marks_may_differ(before, found):
        # The old one may show something that is no longer shared.
        found.poster = b""
    found.edition += 1
    found.save()
    return own_clip_item(request, found)


@router.put("{clip}/poster", response={204: None})
def supply_poster(request: HttpRequest, clip: str, drawn: DrawnPoster) -> Status[None]:
    """Gives a clip that `needs_poster` one. Does nothing if it has one, or has been edited."""
    with_those_of_posts = access.listed_clips().filter(access.made_by(visitor_of(request)))
    found = access.one_of(with_those_of_posts, clip)
    if found.edition == drawn.edition:
        store_poster(found, _poster(drawn.poster))
    return Status(204, None)


@router.delete("{clip}", response={204: None})
def remove_clip(request: HttpRequest, clip: str) -> Status[None]:
    """Deletes a clip. Its maker may, and so may whoever manages its run."""
    access.one_of(access.removable_clips(visitor_of(request)), clip).delete()
    return Status(204, None)


def _unsaved(request: HttpRequest, new: NewClip) -> Clip:
    visitor = visitor_of(request)
    hour = visitor.hour(new.run, new.agent, new.hour)
    access.check_may_clip(visitor, hour.agent.run)
    clip = Clip(hour=hour, owner=visitor.user, start=0, end=hour.duration)
    _apply(new, clip)
    return clip


def _apply(changes: ClipChanges, clip: Clip) -> None:
    start, end = (
        old if new is None else round(new * 1000)
        for old, new in zip(clip.span, (changes.start, changes.end), strict=True)
    )
    if start >= clip.hour.duration:
        raise HttpError(
            422, f"The start must be before the hour's end, {clip.hour.duration / 1000}."
        )
    if start >= end:
        raise HttpError(422, "The end must be after the start.")
    clip.set_span(start, min(end, clip.hour.duration))
    panels = "transcript", "workspace", "untimed_files", "notes"
    for name in ("title", "camera", "pose", "speed", *panels):
        if (value := getattr(changes, name)) is not None:
            setattr(clip, name, value)
    if changes.marks is not None:
        clip.marks = clip_marks(changes.marks)
    clip.transcript &= clip.hour.transcript_id is not None
    clip.title = clip.title or access.default_title(clip.hour)


def _marks_may_differ(before: Clip, after: Clip) -> bool:
    """Marks show names, which a clip takes from its transcript."""
    return bool(before.marks) and (before.marks, before.transcript) != (
        after.marks,
        after.transcript,
    )


def _poster(sent: str | None) -> bytes:
    try:
        return read_poster(sent) if sent else b""
    except ValueError as error:
        raise HttpError(422, str(error)) from error
