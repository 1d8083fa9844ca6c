"""A transcript's times, as they would be had its wall clock never been set back."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from replayer.analysis.clock import Clock
from replayer.formats.transcripts.model import Entry

_CLEAR_STEP_MS = 500  # Rows that are merely written out of order are closer than this.


class WallClock:
    """Undoes the steps of a clock that was set back.

    After such a step, entries' `at` almost stands still until the clock has caught up. Here time
    runs on from the step instead.
    """

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self._gains: list[tuple[int, int]] = []  # An `at` and its time here, around each step.
        stamps = sorted(set(_stamps(entries)))
        self.steps_back: list[int] = []  # When the clock is seen to have been set back.
        set_back = 0
        for (before, was_behind), (at, behind) in pairwise(stamps):
            if behind or was_behind:
                self._gains.append((before, before - was_behind + set_back))
                if (step := (before - was_behind) - (at - behind)) > 0:
                    set_back += step + 1
                if step >= _CLEAR_STEP_MS:
                    self.steps_back.append(at - behind + set_back)
                self._gains.append((at, at - behind + set_back))
        self._gains = list(dict(self._gains).items())
        self._unfolded = Clock(self._gains or [(0, 0)])

    def time(self, at: int) -> int:
        return self._unfolded.moment(at)

    @property
    def times(self) -> list[int]:
        logged = {entry.at for entry in self._entries}.union(at for at, _ in _stamps(self._entries))
        return [self.time(at) for at in sorted(logged)]

    def as_logged(self, clock: Clock) -> Clock:
        """Converts a clock of these times into a clock of the entries' own `at`."""
        bends = {self._unfolded.epoch(time) for time, _ in clock.points}
        bends.update(at for at, _ in self._gains)
        return Clock([(at, clock.moment(self.time(at))) for at in sorted(bends)])


def _stamps(entries: Sequence[Entry]) -> Iterator[tuple[int, int]]:
    """Each `at` of a call or a result, and how far its own row's time was behind that."""
    for entry in entries:
        if call := entry.call:
            yield entry.at, entry.behind
            if call.ended_at:
                yield call.ended_at, call.ended_behind
