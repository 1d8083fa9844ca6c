"""Keeps a tool's answer small enough for a model to read, and makes its links absolute."""

from collections.abc import Iterable
from typing import Any

import orjson
from django.conf import settings

from replayer.home import local_address

MOST_CHARACTERS = 24_000
"""For the items of one answer, as JSON."""
MOST_IN_VALUE = 2_000

Answer = dict[str, Any]


def as_json(value: object) -> str:
    return orjson.dumps(value).decode()


def link(path: str) -> str:
    return (settings.REPLAYER_URL or local_address(settings.REPLAYER_HOME)) + path


def shortened(value: object, most: int = MOST_IN_VALUE) -> object:
    """A long value becomes the start of its text, and says how much is missing."""
    text = value if isinstance(value, str) else as_json(value)
    if len(text) <= most:
        return value
    return f"{text[:most]}… [cut: {len(text) - most} more characters]"


def fitting(items: Iterable[Any]) -> list[Any]:
    """The first items, as many as one answer holds."""
    kept, room = [], MOST_CHARACTERS
    for item in items:
        room -= len(as_json(item)) + 1
        if room < 0:
            break
        kept.append(item)
    return kept


def listing(items: list[Any], offset: int) -> Answer:
    kept = fitting(items[offset:])
    return {"items": kept, **continuation(offset + len(kept), len(items))}


def text_part(text: str, offset: int) -> Answer:
    part = text[offset : offset + MOST_CHARACTERS]
    while len(as_json(part)) > MOST_CHARACTERS:  # JSON spells some characters with six.
        part = part[: len(part) * 9 // 10]
    return {"text": part, **continuation(offset + len(part), len(text))}


def continuation(reached: int, total: int) -> Answer:
    if reached >= total:
        return {"truncated": False}
    return {"truncated": True, "cut": f"This answer is cut. Call again with offset={reached}."}
