"""A block's texts: a folded copy that queries scan, and the original that hits show.

A folded passage ends with byte 0, or with byte 2 if it runs into the next. If a page shows it
differently from how it was written, it holds both forms, with byte 1 between them.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import zstandard

from replayer.library.packed_json import unpack
from replayer.search.passages import HitKind, Passage, Place
from replayer.search.text import fold

_LINE_BREAK = rb"\x02(?:[^\0-\2]*+\x01)?"


class PackedBlock(NamedTuple):
    id: int
    kind: HitKind
    start: int
    packed_places: bytes
    folded: bytes
    original: bytes

    @property
    def size(self) -> int:
        return len(self.packed_places) + len(self.folded) + len(self.original)


def fold_passages(passages: Sequence[Passage]) -> bytes:
    ends = ("\2" if own.place.runs_into(after.place) else "\0" for own, after in pairwise(passages))
    return "".join(
        "\1".join(map(fold, dict.fromkeys([passage.text, passage.shown()]))) + end
        for passage, end in zip(passages, [*ends, "\0"], strict=True)
    ).encode()


def phrases_of(folded: bytes) -> bytes:
    """Text that contains every phrase that `pattern_for` can match in a block."""
    if b"\2" not in folded:
        return folded
    return folded.replace(b"\2", b" ") + re.sub(_LINE_BREAK, b" ", folded)


def pattern_for(needle: bytes) -> re.Pattern[bytes]:
    """A pattern for a query. It consumes the rest of a passage, so that each matches once."""
    words = map(re.escape, re.split(rb"(?<=.) (?=.)", needle))
    return re.compile((b"(?: |" + _LINE_BREAK + b")").join(words) + rb"[^\0\2]*+[\0\2]")


def compress_folded(folded: bytes) -> bytes:
    return zstandard.compress(folded, level=-1)  # Larger, but quicker to scan.


def compress_original(original: bytes, folded: bytes) -> bytes:
    """Compresses the original against the folded text, which takes a fraction of the room."""
    return zstandard.ZstdCompressor(level=1, dict_data=_dictionary(folded)).compress(original)


class OpenedBlock:
    def __init__(self, packed: PackedBlock) -> None:
        self._packed = packed
        self._folded = zstandard.decompress(packed.folded)

    def count(self, pattern: re.Pattern[bytes]) -> int:
        return len(pattern.findall(self._folded))

    def matching(self, pattern: re.Pattern[bytes]) -> Iterator[int]:
        number = counted = 0
        ended = self._folded.replace(b"\2", b"\0")
        for match in pattern.finditer(self._folded):
            number += ended.count(0, counted, match.start())
            counted = match.start()
            yield number

    @cached_property
    def places(self) -> list[Place]:
        return unpack(self._packed.packed_places, list[Place])

    def text(self, number: int, lines: int = 1) -> str:
        """A passage as it was written, with those that it runs into, up to so many lines."""
        places, end = self.places, number + 1
        while end < min(number + lines, len(places)) and places[end - 1].runs_into(places[end]):
            end += 1
        return b"\n".join(self._originals[number:end]).decode()

    @cached_property
    def _originals(self) -> list[bytes]:
        decompressor = zstandard.ZstdDecompressor(dict_data=_dictionary(self._folded))
        return decompressor.decompress(self._packed.original).split(b"\0")


def _dictionary(folded: bytes) -> zstandard.ZstdCompressionDict:
    return zstandard.ZstdCompressionDict(folded, zstandard.DICT_TYPE_RAWCONTENT)
