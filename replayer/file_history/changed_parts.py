"""Finds where two versions of a text differ, so that a large file's other lines need no work."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from replayer.formats.deltas import SMALLEST, equal_end, equal_start, matches

_LONG_MATCH = 2048  # In bytes. Changes that are nearer than this make one part.


class Part(NamedTuple):
    """Some lines of the earlier version, and what stands in their place."""

    where: slice
    texts: list[bytes]


def changed_parts(before: bytes, after: bytes) -> Iterator[Part]:
    """Every line of both ends with a line feed. There is always at least one part."""
    head, tail = _shared_ends(before, after)
    old, new = before[head : len(before) - tail], after[head : len(after) - tail]
    line, source, place = _count_lines(memoryview(before)[:head]), 0, 0
    for old_end, new_end, length in [*_shared_lines(old, new), (len(old), len(new), 0)]:
        last = line + old.count(b"\n", source, old_end)
        yield Part(slice(line, last), new[place:new_end].split(b"\n")[:-1])
        source, place = old_end + length, new_end + length
        line = last + _count_lines(memoryview(old)[old_end:source])


def _shared_ends(before: bytes, after: bytes) -> tuple[int, int]:
    """How many bytes of whole lines both start with, and how many of the rest both end with."""
    head = before.rfind(b"\n", 0, equal_start(before, after)) + 1
    # The line feed before the rest is compared too, to tell whether the rest starts a line in both.
    rest = min(equal_end(before, after), min(len(before), len(after)) - head + 1)
    line_feed = before.find(b"\n", len(before) - rest)
    return head, len(before) - line_feed - 1 if line_feed >= 0 else 0


def _shared_lines(old: bytes, new: bytes) -> Iterator[tuple[int, int, int]]:
    """Long runs of whole lines: where each starts in the old and the new text, and its length."""
    for source, place, length in matches(old, new) if len(new) >= SMALLEST else ():
        if length < _LONG_MATCH:
            continue
        first, last = (find(b"\n", source, source + length) + 1 for find in (old.find, old.rfind))
        # The last line is left to the next part, whose changes are known by what they follow.
        if first < last and (end := old.rfind(b"\n", first, last - 1) + 1):
            yield first, place + first - source, end - first


def _count_lines(text: memoryview) -> int:
    """Several times quicker than `bytes.count`."""
    return int(np.count_nonzero(np.frombuffer(text, np.uint8) == ord("\n")))
