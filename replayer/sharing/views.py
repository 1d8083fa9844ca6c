import re
from typing import Any
from urllib.parse import urlencode

from csp.decorators import csp_replace
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import path
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from replayer.accounts.visitors import visitor_of
from replayer.library.access import Visitor
from replayer.library.errors import NotFoundError
from replayer.sharing import access
from replayer.sharing.api.galleries import gallery_item
from replayer.sharing.api.schemas import own_clip_item
from replayer.sharing.clip_slots import clip_slot
from replayer.sharing.links import embed_code
from replayer.sharing.models import Clip, Gallery
from replayer.sharing.oembed import card
from replayer.sharing.posters import needs_poster, picture_of
from replayer.sharing.posters.images import blank_poster, scaled
from replayer.sharing.targets import linked_view


@require_safe
def clip_page(request: HttpRequest, clip: str) -> HttpResponse:
    found, visitor = access.shared_clip(clip), visitor_of(request)
    own = access.own_clips(visitor).filter(pk=clip).exists()
    context = {**_sharing_context(request, found), "slot": clip_slot(found, visitor), "own": own}
    context["clip_without_poster"] = (
        own_clip_item(request, found) if own and needs_poster(found) else None
    )
    return render(request, "sharing/clip.html", context)


@require_safe
def gallery_page(request: HttpRequest, gallery: str) -> HttpResponse:
    found, visitor = access.shared_gallery(gallery), visitor_of(request)
    own = access.own_galleries(visitor).filter(pk=gallery).exists()
    context = {**_sharing_context(request, found), **_gallery(found, visitor), "own": own}
    return render(request, "sharing/gallery.html", context)


@require_safe
@xframe_options_exempt
@csp_replace({"frame-ancestors": None})  # `*` would leave out sandboxed pages and local files.
def embed(request: HttpRequest, clip: str = "", gallery: str = "") -> HttpResponse:
    """The same for everyone, whoever is signed in."""
    try:
        if clip:
            slot = clip_slot(access.shared_clip(clip), Visitor())
            context = {"title": slot.title, "slot": slot}
        else:
            context = _gallery(access.shared_gallery(gallery), Visitor())
    except NotFoundError:  # The site's own page for this may not be framed.
        title = f"This {'clip' if clip else 'gallery'} is no longer shared"
        return HttpResponse(render_to_string("sharing/gone.html", {"title": title}), status=404)
    return HttpResponse(render_to_string("sharing/embed.html", context))


@require_safe
def poster(request: HttpRequest, clip: str) -> HttpResponse:
    """`width` asks for one that is no wider."""
    found, width = access.shared_clip(clip), request.GET.get("width", "")
    # A preview plays at once, and its editor draws the poster.
    picture = None if access.is_preview(found) else picture_of(found)
    headers = {"Cache-Control": "private, max-age=600" if picture else "no-store"}
    picture = picture or blank_poster()
    if re.fullmatch("[1-9][0-9]{0,3}", width):
        picture = scaled(picture, int(width))
    return HttpResponse(picture, "image/jpeg", headers=headers)


@require_safe
def own_clips(request: HttpRequest) -> HttpResponse:
    if not visitor_of(request).may_upload:
        return redirect_to_login(request.get_full_path())
    return render(request, "sharing/own_clips.html")


@require_safe
def gallery_editor(request: HttpRequest, gallery: str = "") -> HttpResponse:
    visitor = visitor_of(request)
    if not visitor.may_upload:
        return redirect_to_login(request.get_full_path())
    found = access.one_of(access.own_galleries(visitor), gallery) if gallery else None
    saved = gallery_item(request, found, access.tiles_of(found)) if found else None
    return render(request, "sharing/gallery_editor.html", {"saved": saved})


def _sharing_context(request: HttpRequest, shared: Clip | Gallery) -> dict[str, Any]:
    query = urlencode(linked_view(request.get_full_path()))
    return {
        "shared": shared,
        "card": card(request, shared, shared.get_absolute_url() + (query and f"?{query}")),
        "embed_code": embed_code(request, shared, query=query),
    }


def _gallery(gallery: Gallery, visitor: Visitor) -> dict[str, Any]:
    tiles = access.open_tiles(gallery)
    return {
        "title": gallery.title,
        "description": gallery.description,
        "slots": [clip_slot(tile.clip, visitor, tile.caption) for tile in tiles],
    }


urlpatterns = [
    path("clips", own_clips, name="clips"),
    path("clips/<clip>", clip_page, name="clip"),
    path("clips/<clip>/embed", embed),
    path("clips/<clip>/poster.jpg", poster),
    path("galleries/new", gallery_editor, name="new_gallery"),
    path("galleries/<gallery>", gallery_page, name="gallery"),
    path("galleries/<gallery>/embed", embed),
    path("galleries/<gallery>/edit", gallery_editor, name="edit_gallery"),
]
