"""The routes that read footage, for whatever kind of address finds some."""

from collections.abc import Callable
from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from ninja import Field, Path, Query, Router, Schema

from replayer.analysis.events.model import Kind
from replayer.analysis.explanation.schemas import Explanation, WorldEvent
from replayer.library import schemas
from replayer.replay.data import ReplayData
from replayer.server.downloads import csv_file, raw_file
from replayer.server.paging import Listing, Paging

View = Callable[..., Any]

_POSE_COLUMNS = "t", "x", "y", "z", "qx", "qy", "qz", "qw"


class ReplayAddress(Schema):
    """The parameters of a path."""

    def footage(self, request: HttpRequest) -> ReplayData:
        raise NotImplementedError


class Moment(Schema):
    t: float | None = Field(
        None, ge=-1e9, le=1e9, description="Seconds on the hour's clock; by default, its end."
    )

    def ms(self, footage: ReplayData) -> int:
        return footage.end if self.t is None else round(self.t * 1000)


class Kinds(Schema):
    kind: list[Kind] = Field([], description="Only these kinds. Repeat it for several.")


def replay_router(address: type[ReplayAddress], tag: str) -> Router:
    router = Router(tags=[tag])

    def get(path: str, **options: Any) -> Callable[[View], View]:
        def register(view: View) -> View:
            # Ninja reads the path's parameters from this annotation.
            view.__annotations__["at"] = Path[address]  # type: ignore[misc, valid-type]
            name = f"{tag}_{view.__name__}"
            return router.get(path, operation_id=name, url_name=name, **options)(view)

        return register

    @get("manifest", response=schemas.Manifest)
    def get_manifest(request: HttpRequest, at: ReplayAddress) -> schemas.Manifest:
        """What it holds, and the pieces in which the websocket sends it."""
        return at.footage(request).manifest()

    @get("overview", response=schemas.Overview)
    def get_overview(request: HttpRequest, at: ReplayAddress) -> schemas.Overview:
        """Movement, idle stretches, actions, chat and file versions, from start to end."""
        return at.footage(request).overview()

    @get("state", response=schemas.WorldState)
    def get_state(
        request: HttpRequest, at: ReplayAddress, moment: Query[Moment]
    ) -> schemas.WorldState:
        """Every entity as of the last recorded row at or before `t`."""
        footage = at.footage(request)
        return footage.state(moment.ms(footage))

    @get("transcript", response=Listing[schemas.EntryRow])
    def list_entries(
        request: HttpRequest, at: ReplayAddress, paging: Query[Paging]
    ) -> Listing[schemas.EntryRow]:
        """Long text is cut, and then `cut` is true."""
        footage = at.footage(request)
        rows = footage.rows(footage.entries[paging.offset :][: paging.limit])
        return paging.around(request, rows, len(footage.entries))

    @get("transcript/{int:entry}", response=schemas.EntryDetail)
    def get_entry(request: HttpRequest, at: ReplayAddress, entry: int) -> schemas.EntryDetail:
        return at.footage(request).detail(entry)

    @get("transcript/{int:entry}/images/{int:index}")
    def get_image(request: HttpRequest, at: ReplayAddress, entry: int, index: int) -> HttpResponse:
        image = at.footage(request).image(entry, index)
        return raw_file(image.data, f"image.{image.media_type.removeprefix('image/')}")

    @get("chat", response=Listing[schemas.ChatItem])
    def list_chat(
        request: HttpRequest, at: ReplayAddress, paging: Query[Paging]
    ) -> Listing[schemas.ChatItem]:
        return paging.of(request, at.footage(request).chat())

    @get("files", response=Listing[schemas.FileItem])
    def list_files(
        request: HttpRequest, at: ReplayAddress, moment: Query[Moment], paging: Query[Paging]
    ) -> Listing[schemas.FileItem]:
        footage = at.footage(request)
        return paging.of(request, list(footage.files(moment.ms(footage)).values()))

    @get("files/{path:path}")
    def get_file(
        request: HttpRequest, at: ReplayAddress, path: str, moment: Query[Moment]
    ) -> HttpResponse:
        footage = at.footage(request)
        return raw_file(footage.file(path, moment.ms(footage)), path)

    @get("blobs/{digest}/{name}")
    def get_blob(
        request: HttpRequest,
        at: ReplayAddress,
        digest: Annotated[str, Field(pattern="^[0-9a-f]{64}$")],
        name: str,
    ) -> HttpResponse:
        """One version of a file. `name` is what to call it, and decides its type."""
        response = raw_file(at.footage(request).blob(digest), name)
        response["Cache-Control"] = "private, max-age=3600"
        return response

    @get("events", response=Listing[WorldEvent])
    def list_events(
        request: HttpRequest, at: ReplayAddress, only: Query[Kinds], paging: Query[Paging]
    ) -> Listing[WorldEvent]:
        """What happened in the world. `entry` is the tool call behind it, where that is certain."""
        events = at.footage(request).explanation()["events"]
        return paging.of(request, [e for e in events if not only.kind or e["kind"] in only.kind])

    @get("explanation", response=Explanation)
    def get_explanation(request: HttpRequest, at: ReplayAddress) -> Explanation:
        """Events, actions and their tool calls, holds, names, highlights, summary and firsts."""
        return at.footage(request).explanation()

    @get("tracks/{int:entity}", response=schemas.Track)
    def get_track(request: HttpRequest, at: ReplayAddress, entity: int) -> schemas.Track:
        """A sample for each change of one entity's pose. A null pose means that it is gone."""
        return at.footage(request).track(entity)

    @get("tracks/{int:entity}.csv")
    def download_track(request: HttpRequest, at: ReplayAddress, entity: int) -> HttpResponse:
        """The same as a table, in which a gone entity has only a time."""
        track = at.footage(request).track(entity)
        samples = zip(track["t"], track["position"], track["quaternion"], strict=True)
        rows = [[t, *(position or ()), *(turn or ())] for t, position, turn in samples]
        name = "-".join(map(str, at.model_dump().values()))
        return csv_file([_POSE_COLUMNS, *rows], f"{name}-entity-{entity}.csv")

    return router
