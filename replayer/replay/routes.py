"""The routes that read an hour or a clip. Each kind of address gets the same set."""

from collections.abc import Callable
from typing import Annotated, Any

import msgspec
from django.http import HttpRequest, HttpResponse
from ninja import Field, Path, Query, Router, Schema

from replayer.analysis.events.model import EventKind
from replayer.analysis.explanation.schemas import Explanation, WorldEvent
from replayer.library import schemas
from replayer.replay.data import ReplayData
from replayer.server.downloads import csv_file, raw_file
from replayer.server.paging import Listing, Paging

View = Callable[..., Any]

_POSE_COLUMNS = "t", "x", "y", "z", "qx", "qy", "qz", "qw"


class ReplayAddress(Schema):
    """The parameters of a path."""

    def replay_data(self, request: HttpRequest) -> ReplayData:
        raise NotImplementedError


class Moment(Schema):
    t: float | None = Field(
        None, ge=-1e9, le=1e9, description="Seconds on the hour's clock; by default, its end."
    )

    def ms(self, replay_data: ReplayData) -> int:
        return replay_data.end if self.t is None else round(self.t * 1000)


class Kinds(Schema):
    kind: list[EventKind] = Field([], description="Only these kinds. Repeat it for several.")


def _unchecked(answer: object) -> HttpResponse:
    """Ninja's check of an answer against its type takes longer than making a large one."""
    return HttpResponse(msgspec.json.encode(answer), content_type="application/json; charset=utf-8")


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
        """The hour's content in outline, and the pieces in which the websocket sends it."""
        return at.replay_data(request).manifest()

    @get("overview", response=schemas.Overview)
    def get_overview(request: HttpRequest, at: ReplayAddress) -> HttpResponse:
        """Movement, idle stretches, actions, chat and file versions, from start to end."""
        return _unchecked(at.replay_data(request).overview())

    @get("state", response=schemas.WorldState)
    def get_state(
        request: HttpRequest, at: ReplayAddress, moment: Query[Moment]
    ) -> schemas.WorldState:
        """Every entity as of the last recorded row at or before `t`."""
        replay_data = at.replay_data(request)
        return replay_data.state(moment.ms(replay_data))

    @get("transcript", response=Listing[schemas.EntryRow])
    def list_entries(
        request: HttpRequest, at: ReplayAddress, paging: Query[Paging]
    ) -> Listing[schemas.EntryRow]:
        """Long text is cut, and then `cut` is true."""
        replay_data = at.replay_data(request)
        rows = replay_data.rows(replay_data.entries[paging.offset :][: paging.limit])
        return paging.around(request, rows, len(replay_data.entries))

    @get("transcript/{int:entry}", response=schemas.EntryDetail)
    def get_entry(request: HttpRequest, at: ReplayAddress, entry: int) -> schemas.EntryDetail:
        return at.replay_data(request).detail(entry)

    @get("transcript/{int:entry}/images/{int:index}")
    def get_image(request: HttpRequest, at: ReplayAddress, entry: int, index: int) -> HttpResponse:
        image = at.replay_data(request).image(entry, index)
        return raw_file(image.data, f"image.{image.media_type.removeprefix('image/')}")

    @get("chat", response=Listing[schemas.ChatItem])
    def list_chat(
        request: HttpRequest, at: ReplayAddress, paging: Query[Paging]
    ) -> Listing[schemas.ChatItem]:
        return paging.of(request, at.replay_data(request).chat())

    @get("files", response=Listing[schemas.FileItem])
    def list_files(
        request: HttpRequest, at: ReplayAddress, moment: Query[Moment], paging: Query[Paging]
    ) -> Listing[schemas.FileItem]:
        replay_data = at.replay_data(request)
        return paging.of(request, list(replay_data.files(moment.ms(replay_data)).values()))

    @get("files/{path:path}")
    def get_file(
        request: HttpRequest, at: ReplayAddress, path: str, moment: Query[Moment]
    ) -> HttpResponse:
        replay_data = at.replay_data(request)
        return raw_file(replay_data.file(path, moment.ms(replay_data)), path)

    @get("blobs/{digest}/{name}")
    def get_blob(
        request: HttpRequest,
        at: ReplayAddress,
        digest: Annotated[str, Field(pattern="^[0-9a-f]{64}$")],
        name: str,
    ) -> HttpResponse:
        """One version of a file. `name` is what to call it, and decides its type."""
        response = raw_file(at.replay_data(request).blob(digest), name)
        response["Cache-Control"] = "private, max-age=3600"
        return response

    @get("events", response=Listing[WorldEvent])
    def list_events(
        request: HttpRequest, at: ReplayAddress, only: Query[Kinds], paging: Query[Paging]
    ) -> Listing[WorldEvent]:
        """What happened in the world. `entry` is the tool call behind it, where that is certain."""
        events = at.replay_data(request).explanation()["events"]
        return paging.of(request, [e for e in events if not only.kind or e["kind"] in only.kind])

    @get("explanation", response=Explanation)
    def get_explanation(request: HttpRequest, at: ReplayAddress) -> HttpResponse:
        """Events, actions and their tool calls, holds, names, highlights, summary and firsts."""
        return _unchecked(at.replay_data(request).explanation())

    @get("tracks/{int:entity}", response=schemas.Track)
    def get_track(request: HttpRequest, at: ReplayAddress, entity: int) -> schemas.Track:
        """A sample for each change of one entity's pose. A null pose means that it is gone."""
        return at.replay_data(request).track(entity)

    @get("tracks/{int:entity}.csv")
    def download_track(request: HttpRequest, at: ReplayAddress, entity: int) -> HttpResponse:
        """The same track as CSV. A row has only a time while the entity is gone."""
        track = at.replay_data(request).track(entity)
        samples = zip(track["t"], track["position"], track["quaternion"], strict=True)
        rows = [[t, *(position or ()), *(turn or ())] for t, position, turn in samples]
        name = "-".join(map(str, at.model_dump().values()))
        return csv_file([_POSE_COLUMNS, *rows], f"{name}-entity-{entity}.csv")

    return router
