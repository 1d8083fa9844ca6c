"""The routes that `replayer watch --to` uses."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from ninja import Field, Router
from pydantic import BaseModel

from replayer.accounts.visitors import visitor_of
from replayer.library.errors import NotFoundError
from replayer.live.models import Feed
from replayer.live.remote import receiving
from replayer.live.remote.batch import BatchReceipt, FeedState
from replayer.server.fields import Line

router = Router(tags=["feeds"])

_BYTES: dict[str, object] = {"content": {"application/octet-stream": {"schema": {}}}}


class NewFeed(BaseModel):
    name: Line = Field(min_length=1, description="What to call the run.")


@router.post("", response=FeedState)
def open_feed(request: HttpRequest, feed: NewFeed) -> FeedState:
    """Begins a live run, or resumes yours of the same name. Says what the server has of it."""
    visitor = visitor_of(request)
    if not visitor.may_upload:
        raise PermissionDenied("Sending a run needs an account: send a token.")
    return receiving.open_feed(visitor, feed.name)


@router.post("{id}", response=BatchReceipt, openapi_extra={"requestBody": _BYTES})
def send_batch(request: HttpRequest, id: str) -> BatchReceipt:
    """The body is new rows and bytes, as MessagePack. Sending it twice does no harm."""
    visitor = visitor_of(request)
    feed = Feed.objects.filter(pk=id, owner=visitor.user).first() if visitor.may_upload else None
    if feed is None:
        raise NotFoundError("There is no such feed. Hours of its run were deleted or moved.")
    accepted = receiving.receive(feed, visitor, request.read())
    return BatchReceipt(accepted=accepted, errors=feed.errors)
