"""A block's texts: without case, which queries scan, and as they were written, which hits show."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import zstandard

from replayer.library.packing import unpack
from replayer.search.passages import Kind, Place


class Packed(NamedTuple):
    """The columns of a `Block`."""

    id: int
    kind: Kind
    start: int
    packed_places: bytes
    folded: bytes
    original: bytes

    @property
    def size(self) -> int:
        return len(self.packed_places) + len(self.folded) + len(self.original)


def compress_folded(folded: bytes) -> bytes:
    return zstandard.compress(folded, level=-1)  # Larger, but quicker to scan.


def compress_original(original: bytes, folded: bytes) -> bytes:
    """As its difference from the folded text, which takes a fraction of the room."""
    return zstandard.ZstdCompressor(level=1, dict_data=_dictionary(folded)).compress(original)


class Opened:
    """Each part is unpacked when it is first needed."""

    def __init__(self, packed: Packed) -> None:
        self._packed = packed
        self._folded = zstandard.decompress(packed.folded)

    def count(self, pattern: re.Pattern[bytes]) -> int:
        return len(pattern.findall(self._folded))

    def matching(self, pattern: re.Pattern[bytes]) -> Iterator[int]:
        """The number of each passage that matches."""
        number = counted = 0
        for match in pattern.finditer(self._folded):
            number += self._folded.count(0, counted, match.start())
            counted = match.start()
            yield number

    @cached_property
    def places(self) -> list[Place]:
        return unpack(self._packed.packed_places, list[Place])

    @cached_property
    def originals(self) -> list[bytes]:
        decompressor = zstandard.ZstdDecompressor(dict_data=_dictionary(self._folded))
        return decompressor.decompress(self._packed.original).split(b"\0")


def _dictionary(folded: bytes) -> zstandard.ZstdCompressionDict:
    return zstandard.ZstdCompressionDict(folded, zstandard.DICT_TYPE_RAWCONTENT)
