"""Exports, for whoever may watch what they hold."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.text import slugify
from ninja import Path, Router

from replayer.accounts.visitors import visitor_of
from replayer.library.access import Visitor
from replayer.replay.api import Address
from replayer.server.downloads import attachment, streamed_zip
from replayer.sharing.access import shared_clip, shared_gallery
from replayer.sharing.export import single_file, site_files
from replayer.sharing.export.archive import zipped
from replayer.sharing.export.data import File
from replayer.sharing.targets import Target

router = Router(tags=["exports"])


@router.get("clips/{clip}/export.html")
def download_clip_file(request: HttpRequest, clip: str) -> HttpResponse:
    """One file that plays from disk."""
    found = shared_clip(clip)
    return HttpResponse(single_file(found), headers=attachment(f"{_slug(found.title)}.html"))


@router.get("clips/{clip}/export.zip")
def download_clip(request: HttpRequest, clip: str) -> StreamingHttpResponse:
    """A static site, as are the other archives."""
    found = shared_clip(clip)
    return _archive(found, found.title)


@router.get("galleries/{gallery}/export.zip")
def download_gallery(request: HttpRequest, gallery: str) -> StreamingHttpResponse:
    found = shared_gallery(gallery)
    return _archive(found, found.title)


@router.get("runs/{run}/{agent}/{int:hour}/export.zip")
def download_hour(
    request: HttpRequest, at: Path[Address], notes: bool = False
) -> StreamingHttpResponse:
    title = f"{at.run}-{at.agent}-{at.hour}"
    return _archive(at.find(request), title, visitor_of(request) if notes else None)


def zip_download(files: Iterable[File], title: str) -> StreamingHttpResponse:
    name = _slug(title)
    return streamed_zip(zipped(files, name), f"{name}.zip")


def _archive(target: Target, title: str, notes_of: Visitor | None = None) -> StreamingHttpResponse:
    return zip_download(site_files(target, notes_of=notes_of), title)


def _slug(title: str) -> str:
    return slugify(title, allow_unicode=True)[:60] or "replay"
