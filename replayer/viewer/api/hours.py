"""The routes under one hour."""

from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Field, Path, Query, Router, Schema

from replayer.accounts.visitors import visitor_of
from replayer.library import shapes
from replayer.library.models import Hour
from replayer.library.reading import catalogue, replay, transcript, workspace, world
from replayer.viewer.api.listing import Listing, Paging
from replayer.viewer.downloads import raw_file

router = Router(tags=["hours"])


class Address(Schema):
    run: str
    agent: str
    hour: int

    def find(self, request: HttpRequest) -> Hour:
        return visitor_of(request).hour(self.run, self.agent, self.hour)


class Moment(Schema):
    t: float | None = Field(
        None, ge=-1e9, le=1e9, description="Seconds on the hour's clock; by default, its end."
    )

    @property
    def ms(self) -> int | None:
        return None if self.t is None else round(self.t * 1000)


@router.get("", response=shapes.HourItem)
def get_hour(request: HttpRequest, at: Path[Address]) -> shapes.HourItem:
    return catalogue.hour_item(at.find(request))


@router.get("manifest", response=shapes.Manifest)
def get_manifest(request: HttpRequest, at: Path[Address]) -> shapes.Manifest:
    """What the hour holds, and the pieces in which the websocket sends it."""
    return replay.manifest(at.find(request))


@router.get("overview", response=shapes.Overview)
def get_overview(request: HttpRequest, at: Path[Address]) -> shapes.Overview:
    """Movement, idle stretches, actions, chat and file versions, for the whole hour."""
    return replay.overview(at.find(request))


@router.get("state", response=shapes.WorldState)
def get_state(request: HttpRequest, at: Path[Address], moment: Query[Moment]) -> shapes.WorldState:
    """Every entity as of the last recorded row at or before `t`."""
    hour = at.find(request)
    return world.state(hour, hour.duration if moment.ms is None else moment.ms)


@router.get("transcript", response=Listing[shapes.EntryRow])
def list_entries(
    request: HttpRequest, at: Path[Address], paging: Query[Paging]
) -> Listing[shapes.EntryRow]:
    """Long text is cut, and then `cut` is true."""
    hour = at.find(request)
    rows = transcript.rows(hour, paging.offset, paging.limit)
    return paging.around(request, rows, hour.transcript.length if hour.transcript else 0)


@router.get("transcript/{int:entry}", response=shapes.EntryDetail)
def get_entry(request: HttpRequest, at: Path[Address], entry: int) -> shapes.EntryDetail:
    return transcript.detail(at.find(request), entry)


@router.get("transcript/{int:entry}/images/{int:index}")
def get_image(request: HttpRequest, at: Path[Address], entry: int, index: int) -> HttpResponse:
    image = transcript.image(at.find(request), entry, index)
    return raw_file(image.data, f"image.{image.media_type.removeprefix('image/')}")


@router.get("chat", response=Listing[shapes.ChatItem])
def list_chat(
    request: HttpRequest, at: Path[Address], paging: Query[Paging]
) -> Listing[shapes.ChatItem]:
    return paging.of(request, world.chat(at.find(request)))


@router.get("files", response=Listing[shapes.FileItem])
def list_files(
    request: HttpRequest, at: Path[Address], moment: Query[Moment], paging: Query[Paging]
) -> Listing[shapes.FileItem]:
    return paging.of(request, list(workspace.files(at.find(request), moment.ms).values()))


@router.get("files/{path:path}")
def get_file(
    request: HttpRequest, at: Path[Address], path: str, moment: Query[Moment]
) -> HttpResponse:
    return raw_file(workspace.file(at.find(request), path, moment.ms), path)


@router.get("blobs/{digest}/{name}")
def get_blob(
    request: HttpRequest,
    at: Path[Address],
    digest: Annotated[str, Field(pattern="^[0-9a-f]{64}$")],
    name: str,
) -> HttpResponse:
    """One version of a file. `name` is what to call it, and decides its type."""
    response = raw_file(workspace.blob(at.find(request), digest), name)
    response["Cache-Control"] = "private, max-age=3600"
    return response
