"""The addresses and the HTML by which other sites show what is shared."""

from django.conf import settings
from django.http import HttpRequest
from django.utils.html import format_html

from replayer.sharing.models import Clip, Gallery

EMBED_SIZE = 800, 500
_LEAST_HEIGHT = 460
"""Makes the frame upright on a phone, so that the panels go under the world."""
_NARROW = 640
"""A frame that is narrower than this has no room for a panel beside the world."""


def embed_size(most_width: float, most_height: float) -> tuple[int, int]:
    """The best size within these limits: upright where it has to be narrow."""
    width = min(EMBED_SIZE[0], most_width)
    height = EMBED_SIZE[1] if width >= _NARROW else max(width + 40, _LEAST_HEIGHT)
    return round(width), round(min(height, most_height))


def absolute(request: HttpRequest, path: str) -> str:
    return (
        settings.REPLAYER_URL + path if settings.REPLAYER_URL else request.build_absolute_uri(path)
    )


def embed_code(
    request: HttpRequest,
    shared: Clip | Gallery,
    size: tuple[int, int] | None = None,
    query: str = "",
) -> str:
    address = absolute(request, f"{shared.get_absolute_url()}/embed") + (query and f"?{query}")
    return frame_code(address, shared.title, size)


def frame_code(address: str, title: str, size: tuple[int, int] | None = None) -> str:
    """One line. Without a size, the frame fills its column."""
    width, height = size or EMBED_SIZE
    fluid = f"width:100%;height:auto;aspect-ratio:{width}/{height};min-height:{_LEAST_HEIGHT}px"
    return format_html(
        '<iframe src="{}" title="{}" width="{}" height="{}" style="border:0;{}" '
        'loading="lazy" allow="fullscreen"></iframe>',
        address,
        title,
        width,
        height,
        "max-width:100%" if size else fluid,
    )
