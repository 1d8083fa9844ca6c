from django.conf import settings
from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import RedirectView

from replayer.api import api

_WITH_PAGES = (
    "posts",
    "runs",
    "story",
    "replay",
    "pictures",
    "file_history",
    "notes",
    "search",
    "tables",
    "uploads",
    "organizing",
    "masking",
    "sharing",
    "importing",
    "server",
)

urlpatterns: list[URLPattern | URLResolver] = [
    *(path("", include(f"replayer.{feature}.views")) for feature in _WITH_PAGES),
    path("", include("replayer.posts.editor_views")),
    path("api/v1/", api.urls),
    # Browsers ask for it beside whatever is not a page, such as a raw file.
    path("favicon.ico", RedirectView.as_view(url=f"{settings.STATIC_URL}favicon.svg")),
]

if settings.REPLAYER_URL:
    urlpatterns.append(path("", include("replayer.accounts.urls")))
