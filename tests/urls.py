"""The real routes with the account pages, since a test may make the server a shared one."""

from django.urls import include, path

urlpatterns = [path("", include("replayer.urls")), path("", include("replayer.accounts.urls"))]
