"""Puts a transcript on its recording's clock.

World and agent normally share a machine, so their wall clocks agree. The ticks that the world
reports in tool results check that: a fresh tick happened while its call was running, which
confines the origin to a range. The wall clock is overruled only if most ranges agree on another.
"""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from msgspec import Struct

from replayer.formats.transcripts.model import Entry

TOLERANCE_MS = 500
# To overrule a plausible wall clock. Old files that are printed together agree by accident.
MIN_ANCHORS = 3
MIN_SPREAD_MS = 10_000

_TICK = re.compile(r"""tick(?<=["']tick)\\?["']: ?(\d{1,15})""")


class WorldClock(Struct, frozen=True):
    created_at: int | None  # Epoch milliseconds.
    ticks: np.ndarray  # Of the checkpoints, rising.
    times: np.ndarray  # The checkpoints' `time_ms`.
    end: int
    first_reset: int | None


class Alignment(Struct, frozen=True):
    origin: int  # An entry's moment, in milliseconds, is `entry.at - origin`.
    basis: Literal["transcript", "wall_clock", "ticks", "assumed"]


class _Anchor(NamedTuple):
    """A call that ran from `start` to `end`, in epoch ms, and saw the world at `moment`."""

    start: int
    end: int
    moment: int

    def allows(self, origin: int) -> bool:
        return self.start - TOLERANCE_MS <= origin + self.moment <= self.end + TOLERANCE_MS


def align(entries: Sequence[Entry], started_at: int, clock: WorldClock | None) -> Alignment:
    if clock is None:
        return Alignment(started_at, "transcript")
    ended_at = entries[-1].at if entries else started_at
    created_at = clock.created_at
    if created_at is None or ended_at < created_at or started_at > created_at + clock.end:
        agreed = _majority(_anchors(entries, clock))
        return Alignment(_origin(agreed), "ticks") if agreed else Alignment(started_at, "assumed")
    overlap = min(ended_at, created_at + clock.end) - max(started_at, created_at)
    if 2 * overlap >= min(ended_at - started_at, clock.end):
        # The clocks roughly agree, so other calls saw another recording, or restarted ticks.
        until = created_at + (clock.end if clock.first_reset is None else clock.first_reset)
        entries = [entry for entry in entries if created_at <= entry.at <= until]
    return _check_wall_clock(created_at, _anchors(entries, clock))


def _check_wall_clock(created_at: int, anchors: list[_Anchor]) -> Alignment:
    """The wall clock, unless the anchors are clearly against it."""
    agreed = _majority(anchors)
    against = [anchor.moment for anchor in agreed if not anchor.allows(created_at)]
    in_favour = sum(anchor.allows(created_at) for anchor in anchors)
    if len(against) >= max(MIN_ANCHORS, in_favour) and max(against) - min(against) >= MIN_SPREAD_MS:
        return Alignment(_origin(agreed), "ticks")
    return Alignment(created_at, "wall_clock")


def _anchors(entries: Sequence[Entry], clock: WorldClock) -> list[_Anchor]:
    if not len(clock.ticks):
        return []
    first, last = int(clock.ticks[0]), int(clock.ticks[-1])
    calls: dict[int, tuple[int, int]] = {}  # By tick. Seeing one again is reading an old file.
    latest = 0
    for entry in entries:
        call = entry.call
        if not (call and call.result and call.ended_at and (seen := _TICK.findall(call.result))):
            continue
        tick = int(seen[-1])
        if tick < latest and clock.first_reset is not None:
            break
        if first <= tick <= last:
            calls.setdefault(tick, (entry.at, call.ended_at))
            latest = tick
    moments = np.interp(list(calls), clock.ticks, clock.times)
    return [
        _Anchor(start, end, round(moment))
        for (start, end), moment in zip(calls.values(), moments.tolist(), strict=True)
        if clock.first_reset is None or moment <= clock.first_reset
    ]


def _majority(anchors: list[_Anchor]) -> list[_Anchor]:
    """The most anchors that allow one origin, if they are more than half."""
    if not anchors:
        return []
    earliest = np.sort([anchor.start - anchor.moment - TOLERANCE_MS for anchor in anchors])
    latest = np.sort([anchor.end - anchor.moment + TOLERANCE_MS for anchor in anchors])
    votes = np.searchsorted(earliest, latest, "right") - np.searchsorted(latest, latest, "left")
    best = int(latest[votes.argmax()])
    agreed = [anchor for anchor in anchors if anchor.allows(best)]
    return agreed if 2 * len(agreed) > len(anchors) else []


def _origin(agreed: list[_Anchor]) -> int:
    """The quickest answer came just after its tick."""
    return min(anchor.end - anchor.moment for anchor in agreed)
