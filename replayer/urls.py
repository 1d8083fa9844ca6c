from django.urls import path

from replayer.viewer import pages
from replayer.viewer.api import api

urlpatterns = [
    path("", pages.library, name="library"),
    path("runs/<run>", pages.run, name="run"),
    path("runs/<run>/<agent>", pages.agent, name="agent"),
    path("runs/<run>/<agent>/<int:hour>", pages.replay, name="replay"),
    path("api/v1/", api.urls),
]
