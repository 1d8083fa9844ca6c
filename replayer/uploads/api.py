"""Uploading: offer a list of files, send the parts that are missing, start, and watch."""

from typing import Annotated

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Field, Query, Router, Status
from pydantic import BaseModel
from typing_extensions import TypedDict

from replayer.accounts.visitors import visitor_of
from replayer.jobs import queue
from replayer.library.errors import NotFoundError
from replayer.server.fields import Line
from replayer.server.paging import Listing, Paging
from replayer.uploads import incoming_files
from replayer.uploads.models import Upload
from replayer.uploads.progress import Progress, progress

router = Router(tags=["uploads"])


class Offer(BaseModel):
    files: list[incoming_files.OfferedFile]
    name: Line = Field("", description="What to call the run; by default, as its folder is.")
    add_to: Line = Field("", description="An existing run that these files belong to.")
    agent: Line = Field("", description="Whose hours or transcripts these are.")
    new_run: bool = Field(
        False, description="Makes a new run even if a stored one has these files."
    )
    keep_destination: bool | None = Field(
        None,
        description="If this resumes an upload, that goes where it was first sent. "
        "By default it does unless this offer names a destination.",
    )


class Receipt(TypedDict):
    received: int


@router.post("", response={201: Progress})
def begin_upload(request: HttpRequest, offer: Offer) -> Status[Progress]:
    """The server picks what it needs. `missing` names those files by their place in your list."""
    visitor = visitor_of(request)
    if not visitor.may_upload:
        raise PermissionDenied("Uploading needs an account: sign in, or send a token.")
    add_to = visitor.managed_run(offer.add_to) if offer.add_to else None
    upload = Upload(
        owner=visitor.user, name=offer.name, add_to=add_to, agent=offer.agent, new_run=offer.new_run
    )
    unnamed = not (offer.name or offer.add_to or offer.agent or offer.new_run)
    keep = unnamed if offer.keep_destination is None else offer.keep_destination
    incoming_files.begin(upload, offer.files, keep_destination=keep)
    return Status(201, progress(upload))


@router.get("", response=Listing[Progress])
def list_uploads(request: HttpRequest, paging: Query[Paging]) -> Listing[Progress]:
    """Your uploads of the last day, newest first."""
    uploads = _own_uploads(request).order_by("-created_at")
    page = uploads[paging.offset : paging.offset + paging.limit]
    return paging.around(request, [progress(upload) for upload in page], uploads.count())


@router.get("{id}", response=Progress)
def get_upload(request: HttpRequest, id: str) -> Progress:
    return progress(_own(request, id))


_BYTES: dict[str, object] = {"content": {"application/octet-stream": {"schema": {}}}}


@router.put("{id}/files/{int:number}", response=Receipt, openapi_extra={"requestBody": _BYTES})
def send_part(
    request: HttpRequest, id: str, number: int, offset: Query[Annotated[int, Field(ge=0)]]
) -> Receipt:
    """The body is up to `part_size` of the file's bytes. Sending a part twice does no harm."""
    # `request.body` would keep the bytes on the request, which lingers until a garbage collection.
    return Receipt(
        received=incoming_files.receive(_own(request, id), number, offset, request.read())
    )


@router.post("{id}/start", response=Progress)
def start_import(request: HttpRequest, id: str) -> Progress:
    """If the stage is still `receiving`, send what is `missing` and ask again."""
    incoming_files.start(upload := _own(request, id))
    return progress(upload)


@router.post("{id}/cancel", response=Progress)
def cancel_import(request: HttpRequest, id: str) -> Progress:
    with transaction.atomic():
        (upload := _own(request, id)).touch()  # Waits for a planning that is adding its hours.
        queue.cancel(upload.lockable_jobs())
    return progress(upload)


@router.post("{id}/retry", response=Progress)
def retry_import(request: HttpRequest, id: str) -> Progress:
    (upload := _own(request, id)).touch()
    queue.retry(upload.lockable_jobs())
    return progress(upload)


@router.delete("{id}", response={204: None})
def discard_upload(request: HttpRequest, id: str) -> Status[None]:
    """Stops the upload and removes its files. Hours that it has imported stay."""
    _own(request, id).discard()
    return Status(204, None)


def _own_uploads(request: HttpRequest) -> QuerySet[Upload]:
    visitor = visitor_of(request)
    return (
        Upload.objects.filter(owner=visitor.user) if visitor.may_upload else Upload.objects.none()
    )


def _own(request: HttpRequest, id: str) -> Upload:
    if upload := _own_uploads(request).filter(pk=id).first():
        return upload
    raise NotFoundError("There is no such upload. It has expired, or it or its run was deleted.")
