"""A clip's poster: the one that its maker sent, or else one that the server draws."""

import base64
import hashlib
import logging
import threading
from bisect import bisect_right
from collections.abc import Callable

import orjson
from django.conf import settings
from django.core.cache import cache
from django.db import connection

from replayer.library.schemas import WorldSummary
from replayer.sharing.clip_data import ClipData
from replayer.sharing.clip_data.content_choice import content_of
from replayer.sharing.models import Clip
from replayer.sharing.posters import chromium
from replayer.sharing.posters.images import SIZE, blank_poster, read_poster

logger = logging.getLogger(__name__)

_SCRIPT = settings.ASSETS / "static/build/headless-poster.js"
_LONGEST_WAIT_S = 60
_REMEMBERED_S = 600
_drawing = threading.Lock()
"""Allows one drawing at a time. Anyone may ask for a poster, and each starts a browser."""


def poster_of(clip: Clip) -> bytes:
    return picture_of(clip) or blank_poster()


def picture_of(clip: Clip) -> bytes | None:
    """The clip's poster. None if it has no world, or no browser has been able to draw it."""
    if clip.poster:
        return bytes(clip.poster)
    if (browser := chromium.command()) is None:
        return None
    replay_data = ClipData(clip)
    if (world := replay_data.manifest()["world"]) is None:
        return None
    script = _script(replay_data, world)
    picture = _draw_once(script, lambda: read_poster(chromium.evaluate(browser, script)))
    if picture:
        store_poster(clip, picture)
    return picture or None


def screenshot_of(html: str, selector: str) -> bytes | None:
    """A PNG of one element of a page. None if no browser is able to draw it."""
    if (browser := chromium.command()) is None:
        return None
    return _draw_once(html + selector, lambda: chromium.screenshot(browser, html, selector)) or None


def needs_poster(clip: Clip) -> bool:
    """Whether a clip has a world but no poster yet. Its maker's browser then draws one."""
    blank = Clip.objects.filter(pk=clip.pk, poster=b"").exists()
    return blank and content_of(clip).recorded_until is not None


def store_poster(clip: Clip, picture: bytes) -> None:
    """Stores a poster, unless the clip has got one or been edited since it was read."""
    Clip.objects.filter(pk=clip.pk, edition=clip.edition, poster=b"").update(poster=picture)


def _draw_once(source: str, draw: Callable[[], bytes]) -> bytes:
    """Draws a picture, or takes it from the cache. Empty if it cannot be drawn for now."""
    key = f"poster/{hashlib.sha256(source.encode()).hexdigest()}"
    if (picture := cache.get(key)) is not None:
        return bytes(picture)
    connection.close()  # Frees the connection for other requests while this one waits.
    if not _drawing.acquire(timeout=_LONGEST_WAIT_S):
        return b""
    try:
        return cache.get_or_set(key, lambda: _draw(draw), _REMEMBERED_S) or b""
    finally:
        _drawing.release()


def _draw(draw: Callable[[], bytes]) -> bytes:
    try:
        return draw()
    except (OSError, chromium.BrowserError) as error:
        logger.warning("The browser could not draw a picture: %s", error)
        return b""


def _script(replay_data: ClipData, world: WorldSummary) -> str:
    """A script that draws the clip's middle, from only what the clip shares."""
    clip, middle = replay_data.clip, (replay_data.start + replay_data.end) // 2
    chunk = replay_data.chunk(bisect_right(world["chunks"], middle / 1000) - 1) or b""
    order = {
        "size": SIZE,
        "t": middle / 1000,
        "chunk": base64.b64encode(chunk).decode(),
        "player": world["player"],
        "camera": clip.camera,
        "pose": clip.pose or None,
        "chat": replay_data.chat(),
    }
    return f"{_SCRIPT.read_text(encoding='utf-8')};drawPoster({orjson.dumps(order).decode()})"
