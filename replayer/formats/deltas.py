"""Keeps the versions of a large file as their differences from an earlier version, the base.

A delta is a series of steps. Each is three little-endian 32-bit numbers: where in the base to copy
from, how many bytes to copy, and how many new bytes follow. `playback/delta.ts` reads it too.
"""

import struct
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, pairwise
from typing import NamedTuple

SMALLEST = 32 * 2**10
"""A smaller file is kept whole."""

_STEP = struct.Struct("<3I")
_MATCH = 128  # So many equal bytes show that two versions are in step again after a change.


class Content(NamedTuple):
    path: str
    digest: str
    data: bytes


class Kept(NamedTuple):
    digest: str
    base: str  # The digest of a version that is kept whole. Empty if this one is.
    data: bytes


class Match(NamedTuple):
    source: int  # Where it starts in the base.
    place: int  # Where it starts in the new version.
    length: int


def as_deltas(versions: Iterable[Content]) -> Iterator[Kept]:
    """Takes versions by path and then by time. Yields each digest once."""
    seen, base, spent = set(), Content("", "", b""), 0
    for version in versions:
        if version.digest in seen:
            continue
        seen.add(version.digest)
        # Deltas grow as a file drifts. Once they add up to its size, a new base is cheaper.
        is_worth_it = version.path == base.path and max(SMALLEST, spent) <= len(version.data)
        if is_worth_it and (delta := difference(base.data, version.data)):
            spent += len(delta)
            yield Kept(version.digest, base.digest, delta)
        else:
            base, spent = version, 0
            yield Kept(version.digest, "", version.data)


def difference(base: bytes, new: bytes) -> bytes | None:
    """None if the delta would be over half as long as the new version."""
    delta = bytearray()
    for match, following in pairwise(chain(matches(base, new), [Match(0, len(new), 0)])):
        added = new[match.place + match.length : following.place]
        delta += _STEP.pack(match.source, match.length, len(added)) + added
        if len(delta) > len(new) // 2:
            return None
    return bytes(delta)


def applied(base: bytes, delta: bytes) -> bytes:
    pieces, place = [], 0
    while place < len(delta):
        source, copied, added = _STEP.unpack_from(delta, place)
        place += _STEP.size + added
        pieces += [
            memoryview(base)[source : source + copied],
            memoryview(delta)[place - added : place],
        ]
    return b"".join(pieces)


def matches(base: bytes, new: bytes) -> Iterator[Match]:
    """Ranges that both have, in order. The first is at their start, and may be empty."""
    source = place = 0
    while place < len(new):
        length = equal_start(memoryview(base)[source:], new, place)
        yield Match(source, place, length)
        source, place = _next_match(base, source + length, new, place + length)


def equal_start(base: bytes | memoryview, new: bytes, place: int = 0) -> int:
    """How many of the base's first bytes the new version has at that place."""
    view = memoryview(base)
    return _longest(len(view), lambda low, high: new.startswith(view[low:high], place + low))


def equal_end(base: bytes, new: bytes) -> int:
    view, end = memoryview(base), len(base)
    return _longest(
        end, lambda low, high: new.endswith(view[end - high : end - low], 0, len(new) - low)
    )


def _longest(most: int, is_equal: Callable[[int, int], bool]) -> int:
    """Searches by halves, since Python compares a whole range far faster than it loops over one."""
    equal = 0
    while equal < most:
        middle = (equal + most + 1) // 2
        if is_equal(equal, middle):
            equal = middle
        else:
            most = middle - 1
    return equal


def _next_match(base: bytes, source: int, new: bytes, place: int) -> tuple[int, int]:
    """Where in each the two agree again, or else their ends. Near places are tried first."""
    skipped = _MATCH
    while len(sample := new[place + skipped : place + skipped + _MATCH]) == _MATCH:
        if (found := base.find(sample, source, source + 8 * skipped)) >= 0:
            return found, place + skipped
        skipped *= 2
    return len(base), len(new)
