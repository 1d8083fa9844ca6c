"""A clip's picture: the one its maker sent, or else a sketch of the world."""

import base64
import binascii
from io import BytesIO

from PIL import Image

from replayer.library.reading import world
from replayer.sharing.models import Clip
from replayer.sharing.sketch import sketch

MOST_BYTES = 2 * 2**20
_MOST_PIXELS = 4096 * 4096
_LARGEST_KEPT = 1600, 1600


def read_poster(text: str) -> bytes:
    """From base64 or a data URL. It is encoded anew, which leaves only its pixels."""
    try:
        data = base64.b64decode(text.rpartition(",")[2], validate=True)
    except (binascii.Error, ValueError) as error:
        raise ValueError("The poster must be base64, or a data URL in base64.") from error
    if len(data) > MOST_BYTES:
        raise ValueError(f"The poster may be at most {MOST_BYTES >> 20} MiB.")
    try:
        picture = Image.open(BytesIO(data), formats=["JPEG", "PNG"])
        if picture.width * picture.height > _MOST_PIXELS:
            raise Image.DecompressionBombError
        picture.thumbnail(_LARGEST_KEPT)
        return _jpeg(picture)
    except Image.DecompressionBombError as error:
        raise ValueError("The poster may have at most 4096 × 4096 pixels.") from error
    except (OSError, SyntaxError) as error:
        raise ValueError("The poster is not a whole JPEG or PNG.") from error


def poster_of(clip: Clip) -> bytes:
    return bytes(clip.poster) or sketched_poster(clip)


def sketched_poster(clip: Clip) -> bytes:
    """Of the clip's middle."""
    middle = sum(clip.span) // 2
    return _jpeg(sketch(world.at(clip.hour, middle), clip.hour.player))


def _jpeg(picture: Image.Image) -> bytes:
    pixels = picture.convert("RGB")
    pixels.info.clear()
    out = BytesIO()
    pixels.save(out, "JPEG", quality=85, optimize=True)
    return out.getvalue()
