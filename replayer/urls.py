from django.conf import settings
from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path

from replayer.viewer.api import api
from replayer.viewer.pages import catalogue, health, history, replay, search, upload

urlpatterns: list[URLPattern | URLResolver] = [
    *(path("", include(pages)) for pages in (catalogue, replay, history, search, upload, health)),
    path("api/v1/", api.urls),
]

if settings.REPLAYER_URL:
    urlpatterns += [path("", include("replayer.accounts.urls")), path("admin/", admin.site.urls)]
