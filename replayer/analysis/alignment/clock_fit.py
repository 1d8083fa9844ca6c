"""Fits a clock through the sync points: a few straight segments, with steps between them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from replayer.analysis.alignment.clues import LEAD_MS
from replayer.analysis.alignment.sync_points import MOST_DRIFT, SLACK_MS, SyncPoint
from replayer.analysis.alignment.wall_clock import WallClock
from replayer.analysis.clock import Clock


class _Range(NamedTuple):
    """The offsets, wall-clock time less the moment, that are possible at a moment."""

    moment: int
    low: float
    high: float


class _Point(NamedTuple):
    time: int
    moment: int


def fit_clock(sync_points: Sequence[SyncPoint], wall: WallClock) -> Clock:
    """Returns a clock from the times of `wall` to moments."""
    logged = wall.times
    ranges = [_Range(t.moment, t.earliest - t.moment, t.latest - t.moment) for t in sync_points]
    if (origin := _steady_origin(sync_points, logged)) is not None:
        return Clock.steady(origin)
    segments = list(_segments(_narrowed(ranges)))
    points = list(segments[0])
    for (_, before), (after, last) in pairwise(segments):
        points += [*_step(before, after, logged, wall.steps_back), after, last]
    times = accumulate((point.time for point in points), max)
    moments = accumulate((point.moment for point in points), max)
    return Clock(list(dict(zip(times, moments, strict=True)).items()))


def _steady_origin(sync_points: Sequence[SyncPoint], logged: Sequence[int]) -> int | None:
    """The origin, if the transcript's clock runs in step and has only a constant offset."""
    seen = [sync_point for sync_point in sync_points if sync_point.kind != "start"]
    if not any(sync_point.kind == "tick" for sync_point in seen):
        return None
    # The quickest answer is taken to have had no delay.
    origin = min(sync_point.latest - sync_point.moment for sync_point in seen)
    if max(sync_point.earliest - sync_point.moment for sync_point in seen) > origin + SLACK_MS:
        return None
    slept_first = sync_points[0].kind == "start" and logged and logged[0] < origin - LEAD_MS
    return None if slept_first else origin


def _narrowed(ranges: Sequence[_Range]) -> list[_Range]:
    """Narrows each range to what the later ones allow, as far as the next step."""
    narrowed = [ranges[-1]]
    for own in reversed(ranges[:-1]):
        later = narrowed[-1]
        drift = MOST_DRIFT * (later.moment - own.moment)
        low, high = max(own.low, later.low - drift), min(own.high, later.high + drift)
        narrowed.append(_Range(own.moment, low, high) if low <= high else own)
    return narrowed[::-1]


def _segments(ranges: Sequence[_Range]) -> Iterator[tuple[_Point, _Point]]:
    """The ends of straight segments, each drawn through as many ranges as it can reach."""
    first = 0
    while first < len(ranges):
        start, low, high = ranges[first]
        offset, slowest, fastest, end = (low + high) / 2, -MOST_DRIFT, MOST_DRIFT, start
        for moment, low, high in (ranges[each] for each in range(first, len(ranges))):
            since = max(moment - start, 1)
            least = max(slowest, (low - SLACK_MS - offset) / since)
            most = min(fastest, (high + SLACK_MS - offset) / since)
            if least > most:
                break
            slowest, fastest, end, first = least, most, moment, first + 1
        rate = 0 if slowest <= 0 <= fastest else (slowest + fastest) / 2
        last = end + offset + rate * (end - start)
        yield _Point(round(start + offset), start), _Point(round(last), end)


def _step(
    before: _Point, after: _Point, logged: Sequence[int], set_back: Sequence[int]
) -> list[_Point]:
    """Places a clock step where the rows show one, or else in the longest gap between rows."""
    step = (after.time - before.time) - (after.moment - before.moment)
    if abs(step) <= MOST_DRIFT * (after.moment - before.moment) or after.time <= before.time:
        return []
    rows = logged[bisect_right(logged, before.time) : bisect_left(logged, after.time)]
    gaps = pairwise([before.time, *rows, after.time])
    start, end = max(gaps, key=lambda gap: (step < 0 and gap[1] in set_back, gap[1] - gap[0]))
    first = min(before.moment + start - before.time, after.moment)
    return [_Point(start, first), _Point(end, max(after.moment - (after.time - end), first))]
