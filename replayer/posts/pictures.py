"""Pictures that are pasted into a post."""

import base64
import hashlib
from io import BytesIO

from PIL import Image, ImageOps

from replayer.posts import PostError
from replayer.posts.models import Picture, Post

MAX_PICTURE_BYTES = 8 * 2**20
MOST_PICTURES = 200

_MOST_PIXELS = 40_000_000
_LARGEST_KEPT = 2400, 4800


def add_picture(post: Post, sent: str) -> Picture:
    """Takes base64 or a data URL."""
    try:
        data = base64.b64decode(sent.rpartition(",")[2], validate=True)
    except ValueError as error:
        raise PostError("The picture must be base64, or a data URL in base64.") from error
    if post.pictures.count() >= MOST_PICTURES:
        raise PostError(f"A post may have {MOST_PICTURES} pictures at most.")
    new = read_picture(data)
    fields = {"width": new.width, "height": new.height, "data": new.data}
    return post.pictures.get_or_create(name=new.name, defaults=fields)[0]


def read_picture(data: bytes) -> Picture:
    """An unsaved picture, encoded again so that only its pixels remain."""
    if len(data) > MAX_PICTURE_BYTES:
        raise PostError(f"A picture may be at most {MAX_PICTURE_BYTES >> 20} MiB.")
    try:
        opened = Image.open(BytesIO(data), formats=["PNG", "JPEG", "WEBP", "GIF"])
        if opened.width * opened.height > _MOST_PIXELS:
            raise Image.DecompressionBombError
        is_photo = opened.format == "JPEG"
        pixels = ImageOps.exif_transpose(opened).convert("RGB" if is_photo else "RGBA")
    except Image.DecompressionBombError as error:
        raise PostError(f"A picture may have at most {_MOST_PIXELS:,} pixels.") from error
    except (OSError, SyntaxError, ValueError) as error:
        raise PostError("That is not a whole PNG, JPEG, WebP or GIF picture.") from error
    pixels.thumbnail(_LARGEST_KEPT)
    pixels.info.clear()
    out = BytesIO()
    pixels.save(out, "JPEG" if is_photo else "PNG", quality=88)
    name = hashlib.sha256(out.getvalue()).hexdigest()[:16] + (".jpg" if is_photo else ".png")
    return Picture(name=name, width=pixels.width, height=pixels.height, data=out.getvalue())
