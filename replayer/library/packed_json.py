"""Typed records as compressed JSON, for columns that are only ever read whole."""

from typing import TypeVar

import msgspec
import zstandard

T = TypeVar("T")


def pack(record: object) -> bytes:
    return zstandard.compress(msgspec.json.encode(record), level=1)


def unpack(packed: bytes | memoryview, record_type: type[T]) -> T:
    return msgspec.json.decode(zstandard.decompress(packed), type=record_type)
