"""Sync points: moments whose wall-clock time is known, and the bounds that they put on others."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Literal, NamedTuple

MOST_DRIFT = 0.075
"""How much faster or slower than the recording's clock a wall clock may run. WSL2 reaches 7%."""

SLACK_MS = 60
"""A row is stamped a little before or after the thing that it logs."""

ClueKind = Literal["start", "tick", "action", "chat"]


class SyncPoint(NamedTuple):
    kind: ClueKind
    moment: int
    earliest: int
    latest: int

    def drifted_to(self, moment: int) -> tuple[int, int]:
        since = moment - self.moment
        drift = SLACK_MS + round(MOST_DRIFT * abs(since))
        return self.earliest + since - drift, self.latest + since + drift


def wall_times_at(sync_points: Sequence[SyncPoint], moment: int) -> tuple[int, int]:
    """The earliest and the latest that the wall clock may have shown."""
    index = bisect_left(sync_points, moment, key=lambda sync_point: sync_point.moment)
    before, after = sync_points[max(index - 1, 0)], sync_points[min(index, len(sync_points) - 1)]
    if after.moment == moment:
        return after.earliest, after.latest
    # It has drifted from one of the two, and may have been set anywhere on the way to the other.
    one, other = (sync_point.drifted_to(moment) for sync_point in (before, after))
    earliest, latest = min(one[0], other[0]), max(one[1], other[1])
    if before.moment < moment:
        earliest = max(earliest, before.earliest)
    if moment < after.moment:
        latest = min(latest, after.latest)
    return min(earliest, latest), max(earliest, latest)
