"""A database that is away, or out of disk, is worth another try. So it is a 503, not a 500."""

import logging

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

logger = logging.getLogger(__name__)

_EXPLANATION = "The server's database is unreachable, or its disk is full. Its log says which."


class DatabaseOutages(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        logger.warning("The database failed: %s", error)
        if request.path.startswith("/api/"):
            return JsonResponse({"detail": _EXPLANATION}, status=503)
        return HttpResponse(render_to_string("500.html"), status=503)
