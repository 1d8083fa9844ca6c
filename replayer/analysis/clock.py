"""Converts between an hour's wall-clock times and its moments, both in milliseconds."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Self

_EPOCH, _MOMENT = itemgetter(0), itemgetter(1)


@dataclass(frozen=True)
class Clock:
    """Linear between its points, and at the wall clock's rate before and after them.

    A later time never has an earlier moment. While the machine slept, all times have the same one.
    """

    points: Sequence[Sequence[int]]  # Epoch time and moment, in order. There is at least one.

    @classmethod
    def steady(cls, origin: int) -> Self:
        return cls([(origin, 0)])

    def moment(self, epoch: int) -> int:
        after = bisect_right(self.points, epoch, key=_EPOCH)
        start, first = self.points[max(after - 1, 0)]
        if after in (0, len(self.points)):
            return first + epoch - start
        end, last = self.points[after]
        return first + (epoch - start) * (last - first) // (end - start)

    def epoch(self, moment: int) -> int:
        """The earliest time whose moment is this one or later."""
        after = bisect_left(self.points, moment, key=_MOMENT)
        start, first = self.points[max(after - 1, 0)]
        if after in (0, len(self.points)):
            return start + moment - first
        end, last = self.points[after]
        return start - (first - moment) * (end - start) // (last - first)

    def epochs(self, start: int, end: int) -> tuple[int, int]:
        """The first and the last time whose moments lie from `start` to `end`."""
        return self.epoch(start), self.epoch(end + 1) - 1


def clock_time(ms: int) -> str:
    """A moment as a player shows it, such as `12:34`."""
    minutes, seconds = divmod(max(ms, 0) // 1000, 60)
    return f"{minutes}:{seconds:02}"
