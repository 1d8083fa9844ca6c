"""Turns the errors that any page may meet into answers. `api.py` does the same for the API."""

import logging

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from replayer.library.errors import NotFoundError, UpdatingError
from replayer.library.hour_range import HourRangeError

logger = logging.getLogger(__name__)

_OUTAGE = "The server's database is unreachable, or its disk is full. Its log says which."


class ErrorPages(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, NotFoundError):
            return render(request, "404.html", status=404)
        if isinstance(error, HourRangeError):
            return render(request, "bad_hours.html", {"cause": error}, status=400)
        if isinstance(error, UpdatingError):
            response = render(request, "updating.html", status=503)
            response["Refresh"] = response["Retry-After"] = "5"
            return response
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        # A database that is away or full is worth another try, so this is a 503 and not a 500.
        logger.warning("The database failed: %s", error)
        if request.path.startswith("/api/"):
            return JsonResponse({"detail": _OUTAGE}, status=503)
        return HttpResponse(render_to_string("500.html"), status=503)
