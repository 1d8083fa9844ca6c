"""Who may make, change and watch clips and galleries.

A clip opens to anyone with its link for as long as its maker could make it again. So one that an
outsider made of a public run closes when the run stops being public, and reopens with the run.
"""

import re
from collections.abc import Iterable
from datetime import timedelta
from typing import TypeVar, get_args

from django.conf import settings
from django.core import signing
from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.db.models import Prefetch, Q, QuerySet

from replayer.library.access import Visitor
from replayer.library.errors import NotFoundError
from replayer.library.models import Hour, Run
from replayer.library.updates import updated
from replayer.sharing.models import Camera, Clip, Gallery, Shared, Tile

S = TypeVar("S", bound=Shared)

PREVIEW_LIFE = timedelta(hours=1)
POSE = r"[-0-9_.]{1,200}"

_PREVIEW = "preview."
_PREVIEWED = (
    *("hour_id", "owner_id", "start", "end", "origin", "transcript", "workspace"),
    *("untimed_files", "title", "camera", "pose", "marks", "speed", "notes"),
)
_MOMENT = re.compile(
    r"moment\.([0-9]{1,15})\.([0-9]{1,15})\.([0-9]{1,15})"
    rf"(?:\.({'|'.join(get_args(Camera))})(?:\.({POSE}))?)?"
)


def check_may_clip(visitor: Visitor, run: Run) -> None:
    if not visitor.may_clip(run):
        raise PermissionDenied(
            "Sign in to make a clip."
            if run.is_public
            else "Only its owner or an administrator can make clips of a run that is not public."
        )


def is_open(clip: Clip) -> bool:
    (start, end), maker, run = clip.span, clip.owner, clip.hour.agent.run
    allowed = maker is None or (maker.is_active and Visitor(maker).may_clip(run))
    return allowed and start < end


def shared_clip(clip_id: str) -> Clip:
    """The clip behind a link, whoever asks: a saved one, a preview or a public moment."""
    if clip_id.startswith(_PREVIEW):
        clip = _preview(clip_id)
    elif moment := _MOMENT.fullmatch(clip_id):
        pk, start, end, camera, pose = moment.groups("")
        hour = Hour.objects.filter(pk=pk).first()
        clip = public_moment(hour, int(start), int(end), camera, pose) if hour else None
    else:
        clip = listed_clips().filter(pk=clip_id).first()
    if clip is None or not is_open(clip):
        raise NotFoundError("There is no such clip.")
    clip.hour = updated(clip.hour)
    return clip


def shared_gallery(gallery_id: str) -> Gallery:
    if gallery := Gallery.objects.filter(pk=gallery_id).first():
        return gallery
    raise NotFoundError("There is no such gallery.")


def tiles_by_gallery(galleries: Iterable[Gallery]) -> dict[Gallery, list[Tile]]:
    """Each gallery's tiles in order, with their clips, open or not, in two queries."""
    by_id = {gallery.pk: gallery for gallery in galleries}
    found: dict[Gallery, list[Tile]] = {gallery: [] for gallery in by_id.values()}
    tiles = Tile.objects.filter(gallery__in=by_id).order_by("pk")
    for tile in tiles.prefetch_related(Prefetch("clip", listed_clips())):
        found[by_id[tile.gallery_id]].append(tile)
    return found


def tiles_of(gallery: Gallery) -> list[Tile]:
    return tiles_by_gallery([gallery])[gallery]


def open_tiles(gallery: Gallery) -> list[Tile]:
    return [tile for tile in tiles_of(gallery) if is_open(tile.clip)]


def preview_id(clip: Clip) -> str:
    """An id that carries an unsaved clip, signed, so that nothing is stored."""
    return _PREVIEW + _signer().sign_object([getattr(clip, name) for name in _PREVIEWED])


def is_preview(clip: Clip) -> bool:
    return clip.pk.startswith(_PREVIEW)


def public_moment(hour: Hour, start: int, end: int, camera: str, pose: str) -> Clip | None:
    """A range of a public run as an unsaved clip. It needs no secret id, and so no row."""
    if not hour.agent.run.is_public:
        return None
    camera = camera or "follow"
    view = "" if (camera, pose) == ("follow", "") else f".{camera}.{pose}".removesuffix(".")
    return Clip(
        id=f"moment.{hour.pk}.{start}.{end}{view}",
        hour=hour,
        start=start,
        end=end,
        workspace=True,
        untimed_files=True,
        camera=camera,
        pose=pose,
        title=default_title(hour),
    )


def default_title(hour: Hour) -> str:
    return f"{hour.agent.label[:80]}, hour {hour.number}"


def own_clips(visitor: Visitor) -> QuerySet[Clip]:
    return listed_clips().filter(made_by(visitor), made_for="").order_by("-created_at")


def own_galleries(visitor: Visitor) -> QuerySet[Gallery]:
    return Gallery.objects.filter(made_by(visitor)).order_by("-created_at")


def removable_clips(visitor: Visitor) -> QuerySet[Clip]:
    """The visitor's own, and anyone's of the runs that the visitor manages."""
    clips = listed_clips().order_by("-created_at")
    if visitor.is_administrator:
        return clips
    if visitor.user is None:
        return clips.none()
    return clips.filter(Q(owner=visitor.user) | Q(hour__agent__run__owner=visitor.user))


def others_clips(visitor: Visitor) -> QuerySet[Clip]:
    return removable_clips(visitor).exclude(made_by(visitor)).exclude(made_for__startswith="draft")


def library_galleries(visitor: Visitor) -> QuerySet[Gallery]:
    unseen = Tile.objects.exclude(clip__hour__agent__run__in=visitor.runs())
    featured = Q(featured=True) & ~Q(pk__in=unseen.values("gallery"))
    return Gallery.objects.filter(made_by(visitor) | featured).order_by("featured", "-created_at")


def one_of(found: QuerySet[S], pk: str) -> S:
    if shared := found.filter(pk=pk).first():
        return shared
    raise NotFoundError(f"You have no such {found.model._meta.verbose_name}.")


def made_by(visitor: Visitor) -> Q:
    if not settings.REPLAYER_URL:
        return Q(pk__isnull=False)
    own = Q(owner=visitor.user) if visitor.user else Q(pk__in=[])
    return own | Q(owner=None) if visitor.is_administrator else own


def listed_clips() -> QuerySet[Clip]:
    bulky = "hour__history", "hour__snapshot", "hour__agent__run__token_digests"
    clips = Clip.objects.select_related("owner", "hour__agent__run")
    return clips.defer("poster", "packed_content", *bulky)


def _preview(clip_id: str) -> Clip | None:
    try:
        values = _signer().unsign_object(clip_id.removeprefix(_PREVIEW), max_age=PREVIEW_LIFE)
    except signing.BadSignature:
        return None
    clip = Clip(id=clip_id, **dict(zip(_PREVIEWED, values, strict=True)))
    try:
        return clip if is_open(clip) else None
    except ObjectDoesNotExist:  # Its run or its maker has been deleted since.
        return None


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt=f"clip preview {_PREVIEWED}", sep=".")
