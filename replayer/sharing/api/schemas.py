"""What the routes for sharing answer. Times are seconds, and addresses are whole."""

from typing import cast

from django.http import HttpRequest
from typing_extensions import TypedDict

from replayer.sharing.access import is_open
from replayer.sharing.links import absolute, embed_code
from replayer.sharing.models import Camera, Clip, Gallery
from replayer.sharing.posters import needs_poster


class Links(TypedDict):
    id: str
    title: str
    url: str
    embed_url: str
    embed_html: str


class ClipItem(Links):
    """What anyone with the link is told."""

    poster_url: str
    agent: str
    agent_title: str
    hour: int
    start: float
    end: float
    camera: Camera
    pose: str
    marks: str
    """What is drawn over the island, as a replay page's query string."""
    speed: float
    transcript: bool
    workspace: bool
    untimed_files: bool
    notes: bool


class OwnClipItem(ClipItem):
    run: str
    open: bool
    """False while its link gives nothing, because its run is no longer public."""
    edition: int
    """Counts its edits."""
    needs_poster: bool


def links(request: HttpRequest, shared: Clip | Gallery) -> Links:
    url = absolute(request, shared.get_absolute_url())
    return Links(
        id=shared.pk,
        title=shared.title,
        url=url,
        embed_url=f"{url}/embed",
        embed_html=embed_code(request, shared),
    )


def clip_item(request: HttpRequest, clip: Clip) -> ClipItem:
    start, end = clip.span
    return ClipItem(
        **links(request, clip),
        poster_url=absolute(request, clip.poster_url),
        agent=clip.hour.agent.name,
        agent_title=clip.hour.agent.label,
        hour=clip.hour.number,
        start=start / 1000,
        end=end / 1000,
        camera=cast(Camera, clip.camera),
        pose=clip.pose,
        marks=clip.marks,
        speed=clip.speed,
        transcript=clip.transcript,
        workspace=clip.workspace,
        untimed_files=clip.untimed_files,
        notes=clip.notes,
    )


def own_clip_item(request: HttpRequest, clip: Clip) -> OwnClipItem:
    return OwnClipItem(
        **clip_item(request, clip),
        run=clip.hour.agent.run.name,
        open=is_open(clip),
        edition=clip.edition,
        needs_poster=needs_poster(clip),
    )
