import base64
import binascii
from functools import cache
from io import BytesIO

from PIL import Image, ImageOps

SIZE = 1280, 720
MOST_BYTES = 2 * 2**20
_MOST_PIXELS = 4096 * 4096
_LARGEST_KEPT = 1600, 1600


def read_poster(text: str) -> bytes:
    """Reads base64 or a data URL, and encodes it again so that only the pixels remain."""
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


@cache
def blank_poster() -> bytes:
    shade = Image.linear_gradient("L").resize(SIZE)
    return _jpeg(ImageOps.colorize(shade, "#6f8fb4", "#2c405c"))


def size_of(poster: bytes) -> tuple[int, int]:
    return Image.open(BytesIO(poster)).size


def scaled_size(size: tuple[int, int], width: int) -> tuple[int, int]:
    return size if width >= size[0] else (width, max(size[1] * width // size[0], 1))


def scaled(poster: bytes, width: int) -> bytes:
    picture = Image.open(BytesIO(poster))
    return _jpeg(picture.resize(scaled_size(picture.size, width), Image.Resampling.LANCZOS))


def _jpeg(picture: Image.Image) -> bytes:
    pixels = picture.convert("RGB")
    pixels.info.clear()
    out = BytesIO()
    pixels.save(out, "JPEG", quality=85, optimize=True)
    return out.getvalue()
