"""The text and images of a message or a tool result, which all three programs list as parts."""

import base64
import re
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from replayer.formats.transcripts.model import Image
from replayer.formats.transcripts.rows import convert

# Bounded so that any sum of them fits a 64-bit column.
TokenCount = Annotated[int, Meta(ge=0, le=10**12)]

_DATA_URL = re.compile(r"data:([^;,]+);base64,")
# Types that a browser shows without running anything.
_IMAGE_TYPES = {"image/png", "image/jpeg", "image/gif", "image/webp"}


class Content(Struct, frozen=True):
    text: str
    images: tuple[Image, ...] = ()


class _Source(Struct):
    media_type: str = ""
    data: str = ""
    url: str = ""


class _Part(Struct):
    type: str = ""
    text: str | None = None
    tool_name: str = ""
    source: _Source | None = None  # Claude Code
    image_url: str | None = None  # Codex
    kimi_image: _Source | None = field(default=None, name="imageUrl")


def read_content(value: Any) -> Content:
    """Reads a string or a list of parts. A part that cannot be shown leaves a note in the text."""
    if value is None or isinstance(value, str):
        return Content(value or "")
    texts, images = [], []
    for item in value if isinstance(value, list) else [value]:
        part = convert(item, _Part)
        if part.text is not None:
            texts.append(part.text)
        elif image := _image(part):
            images.append(image)
        elif part.source and part.source.media_type == "text/plain":  # An attached document.
            texts.append(part.source.data)
        else:
            texts.append(part.tool_name or f"[{part.type} not shown]")
    return Content("\n".join(texts), tuple(images))


def _image(part: _Part) -> Image | None:
    source = part.source or part.kimi_image or _Source(url=part.image_url or "")
    media_type, encoded = source.media_type, source.data
    if header := _DATA_URL.match(source.url):
        media_type, encoded = header[1], source.url[header.end() :]
    if media_type not in _IMAGE_TYPES:
        return None
    try:
        return Image(media_type, base64.b64decode(encoded))
    except ValueError:
        return None
