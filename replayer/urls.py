from django.conf import settings
from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import RedirectView

from replayer.sharing import pages as sharing
from replayer.sharing.api import ROUTERS
from replayer.viewer.api import api
from replayer.viewer.pages import (
    catalogue,
    health,
    history,
    masking,
    organize,
    replay,
    search,
    upload,
)

for prefix, router in ROUTERS:
    api.add_router(prefix, router)

urlpatterns: list[URLPattern | URLResolver] = [
    *(path("", include(pages)) for pages in (catalogue, replay, history, search, health)),
    *(path("", include(pages)) for pages in (upload, organize, masking)),
    path("", include(sharing)),
    path("api/v1/", api.urls),
    # Browsers ask for it beside whatever is not a page, such as a raw file.
    path("favicon.ico", RedirectView.as_view(url=f"{settings.STATIC_URL}favicon.svg")),
]

if settings.REPLAYER_URL:
    urlpatterns.append(path("", include("replayer.accounts.urls")))
