"""An index's distinct words, each with the passages that hold it.

A word is a run of letters, digits, underscores and anything outside ASCII, in folded text. A query
that is part of one word is answered here alone. For any other, its pieces rule blocks out.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

import msgspec
import numpy as np
import zstandard
from numpy.typing import NDArray

from replayer.search.passages import HitKind, Passage
from replayer.search.signatures import eight_bytes_at_each
from replayer.search.words import is_whole_in_utf8

_SPACED = re.sub(rb"[^\w\x80-\xff]", b" ", bytes(range(256)))
_FIRST_BYTES = np.array([256**length - 1 for length in range(9)], "<u8")


class Group(NamedTuple):
    """What filters ask of a passage."""

    kind: HitKind
    label: str


class Word(NamedTuple):
    """A query that needs no more than the vocabulary."""

    text: bytes
    whole: bool


class _Stored(msgspec.Struct, array_like=True):
    text: bytes  # The words, with a space before and after each.
    groups: list[Group]
    number_type: str  # Of the arrays that follow.
    holder_counts: bytes
    holders: bytes  # The numbers of each word's passages, one word after another.
    passage_groups: bytes
    passage_blocks: bytes


def pieces_of(needle: bytes) -> list[bytes]:
    """What the vocabulary's text holds if a passage holds this folded text."""
    spaced = needle.translate(_SPACED)
    spans = (match.span() for match in re.finditer(rb"[^ ]+", spaced))
    return [spaced[max(start - 1, 0) : end + 1] for start, end in spans]


def is_one_word(needle: bytes) -> bool:
    return bool(needle) and b" " not in needle.translate(_SPACED)


class VocabularyWriter:
    def __init__(self) -> None:
        self._words = defaultdict[bytes, int](count().__next__)
        self._groups = defaultdict[tuple[HitKind, str], int](count().__next__)
        self._pairs: list[NDArray[np.int64]] = []  # A word's number, and below it a passage's.
        self._passage_groups: list[int] = []
        self._passage_blocks: list[int] = []

    def add_block(self, passages: Sequence[Passage], folded: bytes) -> None:
        starts, words = self._words_in(folded.translate(_SPACED))
        ends = np.flatnonzero(np.frombuffer(folded.replace(b"\2", b"\0"), np.uint8) == 0)
        word_counts = np.diff(starts.searchsorted(ends), prepend=0)
        holders = np.arange(len(ends)).repeat(word_counts) + len(self._passage_groups)
        pairs = np.sort(words << 32 | holders)
        self._passage_groups += (self._groups[each.kind, each.place.label] for each in passages)
        self._passage_blocks += [len(self._pairs)] * len(passages)
        self._pairs.append(pairs[np.diff(pairs, prepend=-1) > 0])

    def labels(self, kind: HitKind) -> list[str]:
        return sorted(label for own, label in self._groups if own == kind)

    def finish(self) -> tuple[bytes, bytes]:
        """The vocabulary's text, and all of it packed."""
        text, pairs = b" ".join([b"", *self._words, b""]), np.sort(np.concatenate(self._pairs))
        holder_counts, holders = np.bincount(pairs >> 32), pairs & (2**32 - 1)
        number_type = "<u2" if len(self._passage_groups) < 2**16 else "<u4"
        arrays = holder_counts, holders, self._passage_groups, self._passage_blocks
        stored = _Stored(
            text,
            [Group(*group) for group in self._groups],
            number_type,
            *(np.array(array, number_type).tobytes() for array in arrays),
        )
        return text, zstandard.compress(msgspec.msgpack.encode(stored), level=1)

    def _words_in(self, spaced: bytes) -> tuple[NDArray[np.intp], NDArray[np.int64]]:
        """Where each word of a text starts, and its number."""
        in_word = np.frombuffer(b" " + spaced, np.uint8) != ord(" ")
        starts, ends = np.flatnonzero(in_word[1:] != in_word[:-1]).reshape(-1, 2).T
        is_long = ends - starts > 8
        # Most words fit in 64 bits. As integers, their repeats are dropped much more quickly.
        short = eight_bytes_at_each(spaced)[starts] & _FIRST_BYTES[(ends - starts) * ~is_long]
        distinct, repeats = np.unique(short[~is_long], return_inverse=True)
        long = zip(starts[is_long].tolist(), ends[is_long].tolist(), strict=True)
        numbers = np.empty(len(starts), np.int64)
        numbers[~is_long] = self._numbers(distinct.view("S8").tolist())[repeats]
        numbers[is_long] = self._numbers([spaced[start:end] for start, end in long])
        return starts, numbers

    def _numbers(self, words: Iterable[bytes]) -> NDArray[np.int64]:
        return np.fromiter(map(self._words.__getitem__, words), np.int64)


class OpenedVocabulary:
    def __init__(self, packed: bytes | memoryview) -> None:
        stored = msgspec.msgpack.decode(zstandard.decompress(packed), type=_Stored)
        self._text, self._groups = stored.text, stored.groups
        self._bytes = np.frombuffer(stored.text, np.uint8)
        self._spaces = np.flatnonzero(self._bytes == ord(" "))
        self._holder_counts = np.frombuffer(stored.holder_counts, stored.number_type)
        self._holder_ends = self._holder_counts.cumsum(dtype=np.int32)
        self._holders = np.frombuffer(stored.holders, stored.number_type)
        self._passage_groups = np.frombuffer(stored.passage_groups, stored.number_type)
        self._passage_blocks = np.frombuffer(stored.passage_blocks, stored.number_type)
        self.size = sum(each.nbytes for each in vars(self).values() if isinstance(each, np.ndarray))

    def blocks_with(self, piece: bytes) -> set[int]:
        """The numbers of the blocks in which a word holds this piece."""
        counts = np.bincount(self._passage_blocks[self._passages_at(self._offsets(piece))])
        return set(counts.nonzero()[0].tolist())

    def count(self, word: Word) -> Iterator[tuple[Group, int]]:
        """How many passages of each group hold the word."""
        offsets = self._offsets(word.text)
        if word.whole:
            text, length = self._text, len(word.text)
            offsets = offsets[[is_whole_in_utf8(text, at, at + length) for at in offsets.tolist()]]
        if offsets.size:
            counts = np.bincount(self._passage_groups[self._passages_at(offsets)]).tolist()
            yield from (each for each in zip(self._groups, counts, strict=False) if each[1])

    def _offsets(self, piece: bytes) -> NDArray[np.intp]:
        """Everywhere that the text holds the piece. A short one may be in thousands of words."""
        starts = max(len(self._text) - len(piece) + 1, 0)
        found: NDArray[np.bool_] = self._bytes[:starts] == piece[0]
        for shift in range(1, len(piece)):
            found &= self._bytes[shift : shift + starts] == piece[shift]
        return found.nonzero()[0]

    def _passages_at(self, offsets: NDArray[np.intp]) -> NDArray[np.bool_]:
        """Whether each passage has one of the words at these offsets."""
        words = self._spaces.searchsorted(offsets, "right") - 1
        counts = self._holder_counts[words].astype(np.intp)
        # Each word's range of holders, one after another, with no loop over the words.
        places = (self._holder_ends[words] - counts.cumsum()).repeat(counts)
        places += np.arange(len(places))
        found = np.zeros(len(self._passage_groups), np.bool_)
        found[self._holders[places].astype(np.intp)] = True
        return found
