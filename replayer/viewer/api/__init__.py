"""The HTTP API, described at /api/v1/openapi.json."""

from functools import partial
from typing import Any

import msgspec
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.renderers import BaseRenderer

from replayer.ingest.moving import MoveError
from replayer.ingest.uploads import UploadError
from replayer.library.access import ClosedRunError
from replayer.viewer.api import history, hours, organizing, runs, search, uploads


class _JsonRenderer(BaseRenderer):
    media_type = "application/json"

    def render(self, request: HttpRequest, data: Any, *, response_status: int) -> bytes:
        return msgspec.json.encode(data, enc_hook=str)


# Ninja's own docs page would load from a CDN.
api = NinjaAPI(title="Replayer", version="1", docs_url=None, renderer=_JsonRenderer())
api.add_router("runs", runs.router)
api.add_router("runs/{run}/{agent}/{int:hour}", hours.router)
api.add_router("runs/{run}/{agent}/hours", organizing.router)
api.add_router("", history.router)
api.add_router("search", search.router)
api.add_router("uploads", uploads.router)


def _explain(status: int, request: HttpRequest, error: Any) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=status)


_STATUSES = {
    UploadError: 400,
    PermissionDenied: 403,
    Http404: 404,
    MoveError: 409,
    ClosedRunError: 503,
}
for _error, _status in _STATUSES.items():
    api.add_exception_handler(_error, partial(_explain, _status))
