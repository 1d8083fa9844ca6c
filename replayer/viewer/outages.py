"""What is worth another try is a 503: a database that is away or full, or a closed run."""

import logging

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from replayer.accounts.visitors import visitor_of
from replayer.library.access import ClosedRunError

logger = logging.getLogger(__name__)

_EXPLANATION = "The server's database is unreachable, or its disk is full. Its log says which."


class DatabaseOutages(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, ClosedRunError):
            context = {"managed": visitor_of(request).may_manage(error.run) and error.run}
            return render(request, "viewer/closed_run.html", context, status=503)
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        logger.warning("The database failed: %s", error)
        if request.path.startswith("/api/"):
            return JsonResponse({"detail": _EXPLANATION}, status=503)
        return HttpResponse(render_to_string("500.html"), status=503)
