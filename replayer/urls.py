from django.conf import settings
from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path

from replayer.viewer import pages
from replayer.viewer.api import api

urlpatterns: list[URLPattern | URLResolver] = [
    path("", pages.library, name="library"),
    path("upload", pages.upload, name="upload"),
    path("runs/<run>", pages.run, name="run"),
    path("runs/<run>/<agent>", pages.agent, name="agent"),
    path("runs/<run>/<agent>/<int:hour>", pages.replay, name="replay"),
    path("health", pages.health),
    path("api/v1/", api.urls),
]

if settings.REPLAYER_URL:
    urlpatterns += [path("", include("replayer.accounts.urls")), path("admin/", admin.site.urls)]
