"""Typed records as compressed JSON, for columns that are only ever read whole."""

import threading
from typing import TypeVar

import msgspec
import zstandard

T = TypeVar("T")


class _PerThread(threading.local):
    """Making a compressor takes about as long as packing an entry, but threads cannot share one."""

    def __init__(self) -> None:
        self.compressor = zstandard.ZstdCompressor(level=1)
        self.decompressor = zstandard.ZstdDecompressor()


_own = _PerThread()


def pack(record: object) -> bytes:
    return _own.compressor.compress(msgspec.json.encode(record))


def unpack(packed: bytes | memoryview, record_type: type[T]) -> T:
    return msgspec.json.decode(_own.decompressor.decompress(packed), type=record_type)
