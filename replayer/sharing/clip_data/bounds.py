from typing import NamedTuple


class Bounds(NamedTuple):
    """A clip's range in seconds, as the API gives times."""

    start: float
    end: float

    def holds(self, t: float) -> bool:
        return self.start <= t <= self.end

    def overlaps(self, start: float, end: float) -> bool:
        return start <= self.end and end >= self.start

    def clamp(self, t: float) -> float:
        return min(max(t, self.start), self.end)
