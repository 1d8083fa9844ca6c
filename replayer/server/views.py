from django.db import OperationalError, connection
from django.http import HttpRequest, HttpResponse
from django.urls import path


def health(request: HttpRequest) -> HttpResponse:
    try:
        connection.ensure_connection()
    except OperationalError:
        return HttpResponse("The database is unreachable.\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


urlpatterns = [path("health", health)]
