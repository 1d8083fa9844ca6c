from typing import Annotated

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest
from ninja import Field, Query, Router, Schema, Status
from ninja.errors import HttpError
from pydantic import StringConstraints

from replayer.accounts.visitors import visitor_of
from replayer.server.fields import Line
from replayer.server.paging import Listing, Paging
from replayer.sharing import access
from replayer.sharing.api.schemas import ClipItem, Links, clip_item, links
from replayer.sharing.models import Gallery, Tile

MOST_CLIPS = 100
MAX_PARAGRAPH_LENGTH = 500

Paragraph = Annotated[
    str,
    StringConstraints(
        strip_whitespace=True, max_length=MAX_PARAGRAPH_LENGTH, pattern=r"^[^\x00]*$"
    ),
]

router = Router(tags=["galleries"])


class NewTile(Schema):
    id: Line = Field(description="One of your own clips.")
    caption: Paragraph = ""


class GalleryChanges(Schema):
    """What is left out stays as it is."""

    title: Line | None = None
    description: Paragraph | None = None
    clips: list[NewTile] | None = Field(None, max_length=MOST_CLIPS, description="In order.")


class GalleryEdit(GalleryChanges):
    base: list[NewTile] | None = Field(
        None,
        max_length=MOST_CLIPS,
        description="The list that `clips` was made from. What has changed since then is kept.",
    )


class TileItem(ClipItem):
    caption: str


class GalleryItem(Links):
    description: str
    clips: list[TileItem]


@router.post("", response={201: GalleryItem})
def make_gallery(request: HttpRequest, new: GalleryChanges) -> Status[GalleryItem]:
    visitor = visitor_of(request)
    if not visitor.may_upload:
        raise PermissionDenied("Sign in to make a gallery.")
    return Status(201, _save(request, Gallery(owner=visitor.user, title="Gallery"), new))


@router.get("", response=Listing[GalleryItem])
def list_galleries(request: HttpRequest, paging: Query[Paging]) -> Listing[GalleryItem]:
    """Your own galleries, newest first."""
    galleries = access.own_galleries(visitor_of(request))
    return paging.of(
        request,
        [gallery_item(request, *both) for both in access.tiles_by_gallery(galleries).items()],
    )


@router.get("{gallery}", response=GalleryItem)
def get_gallery(request: HttpRequest, gallery: str) -> GalleryItem:
    found = access.shared_gallery(gallery)
    return gallery_item(request, found, access.open_tiles(found))


@router.patch("{gallery}", response=GalleryItem)
def change_gallery(request: HttpRequest, gallery: str, changes: GalleryEdit) -> GalleryItem:
    visitor = visitor_of(request)
    with transaction.atomic():
        found = access.one_of(access.own_galleries(visitor).select_for_update(), gallery)
        if changes.clips is not None and changes.base is not None:
            own = set(access.own_clips(visitor).values_list("pk", flat=True))
            remaining = [tile for tile in changes.clips if tile.id in own]
            changes.clips = _merged(remaining, changes.base, found)
        return _save(request, found, changes)


@router.delete("{gallery}", response={204: None})
def remove_gallery(request: HttpRequest, gallery: str) -> Status[None]:
    """Deletes a gallery, but not its clips."""
    access.one_of(access.own_galleries(visitor_of(request)), gallery).delete()
    return Status(204, None)


def gallery_item(request: HttpRequest, gallery: Gallery, tiles: list[Tile]) -> GalleryItem:
    return GalleryItem(
        **links(request, gallery),
        description=gallery.description,
        clips=[TileItem(**clip_item(request, tile.clip), caption=tile.caption) for tile in tiles],
    )


def _merged(edited: list[NewTile], base: list[NewTile], gallery: Gallery) -> list[NewTile]:
    """An edit of `base`, with what has been added, removed or captioned elsewhere since."""
    before = {tile.id: tile.caption for tile in base}
    now = dict(gallery.tiles.order_by("pk").values_list("clip", "caption"))
    merged = {
        tile.id: now.get(tile.id, "") if tile.caption == before.get(tile.id, "") else tile.caption
        for tile in edited
        if tile.id in now or tile.id not in before
    }
    merged |= {id: caption for id, caption in now.items() if id not in before | merged}
    if len(merged) > MOST_CLIPS:
        raise HttpError(422, f"With those added since, it would hold over {MOST_CLIPS} clips.")
    return [NewTile(id=id, caption=caption) for id, caption in merged.items()]


@transaction.atomic
def _save(request: HttpRequest, gallery: Gallery, changes: GalleryChanges) -> GalleryItem:
    gallery.title = changes.title or gallery.title
    if changes.description is not None:
        gallery.description = changes.description
    gallery.save()
    if changes.clips is not None:
        if len({tile.id for tile in changes.clips}) < len(changes.clips):
            raise HttpError(422, "A gallery holds each clip once.")
        own = access.own_clips(visitor_of(request))
        gallery.tiles.all().delete()
        for tile in changes.clips:
            gallery.tiles.create(clip=access.one_of(own, tile.id), caption=tile.caption)
    return gallery_item(request, gallery, access.tiles_of(gallery))
