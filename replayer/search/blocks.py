"""A block's texts: a folded copy that queries scan, and the original that hits show.

A folded passage ends with byte 0, or with byte 2 if it runs into the next. If a page shows it
differently from how it was written, it holds both forms, with byte 1 between them.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import zstandard

from replayer.library.packed_json import pack, unpack
from replayer.search.passages import HitKind, Passage, Place
from replayer.search.text import fold

_LINE_BREAK = rb"\x02(?:[^\0-\2]*+\x01)?"
REST_OF_PASSAGE = re.compile(rb"[^\0\2]*+[\0\2]")


class PackedBlock(NamedTuple):
    id: int
    kind: HitKind
    start: int
    packed_places: bytes
    folded: bytes
    original: bytes
    unpacked: bytes = b""  # The original, where the cache keeps it ready. It is never stored.

    @property
    def size(self) -> int:
        return len(self.packed_places) + len(self.folded) + len(self.original) + len(self.unpacked)


STORED_FIELDS = "kind", "start", "packed_places", "folded", "original"


def fold_passages(passages: Sequence[Passage]) -> bytes:
    ends = ("\2" if own.place.runs_into(after.place) else "\0" for own, after in pairwise(passages))
    return "".join(
        "\1".join(map(fold, dict.fromkeys([passage.text, passage.shown()]))) + end
        for passage, end in zip(passages, [*ends, "\0"], strict=True)
    ).encode()


def pattern_for(needle: bytes) -> re.Pattern[bytes]:
    """A pattern for a folded query, whose spaces also match the break between two lines."""
    words = map(re.escape, re.split(rb"(?<=.) (?=.)", needle))
    return re.compile((b"(?: |" + _LINE_BREAK + b")").join(words))


def pack_block(passages: Sequence[Passage], folded: bytes = b"") -> PackedBlock:
    """Takes passages of one kind in time order, and their folded text if that is at hand."""
    folded = folded or fold_passages(passages)
    # Masking has replaced any NUL, and a file that holds one has no lines.
    original = "".join(f"{passage.text}\0" for passage in passages).encode()
    # Compressed against the folded text, the original takes a fraction of the room.
    against_folded = zstandard.ZstdCompressor(level=1, dict_data=_dictionary(folded))
    return PackedBlock(
        id=0,
        kind=passages[0].kind,
        start=passages[0].place.ms,
        packed_places=pack([passage.place for passage in passages]),
        folded=zstandard.compress(folded, level=-1),  # Larger, but quicker to scan.
        original=against_folded.compress(original),
    )


class OpenedBlock:
    def __init__(self, packed: PackedBlock) -> None:
        self._packed = packed

    @cached_property
    def folded(self) -> bytes:
        return zstandard.decompress(self._packed.folded)

    def numbers_at(self, offsets: Iterable[int]) -> Iterator[int]:
        """The number of the passage at each of some rising offsets in the folded text."""
        number = counted = 0
        ended = self.folded.replace(b"\2", b"\0")
        for offset in offsets:
            number += ended.count(0, counted, offset)
            counted = offset
            yield number

    @cached_property
    def places(self) -> list[Place]:
        return unpack(self._packed.packed_places, list[Place])

    def text(self, number: int, lines: int = 1) -> str:
        """A passage as it was written, with those that it runs into, up to so many lines."""
        places, end = self.places, number + 1
        while end < min(number + lines, len(places)) and places[end - 1].runs_into(places[end]):
            end += 1
        return b"\n".join(self.originals[number:end]).decode()

    @cached_property
    def original(self) -> bytes:
        """The passages as they were written, each ended by byte 0."""
        if self._packed.unpacked:
            return self._packed.unpacked
        decompressor = zstandard.ZstdDecompressor(dict_data=_dictionary(self.folded))
        return decompressor.decompress(self._packed.original)

    @cached_property
    def originals(self) -> list[bytes]:
        return self.original.split(b"\0")[:-1]


def _dictionary(folded: bytes) -> zstandard.ZstdCompressionDict:
    return zstandard.ZstdCompressionDict(folded, zstandard.DICT_TYPE_RAWCONTENT)
