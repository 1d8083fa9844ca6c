"""Ties: moments whose wall-clock time is known, and the bounds that they put on others."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Literal, NamedTuple

MOST_DRIFT = 0.075
"""How much faster or slower than the recording's clock a wall clock may run. WSL2 reaches 7%."""

SLACK_MS = 60
"""A row is stamped a little before or after the thing that it logs."""

ClueKind = Literal["start", "tick", "action", "chat"]


class Tie(NamedTuple):
    kind: ClueKind
    moment: int
    earliest: int
    latest: int

    def drifted_to(self, moment: int) -> tuple[int, int]:
        since = moment - self.moment
        drift = SLACK_MS + round(MOST_DRIFT * abs(since))
        return self.earliest + since - drift, self.latest + since + drift


def wall_times_at(ties: Sequence[Tie], moment: int) -> tuple[int, int]:
    """The earliest and the latest that the wall clock may have shown."""
    index = bisect_left(ties, moment, key=lambda tie: tie.moment)
    before, after = ties[max(index - 1, 0)], ties[min(index, len(ties) - 1)]
    if after.moment == moment:
        return after.earliest, after.latest
    # It has drifted from one of the two, and may have been set anywhere on the way to the other.
    one, other = (tie.drifted_to(moment) for tie in (before, after))
    earliest, latest = min(one[0], other[0]), max(one[1], other[1])
    if before.moment < moment:
        earliest = max(earliest, before.earliest)
    if moment < after.moment:
        latest = min(latest, after.latest)
    return min(earliest, latest), max(earliest, latest)
