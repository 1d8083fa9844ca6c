"""The HTTP API, described at /api/v1/openapi.json."""

from functools import partial
from typing import Any

import msgspec
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.openapi.schema import OpenAPISchema
from ninja.renderers import BaseRenderer

from replayer.alerts import api as alerts
from replayer.exports import api as exports
from replayer.file_history import api as file_history
from replayer.library.errors import NotFoundError, UpdatingError
from replayer.library.hour_range import HourRangeError
from replayer.live import api as live
from replayer.live.remote import api as feeds
from replayer.notes import NoteError
from replayer.notes import api as notes
from replayer.organizing import api as organizing
from replayer.organizing.move import MoveError
from replayer.posts import ConflictError, PostError
from replayer.posts import api as posts
from replayer.replay import api as replay
from replayer.runs import api as runs
from replayer.runs import measures_api
from replayer.runs.saved_measures import MeasureError
from replayer.search import api as search
from replayer.search.errors import SearchError
from replayer.server.field_descriptions import describe_fields
from replayer.sharing.api import clips, downloads, galleries
from replayer.story import api as story
from replayer.tables import api as tables
from replayer.tables.errors import BusyError, QueryError
from replayer.uploads import UploadError
from replayer.uploads import api as uploads


class _JsonRenderer(BaseRenderer):
    media_type = "application/json"

    def render(self, request: HttpRequest, data: Any, *, response_status: int) -> bytes:
        return msgspec.json.encode(data, enc_hook=str)


class _Api(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        description = super().get_openapi_schema(**options)
        describe_fields(description["components"]["schemas"])
        return description


# Ninja's own docs page would load from a CDN.
api = _Api(title="Replayer", version="1", docs_url=None, renderer=_JsonRenderer())
api.add_router("runs", runs.router)
api.add_router("runs", story.router)
api.add_router("runs", alerts.router)
api.add_router("runs/{run}/{agent}/{int:hour}", replay.router)
api.add_router("runs", organizing.router)
api.add_router("", file_history.router)
api.add_router("", notes.router)
api.add_router("measures", measures_api.router)
api.add_router("search", search.router)
api.add_router("", tables.router)
api.add_router("uploads", uploads.router)
api.add_router("live", live.router)
api.add_router("feeds", feeds.router)
api.add_router("clips", clips.router)
api.add_router("clips/{clip}", clips.replay_routes)
api.add_router("galleries", galleries.router)
api.add_router("posts", posts.router)
api.add_router("", exports.router)
api.add_router("", downloads.router)


def _explain(status: int, request: HttpRequest, error: Any) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=status)


_STATUSES = {
    HourRangeError: 400,
    SearchError: 400,
    MeasureError: 400,
    QueryError: 400,
    UploadError: 400,
    PermissionDenied: 403,
    NotFoundError: 404,
    MoveError: 409,
    ConflictError: 409,
    NoteError: 422,
    PostError: 422,
    BusyError: 429,
    UpdatingError: 503,
}
for _error, _status in _STATUSES.items():
    api.add_exception_handler(_error, partial(_explain, _status))
