"""A run's title and visibility, as its pages show them."""

from django.http import HttpRequest
from typing_extensions import TypedDict

from replayer.accounts.visitors import visitor_of
from replayer.library.models import Run


class RunSettings(TypedDict):
    title: str
    visibility: Run.Visibility
    link: str
    """The run's address, with its key if it is unlisted."""
    may_clip: bool


def settings_of(request: HttpRequest, run: Run) -> RunSettings:
    key = f"?key={run.key}" if run.visibility == Run.Visibility.UNLISTED else ""
    link = request.build_absolute_uri(run.get_absolute_url() + key)
    may_clip = visitor_of(request).may_clip(run)
    return RunSettings(
        title=run.title, visibility=Run.Visibility(run.visibility), link=link, may_clip=may_clip
    )
